import type { Brush } from '@zfx/level';
import type { Box } from '@zfx/level/geometry';
import { shapeOf } from './shape.js';
import { AXES, dot, heightAbove, tidy, UP, type Point } from './vectors.js';

/** Map units. A narrower gap between solids is a seam, not a space. */
const SEAM = 2;

export type Span = [from: number, to: number];

/** The stretches of a whole line that are in solid, in order, as distances from `origin`. */
export function solidSpans(solids: readonly Brush[], origin: Point, direction: Point): Span[] {
  const spans: Span[] = [];
  const fixed = AXES.filter((axis) => direction[axis] === 0);
  const misses = (box: Readonly<Box>): boolean =>
    fixed.some((axis) => origin[axis] < box[axis] || origin[axis] > box[axis + 3]);
  for (const solid of solids) {
    const shape = shapeOf(solid);
    if (!shape || misses(shape.box)) continue;
    let [from, to] = [-Infinity, Infinity];
    for (const { plane } of shape.sides) {
      const rate = plane.x * direction[0] + plane.y * direction[1] + plane.z * direction[2];
      const height = heightAbove(plane, origin);
      if (rate < 0) from = Math.max(from, -height / rate);
      else if (rate > 0) to = Math.min(to, -height / rate);
      else if (height > 0) to = -Infinity;
    }
    if (to > from) spans.push([tidy(from), tidy(to)]);
  }
  const joined: Span[] = [];
  for (const span of spans.sort((a, b) => a[0] - b[0])) {
    const last = joined.at(-1);
    if (last && span[0] <= last[1] + SEAM) last[1] = Math.max(last[1], span[1]);
    else joined.push(span);
  }
  return joined;
}

/** The open stretch around a point, measured from the origin. Undefined in solid. */
export function openSpan(
  solids: readonly Brush[],
  point: Point,
  direction: Point,
): Span | undefined {
  const spans = solidSpans(solids, point, direction);
  if (spans.some(([from, to]) => from <= 0 && to >= 0)) return undefined;
  const at = dot(point, direction);
  const before = spans.findLast(([, to]) => to < 0)?.[1] ?? -Infinity;
  return [tidy(at + before), tidy(at + (spans.find(([from]) => from > 0)?.[0] ?? Infinity))];
}

/** Floor and ceiling at a point that has a floor. */
export function storeyAt(solids: readonly Brush[], point: Point): Span | undefined {
  const span = openSpan(solids, point, UP);
  return span && span[0] > -Infinity ? span : undefined;
}

/** The lowest place to stand at a point of the plan that is at least `height` tall. */
export function lowestStorey(
  solids: readonly Brush[],
  [x, y]: Point,
  height: number,
): Span | undefined {
  return solidSpans(solids, [x, y, 0], UP)
    .map((span, i, all): Span => [span[1], all[i + 1]?.[0] ?? Infinity])
    .find(([floor, ceiling]) => ceiling - floor >= height);
}
