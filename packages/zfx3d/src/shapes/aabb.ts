import type { Frustum, ReadonlyMat4, ReadonlyVec3, Vec3 } from '../types.js';
import * as vec3 from '../vec3.js';
import { cornerDistance } from './reach.js';
import type { Aabb, Containment, PlaneSet, ReadonlyAabb, ReadonlyObb } from './types.js';

const low = /* @__PURE__ */ vec3.create();
const high = /* @__PURE__ */ vec3.create();

/** A new empty box. */
export function create(): Aabb {
  return empty({ min: vec3.create(), max: vec3.create() });
}

export function clone(box: ReadonlyAabb): Aabb {
  return copy(create(), box);
}

export function copy(out: Aabb, box: ReadonlyAabb): Aabb {
  return set(out, box.min, box.max);
}

export function set(out: Aabb, min: ReadonlyVec3, max: ReadonlyVec3): Aabb {
  vec3.copy(out.min, min);
  vec3.copy(out.max, max);
  return out;
}

/** Makes a box that holds and touches nothing, ready to be grown. */
export function empty(out: Aabb): Aabb {
  vec3.set(out.min, Infinity, Infinity, Infinity);
  vec3.set(out.max, -Infinity, -Infinity, -Infinity);
  return out;
}

/** A box around one point is not. One that holds a NaN is. */
export function isEmpty({ min, max }: ReadonlyAabb): boolean {
  return !(min[0] <= max[0] && min[1] <= max[1] && min[2] <= max[2]);
}

/** With no points, it is empty. */
export function fromPoints(out: Aabb, points: Iterable<ReadonlyVec3>): Aabb {
  empty(out);
  for (const point of points) addPoint(out, out, point);
  return out;
}

/** From packed `x, y, z, x, y, z, ...`, as a mesh stores them. */
export function fromPositions(out: Aabb, positions: ArrayLike<number>): Aabb {
  empty(out);
  for (let at = 0; at + 2 < positions.length; at += 3) {
    addPoint(out, out, vec3.fromArray(low, positions, at));
  }
  return out;
}

export function fromCenter(out: Aabb, center: ReadonlyVec3, halfExtents: ReadonlyVec3): Aabb {
  return set(out, vec3.subtract(low, center, halfExtents), vec3.add(high, center, halfExtents));
}

export function fromObb(out: Aabb, { center, axes, halfExtents }: ReadonlyObb): Aabb {
  for (let i = 0; i < 3; i++) {
    const reach =
      Math.abs(axes[0][i]) * halfExtents[0] +
      Math.abs(axes[1][i]) * halfExtents[1] +
      Math.abs(axes[2][i]) * halfExtents[2];
    low[i] = center[i] - reach;
    high[i] = center[i] + reach;
  }
  return set(out, low, high);
}

/** The box around `box` and `point`. */
export function addPoint(out: Aabb, box: ReadonlyAabb, point: ReadonlyVec3): Aabb {
  vec3.min(out.min, box.min, point);
  vec3.max(out.max, box.max, point);
  return out;
}

/** The box around both. */
export function union(out: Aabb, a: ReadonlyAabb, b: ReadonlyAabb): Aabb {
  if (isEmpty(a)) return copy(out, b);
  if (isEmpty(b)) return copy(out, a);
  vec3.min(out.min, a.min, b.min);
  vec3.max(out.max, a.max, b.max);
  return out;
}

/** The box around `box` once an affine matrix has moved it. */
export function transform(out: Aabb, box: ReadonlyAabb, m: ReadonlyMat4): Aabb {
  if (isEmpty(box)) return empty(out);
  for (let row = 0; row < 3; row++) {
    low[row] = high[row] = m[12 + row];
    for (let column = 0; column < 3; column++) {
      const factor = m[column * 4 + row];
      if (factor === 0) continue;
      low[row] += factor * (factor > 0 ? box.min : box.max)[column];
      high[row] += factor * (factor > 0 ? box.max : box.min)[column];
    }
  }
  return set(out, low, high);
}

/** Zero for an empty box. */
export function getCenter(out: Vec3, box: ReadonlyAabb): Vec3 {
  return isEmpty(box) ? vec3.zero(out) : vec3.scale(out, vec3.add(out, box.min, box.max), 0.5);
}

/** Zero for an empty box. */
export function getHalfExtents(out: Vec3, box: ReadonlyAabb): Vec3 {
  return isEmpty(box) ? vec3.zero(out) : vec3.scale(out, vec3.subtract(out, box.max, box.min), 0.5);
}

/** Fills 24 numbers with the faces' outward planes: -X, +X, -Y, +Y, -Z, +Z. */
export function getPlanes(out: Frustum, box: ReadonlyAabb): Frustum {
  for (let i = 0; i < 24; i++) out[i] = 0;
  for (let axis = 0; axis < 3; axis++) {
    const at = axis * 8;
    out[at + axis] = -1;
    out[at + 3] = box.min[axis];
    out[at + 4 + axis] = 1;
    out[at + 7] = 0 - box.max[axis];
  }
  return out;
}

/** `point` itself, if it is inside. */
export function closestPoint(out: Vec3, box: ReadonlyAabb, point: ReadonlyVec3): Vec3 {
  return vec3.min(out, vec3.max(low, point, box.min), box.max);
}

/** A point on its surface counts. */
export function containsPoint({ min, max }: ReadonlyAabb, p: ReadonlyVec3): boolean {
  for (let i = 0; i < 3; i++) if (!(p[i] >= min[i] && p[i] <= max[i])) return false;
  return true;
}

/** Whether all of the segment is inside. To ask whether any of it is, use `ray.intersectAabb`. */
export function containsSegment(
  box: ReadonlyAabb,
  start: ReadonlyVec3,
  end: ReadonlyVec3,
): boolean {
  return containsPoint(box, start) && containsPoint(box, end);
}

export function containsAabb(outer: ReadonlyAabb, inner: ReadonlyAabb): boolean {
  return isEmpty(inner) || containsSegment(outer, inner.min, inner.max);
}

/** Touching counts. */
export function intersectsAabb(a: ReadonlyAabb, b: ReadonlyAabb): boolean {
  for (let i = 0; i < 3; i++) {
    if (!(Math.max(a.min[i], b.min[i]) <= Math.min(a.max[i], b.max[i]))) return false;
  }
  return true;
}

/** Never wrongly `outside`; a box just beyond a corner of the volume may be `partial`. */
export function cull(box: ReadonlyAabb, planes: PlaneSet): Containment {
  if (isEmpty(box)) return 'outside';
  let result: Containment = 'inside';
  for (let at = 0; at < planes.length; at += 4) {
    if (cornerDistance(planes, at, box, -1) > 0) return 'outside';
    if (cornerDistance(planes, at, box, 1) > 0) result = 'partial';
  }
  return result;
}
