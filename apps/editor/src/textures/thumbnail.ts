import type { LevelTexture } from '@zfx/level';

const MAX_SIDE = 96;
/** Of a BMP file whose header is of version 4, the first with alpha. */
const [FILE_HEADER, HEADERS] = [14, 122];
const BIT_FIELDS = 3;
/** Red, green, blue and alpha. */
const MASKS = [0xff0000, 0xff00, 0xff, 0xff000000];
/** `sRGB` */
const COLOR_SPACE = 0x73524742;
/** Arguments of one call; engines take far more. */
const CHARACTERS_AT_ONCE = 8192;

/**
 * A small image as a `data:` URL: a BMP, as packing a PNG would take several times as long. What
 * glows is added, or a sky would be black.
 */
export function thumbnailOf(texture: LevelTexture): string {
  const scale = Math.min(1, MAX_SIDE / Math.max(texture.width, texture.height));
  const [width, height] = [texture.width, texture.height].map((side) => Math.ceil(side * scale));
  const file = startBmp(width, height);
  addScaled(file, width, height, texture, true);
  if (texture.glowMap) addScaled(file, width, height, texture.glowMap, false);
  let binary = '';
  for (let at = 0; at < file.length; at += CHARACTERS_AT_ONCE) {
    const part = file.subarray(at, at + CHARACTERS_AT_ONCE);
    binary += Reflect.apply(String.fromCharCode, undefined, part) as string;
  }
  return `data:image/bmp;base64,${btoa(binary)}`;
}

function startBmp(width: number, height: number): Uint8ClampedArray {
  const size = HEADERS + width * height * 4;
  const view = new DataView(new ArrayBuffer(size));
  view.setUint16(0, 0x424d);
  const onePlaneOf32Bits = 1 | (32 << 16);
  // A negative height puts the top row first.
  const shape = [HEADERS - FILE_HEADER, width, -height, onePlaneOf32Bits, BIT_FIELDS];
  const fields = [size, 0, HEADERS, ...shape, size - HEADERS, 0, 0, 0, 0, ...MASKS, COLOR_SPACE];
  fields.forEach((value, i) => view.setUint32(2 + i * 4, value, true));
  return new Uint8ClampedArray(view.buffer);
}

/** Each pixel is the mean of four samples, which at full size are all its own texel. */
function addScaled(
  file: Uint8ClampedArray,
  width: number,
  height: number,
  image: Pick<LevelTexture, 'width' | 'height' | 'data'>,
  hasAlpha: boolean,
): void {
  const { data } = image;
  const offsets = (count: number, side: number, stride: number): Int32Array =>
    new Int32Array(count * 2).map((_, i) => Math.floor(((i + 0.5) * side) / (count * 2)) * stride);
  const columns = offsets(width, image.width, 4);
  const rows = offsets(height, image.height, image.width * 4);
  for (let y = 0, to = HEADERS; y < rows.length; y += 2) {
    for (let x = 0; x < columns.length; x += 2, to += 4) {
      const a = rows[y] + columns[x];
      const b = rows[y] + columns[x + 1];
      const c = rows[y + 1] + columns[x];
      const d = rows[y + 1] + columns[x + 1];
      file[to] += (data[a + 2] + data[b + 2] + data[c + 2] + data[d + 2]) >> 2;
      file[to + 1] += (data[a + 1] + data[b + 1] + data[c + 1] + data[d + 1]) >> 2;
      file[to + 2] += (data[a] + data[b] + data[c] + data[d]) >> 2;
      if (hasAlpha) file[to + 3] = (data[a + 3] + data[b + 3] + data[c + 3] + data[d + 3]) >> 2;
    }
  }
}
