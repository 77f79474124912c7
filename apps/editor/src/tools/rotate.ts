import type { MapPoint } from '@zfx/level';
import { rotation, transformPoint } from '../geometry/index.js';
import {
  add,
  along,
  AXES,
  boxCentre,
  cosineAndSine,
  snap,
  snapPoint,
  subtract,
  unit,
  type Axis,
  type Point,
} from '../geometry/vectors.js';
import { COLORS } from '../views/colors.js';
import type { ToolDrag, ToolPointer, View } from '../views/types.js';
import { AXIS_COLORS, editingDrag, numberText, plainDrag } from './drag.js';
import type { Kit } from './kit.js';
import { numberOption } from './options.js';
import { followMove, GRAB_REACH, nearest, onPlane, pixelsTo, pixelsToSegment } from './pointer.js';
import { pickUnder, selectDrag } from './select.js';
import type { EditorTool } from './types.js';

const RING_PIXELS = 64;
const RING_SEGMENTS = 36;
/** A ring seen at a smaller sine is too flat to follow, and the screen's own angle is used. */
const FLAT_RING = 0.25;

type Part = Axis | 'pivot';

function onRing(centre: Point, axis: Axis, radius: number, degrees: number): MapPoint {
  const [cosine, sine] = cosineAndSine(degrees);
  const [u, v] = [(axis + 1) % 3, (axis + 2) % 3] as Axis[];
  return along(along(centre, unit(u), radius * cosine), unit(v), radius * sine);
}

const axesOf = (view: View): readonly Axis[] => (view.axis === undefined ? AXES : [view.axis]);

export function createRotateTool(kit: Kit): EditorTool {
  const { editor } = kit;
  const angleStep = numberOption('Step in degrees', 15, [0.1, 90, 1]);
  let hovered: Part | undefined;
  /** Stays through turns, until something else is selected. */
  let kept: { point: MapPoint; owners: string } | undefined;

  const owners = (): string => [...editor.selection.value.objects].join();

  /** On the grid, so that a quarter turn keeps the selection on it. */
  function pivot(): MapPoint | undefined {
    const box = kit.selectionBox();
    if (!box || editor.selection.value.faces.length > 0) return undefined;
    if (kept?.owners === owners()) return kept.point;
    const [only, ...more] = [...editor.selected.value];
    const isPoint = more.length === 0 && editor.item(only)?.kind === 'entity';
    const origin = isPoint ? editor.verticesOf(only).at(0) : undefined;
    return origin ?? snapPoint(boxCentre(box), kit.step);
  }

  function partUnder(pointer: ToolPointer): Part | undefined {
    const centre = pivot();
    if (!centre) return undefined;
    if (pixelsTo(pointer, centre) < GRAB_REACH) return 'pivot';
    const radius = RING_PIXELS * pointer.view.unitsPerPixel(centre);
    return nearest(axesOf(pointer.view), (axis) => {
      const at = (i: number): Point => onRing(centre, axis, radius, (i * 360) / RING_SEGMENTS);
      return Math.min(
        ...Array.from({ length: RING_SEGMENTS }, (_, i) =>
          pixelsToSegment(pointer, at(i), at(i + 1)),
        ),
      );
    });
  }

  function turn(start: ToolPointer, centre: MapPoint, axis: Axis): ToolDrag {
    const facing = start.ray.direction[axis];
    const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
    const angleAt = (pointer: ToolPointer): number | undefined => {
      if (Math.abs(facing) < FLAT_RING) {
        const [x, y] = start.view.project(centre) ?? [0, 0];
        return (Math.atan2(y - pointer.y, pointer.x - x) * (facing > 0 ? -180 : 180)) / Math.PI;
      }
      const point = onPlane(pointer, centre, unit(axis));
      return point && (Math.atan2(point[v] - centre[v], point[u] - centre[u]) * 180) / Math.PI;
    };
    const from = angleAt(start) ?? 0;
    const spoke = onRing(centre, axis, RING_PIXELS * start.view.unitsPerPixel(centre), from);
    kept = { point: centre, owners: owners() };
    return editingDrag(kit, 'Rotate', (pointer) => {
      const to = angleAt(pointer);
      if (to === undefined) return undefined;
      const degrees = snap(((to - from + 540) % 360) - 180, pointer.shift ? 1 : angleStep.read());
      return {
        key: String(degrees),
        edit: degrees === 0 ? undefined : (): boolean => editor.rotate(axis, degrees, centre),
        readout: `${numberText(degrees)}° about ${'XYZ'[axis]}`,
        draw(overlay) {
          const fan = Array.from({ length: RING_SEGMENTS + 1 }, (_, i) =>
            transformPoint(rotation(axis, (degrees * i) / RING_SEGMENTS, centre), spoke),
          );
          const color = AXIS_COLORS[axis];
          overlay.polygon([centre, ...fan], { color, fill: `${color}40` });
        },
      };
    });
  }

  function carryPivot(start: ToolPointer, centre: MapPoint): ToolDrag {
    const [before, follow] = [kept, followMove(start, centre)];
    return plainDrag(
      kit,
      (pointer) => {
        const point = add(
          centre,
          subtract(snapPoint(add(centre, follow(pointer)), kit.step), snapPoint(centre, kit.step)),
        );
        kept = { point, owners: owners() };
        return { readout: point.map(numberText).join(' ') };
      },
      { cancel: () => (kept = before) },
    );
  }

  return {
    id: 'rotate',
    title: 'Rotate',
    hint: 'Drag a ring to turn the selection; Shift goes by single degrees. Drag the middle to move the pivot.',
    options: [angleStep],
    highlightsHover: true,
    hover: (pointer) => void (hovered = pointer && partUnder(pointer)),
    click: (pointer) => pickUnder(kit, pointer),
    drag(start) {
      const [centre, part] = [pivot(), (hovered = partUnder(start))];
      if (centre && part === 'pivot') return carryPivot(start, centre);
      if (centre && part !== undefined && part !== 'pivot') return turn(start, centre, part);
      kept = undefined;
      return selectDrag(kit, start);
    },
    draw(overlay, view) {
      const centre = pivot();
      if (!centre) return;
      const radius = RING_PIXELS * view.unitsPerPixel(centre);
      for (const axis of axesOf(view)) {
        const color = hovered === axis ? COLORS.hover : AXIS_COLORS[axis];
        overlay.circle(centre, unit(axis), radius, { color, width: hovered === axis ? 4 : 2.5 });
      }
      const color = hovered === 'pivot' ? COLORS.hover : COLORS.handle;
      overlay.handle(centre, { color, fill: color, shape: 'round', size: 9 });
    },
    cursor: () => (hovered === undefined ? undefined : 'grab'),
    deactivate: () => void (hovered = kept = undefined),
  };
}
