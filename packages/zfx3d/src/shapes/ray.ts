import { DEGENERATE_SINE } from '../tolerance.js';
import type { ReadonlyMat4, ReadonlyPlane, ReadonlyVec3, Vec3 } from '../types.js';
import * as vec3 from '../vec3.js';
import * as aabb from './aabb.js';
import { pointDistance } from './reach.js';
import type {
  Ray,
  RayHit,
  ReadonlyAabb,
  ReadonlyObb,
  ReadonlyPolygon,
  ReadonlyRay,
  ReadonlySphere,
} from './types.js';

/** Faces are widened by this share of their size, so that no ray slips through a shared edge. */
const EDGE_MARGIN = 1e-9;

const ab = /* @__PURE__ */ vec3.create();
const ac = /* @__PURE__ */ vec3.create();
const offset = /* @__PURE__ */ vec3.create();
const normal = /* @__PURE__ */ vec3.create();
const point = /* @__PURE__ */ vec3.create();
const localRay = /* @__PURE__ */ create();
const localBox = /* @__PURE__ */ aabb.create();

/** A new endless ray from the origin along -Z. */
export function create(): Ray {
  return { origin: vec3.create(), direction: vec3.fromValues(0, 0, -1), maxDistance: Infinity };
}

/** Make one and reuse it: the tests fill it in place. */
export function createHit(): RayHit {
  return { distance: Infinity, point: vec3.create(), normal: vec3.create() };
}

/** Normalises `direction`, so that distances are in metres. */
export function set(
  out: Ray,
  origin: ReadonlyVec3,
  direction: ReadonlyVec3,
  maxDistance = Infinity,
): Ray {
  vec3.normalize(offset, direction);
  vec3.copy(out.origin, origin);
  vec3.copy(out.direction, offset);
  out.maxDistance = maxDistance;
  return out;
}

/** A ray that hits only what lies between `start` and `end`. */
export function fromSegment(out: Ray, start: ReadonlyVec3, end: ReadonlyVec3): Ray {
  return set(out, start, vec3.subtract(ab, end, start), vec3.distance(start, end));
}

/** `distance` is in lengths of the ray's direction. */
export function pointAt(out: Vec3, ray: ReadonlyRay, distance: number): Vec3 {
  return vec3.scaleAndAdd(out, ray.origin, ray.direction, distance);
}

/**
 * Moves a ray by an affine matrix; the inverse of a model's matrix takes it into the model's space.
 * The direction keeps its scale, so a hit's distance there is also the distance here.
 */
export function transform(out: Ray, ray: ReadonlyRay, m: ReadonlyMat4): Ray {
  vec3.transformMat4(out.origin, ray.origin, m);
  vec3.transformDirection(out.direction, ray.direction, m);
  out.maxDistance = ray.maxDistance;
  return out;
}

/** A ray that runs within the plane misses it. */
export function intersectPlane(
  out: RayHit,
  ray: ReadonlyRay,
  plane: ReadonlyPlane,
  frontOnly = false,
): boolean {
  const distance = planeDistance(ray, plane, frontOnly);
  return isInReach(ray, distance) && record(out, ray, distance, plane);
}

/** Against the solid behind a plane. */
export function intersectHalfSpace(out: RayHit, ray: ReadonlyRay, plane: ReadonlyPlane): boolean {
  if (pointDistance(plane, 0, ray.origin) < 0) return recordInside(out, ray);
  return intersectPlane(out, ray, plane, true);
}

/** The front is the side from which the corners run counter-clockwise. */
export function intersectTriangle(
  out: RayHit,
  ray: ReadonlyRay,
  a: ReadonlyVec3,
  b: ReadonlyVec3,
  c: ReadonlyVec3,
  frontOnly = false,
): boolean {
  const { origin, direction } = ray;
  vec3.cross(normal, vec3.subtract(ab, b, a), vec3.subtract(ac, c, a));
  const approach = -vec3.dot(direction, normal);
  if (frontOnly && approach < 0) return false;
  const squaredSizes =
    vec3.squaredLength(ab) * vec3.squaredLength(ac) * vec3.squaredLength(direction);
  if (approach * approach <= DEGENERATE_SINE ** 2 * squaredSizes) return false;

  const distance = vec3.dot(vec3.subtract(offset, origin, a), normal) / approach;
  if (!isInReach(ray, distance)) return false;
  vec3.cross(offset, offset, direction);
  const ofB = vec3.dot(ac, offset) / approach;
  const ofC = -vec3.dot(ab, offset) / approach;
  return Math.min(ofB, ofC, 1 - ofB - ofC) >= -EDGE_MARGIN && record(out, ray, distance, normal);
}

