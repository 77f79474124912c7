import { ZfxError, type Logger } from '@zfx/core';
import { tell } from '../faults.js';
import { STAND_IN } from '../gpu/gpu-image.js';
import { createTexture, type Texture, type TextureOptions } from '../materials/texture.js';
import { alphaUseOf, applyKeys, resolveKeys, type KeyOptions } from './color-keys.js';
import { download, nameOf } from './download.js';
import { heightsToNormalMap, type HeightMapOptions } from './normal-map.js';
import type { ReadableImage } from './texels.js';

/** An address to fetch, or a file that is at hand. */
export type ImageSource = string | URL | Blob;

export interface LoadTextureOptions extends TextureOptions, KeyOptions {
  /** Takes the file for a height map, and gives its normal map. */
  readonly heights?: Omit<HeightMapOptions, 'wrap'>;
  /** Hears why a stand-in is given. Throw from it to reject instead. */
  readonly onError?: (error: ZfxError) => void;
  /** Hears that too. With neither, the console does. */
  readonly log?: Logger;
}

/** An image as it goes to the GPU, and what its alpha calls for. */
export interface Converted {
  readonly image: ReadableImage;
  readonly alpha?: TextureOptions['alpha'];
}

export async function decode(source: ImageSource): Promise<ImageBitmap> {
  const blob = source instanceof Blob ? source : await download(source);
  if (blob.size === 0) throw new Error('the file is empty');
  // The stored values are wanted as they are, since they may be normals or roughness.
  return createImageBitmap(blob, { premultiplyAlpha: 'none', colorSpaceConversion: 'none' }).catch(
    (cause: unknown) => {
      const known = 'PNG, JPEG, WebP, AVIF, GIF or BMP';
      throw new Error(`the file is damaged, too large, or not ${known}`, { cause });
    },
  );
}

/** Equal for options that make the same texels of a file, and empty for those that change none. */
export function conversionKey(options: LoadTextureOptions): string {
  const { heights, wrap = 'repeat', alpha } = options;
  if (heights) return [heights.relief, heights.channel, wrap === 'repeat'].join();
  const [ranges, opacity] = resolveKeys(options);
  return ranges.length > 0 || opacity < 1 || alpha ? JSON.stringify([ranges, opacity]) : '';
}

export function convert(bitmap: ImageBitmap, options: LoadTextureOptions): Converted {
  const { heights, wrap } = options;
  if (heights) return { image: heightsToNormalMap(bitmap, { ...heights, wrap }) };
  if (!conversionKey(options)) return { image: bitmap };
  const image = applyKeys(bitmap, options);
  return { image, alpha: alphaUseOf(image) };
}

export function textureOf(
  source: ImageSource,
  { image, alpha }: Converted,
  options: LoadTextureOptions,
): Texture {
  const label = options.label ?? nameOf(source);
  return createTexture(image, { ...options, label, alpha: options.alpha ?? alpha });
}

/** Tells the app why an image is missing, and gives a texture to use in its place. */
export function standInFor(
  source: ImageSource,
  cause: unknown,
  options: LoadTextureOptions,
): Texture {
  const { heights, label = nameOf(source) } = options;
  const what = heights ? 'A flat surface' : 'A grey check';
  const message = `The image could not be loaded: ${(cause as Error).message}. ${what} stands in.`;
  tell(options, new ZfxError('renderer/bad-texture', message, { file: nameOf(source), cause }));
  const level = { width: 1, height: 1, data: Uint8Array.of(128, 128, 255, 0) };
  return createTexture(heights ? level : STAND_IN, { label, filter: 'nearest', mipmaps: false });
}

/**
 * Loads any image that the browser can decode, off the main thread. One that is missing or broken is
 * reported, and gives a stand-in.
 */
export async function loadTexture(
  source: ImageSource,
  options: LoadTextureOptions = {},
): Promise<Texture> {
  // Wrong options are the program's fault, not the file's, so they reject.
  const converts = conversionKey(options) !== '';
  try {
    const bitmap = await decode(source);
    const converted = convert(bitmap, options);
    if (converts) bitmap.close();
    return textureOf(source, converted, options);
  } catch (cause) {
    return standInFor(source, cause, options);
  }
}
