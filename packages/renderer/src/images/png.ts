import { encodePng } from '@zfx/assets/png';
import { readTexels, type ReadableImage } from './texels.js';

/**
 * A PNG file of exactly these texels. A canvas cannot save one: it multiplies colour by alpha, which
 * would wipe out a normal map wherever its height is low.
 */
export function imageToPng(image: ReadableImage): Blob {
  return new Blob([encodePng(readTexels(image))], { type: 'image/png' });
}
