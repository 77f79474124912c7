import type { Box } from '@zfx/level/geometry';
import {
  AXES,
  boxBetween,
  nearestAxis,
  snap,
  unit,
  UP,
  withAxis,
  type Axis,
  type Point,
} from '../geometry/vectors.js';
import { COLORS } from '../views/colors.js';
import type { Overlay, ToolPointer } from '../views/types.js';
import type { Kit } from './kit.js';
import { followLine, onPlane, onViewPlane, snapOnPlane, surfaceUnder } from './pointer.js';

/** Where a drag would begin: a grid point, and the side of its plane that the box grows on. */
export interface Footing {
  readonly point: Point;
  readonly axis: Axis;
  readonly sign: number;
}

/** On the surface under the pointer, or else the ground; without perspective, in the view's plane. */
export function footingUnder(kit: Kit, pointer: ToolPointer): Footing | undefined {
  const { axis } = pointer.view;
  if (axis !== undefined) {
    const point = onViewPlane(pointer, axis === 2 ? [0, 0, 0] : kit.focus);
    return { point: snapOnPlane(point, unit(axis), kit.step), axis, sign: 1 };
  }
  const hit = surfaceUnder(pointer);
  if (!hit) return groundUnder(kit, pointer, 0);
  const facing = nearestAxis(hit.normal);
  const point = snapOnPlane(hit.point, hit.normal, kit.step);
  // On a slope, the box starts from a grid level within it.
  const isSquare = Math.abs(hit.normal[facing]) > 0.999;
  const sign = Math.sign(hit.normal[facing]);
  const level = isSquare
    ? point[facing]
    : Math.floor((point[facing] * sign) / kit.step) * kit.step * sign;
  return { point: withAxis(point, facing, level + 0), axis: facing, sign };
}

export function groundUnder(kit: Kit, pointer: ToolPointer, z: number): Footing | undefined {
  const point = onPlane(pointer, [0, 0, z], UP);
  return point && { point: snapOnPlane(point, UP, kit.step), axis: 2, sign: 1 };
}

export function drawFooting(overlay: Overlay, { point, axis }: Footing, step: number): void {
  const style = { color: COLORS.handle, width: 1 };
  for (const across of AXES.filter((each) => each !== axis)) {
    const [from, to] = [-step, step].map((by) => withAxis(point, across, point[across] + by));
    overlay.line(from, to, style);
  }
  overlay.handle(point, { ...style, fill: COLORS.handle, size: 5 });
}

export interface DraggedBox {
  readonly box: Box;
  /** From the first corner to the one under the pointer. */
  readonly reach: Point;
  readonly depth: number;
}

/** A box from a footing to the pointer. In perspective Alt sets its depth; Shift makes it square. */
export function followBox(
  kit: Kit,
  start: ToolPointer,
  { point, axis, sign }: Footing,
  size: { depth: number; least: number },
): (pointer: ToolPointer) => DraggedBox {
  const least = Math.ceil(size.least / kit.step) * kit.step;
  const across = AXES.filter((each) => each !== axis);
  let { depth } = size;
  let corner = point;
  let previous = start;
  let lift: ((pointer: ToolPointer) => number) | undefined;
  return (pointer) => {
    if (pointer.alt && pointer.view.axis === undefined) {
      if (!lift) {
        const [from, follow] = [depth, followLine(previous, corner, unit(axis, sign))];
        lift = (to) => Math.max(least, snap(from + follow(to), kit.step));
      }
      depth = lift(pointer);
    } else if (!lift) corner = onPlane(pointer, point, unit(axis)) ?? corner;
    // Once lifted, the pointer has left the base, which must not jump to it when Alt is let go.
    previous = pointer;

    const spans = across.map((i) =>
      Math.max(least, Math.abs(snap(corner[i], kit.step) - point[i])),
    );
    let reach = unit(axis, depth * sign);
    across.forEach((i, k) => {
      const span = pointer.shift ? Math.max(...spans) : spans[k];
      reach = withAxis(reach, i, corner[i] < point[i] ? -span : span);
    });
    const far: Point = [point[0] + reach[0], point[1] + reach[1], point[2] + reach[2]];
    return { box: boxBetween(point, far), reach, depth };
  };
}

/** The same box, moved along an axis to begin at `from`. */
export function startingAt(box: Readonly<Box>, axis: Axis, from: number): Box {
  return box.with(axis, from).with(axis + 3, from + box[axis + 3] - box[axis]) as Box;
}
