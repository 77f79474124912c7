import type { ReadonlyVec3, Vec3 } from '@zfx/zfx3d';
import * as vec3 from '@zfx/zfx3d/vec3';

// These solve their equations exactly for a goal that moves evenly through the frame. That is why
// a camera trails by the same distance at any frame rate, and never jitters when frames are uneven.

/** The share of a gap that is left after `dt`, when `lag` seconds close two thirds of it. */
export function shareLeft(lag: number, dt: number): number {
  return lag > 0 ? Math.exp(-dt / lag) : 0;
}

/** Where `value` is after chasing a goal that went from `before` to `goal` in `dt`. */
export function chase(
  value: number,
  before: number,
  goal: number,
  lag: number,
  dt: number,
): number {
  if (!(lag > 0)) return goal;
  if (dt === 0) return value;
  const trail = ((goal - before) / dt) * lag;
  return goal - trail + (value - before + trail) * shareLeft(lag, dt);
}

/** A point that lags behind a goal. */
export class Follower {
  readonly position: Vec3 = vec3.create();
  readonly #goal = vec3.create();

  /** A `lag` of 0 goes all the way, whatever came before. */
  follow(goal: ReadonlyVec3, lag: number, dt: number): Vec3 {
    const { position } = this;
    for (let i = 0; i < 3; i++) position[i] = chase(position[i], this.#goal[i], goal[i], lag, dt);
    vec3.copy(this.#goal, goal);
    return position;
  }
}

/** Within this of 1, a damping ratio is critical: the other formulas would divide by nearly 0. */
const NEARLY_CRITICAL = 1e-4;

/** A mass on a damped spring. */
export class Spring {
  readonly position: Vec3 = vec3.create();
  readonly #velocity = vec3.create();
  readonly #goal = vec3.create();

  rest(goal: ReadonlyVec3): void {
    vec3.copy(this.position, vec3.copy(this.#goal, goal));
    vec3.zero(this.#velocity);
  }

  /** Says that the goal has jumped, rather than moved. */
  jump(goal: ReadonlyVec3): void {
    vec3.copy(this.#goal, goal);
  }

  /** @param damping A ratio: 1 is the quickest that does not overshoot. */
  follow(goal: ReadonlyVec3, stiffness: number, damping: number, dt: number): void {
    if (dt === 0) return this.jump(goal);
    const natural = Math.sqrt(stiffness);
    const decay = damping * natural;
    const split = natural * Math.sqrt(Math.abs(1 - damping * damping));
    let even = Math.exp(-decay * dt);
    let odd = even * dt;
    if (damping < 1 - NEARLY_CRITICAL) {
      odd = (even * Math.sin(split * dt)) / split;
      even *= Math.cos(split * dt);
    } else if (damping > 1 + NEARLY_CRITICAL) {
      const slow = Math.exp((split - decay) * dt);
      const fast = Math.exp((-split - decay) * dt);
      odd = (slow - fast) / (2 * split);
      even = (slow + fast) / 2;
    }
    for (let i = 0; i < 3; i++) {
      const pace = (goal[i] - this.#goal[i]) / dt;
      const trail = (2 * decay * pace) / stiffness;
      const gap = this.position[i] - this.#goal[i] + trail;
      const rate = this.#velocity[i] - pace;
      this.position[i] = goal[i] - trail + gap * even + (rate + decay * gap) * odd;
      this.#velocity[i] = pace + rate * even - (decay * rate + stiffness * gap) * odd;
    }
    this.jump(goal);
  }
}
