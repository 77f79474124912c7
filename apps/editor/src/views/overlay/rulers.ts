import { vec3 } from '@zfx/zfx3d';
import { AXES } from '../../geometry/vectors.js';
import { COLORS } from '../colors.js';
import { gridMarks, gridStep } from '../draw/grid.js';
import { formatUnits, type Painter } from './painter.js';

/** Pixels between two written coordinates, at least. */
const LEAST_GAP = 64;
const COMPASS = { inset: 30, length: 16 } as const;
const TEXT_COLOR = '#8490a1';

/** Coordinates along the bottom and the right of an orthographic view. */
export function drawRulers({ context, view }: Painter, grid: number): void {
  if (view.axis === undefined) return;
  const step = gridStep(grid, view.zoom, LEAST_GAP);
  context.fillStyle = TEXT_COLOR;
  for (const { value, pixel } of gridMarks(view, 'right', step)) {
    if (pixel > COMPASS.inset * 2 && pixel < view.width - LEAST_GAP)
      context.fillText(formatUnits(value), pixel + 3, view.height - 5);
  }
  context.textAlign = 'right';
  for (const { value, pixel } of gridMarks(view, 'up', step)) {
    if (pixel > 44) context.fillText(formatUnits(value), view.width - 5, pixel - 3);
  }
  context.textAlign = 'left';
}

/** Which way the map's axes run. */
export function drawCompass({ context, view }: Painter): void {
  const [x, y] = [COMPASS.inset, view.height - COMPASS.inset + 4];
  context.setLineDash([]);
  context.lineWidth = 1.5;
  context.textAlign = 'center';
  for (const axis of AXES.toSorted((a, b) => view.forward[b] - view.forward[a])) {
    const [dx, dy] = [view.right[axis], -view.up[axis]];
    if (vec3.length([dx, dy, 0]) < 0.2) continue;
    const name = (['x', 'y', 'z'] as const)[axis];
    const reach = COMPASS.length;
    context.strokeStyle = context.fillStyle = COLORS[name];
    context.beginPath();
    context.moveTo(x, y);
    context.lineTo(x + dx * reach, y + dy * reach);
    context.stroke();
    context.fillText(name.toUpperCase(), x + dx * (reach + 7), y + dy * (reach + 7) + 4);
  }
  context.textAlign = 'left';
}
