import type { ReadonlyVec3, Vec3 } from '@zfx/zfx3d';

/** In metres, and metres a second. */
export interface Moving {
  readonly position: ReadonlyVec3;
  readonly velocity: ReadonlyVec3;
}

export interface Steered extends Moving {
  /** Metres a second. */
  readonly maxSpeed: number;
}

/** What `wander` keeps between steps. */
export interface Wanderer {
  readonly heading: Vec3;
  /** A whole number. Give each wanderer its own. */
  seed: number;
  /** About how many radians the heading turns in a second. Default 1. */
  readonly drift?: number;
  /** Whether it neither climbs nor dives. Default true. */
  readonly horizontal?: boolean;
}
