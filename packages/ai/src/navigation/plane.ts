// Geometry as seen from above.
import type { ReadonlyVec3 } from '@zfx/zfx3d';

/** Unlike `Math.hypot`, it is quick and the same in every engine. */
export function norm(x: number, z: number): number {
  return Math.sqrt(x * x + z * z);
}

/** Twice the triangle's area: above 0 if `c` lies to the left of the way from `a` to `b`. */
export function turn(a: ReadonlyVec3, b: ReadonlyVec3, c: ReadonlyVec3): number {
  return (b[2] - a[2]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[2] - a[2]);
}

/** How far `point` is along the way from `a` to `b`, where 1 is at `b`. */
export function shareAlong(a: ReadonlyVec3, b: ReadonlyVec3, point: ReadonlyVec3): number {
  const x = b[0] - a[0];
  const z = b[2] - a[2];
  const square = x * x + z * z;
  return square > 0 ? ((point[0] - a[0]) * x + (point[2] - a[2]) * z) / square : 1;
}
