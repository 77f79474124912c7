import { clamp, ZfxError } from '@zfx/core';
import type { Point } from './types.js';

/** +24 dB. More is a slip, such as a percentage. */
export const MAX_VOLUME = 16;
/** Seconds: for fades, delays and offsets. */
export const MAX_SECONDS = 86_400;

export type Report = (error: ZfxError) => void;

/** For values that change during play, where a stray NaN must not stop the game. */
export function tame(
  value: number | undefined,
  fallback: number,
  least: number,
  most: number,
): number {
  return typeof value === 'number' && !Number.isNaN(value) ? clamp(value, least, most) : fallback;
}

/** For values that set things up, where a slip should be seen at once. */
export function checked(name: string, value: number, least: number, most: number): number {
  if (typeof value === 'number' && value >= least && value <= most) return value;
  throw new ZfxError('audio/bad-option', `${name} must be from ${least} to ${most}, not ${value}`);
}

export function toVector(point: Point | undefined, z = 0): number[] {
  if (!point) return [0, 0, z];
  return 'x' in point ? [point.x, point.y, point.z] : [point[0], point[1], point[2]];
}

/** False too for a vector so long that its square would overflow. */
export function isFiniteVector(v: readonly number[]): boolean {
  return Number.isFinite(dot(v, v));
}

export function dot(a: readonly number[], b: readonly number[]): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

export function copy(out: number[], v: readonly number[]): void {
  for (let i = 0; i < 3; i++) out[i] = v[i];
}
