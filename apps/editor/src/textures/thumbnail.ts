import type { LevelTexture } from '@zfx/level';
import { embedTexture } from '@zfx/level/textures';

const MAX_SIDE = 96;
/** Each way, in a pixel. More would not show. */
const SAMPLES = 3;

/** A small PNG as a `data:` URL. What glows is added, or a sky would be black. */
export function thumbnailOf(texture: LevelTexture): string {
  const scale = Math.min(1, MAX_SIDE / Math.max(texture.width, texture.height));
  const [width, height] = [texture.width, texture.height].map((side) => Math.ceil(side * scale));
  const samples = scale === 1 ? 1 : SAMPLES;
  const sums = new Float32Array(width * height * 4);
  for (const image of texture.glowMap ? [texture, texture.glowMap] : [texture]) {
    const channels = image === texture ? 4 : 3;
    for (let y = 0; y < height * samples; y++) {
      const row = Math.floor(((y + 0.5) / samples / height) * image.height) * image.width;
      for (let x = 0; x < width * samples; x++) {
        const from = (row + Math.floor(((x + 0.5) / samples / width) * image.width)) * 4;
        const to = (Math.floor(y / samples) * width + Math.floor(x / samples)) * 4;
        for (let i = 0; i < channels; i++) sums[to + i] += image.data[from + i] / samples ** 2;
      }
    }
  }
  const data = new Uint8Array(new Uint8ClampedArray(sums).buffer);
  const small = { width, height, data, path: undefined, cutout: false, fullbright: false };
  return `data:image/png;base64,${embedTexture('', small).color}`;
}
