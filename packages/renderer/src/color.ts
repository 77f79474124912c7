import { srgbToLinear, ZfxError } from '@zfx/core';

/** Three or four numbers in linear light, or sRGB text: `#f80`, `#ff8800`, `#ff880080`. */
export type Color = string | ArrayLike<number>;

/** Writes a colour's first `size` channels, in linear light. Alpha defaults to 1. */
export function writeColor(
  out: Float32Array | number[],
  offset: number,
  color: Color,
  size: 3 | 4 = 3,
  gain = 1,
): void {
  const channels = channelsOf(color);
  for (let i = 0; i < size; i++) out[offset + i] = i < 3 ? channels[i] * gain : (channels[3] ?? 1);
}

export function channelsOf(color: Color): ArrayLike<number> {
  return typeof color === 'string' ? parseColor(color) : color;
}

/** Turns sRGB text such as `#ff8800` into RGBA in linear light. */
export function parseColor(text: string): [number, number, number, number] {
  if (!/^#([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/i.test(text)) {
    throw new ZfxError('renderer/bad-color', `"${text}" is not a colour. Write it as #rrggbb.`);
  }
  const digits = text.length < 7 ? text.replace(/\w/g, '$&$&') : text;
  const encoded = (i: number): number =>
    parseInt(digits.substring(1 + i * 2, 3 + i * 2) || 'ff', 16) / 255;
  return [srgbToLinear(encoded(0)), srgbToLinear(encoded(1)), srgbToLinear(encoded(2)), encoded(3)];
}

export const WHITE: Color = [1, 1, 1];
export const BLACK: Color = [0, 0, 0];
