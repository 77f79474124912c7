import { vec2 } from './constructors.js';
import type { Expr } from './expr.js';
import { dot, fract, max, mix, pow, step } from './functions.js';
import { pixel } from './inputs.js';

/** The exact curve. A surface of the default format applies it by itself. */
export function linearToSrgb(color: Expr<'vec3'>): Expr<'vec3'> {
  const curve = pow(max(color, 0), 1 / 2.4)
    .mul(1.055)
    .sub(0.055);
  return mix(color.mul(12.92), curve, step(0.0031308, color));
}

/** The exact curve. Sampling an `-srgb` texture applies it by itself. */
export function srgbToLinear(color: Expr<'vec3'>): Expr<'vec3'> {
  const curve = pow(max(color, 0).add(0.055).div(1.055), 2.4);
  return mix(color.div(12.92), curve, step(0.04045, color));
}

/**
 * Adds up to half a step of 8-bit noise, which hides banding. WebGPU has no dither state, so the
 * shader does it. For an sRGB target, use `srgbToLinear(dither(linearToSrgb(color)))`.
 */
export function dither(color: Expr<'vec3'>): Expr<'vec3'> {
  // Reciprocal powers of the plastic number spread the values evenly over the pixel grid.
  const noise = fract(dot(pixel().xy, vec2(0.75487767, 0.56984029)));
  return color.add(noise.sub(0.5).div(255));
}
