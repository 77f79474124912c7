import type { MapPoint } from '@zfx/level';
import { areaVector } from '@zfx/level/geometry';
import { BOTH, FRONT, sidesOf } from '@zfx/level/internal';
import type { Box, Plane, Polygon } from '@zfx/level/geometry';
import { TOUCHING } from './tolerances.js';

/** Cuts a polygon that crosses a plane into two empty lists. */
export function splitPolygon(
  front: Polygon,
  back: Polygon,
  polygon: Polygon,
  { x, y, z, distance }: Plane,
  tolerance: number,
): void {
  const last = polygon.length - 3;
  let ax = polygon[last];
  let ay = polygon[last + 1];
  let az = polygon[last + 2];
  let from = ax * x + ay * y + az * z - distance;
  for (let i = 0; i <= last; i += 3) {
    const bx = polygon[i];
    const by = polygon[i + 1];
    const bz = polygon[i + 2];
    const to = bx * x + by * y + bz * z - distance;
    if ((from > tolerance && to < -tolerance) || (from < -tolerance && to > tolerance)) {
      const t = from / (from - to);
      const cx = ax + (bx - ax) * t;
      const cy = ay + (by - ay) * t;
      const cz = az + (bz - az) * t;
      front.push(cx, cy, cz);
      back.push(cx, cy, cz);
    }
    if (to >= -tolerance) front.push(bx, by, bz);
    if (to <= tolerance) back.push(bx, by, bz);
    ax = bx;
    ay = by;
    az = bz;
    from = to;
  }
}

/**
 * The part of a polygon that is behind all the planes, if any.
 * @param outside Receives the other parts, but is of no use if nothing is returned.
 */
export function clipBehind(
  polygon: Polygon,
  planes: readonly Plane[],
  outside?: Polygon[],
): Polygon | undefined {
  let inside = polygon;
  for (const plane of planes) {
    const sides = sidesOf(inside, plane, TOUCHING);
    if (sides === FRONT) return undefined;
    if (sides !== BOTH) continue;
    const front: Polygon = [];
    const back: Polygon = [];
    splitPolygon(front, back, inside, plane, TOUCHING);
    outside?.push(front);
    inside = back;
  }
  return inside;
}

/** What is left of polygons without the space behind all the planes. */
export function subtractVolume(polygons: readonly Polygon[], planes: readonly Plane[]): Polygon[] {
  return polygons.flatMap((polygon) => {
    const outside: Polygon[] = [];
    return clipBehind(polygon, planes, outside) ? outside : [polygon];
  });
}

export function areaOf(polygon: Polygon): number {
  const across = areaVector(polygon);
  return Math.sqrt(across[0] * across[0] + across[1] * across[1] + across[2] * across[2]);
}

/** That of a long strip; less for a rounder shape. */
export function widthOf(polygon: Polygon): number {
  let around = 0;
  for (let a = polygon.length - 3, b = 0; b < polygon.length; a = b, b += 3) {
    const dx = polygon[b] - polygon[a];
    const dy = polygon[b + 1] - polygon[a + 1];
    const dz = polygon[b + 2] - polygon[a + 2];
    around += Math.sqrt(dx * dx + dy * dy + dz * dz);
  }
  return around > 0 ? (2 * areaOf(polygon)) / around : 0;
}

/** The mean of the corners. */
export function centreOf(polygon: Polygon): MapPoint {
  let x = 0;
  let y = 0;
  let z = 0;
  for (let i = 0; i < polygon.length; i += 3) {
    x += polygon[i];
    y += polygon[i + 1];
    z += polygon[i + 2];
  }
  const count = polygon.length / 3;
  return [x / count, y / count, z / count];
}

/** The same triples in the other order. */
export function reversed(polygon: Polygon): Polygon {
  const result: Polygon = [];
  for (let i = polygon.length - 3; i >= 0; i -= 3) {
    result.push(polygon[i], polygon[i + 1], polygon[i + 2]);
  }
  return result;
}

/** Each triangle as a polygon. */
export function trianglesOf(positions: readonly number[], indices: readonly number[]): Polygon[] {
  const triangles: Polygon[] = [];
  for (let i = 0; i < indices.length; i += 3) {
    const triangle: Polygon = [];
    for (let k = 0; k < 3; k++) {
      const at = indices[i + k] * 3;
      triangle.push(positions[at], positions[at + 1], positions[at + 2]);
    }
    triangles.push(triangle);
  }
  return triangles;
}

export function longestAxis(box: Box): number {
  const axis = box[3] - box[0] >= box[4] - box[1] ? 0 : 1;
  return box[5] - box[2] > box[axis + 3] - box[axis] ? 2 : axis;
}
