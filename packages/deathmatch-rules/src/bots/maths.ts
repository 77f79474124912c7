import { createRandom } from '@zfx/core';
import { vec3, type ReadonlyVec3 } from '@zfx/zfx3d';
import { TICK_RATE } from '../rules.js';

export const TICK = 1 / TICK_RATE;

/** Unlike core's, it turns a NaN from a plan into `min`. */
export const clamp = (value: number, min: number, max: number): number =>
  value > min ? (value < max ? value : max) : min;

export const yawTo = (from: ReadonlyVec3, to: ReadonlyVec3): number =>
  Math.atan2(from[0] - to[0], from[2] - to[2]);

export const pitchTo = (from: ReadonlyVec3, to: ReadonlyVec3): number =>
  Math.atan2(to[1] - from[1], vec3.horizontalDistance(from, to));

/** A bot's own chance, so that a match follows from its seed. */
export class Dice {
  readonly #random: () => number;

  constructor(seed: number) {
    this.#random = createRandom(seed);
  }

  /** From `min` up to `max`. */
  between(min: number, max: number): number {
    return min + (max - min) * this.#random();
  }

  sign(): number {
    return this.between(0, 1) < 0.5 ? -1 : 1;
  }
}
