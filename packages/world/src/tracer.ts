import type { LevelTracer } from '@zfx/level';
import { BOX_SKIN, createTrace, type BrushRayOptions, type Trace } from '@zfx/scene-management';
import { vec3, type ReadonlyVec3, type Vec3 } from '@zfx/zfx3d';
import type { Body, Pose } from './body.js';
import type { Grid } from './grid.js';
import type { WorldTracer } from './types.js';

/** Metres added to a query's bounds: a box stops short of what it meets. */
export const CLEARANCE = 4 * BOX_SKIN;
/** Metres that stand in for an endless ray, when looking for the bodies along it. */
const ENDLESS = 1e6;
const POINT: ReadonlyVec3 = [0, 0, 0];

export interface Scenery {
  readonly fixed: LevelTracer;
  readonly grid: Grid<Body>;
  /** By entity. */
  readonly bodies: readonly (Body | undefined)[];
  readonly tickRate: number;
}

/** Traces the fixed world, then each body near the query in its own frame. */
export class Tracer implements WorldTracer {
  hitBody = 0;
  /** A body to pass through. */
  ignored: Body | undefined = undefined;
  readonly #scenery: Scenery;
  readonly #isPast: boolean;
  readonly #other = createTrace();
  // Copies, as a caller may pass `out.position` for one of them.
  readonly #from = vec3.create();
  readonly #to = vec3.create();
  readonly #way = vec3.create();
  readonly #centre = vec3.create();
  readonly #half = vec3.create();
  readonly #localFrom = vec3.create();
  readonly #localTo = vec3.create();

  constructor(scenery: Scenery, isPast: boolean) {
    this.#scenery = scenery;
    this.#isPast = isPast;
  }

  traceBox(
    out: Trace,
    from: ReadonlyVec3,
    to: ReadonlyVec3,
    halfExtents: ReadonlyVec3,
    contents?: number,
  ): boolean {
    const near = this.#near(from, to, halfExtents);
    this.#scenery.fixed.traceBox(out, from, to, halfExtents, contents);
    this.hitBody = 0;
    for (let i = 0; i < near.length; i++) {
      const body = near[i];
      if (!this.#enter(body)) continue;
      body.tracer.traceBox(this.#other, this.#localFrom, this.#localTo, halfExtents, contents);
      this.#takeNearer(out, body);
    }
    return out.triangle >= 0;
  }

  raycast(
    out: Trace,
    origin: ReadonlyVec3,
    direction: ReadonlyVec3,
    maxDistance?: number,
    options?: BrushRayOptions,
  ): boolean {
    const from = vec3.copy(this.#from, origin);
    const way = vec3.copy(this.#way, direction);
    this.#scenery.fixed.raycast(out, from, way, maxDistance, options);
    const scale = Math.min(out.distance, ENDLESS) / vec3.length(way);
    for (let i = 0; i < 3; i++) this.#to[i] = from[i] + way[i] * scale;
    const near = this.#near(from, this.#to, POINT);
    this.hitBody = 0;
    for (let i = 0; i < near.length; i++) {
      if (!this.#enter(near[i])) continue;
      near[i].tracer.raycast(this.#other, this.#localFrom, way, maxDistance, options);
      this.#takeNearer(out, near[i]);
    }
    return out.triangle >= 0;
  }

  traceSegment(
    out: Trace,
    from: ReadonlyVec3,
    to: ReadonlyVec3,
    options?: BrushRayOptions,
  ): boolean {
    const near = this.#near(from, to, POINT);
    this.#scenery.fixed.traceSegment(out, from, to, options);
    this.hitBody = 0;
    for (let i = 0; i < near.length; i++) {
      if (!this.#enter(near[i])) continue;
      near[i].tracer.traceSegment(this.#other, this.#localFrom, this.#localTo, options);
      this.#takeNearer(out, near[i]);
    }
    return out.triangle >= 0;
  }

  lineOfSight(from: ReadonlyVec3, to: ReadonlyVec3, options?: BrushRayOptions): boolean {
    if (!this.#scenery.fixed.lineOfSight(from, to, options)) return false;
    const near = this.#near(from, to, POINT);
    for (let i = 0; i < near.length; i++) {
      if (!this.#enter(near[i])) continue;
      if (!near[i].tracer.lineOfSight(this.#localFrom, this.#localTo, options)) return false;
    }
    return true;
  }

  contentsAt(point: ReadonlyVec3, halfExtents?: ReadonlyVec3): number {
    let contents = this.#scenery.fixed.contentsAt(point, halfExtents);
    const near = this.#near(point, point, halfExtents ?? POINT);
    for (let i = 0; i < near.length; i++) {
      if (this.#enter(near[i])) contents |= near[i].tracer.contentsAt(this.#localFrom, halfExtents);
    }
    return contents;
  }

  bodyVelocity(out: Vec3, index: number): Vec3 {
    const { bodies, tickRate } = this.#scenery;
    const body = index > 0 ? bodies.at(index) : undefined;
    if (!body) return vec3.zero(out);
    const { offset, previous } = this.#poseOf(body);
    for (let i = 0; i < 3; i++) out[i] = (offset[i] - previous[i]) * tickRate;
    return out;
  }

  #poseOf(body: Body): Pose {
    return this.#isPast ? body.past : body.now;
  }

  #near(from: ReadonlyVec3, to: ReadonlyVec3, halfExtents: ReadonlyVec3): readonly Body[] {
    for (let i = 0; i < 3; i++) {
      this.#from[i] = from[i];
      this.#to[i] = to[i];
      this.#centre[i] = (from[i] + to[i]) / 2;
      this.#half[i] = Math.abs(to[i] - from[i]) / 2 + halfExtents[i] + CLEARANCE;
    }
    return this.#scenery.grid.near(this.#centre, this.#half);
  }

  /** Moves the query into a body's frame. False if it cannot meet that body. */
  #enter(body: Body): boolean {
    const { offset, existed } = this.#poseOf(body);
    const { min, max } = body.bounds;
    for (let i = 0; i < 3; i++) {
      const centre = this.#centre[i] - offset[i];
      const half = this.#half[i];
      if (centre + half < min[i] || centre - half > max[i]) return false;
      this.#localFrom[i] = this.#from[i] - offset[i];
      this.#localTo[i] = this.#to[i] - offset[i];
    }
    return body !== this.ignored && (this.#isPast ? existed : body.entity.exists);
  }

  #takeNearer(out: Trace, body: Body): void {
    const other = this.#other;
    out.startSolid ||= other.startSolid;
    if (other.triangle < 0 || (out.triangle >= 0 && other.distance >= out.distance)) return;
    out.fraction = other.fraction;
    out.distance = other.distance;
    out.triangle = other.triangle;
    vec3.add(out.position, other.position, this.#poseOf(body).offset);
    vec3.copy(out.normal, other.normal);
    this.hitBody = body.entity.index;
  }
}
