// Every kind of projection is two linear functions of position. Edits work on those, and then
// put them back in the face's own terms.
import type {
  BrushFace,
  MapPoint,
  MatrixProjection,
  StandardProjection,
  TextureProjection,
  TextureSize,
  ValveProjection,
} from '@zfx/level';
import { textureRows, type Plane, type TextureRow } from '@zfx/level/geometry';
import type { Transform } from './affine.js';
import { facePlane } from './shape.js';
import {
  along,
  cross,
  dot,
  length,
  mapAxes,
  normalize,
  normalOf,
  scale,
  tidy,
  tidyPoint,
  type Point,
} from './vectors.js';

export type Rows = readonly [u: TextureRow, v: TextureRow];

/** Where the size cancels out, or is not known. */
export const USUAL_SIZE: TextureSize = { width: 64, height: 64 };
const ONE_TEXEL: TextureSize = { width: 1, height: 1 };

/** The cosine between a texture's axes below which a standard projection can stand for them. */
const SQUARE = 1e-9;

/** Axes that meet a face at a smaller cosine smear their image into streaks. */
const STREAKY = 0.5;

export function standardProjection(): StandardProjection {
  return { type: 'standard', offset: [0, 0], rotation: 0, scale: [1, 1] };
}

export function directionOf(row: TextureRow): MapPoint {
  return [row[0] + 0, row[1] + 0, row[2] + 0];
}

function axesOf(projection: TextureProjection, plane: Plane): [MapPoint, MapPoint] {
  const [u, v] = textureRows(projection, plane, ONE_TEXEL);
  return [directionOf(u), directionOf(v)];
}

/** Right and down in the plane of the nearest world axes. */
export function worldAxes(plane: Plane): [MapPoint, MapPoint] {
  return axesOf(standardProjection(), plane);
}

/** Right and down in the plane itself, as seen from outside. */
export function flatAxes(plane: Plane): [MapPoint, MapPoint] {
  const rows: MatrixProjection['rows'] = [
    [1, 0, 0],
    [0, 1, 0],
  ];
  return axesOf({ type: 'matrix', rows }, plane);
}

/** 1 where the axes lie flat on the plane, and 0 where they are edge-on to it. */
export function squareness([u, v]: readonly Point[], plane: Plane): number {
  return Math.abs(dot(normalize(cross(u, v)), normalOf(plane)));
}

/** The rows that give, at any point, what these give at its image under `transform`. */
export function rowsAfter(rows: Rows, t: Transform): Rows {
  const follow = (row: TextureRow): TextureRow => [
    ...mapAxes((i) => row[0] * t[i] + row[1] * t[4 + i] + row[2] * t[8 + i]),
    row[0] * t[3] + row[1] * t[7] + row[2] * t[11] + row[3],
  ];
  return [follow(rows[0]), follow(rows[1])];
}

/** The projection that gives `rows` on a plane: of the kind of `like`, and as near to it as can be. */
export function projectionOf(
  rows: Rows,
  plane: Plane,
  like: TextureProjection,
  size: TextureSize,
): TextureProjection {
  if (like.type === 'matrix') {
    const axes = flatAxes(plane);
    return { type: 'matrix', rows: [inPlane(rows[0], axes, plane), inPlane(rows[1], axes, plane)] };
  }
  const times = (row: TextureRow, by: number): TextureRow => [
    ...scale(directionOf(row), by),
    row[3] * by,
  ];
  const texels: Rows = [times(rows[0], size.width), times(rows[1], size.height)];
  return (like.type === 'standard' && asStandard(texels, plane, like)) || asValve(texels, like);
}

/** A row's values on a plane, in terms of two square unit axes alone. */
function inPlane(row: TextureRow, [right, down]: readonly Point[], plane: Plane): MapPoint {
  const across = cross(right, down);
  const normal = normalOf(plane);
  const share = dot(row, across) / dot(normal, across);
  const direction = along(directionOf(row), normal, -share);
  return [dot(direction, right) + 0, dot(direction, down) + 0, row[3] + share * plane.distance].map(
    (value, i) => (i === 2 ? tidy(value) : tidy(value * 4096) / 4096),
  ) as MapPoint;
}

/** The old value where the new one differs only by rounding. */
function settle(value: number, old: number): number {
  return tidy(value - old) === 0 ? old : tidy(value);
}

function asStandard(
  rows: Rows,
  plane: Plane,
  like: StandardProjection,
): StandardProjection | undefined {
  const axes = worldAxes(plane);
  const [u, v] = rows.map((row) => inPlane(row, axes, plane));
  const [lengthU, lengthV] = [Math.hypot(u[0], u[1]), Math.hypot(v[0], v[1])];
  if (!(Math.abs(u[0] * v[0] + u[1] * v[1]) < SQUARE * lengthU * lengthV)) return undefined;
  const handedness = Math.sign(u[0] * v[1] - u[1] * v[0]);
  const [oldU, oldV] = like.scale.map((value) => Math.sign(value || 1));
  // Half a turn with both scales negated is the same. Flip as few as can be, then turn least.
  const turnFor = (sign: number): number => {
    const degrees = (Math.atan2(-u[1] * sign, u[0] * sign) * 180) / Math.PI;
    return tidy(((((degrees - like.rotation) % 360) + 540) % 360) - 180);
  };
  const sign = handedness === oldU * oldV || Math.abs(turnFor(oldU)) <= 90 ? oldU : -oldU;
  const turn = turnFor(sign);
  return {
    type: 'standard',
    offset: [settle(u[2], like.offset[0]), settle(v[2], like.offset[1])],
    rotation: turn === 0 ? like.rotation : tidy((((like.rotation + turn) % 360) + 360) % 360),
    scale: [
      settle(sign / lengthU, like.scale[0]),
      settle((sign * handedness) / lengthV, like.scale[1]),
    ],
  };
}

function asValve(rows: Rows, like: StandardProjection | ValveProjection): ValveProjection {
  const [u, v] = rows.map((row, i) => {
    const old = like.type === 'valve' ? like.axes[i] : undefined;
    const direction = directionOf(row);
    const sign = Math.sign(like.scale[i] || 1);
    const units = settle((sign * (old ? length(old) : 1)) / length(direction) || 1, like.scale[i]);
    const axis = scale(direction, Number.isFinite(units) ? units : 1);
    return {
      axis: old ? mapAxes((k) => settle(axis[k], old[k])) : tidyPoint(axis),
      units: Number.isFinite(units) ? units : 1,
      offset: settle(row[3], like.offset[i]),
    };
  });
  return {
    type: 'valve',
    axes: [u.axis, v.axis],
    offset: [u.offset, v.offset],
    rotation: like.rotation,
    scale: [u.units, v.units],
  };
}

/** A face on another plane with the look of `source`. Axes that would streak there are replaced. */
export function faceLike(source: BrushFace, points: BrushFace['points']): BrushFace {
  const { projection } = source;
  const face = { ...source, points };
  if (projection.type !== 'valve') return face;
  const plane = facePlane(face);
  if (squareness(projection.axes, plane) >= STREAKY) return face;
  return { ...face, projection: { ...projection, axes: worldAxes(plane), rotation: 0 } };
}
