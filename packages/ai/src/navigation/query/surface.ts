import { clamp } from '@zfx/core';
import { vec3, type ReadonlyVec3, type Vec3 } from '@zfx/zfx3d';
import { shareAlong, turn } from '../plane.js';
import { Area, type NavMesh } from '../types.js';

/** Of the lookup grid, in body widths, unless that would give too many along a side. */
const BUCKET = 4;
const MAX_BUCKETS = 512;
/** What a metre of height counts for against one sideways. Feet are above their floor, not below. */
const FLOOR_ABOVE = 3;
const FLOOR_BELOW = 0.5;
/** Body widths of height that count for nothing: the mesh only roughly follows stairs. */
const HEIGHT_SLACK = 0.6;
/** Body widths from a point up to a floor that it may still belong to. */
const MAX_RISE = 2.5;
/** Share of the way to its middle by which a point on a polygon's edge is moved inside. */
const INSIDE = 1e-4;

/** The polygons of a mesh, and what lies where on them. */
export class Surface {
  readonly mesh: NavMesh;
  readonly count: number;
  readonly points: Vec3[] = [];
  readonly middles: Vec3[] = [];
  /** Square metres. */
  readonly sizes: number[] = [];
  /** Six to a polygon, least corner first. */
  readonly #bounds: number[] = [];
  readonly #buckets = new Map<number, number[]>();
  readonly #min = vec3.fromValues(Infinity, Infinity, Infinity);
  readonly #max = vec3.fromValues(-Infinity, -Infinity, -Infinity);
  readonly #bucketSize: number;
  readonly #near = vec3.create();
  readonly #edge = vec3.create();
  readonly #point = vec3.create();

