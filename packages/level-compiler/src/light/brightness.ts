// Map makers tune lights by how their brightnesses add up on a screen, so light is summed in those
// units, and only the sum is made linear.
import { srgbToLinear } from '@zfx/core';

export type Color = [red: number, green: number, blue: number];

/** The brightness at which a surface looks as its texture does. */
export const NORMAL_BRIGHTNESS = 256;

/** The brightness of a white texel, and its linear light. */
export const WHITE = 510;
export const RANGE: number = /* @__PURE__ */ (() => 1 / srgbToLinear(NORMAL_BRIGHTNESS / WHITE))();

const STEPS = 1024;
const DECODED = /* @__PURE__ */ Float32Array.from({ length: STEPS + 2 }, (_, i) =>
  srgbToLinear(i / STEPS),
);
/** By the square root of linear light, in which the curve is nearly straight. */
const ENCODED = /* @__PURE__ */ Float32Array.from({ length: STEPS + 2 }, (_, i) => {
  const linear = (i / STEPS) ** 2;
  return 255 * (linear <= 0.0031308 ? linear * 12.92 : 1.055 * linear ** (1 / 2.4) - 0.055);
});

function lookUp(table: Float32Array, share: number): number {
  const place = share > 0 ? (share < 1 ? share * STEPS : STEPS) : 0;
  const i = place | 0;
  return table[i] + (table[i + 1] - table[i]) * (place - i);
}

/** From 0 to 255, not yet rounded. */
export function texelOf(linear: number): number {
  return linear > 0 ? lookUp(ENCODED, Math.sqrt(linear / RANGE)) : 0;
}

export function linearOfTexel(texel: number): number {
  return lookUp(DECODED, texel / 255) * RANGE;
}

export interface Tone {
  /** Multiplies all brightness. */
  readonly scale: number;
  /** No brightness passes it. */
  readonly ceiling: number;
  readonly gamma: number;
}

/** Turns RGB brightnesses into linear light, in place. What is too bright keeps its hue. */
export function makeLinear(values: Float32Array, { scale, ceiling, gamma }: Tone): void {
  for (let at = 0; at < values.length; at += 3) {
    const peak = Math.max(values[at], values[at + 1], values[at + 2]) * scale;
    const factor = (peak > ceiling ? (scale * ceiling) / peak : scale) / WHITE;
    for (let i = at; i < at + 3; i++) {
      const share = values[i] > 0 ? values[i] * factor : 0;
      values[i] = lookUp(DECODED, gamma === 1 ? share : share ** (1 / gamma)) * RANGE;
    }
  }
}
