import { ZfxError } from '@zfx/core';

/** Gives the value back if it is a finite number above 0. */
export function positive(name: string, value: number): number {
  if (value > 0 && value < Infinity) return value;
  throw new ZfxError('ai/bad-option', `${name} must be a number above 0, not ${value}`);
}
