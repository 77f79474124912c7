import { Unzlib } from 'fflate';
import { concat, createFaults, type Faults } from '../../binary.js';
import type { DecodeOptions, Image } from '../image.js';
import { readChunks, type PngChunks, type PngHeader } from './chunks.js';
import { createRowWriter, createWideGreyWriter, unfilter, type RowWriter } from './rows.js';

export { encodePng } from './encode.js';

/** Deflate cannot do better, so less data than this ratio allows cannot fill the image. */
const MAX_DEFLATE_RATIO = 1032;
/** Bytes unpacked at a time, so that surplus data is noticed before it fills the memory. */
const SLICE_BYTES = 32_768;

/** The first column and row of each pass, then its steps across and down. */
const ADAM7 = [
  [0, 0, 8, 8],
  [4, 0, 8, 8],
  [0, 4, 4, 8],
  [2, 0, 4, 4],
  [0, 2, 2, 4],
  [1, 0, 2, 2],
  [0, 1, 1, 2],
];

interface Pass {
  readonly left: number;
  readonly top: number;
  readonly across: number;
  readonly down: number;
  readonly columns: number;
  readonly rows: number;
  /** Without the filter byte. */
  readonly rowBytes: number;
}

/**
 * Decodes a PNG of any colour type and depth. Sixteen-bit channels are rounded to eight; gamma and
 * colour profiles are ignored; an animated PNG gives its still image.
 */
export function decodePng(bytes: Uint8Array, options: DecodeOptions = {}): Image {
  const faults = createFaults('png', bytes, options.file);
  const png = readChunks(bytes, faults);
  const { width, height } = png;
  const data = readRows(png, faults, () => {
    const pixels = new Uint8Array(width * height * 4);
    return [pixels, createRowWriter(png, pixels)];
  });
  return { width, height, data };
}

/** One number for each pixel, with the top row first. */
export interface GreyImage {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8Array | Uint16Array;
}

/** Decodes a PNG's brightness, as for a height map, and keeps all of 16 bits. Colours are averaged. */
export function decodeGreyPng(bytes: Uint8Array, options: DecodeOptions = {}): GreyImage {
  const faults = createFaults('png', bytes, options.file);
  const png = readChunks(bytes, faults);
  const { width, height } = png;
  if (png.depth === 16) {
    const data = readRows(png, faults, () => {
      const greys = new Uint16Array(width * height);
      return [greys, createWideGreyWriter(png, greys)];
    });
    return { width, height, data };
  }
  const rgba = decodePng(bytes, options).data;
  const data = new Uint8Array(width * height);
  for (let i = 0; i < data.length; i++)
    data[i] = Math.round((rgba[i * 4] + rgba[i * 4 + 1] + rgba[i * 4 + 2]) / 3);
  return { width, height, data };
}

/** `begin` makes room for the pixels, once the file has proved to hold them. */
function readRows<Data>(png: PngChunks, faults: Faults, begin: () => [Data, RowWriter]): Data {
  const { width } = png;
  const passes = passesOf(png);
  const size = passes.reduce((sum, pass) => sum + pass.rows * (1 + pass.rowBytes), 0);
  const filtered = inflate(png, size, faults);

  const [data, writeRow] = begin();
  const stride = Math.ceil((png.channels * png.depth) / 8);
  let offset = 0;
  for (const { left, top, across, down, columns, rows, rowBytes } of passes) {
    let above: Uint8Array = new Uint8Array(rowBytes);
    for (let i = 0; i < rows; i++, offset += 1 + rowBytes) {
      const y = top + i * down;
      const row = filtered.subarray(offset + 1, offset + 1 + rowBytes);
      if (!unfilter(filtered[offset], row, above, stride)) {
        const message = `row ${y} has the unknown filter ${filtered[offset]}; the file is damaged`;
        throw faults.at(png.dataByte, 'bad-data', message);
      }
      writeRow(row, columns, (y * width + left) * 4, across * 4);
      above = row;
    }
  }
  return data;
}

function passesOf({ width, height, channels, depth, interlaced }: PngHeader): Pass[] {
  return (interlaced ? ADAM7 : [[0, 0, 1, 1]])
    .map(([left, top, across, down]) => {
      const columns = Math.ceil((width - left) / across);
      const rows = Math.ceil((height - top) / down);
      const rowBytes = Math.ceil((columns * channels * depth) / 8);
      return { left, top, across, down, columns, rows, rowBytes };
    })
    .filter(({ columns, rows }) => columns > 0 && rows > 0);
}

/** Unpacks exactly `size` bytes. */
function inflate(png: PngChunks, size: number, faults: Faults): Uint8Array {
  const tooShort = (): Error =>
    faults.at(
      png.dataByte,
      'unexpected-end',
      `the data is too short for ${png.width} by ${png.height} pixels; copy or save it again`,
    );
  const compressed = concat(png.compressed);
  if (compressed.length * MAX_DEFLATE_RATIO < size) throw tooShort();

  const out = new Uint8Array(size);
  let filled = 0;
  const stream = new Unzlib((part) => {
    const wanted = part.subarray(0, size - filled);
    out.set(wanted, filled);
    filled += wanted.length;
  });
  try {
    for (let at = 0; at < compressed.length && filled < size; at += SLICE_BYTES) {
      stream.push(compressed.subarray(at, at + SLICE_BYTES), at + SLICE_BYTES >= compressed.length);
    }
  } catch (cause) {
    const message = 'the pixel data does not unpack; copy or save the file again';
    throw faults.at(png.dataByte, 'bad-data', message, cause);
  }
  if (filled < size) throw tooShort();
  return out;
}
