// From where the pointer is on the screen to where it means in the map.
import { clamp } from '@zfx/core';
import type { MapPoint } from '@zfx/level';
import {
  add,
  along,
  dot,
  length,
  nearestAxis,
  normalize,
  scale,
  snapPoint,
  subtract,
  tidy,
  unit,
  UP,
  withAxis,
  type Point,
} from '../geometry/vectors.js';
import type { Hit, ToolPointer } from '../views/types.js';

/** Pixels from a handle within which the pointer has it. */
export const GRAB_REACH = 8;

/** The sine of the flattest angle at which a plane or a line can still be followed by a ray. */
const GRAZING = 0.12;

/** Map units. Toward the horizon a pixel is worth ever more, so a drag stops here. */
const HORIZON = 16384;

type Pixel = readonly [x: number, y: number];

export function onPlane(
  { ray, view }: ToolPointer,
  at: Point,
  normal: Point,
): MapPoint | undefined {
  const reach = dot(subtract(at, ray.origin), normal) / dot(ray.direction, normal);
  const isAhead = view.axis === undefined ? reach > 0 && reach < HORIZON : Number.isFinite(reach);
  return isAhead ? along(ray.origin, ray.direction, reach) : undefined;
}

/** In an orthographic view, at the depth of `at`. */
export function onViewPlane(pointer: ToolPointer, at: Point): MapPoint {
  const { axis = 2 } = pointer.view;
  return withAxis(pointer.ray.origin, axis, at[axis]);
}

/** The surface under the pointer, whether or not it can be selected. */
export function surfaceUnder({ view, x, y }: ToolPointer): Hit | undefined {
  return view.pick(x, y, {
    anything: true,
    filter: (kind) => kind !== 'entity' && kind !== 'portal',
  });
}

/** The nearest grid point that stays in a surface's plane. */
export function snapOnPlane(point: Point, normal: Point, step: number): MapPoint {
  const axis = nearestAxis(normal);
  const snapped = snapPoint(point, step);
  const off = dot(subtract(snapped, point), normal) / normal[axis];
  return withAxis(snapped, axis, Math.round(tidy(snapped[axis] - off) * 1024) / 1024 + 0);
}

export function pixelsTo({ view, x, y }: ToolPointer, point: Point): number {
  const pixel = view.project(point);
  return pixel ? Math.hypot(pixel[0] - x, pixel[1] - y) : Infinity;
}

export function pixelsToSegment({ view, x, y }: ToolPointer, from: Point, to: Point): number {
  const [a, b]: (Pixel | undefined)[] = [view.project(from), view.project(to)];
  if (!a || !b) return Infinity;
  const [dx, dy] = [b[0] - a[0], b[1] - a[1]];
  const share = clamp(((x - a[0]) * dx + (y - a[1]) * dy) / (dx * dx + dy * dy || 1), 0, 1);
  return Math.hypot(a[0] + dx * share - x, a[1] + dy * share - y);
}

/** The item that measures least, if that is within reach. */
export function nearest<Item>(
  items: Iterable<Item>,
  measure: (item: Item) => number,
  reach = GRAB_REACH,
): Item | undefined {
  let best: Item | undefined;
  for (const item of items) {
    const size = measure(item);
    if (size < reach) [best, reach] = [item, size];
  }
  return best;
}

/** How far the pointer has gone along a line through `at`, in map units. */
export function followLine(
  start: ToolPointer,
  at: Point,
  direction: Point,
): (pointer: ToolPointer) => number {
  const { view, ray } = start;
  const facing = along(ray.direction, direction, -dot(ray.direction, direction));
  if (length(facing) < GRAZING) {
    // A line that points at the eye: down on the screen is nearer.
    const sign = -Math.sign(dot(direction, ray.direction));
    return ({ y }) => (y - start.y) * view.unitsPerPixel(at) * sign;
  }
  const from = onPlane(start, at, facing) ?? at;
  let last = 0;
  return (pointer) => {
    const to = onPlane(pointer, at, facing);
    if (to) last = dot(subtract(to, from), direction);
    return last;
  };
}

function followLevel(start: ToolPointer, at: Point): (pointer: ToolPointer) => Point {
  const { view, ray } = start;
  const axis = view.axis ?? 2;
  const from = onPlane(start, at, unit(axis));
  if (!from || Math.abs(ray.direction[axis]) < GRAZING) {
    // At eye level the floor has no depth on the screen: up is then away.
    const away = normalize(withAxis(view.forward, 2, 0));
    const size = view.unitsPerPixel(at);
    return ({ x, y }) => along(scale(view.right, (x - start.x) * size), away, (start.y - y) * size);
  }
  let last: Point = [0, 0, 0];
  return (pointer) => {
    const to = onPlane(pointer, at, unit(axis));
    if (to) last = withAxis(subtract(to, from), axis, 0);
    return last;
  };
}

/**
 * How far a held point has been carried: in an orthographic view's plane, or in perspective on the
 * level, and up and down while Alt is held. With Shift, along one axis only.
 */
export function followMove(start: ToolPointer, held: Point): (pointer: ToolPointer) => MapPoint {
  const isLifting = ({ alt, view }: ToolPointer): boolean => alt && view.axis === undefined;
  const leg = (from: ToolPointer, at: Point, lifts: boolean): ((pointer: ToolPointer) => Point) => {
    if (!lifts) return followLevel(from, at);
    const rise = followLine(from, at, UP);
    return (pointer) => scale(UP, rise(pointer));
  };
  let previous = start;
  let lifting = isLifting(start);
  let follow = leg(start, held, lifting);
  let before: Point = [0, 0, 0];
  let offset: MapPoint = [0, 0, 0];
  return (pointer) => {
    if (isLifting(pointer) !== lifting) {
      lifting = !lifting;
      before = offset;
      follow = leg(previous, add(held, before), lifting);
    }
    previous = pointer;
    offset = add(before, follow(pointer));
    const axis = nearestAxis(offset);
    return pointer.shift ? unit(axis, offset[axis]) : offset;
  };
}