  constructor(mesh: NavMesh) {
    this.mesh = mesh;
    this.count = mesh.areas.length;
    const { vertices } = mesh;
    for (let i = 0; i < vertices.length; i += 3) {
      this.points.push(vec3.fromValues(vertices[i], vertices[i + 1], vertices[i + 2]));
    }
    for (let polygon = 0; polygon < this.count; polygon++) this.#measure(polygon);
    const span = Math.max(this.#max[0] - this.#min[0], this.#max[2] - this.#min[2]);
    this.#bucketSize = Math.max(BUCKET * mesh.width, span / (MAX_BUCKETS - 1));
    for (let polygon = 0; polygon < this.count; polygon++) {
      const [x0, , z0, x1, , z1] = this.#bounds.slice(polygon * 6, polygon * 6 + 6);
      for (let z = this.#bucket(z0, 2); z <= this.#bucket(z1, 2); z++) {
        for (let x = this.#bucket(x0, 0); x <= this.#bucket(x1, 0); x++) {
          const key = z * MAX_BUCKETS + x;
          if (!this.#buckets.get(key)?.push(polygon)) this.#buckets.set(key, [polygon]);
        }
      }
    }
  }

  /** Where the edge at a corner begins: on the right, for one who leaves the polygon by it. */
  start(corner: number): Vec3 {
    return this.points[this.mesh.corners[corner]];
  }

  end(polygon: number, corner: number): Vec3 {
    const { firstCorner } = this.mesh;
    return this.start(corner + 1 < firstCorner[polygon + 1] ? corner + 1 : firstCorner[polygon]);
  }

  /** Writes the nearest point of the mesh, and returns its polygon, or -1. */
  locate(out: Vec3, position: ReadonlyVec3, reach: number): number {
    const point = vec3.copy(this.#point, position);
    const bounds = this.#bounds;
    const { width, areas } = this.mesh;
    let best = -1;
    let least = Infinity;
    const [x, y, z] = point;
    const lastX = this.#bucket(x + reach, 0);
    const lastZ = this.#bucket(z + reach, 2);
    for (let row = this.#bucket(z - reach, 2); row <= lastZ; row++) {
      for (let column = this.#bucket(x - reach, 0); column <= lastX; column++) {
        const bucket = this.#buckets.get(row * MAX_BUCKETS + column);
        for (let i = 0; bucket && i < bucket.length; i++) {
          const polygon = bucket[i];
          const at = polygon * 6;
          const dx = Math.max(bounds[at] - x, x - bounds[at + 3]);
          const dz = Math.max(bounds[at + 2] - z, z - bounds[at + 5]);
          if (Math.max(dx, dz) > Math.min(reach, least)) continue;
          const aside = vec3.horizontalDistance(point, this.closest(this.#near, polygon, point));
          const rise = this.#near[1] - y;
          if (aside > reach || rise > Math.max(reach, MAX_RISE * width)) continue;
          // A swimmer belongs to the bed, however deep that is.
          const below = areas[polygon] === Area.water ? FLOOR_BELOW / 8 : FLOOR_BELOW;
          const height = Math.max(0, Math.abs(rise) - HEIGHT_SLACK * width);
          const score = aside + height * (rise > 0 ? FLOOR_ABOVE : below);
          if (score >= least) continue;
          least = score;
          best = polygon;
          vec3.copy(out, this.#near);
        }
      }
    }
    return best;
  }

  /** The point of a polygon that is nearest as seen from above. `out` must not be `point`. */
  closest(out: Vec3, polygon: number, point: ReadonlyVec3): Vec3 {
    const { firstCorner } = this.mesh;
    let least = Infinity;
    vec3.copy(out, point);
    for (let corner = firstCorner[polygon]; corner < firstCorner[polygon + 1]; corner++) {
      const a = this.start(corner);
      const b = this.end(polygon, corner);
      if (turn(a, b, point) >= 0) continue;
      vec3.lerp(this.#edge, a, b, clamp(shareAlong(a, b, point), 0, 1));
      const distance = vec3.horizontalDistance(this.#edge, point);
      if (distance >= least) continue;
      least = distance;
      vec3.lerp(out, this.#edge, this.middles[polygon], INSIDE);
    }
    return this.settle(out, polygon);
  }

  /** Sets the height of a point within a polygon. */
  settle(point: Vec3, polygon: number): Vec3 {
    const { firstTriangle, triangles } = this.mesh;
    let best = -Infinity;
    point[1] = this.middles[polygon][1];
    for (let i = firstTriangle[polygon] * 3; i < firstTriangle[polygon + 1] * 3; i += 3) {
      const a = this.points[triangles[i]];
      const b = this.points[triangles[i + 1]];
      const c = this.points[triangles[i + 2]];
      const whole = turn(a, b, c);
      const u = turn(b, c, point) / whole;
      const v = turn(c, a, point) / whole;
      const inside = Math.min(u, v, 1 - u - v);
      if (!(inside > best)) continue;
      best = inside;
      const height = u * a[1] + v * b[1] + (1 - u - v) * c[1];
      point[1] = clamp(height, Math.min(a[1], b[1], c[1]), Math.max(a[1], b[1], c[1]));
      if (inside >= 0) break;
    }
    return point;
  }

  /** Walks straight from a point in a polygon. Writes where that ends, and returns whether at `to`. */
  walk(out: Vec3, polygon: number, from: ReadonlyVec3, to: ReadonlyVec3): boolean {
    const { firstCorner, neighbours } = this.mesh;
    let share = 0;
    for (let crossed = 0; crossed <= this.count; crossed++) {
      let exit = -1;
      share = 1;
      for (let corner = firstCorner[polygon]; corner < firstCorner[polygon + 1]; corner++) {
        const a = this.start(corner);
        const b = this.end(polygon, corner);
        const before = turn(a, b, from);
        const after = turn(a, b, to);
        if (after >= 0 || after >= before) continue;
        // Of edges in one line, the way leaves by the one whose ends lie on either side of it.
        if (turn(from, to, a) > 0 || turn(from, to, b) < 0) continue;
        if (exit >= 0 && neighbours[exit] >= 0) continue;
        share = Math.max(0, before / (before - after));
        exit = corner;
      }
      if (exit < 0 || neighbours[exit] < 0) break;
      polygon = neighbours[exit];
    }
    this.closest(out, polygon, vec3.lerp(this.#point, from, to, share));
    return share === 1 && vec3.horizontalDistance(out, this.#point) < INSIDE * MAX_BUCKETS;
  }

  #bucket(value: number, axis: number): number {
    const last = Math.floor((this.#max[axis] - this.#min[axis]) / this.#bucketSize);
    return clamp(Math.floor((value - this.#min[axis]) / this.#bucketSize), 0, last);
  }

  #measure(polygon: number): void {
    const [first, end] = this.mesh.firstCorner.subarray(polygon);
    const middle = vec3.create();
    const min = vec3.clone(this.start(first));
    const max = vec3.clone(min);
    let size = 0;
    for (let corner = first; corner < end; corner++) {
      const point = this.start(corner);
      vec3.scaleAndAdd(middle, middle, point, 1 / (end - first));
      vec3.min(min, min, point);
      vec3.max(max, max, point);
      size += turn(this.start(first), point, this.end(polygon, corner)) / 2;
    }
    this.middles.push(middle);
    this.sizes.push(size);
    this.#bounds.push(...min, ...max);
    vec3.min(this.#min, this.#min, min);
    vec3.max(this.#max, this.#max, max);
  }
}
