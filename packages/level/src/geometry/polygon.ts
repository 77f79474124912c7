import type { Plane } from './plane.js';

/** The corners of a convex polygon as x, y, z in turn, counter-clockwise from the front. */
export type Polygon = number[];

/** Min x, y, z, then max x, y, z. */
export type Box = [number, number, number, number, number, number];

export const ON = 0;
export const FRONT = 1;
export const BACK = 2;
export const BOTH = FRONT | BACK;

/** Which sides of a plane hold corners, not counting those within `tolerance` of it. */
export function sidesOf(polygon: Polygon, plane: Plane, tolerance: number): number {
  const { x, y, z, distance } = plane;
  let sides = ON;
  for (let i = 0; i < polygon.length; i += 3) {
    const height = polygon[i] * x + polygon[i + 1] * y + polygon[i + 2] * z - distance;
    if (height > tolerance) sides |= FRONT;
    else if (height < -tolerance) sides |= BACK;
  }
  return sides;
}

/** The part of a polygon on one side of a plane that crosses it. */
export function clipPolygon(
  polygon: Polygon,
  plane: Plane,
  keep: typeof FRONT | typeof BACK,
  tolerance: number,
): Polygon {
  const { x, y, z, distance } = plane;
  const sign = keep === FRONT ? 1 : -1;
  const kept: Polygon = [];
  let a = polygon.length - 3;
  let from = sign * (polygon[a] * x + polygon[a + 1] * y + polygon[a + 2] * z - distance);
  for (let b = 0; b < polygon.length; a = b, b += 3) {
    const to = sign * (polygon[b] * x + polygon[b + 1] * y + polygon[b + 2] * z - distance);
    if ((from > tolerance && to < -tolerance) || (from < -tolerance && to > tolerance)) {
      const t = from / (from - to);
      kept.push(
        polygon[a] + (polygon[b] - polygon[a]) * t,
        polygon[a + 1] + (polygon[b + 1] - polygon[a + 1]) * t,
        polygon[a + 2] + (polygon[b + 2] - polygon[a + 2]) * t,
      );
    }
    if (to >= -tolerance) kept.push(polygon[b], polygon[b + 1], polygon[b + 2]);
    from = to;
  }
  return kept;
}

/** An inside-out box, which `growBox` makes a real one of. */
export function emptyBox(): Box {
  return [Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity];
}

/** Of packed `x, y, z`. */
export function boxAround(points: ArrayLike<number>): Box {
  return growBox(emptyBox(), points);
}

/** Grows a box around points. Another box counts as two points. */
export function growBox(box: Box, points: ArrayLike<number>): Box {
  for (let i = 0; i < points.length; i += 3) {
    for (let axis = 0; axis < 3; axis++) {
      const value = points[i + axis];
      if (value < box[axis]) box[axis] = value;
      if (value > box[axis + 3]) box[axis + 3] = value;
    }
  }
  return box;
}

/** Also if they are up to `tolerance` apart on each axis. */
export function boxesTouch(a: Box, b: Box, tolerance: number): boolean {
  return (
    a[1] <= b[4] + tolerance &&
    b[1] <= a[4] + tolerance &&
    a[2] <= b[5] + tolerance &&
    b[2] <= a[5] + tolerance &&
    a[0] <= b[3] + tolerance &&
    b[0] <= a[3] + tolerance
  );
}

export function facesSameWay(a: Plane, b: Plane): boolean {
  return a.x * b.x + a.y * b.y + a.z * b.z > 0;
}
