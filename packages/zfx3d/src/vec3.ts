import { nearlyEqual } from './tolerance.js';
import type { ReadonlyVec3, Vec3 } from './types.js';

export * from './vec3/transform.js';

/** A new zero vector: a plain array of float64. */
export function create(): Vec3 {
  return fromValues(0, 0, 0);
}

export function fromValues(x: number, y: number, z: number): Vec3 {
  // Starting from NaN makes the engine store doubles at once, so all vectors have one layout.
  return set([NaN, NaN, NaN], x, y, z);
}

export function clone(a: ReadonlyVec3): Vec3 {
  return fromValues(a[0], a[1], a[2]);
}

export function set(out: Vec3, x: number, y: number, z: number): Vec3 {
  out[0] = x;
  out[1] = y;
  out[2] = z;
  return out;
}

export function copy(out: Vec3, a: ReadonlyVec3): Vec3 {
  out[0] = a[0];
  out[1] = a[1];
  out[2] = a[2];
  return out;
}

export function zero(out: Vec3): Vec3 {
  return set(out, 0, 0, 0);
}

/** Reads three numbers from packed data, without making a view of it. */
export function fromArray(out: Vec3, packed: ArrayLike<number>, offset: number): Vec3 {
  return set(out, packed[offset], packed[offset + 1], packed[offset + 2]);
}

export function add(out: Vec3, a: ReadonlyVec3, b: ReadonlyVec3): Vec3 {
  out[0] = a[0] + b[0];
  out[1] = a[1] + b[1];
  out[2] = a[2] + b[2];
  return out;
}

export function subtract(out: Vec3, a: ReadonlyVec3, b: ReadonlyVec3): Vec3 {
  out[0] = a[0] - b[0];
  out[1] = a[1] - b[1];
  out[2] = a[2] - b[2];
  return out;
}

/** Multiplies component by component. */
export function multiply(out: Vec3, a: ReadonlyVec3, b: ReadonlyVec3): Vec3 {
  out[0] = a[0] * b[0];
  out[1] = a[1] * b[1];
  out[2] = a[2] * b[2];
  return out;
}

/** Divides component by component. */
export function divide(out: Vec3, a: ReadonlyVec3, b: ReadonlyVec3): Vec3 {
  out[0] = a[0] / b[0];
  out[1] = a[1] / b[1];
  out[2] = a[2] / b[2];
  return out;
}

export function min(out: Vec3, a: ReadonlyVec3, b: ReadonlyVec3): Vec3 {
  out[0] = Math.min(a[0], b[0]);
  out[1] = Math.min(a[1], b[1]);
  out[2] = Math.min(a[2], b[2]);
  return out;
}

export function max(out: Vec3, a: ReadonlyVec3, b: ReadonlyVec3): Vec3 {
  out[0] = Math.max(a[0], b[0]);
  out[1] = Math.max(a[1], b[1]);
  out[2] = Math.max(a[2], b[2]);
  return out;
}

export function scale(out: Vec3, a: ReadonlyVec3, factor: number): Vec3 {
  out[0] = a[0] * factor;
  out[1] = a[1] * factor;
  out[2] = a[2] * factor;
  return out;
}

/** `a + b * factor` */
export function scaleAndAdd(out: Vec3, a: ReadonlyVec3, b: ReadonlyVec3, factor: number): Vec3 {
  out[0] = a[0] + b[0] * factor;
  out[1] = a[1] + b[1] * factor;
  out[2] = a[2] + b[2] * factor;
  return out;
}

/** Zero stays +0, so that the result survives JSON unchanged. */
export function negate(out: Vec3, a: ReadonlyVec3): Vec3 {
  out[0] = 0 - a[0];
  out[1] = 0 - a[1];
  out[2] = 0 - a[2];
  return out;
}

/** Gives `a` at `t` = 0 and `b` at 1, and carries on beyond them. */
export function lerp(out: Vec3, a: ReadonlyVec3, b: ReadonlyVec3, t: number): Vec3 {
  out[0] = a[0] + (b[0] - a[0]) * t;
  out[1] = a[1] + (b[1] - a[1]) * t;
  out[2] = a[2] + (b[2] - a[2]) * t;
  return out;
}

export function dot(a: ReadonlyVec3, b: ReadonlyVec3): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

export function squaredLength(a: ReadonlyVec3): number {
  const x = a[0];
  const y = a[1];
  const z = a[2];
  return x * x + y * y + z * z;
}

export function length(a: ReadonlyVec3): number {
  return Math.sqrt(squaredLength(a));
}

export function squaredDistance(a: ReadonlyVec3, b: ReadonlyVec3): number {
  const x = b[0] - a[0];
  const y = b[1] - a[1];
  const z = b[2] - a[2];
  return x * x + y * y + z * z;
}

export function distance(a: ReadonlyVec3, b: ReadonlyVec3): number {
  return Math.sqrt(squaredDistance(a, b));
}

/** The distance as seen from above: Y does not count. */
export function horizontalDistance(a: ReadonlyVec3, b: ReadonlyVec3): number {
  const x = b[0] - a[0];
  const z = b[2] - a[2];
  return Math.sqrt(x * x + z * z);
}

/** Scales to unit length. Zero stays zero. */
export function normalize(out: Vec3, a: ReadonlyVec3): Vec3 {
  const x = a[0];
  const y = a[1];
  const z = a[2];
  const squared = x * x + y * y + z * z;
  const factor = squared > 0 ? 1 / Math.sqrt(squared) : 0;
  out[0] = x * factor;
  out[1] = y * factor;
  out[2] = z * factor;
  return out;
}

/** Whether all components agree to about one part in a million. */
export function equals(a: ReadonlyVec3, b: ReadonlyVec3): boolean {
  return nearlyEqual(a[0], b[0]) && nearlyEqual(a[1], b[1]) && nearlyEqual(a[2], b[2]);
}

export function exactEquals(a: ReadonlyVec3, b: ReadonlyVec3): boolean {
  return a[0] === b[0] && a[1] === b[1] && a[2] === b[2];
}

export function cross(out: Vec3, a: ReadonlyVec3, b: ReadonlyVec3): Vec3 {
  const ax = a[0];
  const ay = a[1];
  const az = a[2];
  const bx = b[0];
  const by = b[1];
  const bz = b[2];
  out[0] = ay * bz - az * by;
  out[1] = az * bx - ax * bz;
  out[2] = ax * by - ay * bx;
  return out;
}

/** The angle between two vectors in radians, 0 to pi. 0 if either is zero. */
export function angle(a: ReadonlyVec3, b: ReadonlyVec3): number {
  // Unlike acos, atan2 has no domain to leave, and keeps its precision near 0 and pi.
  const x = a[1] * b[2] - a[2] * b[1];
  const y = a[2] * b[0] - a[0] * b[2];
  const z = a[0] * b[1] - a[1] * b[0];
  // Adding 0 turns -0, for which atan2 gives pi, into +0.
  return Math.atan2(Math.sqrt(x * x + y * y + z * z), dot(a, b) + 0);
}

/** Some unit vector at a right angle to `a`. Zero gives +X. */
export function perpendicular(out: Vec3, a: ReadonlyVec3): Vec3 {
  const x = a[0];
  const y = a[1];
  const z = a[2];
  if (Math.abs(x) > Math.abs(y)) return normalize(out, set(out, 0 - z, 0, x));
  if (y === 0 && z === 0) return set(out, 1, 0, 0);
  return normalize(out, set(out, 0, z, 0 - y));
}
