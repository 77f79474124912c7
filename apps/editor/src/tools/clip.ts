import { computed, signal } from '@preact/signals';
import type { MapPoint } from '@zfx/level';
import { planeFromPoints } from '@zfx/level/geometry';
import { brushVolume, clipBrush, Refusal, samePoint } from '../geometry/index.js';
import { along, nearestAxis, unit, type Point } from '../geometry/vectors.js';
import { COLORS } from '../views/colors.js';
import type { ToolPointer } from '../views/types.js';
import { outlineBrush, plainDrag } from './drag.js';
import { attempt, type Kit } from './kit.js';
import { choiceOption } from './options.js';
import { nearest, onPlane, onViewPlane, pixelsTo, snapOnPlane, surfaceUnder } from './pointer.js';
import { pickUnder, selectDrag } from './select.js';
import type { EditorTool } from './types.js';

const KEEPS = ['larger', 'smaller', 'both'] as const;
/** Map units from the first point to the third, where that is implied. */
const IMPLIED_REACH = 64;
/** More pieces than this are not shown before the cut. */
const MAX_PREVIEWED = 128;

/** With the normal of the surface, or the view, that it was put on. */
interface Mark {
  readonly point: MapPoint;
  readonly normal: Point;
}

export function createClipTool(kit: Kit): EditorTool {
  const { editor } = kit;
  const keep = choiceOption('Keep', [
    ['larger', 'The larger part'],
    ['smaller', 'The smaller part'],
    ['both', 'Both parts'],
  ]);
  const marks = signal<readonly Mark[]>([]);
  let next: Mark | undefined;

  /** Two points cut straight into the surface that they lie on. */
  const plane = computed((): [MapPoint, MapPoint, MapPoint] | undefined => {
    if (marks.value.length < 2) return undefined;
    const [a, b] = marks.value;
    const thirds = [
      ...marks.value.slice(2).map(({ point }) => point),
      ...[a, b].map(({ normal }) => along(a.point, unit(nearestAxis(normal)), IMPLIED_REACH)),
    ];
    const third = thirds.find((point) => planeFromPoints([a.point, b.point, point]));
    return third && [a.point, b.point, third];
  });
  const pieces = computed(() => {
    const points = plane.value;
    void editor.document.value;
    if (!points) return [];
    return kit
      .selectedBrushes()
      .slice(0, MAX_PREVIEWED)
      .flatMap(({ brush }) => {
        const sides = attempt(() => clipBrush(brush, points));
        return sides instanceof Refusal ? [] : sides;
      });
  });
  /** The side that stays, whichever way the line was drawn. */
  const kept = computed((): 'front' | 'back' | 'both' => {
    if (keep.value.value === 'both') return 'both';
    const volume = (side: 'front' | 'back'): number =>
      pieces.value.reduce((sum, { [side]: piece }) => sum + (piece ? brushVolume(piece) : 0), 0);
    return volume('front') > volume('back') === (keep.value.value === 'larger') ? 'front' : 'back';
  });
  const hasBrushes = (): boolean => kit.selectedBrushes().length > 0;

  function markUnder(pointer: ToolPointer, last?: Mark): Mark | undefined {
    const { view, x, y } = pointer;
    if (view.axis !== undefined) {
      const normal = unit(view.axis);
      return {
        point: snapOnPlane(onViewPlane(pointer, last?.point ?? kit.focus), normal, kit.step),
        normal,
      };
    }
    const own = view.pick(x, y, { filter: (_, id) => editor.selected.peek().has(id) });
    // A line that runs off the brush goes on in the plane where it began.
    const beyond = !own && last && onPlane(pointer, last.point, last.normal);
    const hit = beyond ? { point: beyond, normal: last.normal } : (own ?? surfaceUnder(pointer));
    return hit && { point: snapOnPlane(hit.point, hit.normal, kit.step), normal: hit.normal };
  }

  function apply(): void {
    const points = plane.peek();
    if (!points) return kit.say('Mark two or three points of the cut first.', 'refusal');
    if (editor.clip(points, kept.peek())) marks.value = [];
    return undefined;
  }

  return {
    id: 'clip',
    title: 'Clip',
    hint: 'Drag a line across the selected brushes, or click two or three points. Tab changes what is kept; Enter cuts.',
    options: [keep, { kind: 'button', label: 'Cut', run: apply }],
    hover(pointer) {
      next = pointer && hasBrushes() ? markUnder(pointer, marks.peek().at(-1)) : undefined;
    },
    click(pointer) {
      if (!hasBrushes() || pointer.ctrl) return pickUnder(kit, pointer);
      const placed = marks.peek().length < 3 ? marks.peek() : [];
      const mark = markUnder(pointer, placed.at(-1));
      if (mark && !placed.some(({ point }) => samePoint(point, mark.point)))
        marks.value = [...placed, mark];
      return undefined;
    },
    drag(start) {
      if (!hasBrushes()) return selectDrag(kit, start);
      next = undefined;
      const before = marks.peek();
      const held = nearest(before, ({ point }) => pixelsTo(start, point));
      const first = held ?? markUnder(start);
      if (!first) return undefined;
      const follow = (pointer: ToolPointer): undefined => {
        const mark = markUnder(pointer, first);
        if (mark) marks.value = held ? before.with(before.indexOf(held), mark) : [first, mark];
      };
      return plainDrag(kit, follow, { cancel: () => (marks.value = before) });
    },
    key({ key, ctrlKey, metaKey }) {
      if (marks.peek().length === 0 || ctrlKey || metaKey) return false;
      if (key === 'Enter') apply();
      else if (key === 'Escape') marks.value = [];
      else if (key === 'Backspace' || key === 'Delete') marks.value = marks.peek().slice(0, -1);
      else if (key === 'Tab') {
        keep.value.value =
          KEEPS[(KEEPS.findIndex((each) => each === keep.value.peek()) + 1) % KEEPS.length];
      } else return false;
      return true;
    },
    draw(overlay) {
      for (const sides of pieces.value) {
        for (const side of ['front', 'back'] as const) {
          const isKept = [side, 'both'].includes(kept.value);
          const style = isKept
            ? { color: COLORS.spawn, width: 2.5 }
            : { color: COLORS.refused, dashed: true };
          const brush = sides[side];
          if (brush) outlineBrush(overlay, brush, style);
        }
      }
      const points = marks.value.map(({ point }) => point);
      if (points.length > 1) overlay.polygon(points, { color: COLORS.handle });
      for (const point of points)
        overlay.handle(point, {
          color: COLORS.handle,
          fill: COLORS.handle,
          shape: 'round',
          size: 9,
        });
      if (next) overlay.handle(next.point, { color: COLORS.handle, shape: 'round' });
      if (plane.value) overlay.readout('Enter cuts; Tab changes the side');
      else if (!hasBrushes()) overlay.readout('Select the brushes to cut', { color: COLORS.brush });
    },
    cursor: () => (next ? 'crosshair' : undefined),
    deactivate() {
      marks.value = [];
      next = undefined;
    },
  };
}
