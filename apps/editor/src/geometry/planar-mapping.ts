import type { BrushFace, FreePolygon, Patch, PatchPoint, TextureSize } from '@zfx/level';
import type { Box, TextureRow } from '@zfx/level/geometry';
import { projectionOf, type Rows } from './projections.js';
import { Refusal } from './refusal.js';
import { facePlane } from './shape.js';
import { cosineAndSine, dot, normalOf, tidy, unit, type Axis } from './vectors.js';

/** The cosine between a face and a mapping's axis below which it has no width to map. */
const EDGE_ON = 1e-6;

type Pair = readonly [u: number, v: number];

/** Projects along an axis, `repeat` times across `bounds`. Flat bounds give finite UVs. */
export interface PlanarMap {
  axis: Axis;
  bounds: Readonly<Box>;
  offset?: Pair;
  /** 0 counts as 1. */
  repeat?: Pair;
}

/** In whole images: uv * repeat, turned by degrees, + offset. */
export interface UvChange {
  offset?: Pair;
  /** 0 counts as 1. */
  repeat?: Pair;
  rotation?: number;
}

function rowsOf({ axis, bounds, offset = [0, 0], repeat = [1, 1] }: PlanarMap): Rows {
  const row = (along: Axis, i: number): TextureRow => {
    const rate = (repeat[i] || 1) / (bounds[along + 3] - bounds[along] || 1);
    // V grows downward from the top.
    return i === 0
      ? [...unit(along, rate), offset[0] - bounds[along] * rate]
      : [...unit(along, -rate), offset[1] + bounds[along + 3] * rate];
  };
  return [row(axis === 0 ? 1 : 0, 0), row(axis === 2 ? 1 : 2, 1)];
}

export function mapCorner(point: readonly number[], [u, v]: Rows): PatchPoint {
  return [point[0], point[1], point[2], tidy(dot(u, point) + u[3]), tidy(dot(v, point) + v[3])];
}

export function planarMapPolygon(polygon: FreePolygon, map: PlanarMap): FreePolygon {
  const rows = rowsOf(map);
  return { ...polygon, corners: polygon.corners.map((corner) => mapCorner(corner, rows)) };
}

export function planarMapPatch(patch: Patch, map: PlanarMap): Patch {
  const rows = rowsOf(map);
  return { ...patch, rows: patch.rows.map((row) => row.map((point) => mapCorner(point, rows))) };
}

/** Refused for a face that is edge-on to the axis. */
export function planarMapFace(face: BrushFace, map: PlanarMap, size: TextureSize): BrushFace {
  const plane = facePlane(face);
  if (Math.abs(normalOf(plane)[map.axis]) < EDGE_ON) {
    throw new Refusal(`The face is edge-on to the ${'XYZ'[map.axis]} axis.`);
  }
  return { ...face, projection: projectionOf(rowsOf(map), plane, face.projection, size) };
}

function adjust([x, y, z, oldU, oldV]: Readonly<PatchPoint>, change: UvChange): PatchPoint {
  const { offset = [0, 0], repeat = [1, 1], rotation = 0 } = change;
  const [cosine, sine] = cosineAndSine(rotation);
  const [u, v] = [oldU * (repeat[0] || 1), oldV * (repeat[1] || 1)];
  return [
    x,
    y,
    z,
    tidy(u * cosine - v * sine + offset[0]),
    tidy(u * sine + v * cosine + offset[1]),
  ];
}

export function adjustPolygonUvs(polygon: FreePolygon, change: UvChange): FreePolygon {
  return { ...polygon, corners: polygon.corners.map((corner) => adjust(corner, change)) };
}

export function adjustPatchUvs(patch: Patch, change: UvChange): Patch {
  return { ...patch, rows: patch.rows.map((row) => row.map((point) => adjust(point, change))) };
}
