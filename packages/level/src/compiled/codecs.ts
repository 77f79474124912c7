import type { Codec, FieldType, Input, Output } from '@zfx/assets/internal';
import type { Budget } from './budget.js';
import { fromPalette, fromSlopes, MAX_COLOURS, toPalette, toSlopes } from './pixels.js';
import { joinPlanes, splitPlanes } from './planes.js';

const MAX_STRIDE = 64;

type ArrayType =
  | typeof Uint8Array
  | typeof Uint16Array
  | typeof Uint32Array
  | typeof Int32Array
  | typeof Float32Array;

const custom = (codec: Codec): FieldType => ({ kind: 'custom', codec });

/** By tag, so that arrays from another realm, and Buffers, count too. */
function bytesOf(value: unknown, type: ArrayType): Uint8Array | undefined {
  if ((value as Partial<Uint8Array> | null)?.[Symbol.toStringTag] !== type.name) return undefined;
  const { buffer, byteOffset, byteLength } = value as Uint8Array;
  return new Uint8Array(buffer, byteOffset, byteLength);
}

/** @param lanes Values to an item, for one that is stored as planes; 0 to store it as it is. */
export function arrayField(type: ArrayType, lanes: number): FieldType {
  return custom({
    write(out, value) {
      const bytes = bytesOf(value, type);
      if (!bytes) return false;
      const stride = lanes * type.BYTES_PER_ELEMENT;
      out.word(bytes.length);
      out.word(stride);
      out.array(stride > 0 ? splitPlanes(bytes, stride) : bytes);
      return true;
    },
    read(input) {
      const length = input.word();
      const stride = input.word();
      const stored = input.bytes(length);
      if (stride > MAX_STRIDE || length % type.BYTES_PER_ELEMENT !== 0) return undefined;
      return new type((stride > 0 ? joinPlanes(stored, stride) : stored.slice()).buffer);
    },
  });
}

/** RGBA bytes, in a record whose `width` and `height` come first. A palette suits no smooth picture. */
export function pixelsField(budget: Budget, triesPalette: boolean): FieldType {
  return custom({
    write(out, value, { width }) {
      const bytes = bytesOf(value, Uint8Array);
      if (!bytes) return false;
      const { buffer, byteOffset, length } = bytes.byteOffset % 4 === 0 ? bytes : bytes.slice();
      const pixels = new Int32Array(buffer, byteOffset, length / 4);
      const palette = triesPalette ? toPalette(pixels) : undefined;
      out.word(palette?.colours.length ?? 0);
      if (palette) {
        budget.addBytes(pixels.length * 3);
        out.array(bytesOf(palette.colours, Int32Array) as Uint8Array);
      }
      out.array(palette?.indices ?? toSlopes(pixels, width as number));
      return true;
    },
    read(input, record) {
      const { width, height } = record as { width: number; height: number };
      const count = input.word();
      if (count > MAX_COLOURS) return undefined;
      if (count === 0)
        return new Uint8Array(fromSlopes(input.bytes(width * height * 4), width).buffer);
      const [colours, indices] = [input.bytes(count * 4), input.bytes(width * height)];
      budget.addBytes(indices.length * 3);
      return new Uint8Array(fromPalette(colours, indices).buffer);
    },
  });
}

export const indicesField = (): FieldType =>
  custom({
    write(out, value) {
      if (!Array.isArray(value)) return false;
      out.word(value.length);
      for (const index of value) out.word(index as number);
      return true;
    },
    read(input) {
      const indices: number[] = [];
      for (let left = input.word(); left > 0; left--) indices.push(input.word());
      return indices;
    },
  });

function writeTexts(out: Output, texts: unknown): boolean {
  if (!Array.isArray(texts)) return false;
  out.word(texts.length);
  for (const text of texts) out.text(String(text));
  return texts.every((text) => typeof text === 'string');
}

function readTexts(input: Input): string[] {
  const texts: string[] = [];
  for (let left = input.word(); left > 0; left--) texts.push(input.text());
  return texts;
}

function areTuples(value: unknown, size: number): value is unknown[][] {
  return Array.isArray(value) && value.every((item) => Array.isArray(item) && item.length === size);
}

function toTuples<Item>(items: Item[], size: number): Item[][] | undefined {
  if (items.length % size !== 0) return undefined;
  return Array.from({ length: items.length / size }, (_, i) =>
    items.slice(i * size, (i + 1) * size),
  );
}

export const textsField = (): FieldType => custom({ write: writeTexts, read: readTexts });

export const pairsField = (): FieldType =>
  custom({
    write: (out, value) => areTuples(value, 2) && writeTexts(out, value.flat()),
    read: (input) => toTuples(readTexts(input), 2),
  });

export const pointsField = (): FieldType =>
  custom({
    write(out, value) {
      if (!areTuples(value, 3)) return false;
      out.word(value.length * 3);
      for (const number of value.flat()) out.number(number as number);
      return true;
    },
    read: (input) => toTuples(input.numbers(input.word()), 3),
  });
