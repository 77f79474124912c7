import { ZfxError } from '@zfx/core';

/** A CRC as catalogues state it. Numbers serve up to 32 bits, and bigints up to 64. */
export interface CrcParameters<Value extends number | bigint = number> {
  /** Bits. */
  readonly width: number;
  /** Highest power first, and without the leading 1. */
  readonly polynomial: Value;
  /** Default 0, as is `finalXor`. */
  readonly initial?: Value;
  readonly finalXor?: Value;
  /** Whether each byte is taken lowest bit first. Default false. */
  readonly reflectIn?: boolean;
  /** Whether the result's bits are reversed before `finalXor`. Default: as `reflectIn`. */
  readonly reflectOut?: boolean;
}

/** @param previous The checksum of the bytes that came before, to continue it. */
export type Crc<Value = number> = (bytes: Uint8Array, previous?: Value) => Value;

/**
 * Gives a function for one kind of CRC, such as those of `CRC_STANDARDS`. Above 32 bits, parameters
 * and results are bigints. Throws `crc/bad-parameters`.
 */
export function createCrc(parameters: CrcParameters): Crc;
export function createCrc(parameters: CrcParameters<bigint>): Crc<bigint>;
export function createCrc(parameters: CrcParameters<number | bigint>): Crc | Crc<bigint> {
  const { width, reflectIn = false, reflectOut = reflectIn } = parameters;
  const isWide = typeof parameters.polynomial === 'bigint';
  if (!Number.isInteger(width) || width < 1 || width > (isWide ? 64 : 32)) {
    const message = `the width must be from 1 to 32, or to 64 with a bigint polynomial, not ${width}`;
    throw new ZfxError('crc/bad-parameters', message);
  }
  const fit = (what: string, value: number | bigint = 0): bigint => {
    const isWhole = typeof value === 'bigint' || Number.isInteger(value);
    if (isWhole && value >= 0 && BigInt(value) >> BigInt(width) === 0n) return BigInt(value);
    throw new ZfxError('crc/bad-parameters', `${what} ${value} does not fit in ${width} bits`);
  };
  const initial = reflect(fit('the initial value', parameters.initial), width);
  const finalXor = fit('the final XOR', parameters.finalXor);
  const update = createUpdate(
    reflect(fit('the polynomial', parameters.polynomial), width),
    reflectIn,
  );

  // The register is always kept reflected, so that one loop serves every width.
  const turn = (value: bigint): bigint => (reflectOut ? value : reflect(value, width));
  const crc = (bytes: Uint8Array, previous?: number | bigint): bigint => {
    const start = previous === undefined ? initial : turn(fit('the checksum', previous) ^ finalXor);
    return turn(update(start, bytes)) ^ finalXor;
  };
  return isWide ? crc : (bytes: Uint8Array, previous?: number) => Number(crc(bytes, previous));
}

function reflect(value: bigint, width: number): bigint {
  return BigInt(`0b${[...value.toString(2).padStart(width, '0')].reverse().join('')}`);
}

/** Runs bytes through a reflected register, in two halves: bigints are slow in a loop. */
function createUpdate(polynomial: bigint, reflectIn: boolean) {
  const lows = new Int32Array(256);
  const highs = new Int32Array(256);
  const inputs = new Uint8Array(256);
  for (let byte = 0; byte < 256; byte++) {
    let value = BigInt(byte);
    for (let bit = 0; bit < 8; bit++) value = value & 1n ? polynomial ^ (value >> 1n) : value >> 1n;
    lows[byte] = Number(BigInt.asIntN(32, value));
    highs[byte] = Number(value >> 32n);
    inputs[byte] = reflectIn ? byte : Number(reflect(BigInt(byte), 8));
  }
  return (register: bigint, bytes: Uint8Array): bigint => {
    let low = Number(BigInt.asIntN(32, register)) | 0;
    let high = Number(register >> 32n) | 0;
    for (let i = 0; i < bytes.length; i++) {
      const entry = (low ^ inputs[bytes[i]]) & 255;
      low = lows[entry] ^ (low >>> 8) ^ (high << 24);
      high = highs[entry] ^ (high >>> 8);
    }
    return (BigInt(high >>> 0) << 32n) | BigInt(low >>> 0);
  };
}
