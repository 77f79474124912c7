import { ZfxError } from '@zfx/core';

export function badCamera(message: string): ZfxError {
  return new ZfxError('movement/bad-camera', message);
}

/** An option that may be zero. */
export function notNegative(name: string, value: number): number {
  if (value >= 0 && value < Infinity) return value;
  throw badCamera(`A camera's "${name}" must be a number from 0 up, not ${value}.`);
}

export function positive(name: string, value: number): number {
  if (value > 0 && value < Infinity) return value;
  throw badCamera(`A camera's "${name}" must be a number above 0, not ${value}.`);
}

export function fieldOfView(value: number): number {
  if (value > 0 && value < Math.PI) return value;
  throw badCamera(`A camera's "fov" must be in radians, between 0 and π, not ${value}.`);
}

/** What a player asks for, within ±`limit`. NaN is nothing. */
export function wish(value: number, limit = 1): number {
  return Math.max(-limit, Math.min(limit, value)) || 0;
}
