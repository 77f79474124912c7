import type { Image } from '@zfx/assets';
import type { LevelTexture } from '@zfx/level/textures';

/** sRGB, from 0 to 255. */
export type Rgb = readonly [red: number, green: number, blue: number];

/** One point of a surface. */
export interface Texel {
  readonly color: Rgb;
  /** In texels. The normal map is made from it. */
  readonly height: number;
  /** From 0, matte, to 1. */
  readonly gloss: number;
  readonly glow?: Rgb;
  readonly hole?: boolean;
}

/** Gives the point at a place in texels, from the top left. */
export type Painter = (x: number, y: number) => Texel;

export const BLACK: Rgb = [0, 0, 0];

/** Bytes are rounded to multiples of these: too fine to see, and the files are half the size. */
const COLOR_STEP = 4;
const NORMAL_STEP = 16;
const GLOSS_STEP = 16;

const normalByte = (value: number): number => 128 + Math.round(value / NORMAL_STEP) * NORMAL_STEP;

export const saturate = (value: number): number => Math.min(1, Math.max(0, value));

/** From 0 at `from` smoothly to 1 at `to`, which may be the lesser. */
export function ramp(from: number, to: number, value: number): number {
  const t = saturate((value - from) / (to - from));
  return t * t * (3 - 2 * t);
}

export function blend(a: Rgb, b: Rgb, share: number): Rgb {
  return [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share, a[2] + (b[2] - a[2]) * share];
}

export const shade = (color: Rgb, factor: number): Rgb => blend(BLACK, color, factor);

/** Lays `top` over `under` where `depth`, in texels into its shape, is above 0. */
export function inlay(under: Texel, top: Texel, depth: number): Texel {
  // Four shades smooth an edge well enough, and keep an image's colours few.
  const share = Math.round(saturate(depth + 0.5) * 4) / 4;
  if (share === 0) return under;
  return {
    color: blend(under.color, top.color, share),
    height: under.height + (top.height - under.height) * share,
    gloss: under.gloss + (top.gloss - under.gloss) * share,
    glow: (under.glow ?? top.glow) && blend(under.glow ?? BLACK, top.glow ?? BLACK, share),
  };
}

export function paintImage(
  width: number,
  height: number,
  colorAt: (x: number, y: number) => Rgb,
  step: number = COLOR_STEP,
): Image {
  const data = new Uint8ClampedArray(width * height * 4).fill(255);
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at += 4) {
      const color = colorAt(x, y);
      // Red and blue move with green, so that rounding leaves no bands of hue.
      const green = Math.round(color[1] / step) * step;
      data[at] = green + Math.round((color[0] - color[1]) / step) * step;
      data[at + 1] = green;
      data[at + 2] = green + Math.round((color[2] - color[1]) / step) * step;
    }
  }
  return { width, height, data: new Uint8Array(data.buffer) };
}

/** Paints a surface that repeats, with its normals, its gloss and any glow. */
export function paintSurface(
  name: string,
  width: number,
  height: number,
  painter: Painter,
): LevelTexture {
  const texels = Array.from({ length: width * height }, (_, i) =>
    painter((i % width) + 0.5, Math.floor(i / width) + 0.5),
  );
  const at = (x: number, y: number): Texel =>
    texels[((y + height) % height) * width + ((x + width) % width)];
  const normalAt = (x: number, y: number): Rgb => {
    const right = (at(x - 1, y).height - at(x + 1, y).height) / 2;
    const up = (at(x, y + 1).height - at(x, y - 1).height) / 2;
    const scale = 127 / Math.sqrt(right * right + up * up + 1);
    return [normalByte(right * scale), normalByte(up * scale), normalByte(scale)];
  };
  const glossAt = (x: number, y: number): Rgb =>
    shade(
      blend(at(x * 4 + 2, y * 4 + 2).color, [255, 255, 255], 0.4),
      at(x * 4 + 2, y * 4 + 2).gloss,
    );

  const image = paintImage(width, height, (x, y) => at(x, y).color);
  texels.forEach(({ hole }, i) => hole && (image.data[i * 4 + 3] = 0));
  return {
    ...image,
    path: name,
    cutout: texels.some(({ hole }) => hole),
    fullbright: false,
    normalMap: paintImage(width, height, normalAt, NORMAL_STEP),
    glossMap: paintImage(width / 4, height / 4, glossAt, GLOSS_STEP),
    ...(texels.some(({ glow }) => glow) && {
      glowMap: paintImage(width, height, (x, y) => at(x, y).glow ?? BLACK),
    }),
  };
}
