import { fnv1a } from '@zfx/core';
import { BitReader, BitWriter } from './bits.js';
import { struct } from './composites.js';
import { within, type Fields, type Values } from './types.js';

/** Writes and reads one kind of message. */
export interface Message<T> {
  readonly name: string;
  /** A 32-bit hash of the name and of each field's name, order, type and range. */
  readonly fingerprint: number;
  /** No encoding is longer. */
  readonly maxBytes: number;
  /** Makes a message with every field at rest. */
  create(): T;
  /** Returns new bytes. Throws `network/bad-value`, naming the field. */
  encode(value: Readonly<T>): Uint8Array;
  /**
   * Checks every range, length and the end of the data. Throws `network/malformed`.
   * @param out Filled and returned, to save making an object. After an error it is partly filled.
   */
  decode(bytes: Uint8Array, out?: T): T;
}

/** Describes a message. `ValueOf<typeof message>` is its type. */
export function defineMessage<F extends Fields>(name: string, fields: F): Message<Values<F>> {
  const body = struct(fields);
  const writer = new BitWriter();
  const reader = new BitReader();
  return {
    name,
    fingerprint: fnv1a(name + body.signature),
    maxBytes: Math.ceil(body.maxBits / 8),
    create: () => body.create(),
    encode(value) {
      writer.length = 0;
      try {
        body.write(writer, value);
      } catch (error) {
        throw within(name, error);
      }
      return writer.finish().slice();
    },
    decode(bytes, out = body.create()) {
      try {
        body.read(reader.start(bytes), out);
        reader.finish();
      } catch (error) {
        throw within(name, error);
      }
      return out;
    },
  };
}

/** One fingerprint for all that two ends must agree on. The order counts. */
export function fingerprintOf(...parts: readonly { readonly fingerprint: number }[]): number {
  return fnv1a(parts.map((part) => part.fingerprint).join());
}
