import { ZfxError } from '@zfx/core';
import type { BitReader, BitWriter } from './bits.js';
import type { Scale } from './scale.js';

/** Describes one value: its type, its range, and its bits on the wire. Made by `field`. */
export interface Field<T> {
  /** Makes the value at rest: zero or the nearest in range, false, the first choice, or empty. */
  create(): T;
  /** @internal Says all that the wire form depends on. */
  readonly signature: string;
  /** @internal */
  readonly maxBits: number;
  /** @internal Throws `network/bad-value`. */
  write(writer: BitWriter, value: T): void;
  /** @internal Fills `old` if it is an object. Throws `network/malformed`. */
  read(reader: BitReader, old: T): T;
  /** @internal Absent if the value's size varies. */
  readonly flat?: FlatForm<T>;
}

/** A value as a fixed number of numbers, which can be compared, subtracted and blended. */
export interface FlatForm<T> {
  readonly size: number;
  /** Whether the value is its own one number. */
  readonly isNumber?: boolean;
  /** Neighbouring numbers that belong together, such as those of a vector. */
  readonly runs: readonly Run[];
  gather(out: Float64Array, at: number, value: T): void;
  scatter(numbers: Float64Array, at: number, old: T): T;
}

export interface Run {
  readonly scale: Scale;
  readonly size: number;
}

/** Named fields. Their order is part of the wire form. */
export type Fields = Readonly<Record<string, Field<unknown>>>;

/** The object that some fields describe. */
export type Values<F extends Fields> = { -readonly [K in keyof F]: ReturnType<F[K]['create']> };

/** The TypeScript type that a field or message describes. */
export type ValueOf<S extends { create(): unknown }> = ReturnType<S['create']>;

export function badSchema(cause: string): ZfxError {
  return new ZfxError('network/bad-schema', cause);
}

export function badValue(value: unknown, wanted: string): ZfxError {
  const shown = typeof value === 'string' ? JSON.stringify(value.slice(0, 40)) : String(value);
  return new ZfxError('network/bad-value', `${shown.slice(0, 60)} is not ${wanted}`);
}

/** Puts a field's name before the message of an error that passes through it. */
export function within(name: string, error: unknown): unknown {
  return error instanceof ZfxError ? new ZfxError(error.code, `${name}: ${error.message}`) : error;
}

/** Throws `network/bad-schema` unless `value` is a whole number from `min` to `max`. */
export function checkWhole(name: string, value: number, min: number, max: number): void {
  if (Number.isInteger(value) && value >= min && value <= max) return;
  throw badSchema(`${name} must be a whole number from ${min} to ${max}, not ${value}`);
}
