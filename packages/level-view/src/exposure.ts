import type { Level } from '@zfx/level';

/** The mean linear brightness of textures that need no help. */
const BRIGHT_ENOUGH = 0.2;
const MAX_EXPOSURE = 7;
const SAMPLES_PER_TEXTURE = 61;

/**
 * A camera's `exposure` for a level, from 1 to 7. The old games' textures are painted dark, for a
 * screen with its brightness turned up. This goes by the textures alone, so that the picture does
 * not jump between a draft and the final light. It is 1 for a level with no baked light, or with
 * normal maps, which those games did not have.
 */
export function levelExposure({ faces, materials, textures, light }: Level): number {
  if (!light || [...textures.values()].some(({ normalMap }) => normalMap)) return 1;
  const means = materials.map(({ frames, kind }) => {
    const texture = kind === 'solid' ? textures.get(frames[0]) : undefined;
    return texture && meanBrightness(texture.data);
  });
  let [sum, count] = [0, 0];
  for (const material of faces.materials) {
    sum += means[material] ?? 0;
    if (means[material] !== undefined) count++;
  }
  return sum > 0 ? Math.min(MAX_EXPOSURE, Math.max(1, (BRIGHT_ENOUGH * count) / sum)) : 1;
}

function meanBrightness(rgba: ArrayLike<number>): number {
  let sum = 0;
  for (let i = 0; i < SAMPLES_PER_TEXTURE; i++) {
    const at = 4 * Math.floor((i / SAMPLES_PER_TEXTURE) * (rgba.length / 4));
    sum += (Math.max(rgba[at], rgba[at + 1], rgba[at + 2]) / 255) ** 2.2;
  }
  return sum / SAMPLES_PER_TEXTURE;
}
