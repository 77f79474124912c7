import type { ReadonlyVec3, Vec3 } from '@zfx/zfx3d';

/** How far a ray or a moving shape got. One is reused across queries, which fill it in place. */
export interface Trace {
  /** Share of the way that was travelled: 1 when nothing was hit. */
  fraction: number;
  /** Metres travelled. */
  distance: number;
  /** Where a ray hit or ended, or where a shape's centre stopped. */
  position: Vec3;
  /** Unit normal of what was hit, facing the mover. Zero when nothing was hit. */
  normal: Vec3;
  /** Index of the triangle that was hit, or -1. */
  triangle: number;
  /** Whether the shape already cut into a triangle at its start. */
  startSolid: boolean;
}

/** A result that has hit nothing. Make one and reuse it: queries fill it in place. */
export function createTrace(): Trace {
  return {
    fraction: 1,
    distance: 0,
    position: [0, 0, 0],
    normal: [0, 0, 0],
    triangle: -1,
    startSolid: false,
  };
}

/** What movement needs of a world. */
export interface BoxTracer {
  /**
   * Moves an axis-aligned box's centre along a line, and stops it just short of the first surface.
   * A box that rests on a surface slides along it and leaves it freely.
   * @returns Whether something was hit.
   */
  traceBox(out: Trace, from: ReadonlyVec3, to: ReadonlyVec3, halfExtents: ReadonlyVec3): boolean;
}

/** Round shapes stop, slide and leave a surface as a box does. */
export interface CapsuleTracer {
  /** @returns Whether something was hit. */
  traceSphere(out: Trace, from: ReadonlyVec3, to: ReadonlyVec3, radius: number): boolean;
  /**
   * @param halfAxis From its centre to the centre of either cap: `[0, 0.5, 0]` stands upright.
   * @returns Whether something was hit.
   */
  traceCapsule(
    out: Trace,
    from: ReadonlyVec3,
    to: ReadonlyVec3,
    radius: number,
    halfAxis: ReadonlyVec3,
  ): boolean;
}

export interface RayOptions {
  /** Pass through a triangle's back: the side from which its corners run clockwise. */
  readonly frontOnly?: boolean;
}

/** What picking, weapons, sight and light need of a world. Both ends of a ray count as on it. */
export interface RayTracer {
  /**
   * Finds the nearest triangle along a ray.
   * @param direction Of any length but zero.
   * @param maxDistance Metres. With no limit, the default, a hit's `fraction` is 0.
   * @returns Whether something was hit.
   */
  raycast(
    out: Trace,
    origin: ReadonlyVec3,
    direction: ReadonlyVec3,
    maxDistance?: number,
    options?: RayOptions,
  ): boolean;
  /**
   * Finds the nearest triangle between two points.
   * @returns Whether something was hit.
   */
  traceSegment(out: Trace, from: ReadonlyVec3, to: ReadonlyVec3, options?: RayOptions): boolean;
  /** Whether no triangle is between two points. Quicker than finding the nearest. */
  lineOfSight(from: ReadonlyVec3, to: ReadonlyVec3, options?: RayOptions): boolean;
}
