// Which wall the pointer means, in a view that may show it only as a line.
import { clamp } from '@zfx/core';
import type { Brush } from '@zfx/level';
import { shapeOf } from '../geometry/index.js';
import { pointsOf } from '../geometry/shape.js';
import {
  along,
  cross,
  dot,
  heightAbove,
  length,
  normalOf,
  subtract,
  UP,
  withAxis,
  type Axis,
  type Point,
} from '../geometry/vectors.js';
import type { Plane } from '@zfx/level/geometry';

/** The most that the normal of a wall points up or down. */
export const UPRIGHT = 0.01;
/** Map units over a wall's foot at which it is met, when the view gives no height. */
const WAIST = 32;
/** Each costs a search for the room behind it. */
const MAX_CANDIDATES = 16;

export interface WallPoint {
  readonly point: Point;
  readonly normal: Point;
}

interface Wall {
  readonly plane: Plane;
  /** The ends of its foot. */
  readonly from: Point;
  readonly run: Point;
  readonly top: number;
}

/** Of the solids whose boxes come near a point, but for one axis. */
function wallsAround(solids: readonly Brush[], at: Point, reach: number, ignored: Axis): Wall[] {
  return solids.flatMap((solid) => {
    const shape = shapeOf(solid);
    const isFar = (i: number): boolean =>
      !shape ||
      (i !== ignored && (shape.box[i] > at[i] + reach || shape.box[i + 3] < at[i] - reach));
    if (!shape || [0, 1, 2].some(isFar)) return [];
    return shape.sides.flatMap(({ plane, polygon }) => {
      const corners = pointsOf(polygon);
      const heights = corners.map((corner) => corner[2]);
      const [foot, top] = [Math.min(...heights), Math.max(...heights)];
      if (Math.abs(plane.z) > UPRIGHT || top - foot <= WAIST) return [];
      const right = cross(normalOf(plane), UP);
      corners.sort((a, b) => dot(a, right) - dot(b, right));
      const run = withAxis(subtract(corners[corners.length - 1], corners[0]), 2, 0);
      return { plane, from: withAxis(corners[0], 2, foot), run, top };
    });
  });
}

/** Nearest first, as seen along an axis. */
export function wallsNear(
  solids: readonly Brush[],
  at: Point,
  reach: number,
  axis: Axis,
): WallPoint[] {
  const seen = (vector: Point): Point => withAxis(vector, axis, 0);
  return wallsAround(solids, at, reach, axis)
    .map(({ plane, from, run, top }) => {
      const size = length(seen(run));
      // A wall seen end-on is met in its middle.
      const share = size < 1 ? 0.5 : dot(subtract(at, from), seen(run)) / size ** 2;
      const z = axis === 2 ? from[2] + WAIST : clamp(at[2], from[2] + 1, top - 1);
      const point = withAxis(along(from, run, clamp(share, 0, 1)), 2, z);
      return { point, normal: normalOf(plane), gap: length(seen(subtract(point, at))) };
    })
    .filter(({ gap }) => gap <= reach)
    .sort((a, b) => a.gap - b.gap)
    .slice(0, MAX_CANDIDATES);
}

/** Those that a line on the plan runs into, first met first. */
export function wallsCrossed(solids: readonly Brush[], start: Point, end: Point): WallPoint[] {
  const way = withAxis(subtract(end, start), 2, 0);
  return wallsAround(solids, start, length(way), 2)
    .flatMap(({ plane, from, run }) => {
      const [before, after] = [heightAbove(plane, start), heightAbove(plane, end)];
      if (before < 0 || after >= 0) return [];
      const share = before / (before - after);
      const point = withAxis(along(start, way, share), 2, from[2] + WAIST);
      const place = dot(subtract(point, from), run) / length(run) ** 2;
      return place >= 0 && place <= 1 ? { point, normal: normalOf(plane), share } : [];
    })
    .sort((a, b) => a.share - b.share)
    .slice(0, MAX_CANDIDATES);
}
