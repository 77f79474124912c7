import type { ReadonlyVec3 } from '@zfx/zfx3d';
import { TICK_RATE } from '../rules.js';

export const TICK = 1 / TICK_RATE;
const TURN = 2 * Math.PI;

export const clamp = (value: number, min: number, max: number): number =>
  value > min ? (value < max ? value : max) : min;

/** The same angle, within half a turn of 0. */
export const shortest = (angle: number): number => angle - TURN * Math.round(angle / TURN);

export function levelDistance(a: ReadonlyVec3, b: ReadonlyVec3): number {
  return Math.sqrt((a[0] - b[0]) ** 2 + (a[2] - b[2]) ** 2);
}

export const yawTo = (from: ReadonlyVec3, to: ReadonlyVec3): number =>
  Math.atan2(from[0] - to[0], from[2] - to[2]);

export const pitchTo = (from: ReadonlyVec3, to: ReadonlyVec3): number =>
  Math.atan2(to[1] - from[1], levelDistance(from, to));

/** A bot's own chance, so that a match follows from its seed. */
export class Dice {
  #state: number;

  constructor(seed: number) {
    this.#state = seed | 0;
  }

  /** From `min` up to `max`: a Weyl sequence through MurmurHash3's finaliser. */
  between(min: number, max: number): number {
    let bits = (this.#state = (this.#state + 0x9e3779b9) | 0);
    bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return min + (max - min) * (((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32);
  }

  sign(): number {
    return this.between(0, 1) < 0.5 ? -1 : 1;
  }
}
