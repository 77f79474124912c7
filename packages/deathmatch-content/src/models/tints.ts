import type { Vec3 } from '@zfx/zfx3d';

/** Colours for a stoker's `enamel`. The first two are the teams', Ember and Aurora. */
export const ENAMELS: readonly string[] = [
  '#f7741c',
  '#14b8a0',
  '#2f6fe4',
  '#d6284b',
  '#efe6d2',
  '#8a4fe0',
  '#7cc22e',
  '#f06fb0',
];

/**
 * The colour for a stoker's `heat`: yellow-white when full, through a dull red, to a cold blue at 0.
 * @param energy From 0 to 1.
 * @returns `out`, in linear light.
 */
export function furnaceTint(out: Vec3, energy: number): Vec3 {
  const heat = Math.min(energy, 1);
  const lit = heat > 0;
  out[0] = lit ? 0.125 + 0.875 * heat * heat : 0.02;
  out[1] = lit ? 0.025 + 0.975 * heat * heat * heat : 0.12;
  out[2] = lit ? 0.02 + 0.98 * heat * heat * heat : 4; // Fire has little blue to multiply.
  return out;
}
