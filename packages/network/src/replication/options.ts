import { ZfxError } from '@zfx/core';

/** Throws `network/bad-option` unless `value` is from `min` to `max`. */
export function checkOption(name: string, value: number, min: number, max: number): void {
  if (value >= min && value <= max) return;
  throw new ZfxError('network/bad-option', `${name} must be from ${min} to ${max}, not ${value}`);
}
