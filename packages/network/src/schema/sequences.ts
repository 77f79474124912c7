import { bitsFor, malformed, type BitReader } from './bits.js';
import { Scale } from './scale.js';
import { badValue, checkWhole, type Field } from './types.js';

/** Far above any packet, and low enough that a length in bits stays a small integer. */
const MAX_LENGTH = 2 ** 24;
/** A UTF-16 code unit takes at most this many bytes of UTF-8. */
const BYTES_PER_UNIT = 3;
const PADDING_BITS = 7;

function readLength(reader: BitReader, max: number): number {
  const length = reader.bits(bitsFor(max));
  if (length > max) throw malformed(`the length ${length} is above ${max}`);
  return length;
}

/** Text whose `length` is at most `maxLength`. */
export function string(maxLength: number): Field<string> {
  checkWhole('maxLength', maxLength, 1, MAX_LENGTH);
  const maxBytes = maxLength * BYTES_PER_UNIT;
  const encoder = new TextEncoder();
  const decoder = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });
  return {
    signature: `string(${maxLength})`,
    maxBits: bitsFor(maxBytes) + PADDING_BITS + 8 * maxBytes,
    create: () => '',
    write(writer, value) {
      if (typeof value !== 'string' || value.length > maxLength) {
        throw badValue(value, `text of at most ${maxLength} characters`);
      }
      const encoded = encoder.encode(value);
      writer.bits(encoded.length, bitsFor(maxBytes));
      for (const byte of encoded) writer.bits(byte, 8);
    },
    read(reader) {
      const size = readLength(reader, maxBytes);
      if (size * 8 > reader.left) throw malformed('the data ends too soon');
      const encoded = new Uint8Array(size).map(() => reader.bits(8));
      let text;
      try {
        text = decoder.decode(encoded);
      } catch {
        throw malformed('the text is not UTF-8');
      }
      if (text.length > maxLength) throw malformed(`the text is longer than ${maxLength}`);
      return text;
    },
    // Code units, ended by zero, so that unchanged text is recognised without making a string.
    flat: {
      size: maxLength,
      runs: [{ scale: new Scale('whole', 0, 0xffff, 1), size: maxLength }],
      gather(out, at, value) {
        for (let i = 0; i < maxLength; i++)
          out[at + i] = i < value.length ? value.charCodeAt(i) : 0;
      },
      scatter(numbers, at, old) {
        let length = 0;
        let same = true;
        for (; length < maxLength && numbers[at + length] !== 0; length++) {
          same &&= length < old.length && old.charCodeAt(length) === numbers[at + length];
        }
        if (same && length === old.length) return old;
        return String.fromCharCode(...numbers.subarray(at, at + length));
      },
    },
  };
}

/** Up to `maxLength` raw bytes; the reader gets a copy. For messages only. */
export function bytes(maxLength: number): Field<Uint8Array> {
  checkWhole('maxLength', maxLength, 1, MAX_LENGTH);
  return {
    signature: `bytes(${maxLength})`,
    maxBits: bitsFor(maxLength) + PADDING_BITS + 8 * maxLength,
    create: () => new Uint8Array(0),
    write(writer, value) {
      if (!ArrayBuffer.isView(value) || value.length > maxLength) {
        throw badValue(value?.length ?? value, `a Uint8Array's length of at most ${maxLength}`);
      }
      writer.bits(value.length, bitsFor(maxLength));
      writer.bytes(value);
    },
    // Not `slice`, which on a Node Buffer makes no copy.
    read: (reader) => new Uint8Array(reader.bytes(readLength(reader, maxLength))),
  };
}

/** Up to `maxLength` items. For messages and events only. */
export function list<T>(item: Field<T>, maxLength: number): Field<T[]> {
  checkWhole('maxLength', maxLength, 1, MAX_LENGTH);
  return {
    signature: `list(${item.signature},${maxLength})`,
    maxBits: bitsFor(maxLength) + maxLength * item.maxBits,
    create: () => [],
    write(writer, value) {
      if (!(value?.length <= maxLength)) {
        throw badValue(value?.length ?? value, `a list's length of at most ${maxLength}`);
      }
      writer.bits(value.length, bitsFor(maxLength));
      for (let i = 0; i < value.length; i++) item.write(writer, value[i]);
    },
    read(reader, old) {
      const length = readLength(reader, maxLength);
      if (length > reader.left) throw malformed('the data ends too soon');
      for (let i = 0; i < length; i++) old[i] = item.read(reader, old[i] ?? item.create());
      old.length = length;
      return old;
    },
  };
}

/** A value or `undefined`. For messages and events only. */
export function optional<T>(item: Field<T>): Field<T | undefined> {
  return {
    signature: `optional(${item.signature})`,
    maxBits: 1 + item.maxBits,
    create: () => undefined,
    write(writer, value) {
      writer.flag(value !== undefined);
      if (value !== undefined) item.write(writer, value);
    },
    read: (reader, old) => (reader.flag() ? item.read(reader, old ?? item.create()) : undefined),
  };
}
