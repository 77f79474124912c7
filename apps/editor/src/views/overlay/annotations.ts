import type { Editor, Id } from '../../model/index.js';
import { COLORS } from '../colors.js';
import type { Picker } from '../contents/picker.js';
import { facetOf } from '../draw/marks.js';
import type { Hit, Point } from '../types.js';
import { pointAt } from '../vectors.js';
import type { Painter } from './painter.js';

/** Of a larger selection or group, only the box is drawn. */
export const MAX_DETAILED = 64;
const MAX_VERTICES = 2000;

export interface Annotations {
  readonly editor: Editor;
  readonly picker: Picker;
  readonly hover: Hit | undefined;
  readonly links: readonly (readonly [Point, Point])[];
  readonly leak: readonly Point[] | undefined;
}

/** What follows the pointer and the selection, under the tool's own overlay. */
export function annotate(painter: Painter, about: Annotations): void {
  const { links, leak } = about;
  for (const ends of links.slice(0, MAX_DETAILED)) painter.arrow(...ends, { color: COLORS.link });
  if (about.hover) drawHover(painter, about, about.hover);
  drawSelection(painter, about);
  if (leak && leak.length > 1) drawLeak(painter, leak);
}

function drawHover(painter: Painter, { editor, picker }: Annotations, { id, face }: Hit): void {
  const style = { color: `${COLORS.hover}b0`, width: 1.25 };
  const { contents } = picker;
  if (editor.mode.peek() === 'face' && face !== undefined) {
    const positions = facetOf(editor, contents, { id, face })?.positions ?? [];
    const corners = Array.from({ length: positions.length / 3 }, (_, i) =>
      pointAt(positions, i * 3),
    );
    return painter.polygon(corners, { ...style, fill: `${COLORS.hover}14` });
  }
  const target: Id = editor.targetOf(id) ?? id;
  if (editor.selected.peek().has(target)) return;
  const shape = contents.entries.get(target)?.shape;
  const bounds = shape ? undefined : editor.boundsOf(target);
  if (shape) painter.edges(shape.edges, style);
  else if (bounds) painter.box(bounds, { ...style, dashed: true });
}

function drawSelection(painter: Painter, { editor, picker }: Annotations): void {
  const bounds = editor.selectionBounds.peek();
  if (!bounds) return;
  const { objects, vertices } = editor.selection.peek();
  const selected = editor.selected.peek();
  const markers = [...(objects.size <= MAX_DETAILED ? objects : [])].flatMap(
    (id) => picker.contents.entries.get(id)?.marker ?? [],
  );
  for (const { origin, radius } of markers) {
    // With walls selected too, the rings would hide what is being worked on.
    if (!radius || markers.length < selected.size) continue;
    const { view } = painter;
    const style = { color: `${COLORS.light}90`, width: 1 };
    const normals: Point[] =
      view.axis === undefined
        ? [
            [1, 0, 0],
            [0, 1, 0],
            [0, 0, 1],
          ]
        : [view.forward];
    for (const normal of normals) painter.circle(origin, normal, radius, style);
  }
  for (const { point } of vertices.slice(0, MAX_VERTICES))
    painter.handle(point, { color: COLORS.selection });
  // A marker's box has no size worth telling.
  if (markers.length === 1 && selected.size === 1) return;
  painter.box(bounds, { color: `${COLORS.selection}70`, width: 1 });
  painter.sizes(bounds);
}

function drawLeak(painter: Painter, path: readonly Point[]): void {
  const color = COLORS.leak;
  painter.polyline(path, { color: '#000000a0', width: 4.5 });
  painter.polyline(path, { color, width: 2 });
  painter.arrow(path.at(-2)!, path.at(-1)!, { color, width: 2 });
  painter.handle(path[0], { color, shape: 'round' });
  painter.label(path[0], 'Leaks from here', { color, offset: [0, 18] });
}
