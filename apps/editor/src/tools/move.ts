import { length, snapPoint, type Point } from '../geometry/vectors.js';
import type { Rectangle, ToolDrag, ToolPointer } from '../views/types.js';
import { COLORS } from '../views/colors.js';
import { drawTrail, editingDrag, offsetText, plainDrag } from './drag.js';
import type { Kit } from './kit.js';
import { followMove } from './pointer.js';

/** Carries the selection by whole steps of the grid; with Ctrl, a copy of it. */
export function moveDrag(kit: Kit, start: ToolPointer, held: Point): ToolDrag {
  const { editor } = kit;
  const follow = followMove(start, held);
  const copies = start.ctrl;
  return editingDrag(kit, copies ? 'Duplicate' : 'Move', (pointer) => {
    const offset = snapPoint(follow(pointer), kit.step);
    const edit = (): boolean => (copies ? editor.duplicate(offset) : editor.move(offset));
    return {
      key: offset.join(),
      edit: length(offset) === 0 ? undefined : edit,
      readout: offsetText(offset),
      draw: (overlay) => drawTrail(overlay, held, offset),
    };
  });
}

export function rectangleDrag(
  kit: Kit,
  start: ToolPointer,
  take: (isInside: (point: Point) => boolean, area: Rectangle, pointer: ToolPointer) => void,
): ToolDrag {
  const areaTo = ({ x, y }: ToolPointer): Rectangle => [
    Math.min(start.x, x),
    Math.min(start.y, y),
    Math.max(start.x, x),
    Math.max(start.y, y),
  ];
  const end = (pointer: ToolPointer): void => {
    const area = areaTo(pointer);
    const isInside = (point: Point): boolean => {
      const [x, y] = start.view.project(point) ?? [NaN, NaN];
      return x >= area[0] && y >= area[1] && x <= area[2] && y <= area[3];
    };
    take(isInside, area, pointer);
  };
  return plainDrag(
    kit,
    (pointer) => ({
      draw(overlay, view) {
        const style = { width: 1, dashed: pointer.alt, fill: `${COLORS.selection}18` };
        if (view === start.view) overlay.rectangle(areaTo(pointer), style);
      },
    }),
    { end },
  );
}
