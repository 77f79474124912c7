import type { MapPoint } from '@zfx/level';
import type { Box } from '@zfx/level/geometry';
import { Refusal } from './refusal.js';
import {
  along,
  AXES,
  boxMin,
  boxSize,
  cosineAndSine,
  cross,
  dot,
  mapAxes,
  scale,
  subtract,
  tidy,
  unit,
  withAxis,
  type Axis,
  type Point,
} from './vectors.js';

/** Three rows of x, y, z, offset. */
export type Transform = readonly number[];

/** Where `linear` takes directions, with `from` landing on `to`. */
function affine(linear: (direction: Point) => Point, from: Point, to: Point): Transform {
  const columns = AXES.map((axis) => linear(unit(axis)));
  const offset = subtract(to, linear(from));
  return AXES.flatMap((row) => [columns[0][row], columns[1][row], columns[2][row], offset[row]]);
}

export function translation(by: Point): Transform {
  return [1, 0, 0, by[0], 0, 1, 0, by[1], 0, 0, 1, by[2]];
}

/** Counter-clockwise as seen from the axis's positive end. Exact at multiples of 90 degrees. */
export function rotation(axis: Axis, degrees: number, centre: Point): Transform {
  return rotationAbout(unit(axis), cosineAndSine(degrees), centre);
}

export function rotationAbout(
  axis: Point,
  [cosine, sine]: readonly [number, number],
  centre: Point,
): Transform {
  const turn = (direction: Point): Point => {
    const kept = scale(axis, dot(axis, direction));
    return along(along(kept, subtract(direction, kept), cosine), cross(axis, direction), sine);
  };
  return affine(turn, centre, centre);
}

export function scaling(factors: Point, centre: Point): Transform {
  return affine((point) => mapAxes((axis) => point[axis] * factors[axis]), centre, centre);
}

export function mirroring(axis: Axis, centre: Point): Transform {
  return scaling(withAxis([1, 1, 1], axis, -1), centre);
}

/** Takes one box onto another. Where the first is flat, it only moves. */
export function boxToBox(from: Readonly<Box>, to: Readonly<Box>): Transform {
  const [before, after] = [boxSize(from), boxSize(to)];
  const stretch = (point: Point): Point =>
    mapAxes((axis) =>
      before[axis] > 0 ? (point[axis] * after[axis]) / before[axis] : point[axis],
    );
  return affine(stretch, boxMin(from), boxMin(to));
}

function rowsOf(t: Transform): [Point, Point, Point] {
  return [
    [t[0], t[1], t[2]],
    [t[4], t[5], t[6]],
    [t[8], t[9], t[10]],
  ];
}

function determinant(transform: Transform): number {
  const [x, y, z] = rowsOf(transform);
  return dot(x, cross(y, z));
}

export function isMirror(transform: Transform): boolean {
  return determinant(transform) < 0;
}

export function inverse(transform: Transform): Transform {
  const size = determinant(transform);
  if (!transform.every(Number.isFinite)) throw new Refusal('That is not a number.');
  if (size === 0) throw new Refusal('A scale of 0 would leave no volume.');
  const [x, y, z] = rowsOf(transform);
  const columns = [cross(y, z), cross(z, x), cross(x, y)];
  const undo = (p: Point): Point =>
    mapAxes((i) => (columns[0][i] * p[0] + columns[1][i] * p[1] + columns[2][i] * p[2]) / size);
  return affine(undo, [transform[3], transform[7], transform[11]], [0, 0, 0]);
}

export function transformPoint(t: Transform, [x, y, z]: Point): MapPoint {
  return mapAxes((i) => tidy(t[4 * i] * x + t[4 * i + 1] * y + t[4 * i + 2] * z + t[4 * i + 3]));
}

export function transformDirection(t: Transform, [x, y, z]: Point): MapPoint {
  return mapAxes((i) => tidy(t[4 * i] * x + t[4 * i + 1] * y + t[4 * i + 2] * z));
}
