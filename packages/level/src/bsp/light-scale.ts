// Both games multiply a texture's sRGB values by twice their light's, so a light byte of 128 changes
// nothing. Decoding those bytes as sRGB and scaling them comes to nearly the same in linear light.
import { srgbToLinear } from '@zfx/core';

/** The byte of a light that leaves a texture as it is. */
export const EVEN_LIGHT = 128;

/** The linear light of a byte of 255. */
export const LIGHT_RANGE: number = 1 / /* @__PURE__ */ toLinear(EVEN_LIGHT);

/** Six colours and a flag. */
export const PROBE_BYTES = 19;

/** From an sRGB byte, which may be a fraction or too large, to 0..1. */
export function toLinear(byte: number): number {
  return srgbToLinear(Math.min(1, byte / 255));
}

export function toByte(linear: number): number {
  return Math.round(
    255 * (linear <= 0.0031308 ? linear * 12.92 : 1.055 * linear ** (1 / 2.4) - 0.055),
  );
}
