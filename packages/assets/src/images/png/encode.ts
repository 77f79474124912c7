import { zlibSync } from 'fflate';
import { concat, viewOf } from '../../binary.js';
import { crc32 } from '../../crc32.js';
import { copyPixels } from '../copy-pixels.js';
import { isOpaque, type Image } from '../image.js';

const SIGNATURE = [0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a];
const [RGB, RGBA] = [2, 6];
/** Each byte is stored less the same byte of the pixel to its left. */
const FILTER_LEFT = 1;

/** A PNG of exactly these pixels, without an alpha channel if they are opaque. */
export function encodePng(image: Image): Uint8Array<ArrayBuffer> {
  const { width, height } = image;
  const order = isOpaque(image) ? 'rgb' : 'rgba';
  const step = order.length;
  const pitch = 1 + width * step;
  const rows = new Uint8Array(pitch * height);
  copyPixels(rows.subarray(1), image, { pitch, order });
  for (let row = 0; row < rows.length; row += pitch) {
    rows[row] = FILTER_LEFT;
    for (let at = row + pitch - 1; at > row + step; at--) rows[at] -= rows[at - step];
  }

  const header = new Uint8Array(13);
  viewOf(header).setUint32(0, width);
  viewOf(header).setUint32(4, height);
  header.set([8, order === 'rgb' ? RGB : RGBA], 8);
  return concat([
    Uint8Array.from(SIGNATURE),
    chunk('IHDR', header),
    chunk('IDAT', zlibSync(rows)),
    chunk('IEND', new Uint8Array(0)),
  ]);
}

function chunk(type: string, content: Uint8Array): Uint8Array {
  const bytes = new Uint8Array(content.length + 12);
  viewOf(bytes).setUint32(0, content.length);
  bytes.set(new TextEncoder().encode(type), 4);
  bytes.set(content, 8);
  viewOf(bytes).setUint32(bytes.length - 4, crc32(bytes.subarray(4, -4)));
  return bytes;
}
