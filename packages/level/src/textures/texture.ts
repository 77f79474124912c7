import type { Image } from '@zfx/assets';

/** A pixel with less alpha is a hole. */
const CUTOUT_ALPHA = 128;

/** RGBA bytes in sRGB, with the top row first. */
export interface LevelTexture extends Image {
  /** The image or WAD that it came from; undefined for a stand-in. */
  readonly path: string | undefined;
  /** Whether some pixels are holes, with alpha below one half. */
  readonly cutout: boolean;
  /** Whether the file's name ends in `_fbr`: some of its colours are meant to glow. */
  readonly fullbright: boolean;
  /** In tangent space, with green up the image. Each of these three may have any size. */
  readonly normalMap?: Image;
  /** The colour of highlights: black is matte. */
  readonly glossMap?: Image;
  /** Light that it gives off. It lights nothing else. */
  readonly glowMap?: Image;
}

export function levelTexture(
  image: Image,
  path: string | undefined,
  fullbright = false,
): LevelTexture {
  const { width, height, data } = image;
  let cutout = false;
  for (let i = 3; i < data.length && !cutout; i += 4) cutout = data[i] < CUTOUT_ALPHA;
  return { width, height, data, path, cutout, fullbright };
}
