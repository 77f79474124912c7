import type { MapPoint } from '@zfx/level';
import { along, snapPoint, withAxis } from '../geometry/vectors.js';
import type { Editor } from '../model/index.js';
import type { ViewsPointer } from './types.js';
import type { EditorView } from './view.js';

/** Map units ahead at which something is put, if there is no surface and the ground is far. */
const ARM_LENGTH = 256;
const FARTHEST_GROUND = 4096;

/** What lies at a pixel. An orthographic view's own plane is at the foot of the selection, or at 0. */
export function pointAtPixel(editor: Editor, view: EditorView, x: number, y: number): ViewsPointer {
  const { origin, direction } = view.ray(x, y);
  const hit = view.pick(x, y, { anything: true });
  if (view.axis !== undefined) {
    const depth = editor.selectionBounds.peek()?.min[view.axis] ?? 0;
    return { view, hit, point: withAxis(origin, view.axis, depth) };
  }
  const toGround = -origin[2] / direction[2];
  const distance = toGround > 0 && toGround < FARTHEST_GROUND ? toGround : ARM_LENGTH;
  return { view, hit, point: hit?.point ?? along(origin, direction, distance) };
}

/** On the grid, but still on a level surface that is not. */
export function placementAt(editor: Editor, { view, hit, point }: ViewsPointer): MapPoint {
  const snapped = snapPoint(point, editor.grid.peek());
  const isOnFloor = view.axis === undefined && hit?.normal[2] === 1;
  return isOnFloor ? withAxis(snapped, 2, Math.round(point[2])) : snapped;
}