export function intersectPolygon(
  out: RayHit,
  ray: ReadonlyRay,
  polygon: ReadonlyPolygon,
  frontOnly = false,
): boolean {
  const { plane, points, bounds } = polygon;
  const distance = planeDistance(ray, plane, frontOnly);
  if (!isInReach(ray, distance)) return false;
  const margin = EDGE_MARGIN * vec3.squaredDistance(bounds.min, bounds.max);
  pointAt(point, ray, distance);
  let previous = points[points.length - 1];
  for (const corner of points) {
    vec3.cross(normal, vec3.subtract(ab, corner, previous), vec3.subtract(ac, point, previous));
    if (vec3.dot(normal, plane) < -margin) return false;
    previous = corner;
  }
  return record(out, ray, distance, plane);
}

/** A ray that starts inside hits at distance 0. */
export function intersectAabb(out: RayHit, ray: ReadonlyRay, box: ReadonlyAabb): boolean {
  const distance = enterBox(ray, box);
  return isInReach(ray, distance) && record(out, ray, distance, normal);
}

/** A ray that starts inside hits at distance 0. */
export function intersectObb(out: RayHit, ray: ReadonlyRay, box: ReadonlyObb): boolean {
  vec3.subtract(offset, ray.origin, box.center);
  for (let i = 0; i < 3; i++) {
    localRay.origin[i] = vec3.dot(offset, box.axes[i]);
    localRay.direction[i] = vec3.dot(ray.direction, box.axes[i]);
    localBox.min[i] = -box.halfExtents[i];
    localBox.max[i] = box.halfExtents[i];
  }
  const distance = enterBox(localRay, localBox);
  if (!isInReach(ray, distance)) return false;
  vec3.zero(offset);
  for (let i = 0; i < 3; i++) vec3.scaleAndAdd(offset, offset, box.axes[i], normal[i]);
  return record(out, ray, distance, offset);
}

/** A ray that starts inside hits at distance 0. */
export function intersectSphere(out: RayHit, ray: ReadonlyRay, sphere: ReadonlySphere): boolean {
  const squaredRadius = sphere.radius * sphere.radius;
  vec3.subtract(offset, ray.origin, sphere.center);
  if (vec3.squaredLength(offset) < squaredRadius) return recordInside(out, ray);
  // Measuring at the nearest approach stays precise for a small, distant sphere.
  const squaredPace = vec3.squaredLength(ray.direction);
  const toNearest = -vec3.dot(offset, ray.direction) / squaredPace;
  vec3.scaleAndAdd(offset, offset, ray.direction, toNearest);
  const halfChord = Math.sqrt((squaredRadius - vec3.squaredLength(offset)) / squaredPace);
  const distance = Math.max(0, toNearest - halfChord);
  if (toNearest + halfChord < 0 || !isInReach(ray, distance)) return false;
  vec3.scaleAndAdd(normal, offset, ray.direction, distance - toNearest);
  return record(out, ray, distance, squaredRadius > 0 ? normal : ray.direction);
}

/** NaN, which stands for a miss, is not. */
function isInReach(ray: ReadonlyRay, distance: number): boolean {
  return distance >= 0 && distance <= ray.maxDistance && distance < Infinity;
}

function planeDistance(ray: ReadonlyRay, plane: ReadonlyPlane, frontOnly: boolean): number {
  const approach = -vec3.dot(ray.direction, plane);
  const noise = DEGENERATE_SINE * vec3.length(ray.direction);
  if ((frontOnly ? approach : Math.abs(approach)) <= noise) return NaN;
  return pointDistance(plane, 0, ray.origin) / approach;
}

/** The distance into the box, or NaN. Leaves the axis of the face that was met in `normal`. */
function enterBox({ origin, direction }: ReadonlyRay, { min, max }: ReadonlyAabb): number {
  let enter = 0;
  let leave = Infinity;
  vec3.copy(normal, direction);
  for (let i = 0; i < 3; i++) {
    const pace = direction[i];
    if (pace === 0) {
      if (origin[i] >= min[i] && origin[i] <= max[i]) continue;
      return NaN;
    }
    const near = ((pace > 0 ? min : max)[i] - origin[i]) / pace;
    leave = Math.min(leave, ((pace > 0 ? max : min)[i] - origin[i]) / pace);
    if (near >= enter) {
      enter = near;
      vec3.zero(normal)[i] = 1;
    }
  }
  return enter <= leave ? enter : NaN;
}

function recordInside(out: RayHit, ray: ReadonlyRay): boolean {
  return isInReach(ray, 0) && record(out, ray, 0, ray.direction);
}

/** @param across Either normal of the surface, of any length. */
function record(out: RayHit, ray: ReadonlyRay, distance: number, across: ReadonlyVec3): true {
  const facesAway = vec3.dot(across, ray.direction) > 0;
  out.distance = Math.abs(distance);
  pointAt(out.point, ray, distance);
  vec3.normalize(out.normal, across);
  if (facesAway) vec3.negate(out.normal, out.normal);
  return true;
}
