import { ZfxError } from '@zfx/core';
import type { Device, Texture } from '@zfx/render-device';
import { oneMinus, saturate, type Expr } from '@zfx/render-device/shader';
import { toHalfFloats } from './half-floats.js';
import { buildLightTree } from './light-tree.js';
import { prefilter } from './prefilter.js';
import { projectOnCube } from './project.js';
import { badSurroundings, readSurroundings, type Surroundings } from './surroundings.js';

/** Surroundings, filtered for every roughness. It is plain data, which a worker can post. */
export interface BakedEnvironment {
  readonly version: 1;
  /** Texels along a side of the sharpest level. */
  readonly size: number;
  /** From mirror to matte, each half the size of the last: six faces of RGBA as 16-bit floats. */
  readonly levels: readonly Uint16Array[];
}

export interface BakeOptions {
  /** How sharp reflections are: texels along a side of the cube. Default 256. */
  readonly size?: 64 | 128 | 256 | 512;
}

const SIZES = [64, 128, 256, 512];
/** At roughness 1 the lobe is a cosine, so the last level is the diffuse light too. */
export const LAST_LEVEL = 4;

/** The level for a roughness. Most are for the smooth end, where the lobe changes fastest. */
export function levelOf(roughness: Expr<'f32'>): Expr<'f32'> {
  const smoothness = oneMinus(saturate(roughness));
  return oneMinus(smoothness.mul(smoothness)).mul(LAST_LEVEL);
}

export const roughnessOf = (level: number): number => 1 - Math.sqrt(1 - level / LAST_LEVEL);

/** Does the filtering of `createEnvironment` ahead: once for many scenes, or in a worker. */
export function bakeEnvironment(
  image: Surroundings,
  { size = 256 }: BakeOptions = {},
): BakedEnvironment {
  if (!SIZES.includes(size))
    throw badSurroundings(`needs a size of ${SIZES.join(', ')}, not ${size}`);
  const cube = projectOnCube(readSurroundings(image), size);
  const tree = buildLightTree(cube);
  const levels = [toHalfFloats(cube.radiance())];
  for (let level = 1; level <= LAST_LEVEL; level++) {
    levels.push(toHalfFloats(prefilter(tree, size >> level, roughnessOf(level))));
  }
  return { version: 1, size, levels };
}

export function isBaked(image: Surroundings | BakedEnvironment): image is BakedEnvironment {
  if (!(image as Partial<BakedEnvironment> | undefined)?.levels) return false;
  const { version, size, levels } = image as BakedEnvironment;
  const whole = (halves: Uint16Array, level: number): boolean =>
    halves instanceof Uint16Array && halves.length === 24 * (size >> level) ** 2;
  if (version !== 1) {
    const message = `An environment or sky box reads baked data of version 1, not ${String(version)}.`;
    throw new ZfxError('renderer/unsupported-version', message);
  }
  if (levels.length === LAST_LEVEL + 1 && levels.every(whole)) return true;
  throw badSurroundings('was given baked data that is damaged');
}

/** The device keeps a copy, so it comes back by itself after a loss. */
export function uploadBaked(device: Device, { size, levels }: BakedEnvironment): Texture {
  const texture = device.createTexture({
    label: 'environment',
    width: size,
    height: size,
    dimension: 'cube',
    format: 'rgba16float',
    mipmaps: levels.length,
  });
  levels.forEach((halves, mipLevel) => {
    for (let layer = 0; layer < 6; layer++) {
      texture.write(halves, { layer, mipLevel }, (layer * halves.length) / 6);
    }
  });
  return texture;
}
