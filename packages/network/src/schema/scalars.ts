import { malformed } from './bits.js';
import { Scale } from './scale.js';
import { badSchema, badValue, checkWhole, type Field } from './types.js';

interface Conversion<T> {
  readonly wanted: string;
  /** Tells the field from a plain number on the same scale. */
  readonly tag?: string;
  allows(value: T): boolean;
  toNumber(value: T): number;
  fromNumber(value: number): T;
}

function scalar<T>(scale: Scale, conversion: Conversion<T>): Field<T> {
  return {
    signature: scale.signature + (conversion.tag ?? ''),
    maxBits: scale.bits,
    create: () => conversion.fromNumber(scale.decode(scale.encode(0))),
    write(writer, value) {
      if (!conversion.allows(value)) throw badValue(value, conversion.wanted);
      writer.bits(scale.encode(conversion.toNumber(value)), scale.bits);
    },
    read(reader) {
      const code = reader.bits(scale.bits);
      if (!scale.accepts(code)) throw malformed('the value is out of range');
      return conversion.fromNumber(scale.decode(code));
    },
    flat: {
      size: 1,
      isNumber: (conversion.toNumber as unknown) === same,
      runs: [{ scale, size: 1 }],
      gather: (out, at, value) => void (out[at] = conversion.toNumber(value)),
      scatter: (numbers, at) => conversion.fromNumber(numbers[at]),
    },
  };
}

const same = (value: number): number => value;

function numeric(
  scale: Scale,
  wanted = 'a finite number',
  allows: (value: number) => boolean = Number.isFinite,
): Field<number> {
  return scalar(scale, { wanted, allows, toNumber: same, fromNumber: same });
}

/** True or false, in one bit. */
export function bool(): Field<boolean> {
  return scalar<boolean>(new Scale('whole', 0, 1, 1), {
    wanted: 'true or false',
    tag: 'bool',
    allows: (value) => typeof value === 'boolean',
    toNumber: (value) => (value ? 1 : 0),
    fromNumber: (value) => value !== 0,
  });
}

/** A whole number from `min` to `max`, both included: at most 2³² values. */
export function int(min: number, max: number): Field<number> {
  checkWhole('min', min, Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER);
  checkWhole('max', max, min, Number.MAX_SAFE_INTEGER);
  return numeric(
    new Scale('whole', min, max, 1),
    `a whole number from ${min} to ${max}`,
    (value) => Number.isInteger(value) && value >= min && value <= max,
  );
}

/** A whole number that is not negative, of 1 to 32 bits. */
export function uint(bits: number): Field<number> {
  checkWhole('bits', bits, 1, 32);
  return int(0, 2 ** bits - 1);
}

/** A number rounded to a multiple of `step`, and clamped from `min` to `max`. */
export function fixed(min: number, max: number, step: number): Field<number> {
  return numeric(new Scale('fixed', min, max, step));
}

/** Radians, in 2 to 30 bits. Wraps into -π to π, and blends the short way round. */
export function angle(bits = 16): Field<number> {
  checkWhole('bits', bits, 2, 30);
  const step = (2 * Math.PI) / (1 << bits);
  return numeric(new Scale('angle', -Math.PI, Math.PI - step, step));
}

/** A finite number in single precision. */
export function float32(): Field<number> {
  return numeric(new Scale('float', 0, 2 ** 32 - 1, 1));
}

/** One of some strings or numbers, sent as its index. */
export function oneOf<const T extends string | number>(choices: readonly T[]): Field<T> {
  if (choices.length === 0 || new Set(choices).size < choices.length) {
    throw badSchema('oneOf needs at least one choice, and none twice');
  }
  return scalar<T>(new Scale('whole', 0, choices.length - 1, 1), {
    wanted: `one of ${JSON.stringify(choices)}`,
    tag: JSON.stringify(choices),
    allows: (value) => choices.includes(value),
    toNumber: (value) => choices.indexOf(value),
    fromNumber: (index) => choices[index],
  });
}

/** A finite number, exactly. For messages and events only. */
export function float64(): Field<number> {
  const number = new Float64Array(1);
  const halves = new Int32Array(number.buffer);
  return {
    signature: 'float64',
    maxBits: 64,
    create: () => 0,
    write(writer, value) {
      if (!Number.isFinite(value)) throw badValue(value, 'a finite number');
      number[0] = value;
      writer.bits(halves[0], 32);
      writer.bits(halves[1], 32);
    },
    read(reader) {
      halves[0] = reader.bits(32);
      halves[1] = reader.bits(32);
      if (!Number.isFinite(number[0])) throw malformed('the value is not finite');
      return number[0];
    },
  };
}
