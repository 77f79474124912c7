import { bitsFor } from './bits.js';
import { badSchema } from './types.js';

/** `whole` numbers jump from one value to the next; the others are blended. */
export type ScaleKind = 'whole' | 'fixed' | 'angle' | 'float';

const FLOAT32_MAX = 3.4028234663852886e38;
const FLOAT32_EXPONENT = 0x7f800000;
/** Steps. Keeps a limit such as 0.3 in steps of 0.1 on the grid, though 0.3 / 0.1 < 3. */
const GRID_ROUNDING = 1e-6;

/**
 * Maps numbers to codes of at most 32 bits, held as signed integers. The grid passes through zero,
 * and only exactly rounded arithmetic is used, so every engine agrees.
 */
export class Scale {
  readonly bits: number;
  /** Whether values between two samples make sense. */
  readonly blends: boolean;
  readonly #lowest: number;
  readonly #highest: number;
  readonly #float = new Float32Array(1);
  readonly #floatBits = new Int32Array(this.#float.buffer);

  constructor(
    readonly kind: ScaleKind,
    min: number,
    max: number,
    readonly step: number,
  ) {
    this.#lowest = Math.ceil(min / step - GRID_ROUNDING);
    this.#highest = Math.floor(max / step + GRID_ROUNDING);
    const span = this.#highest - this.#lowest;
    if (!(step > 0 && step < Infinity && span >= 0 && span < 2 ** 32)) {
      throw badSchema(`${min} to ${max} in steps of ${step} must give from 1 to 2³² values`);
    }
    this.bits = Math.max(1, bitsFor(span));
    this.blends = kind !== 'whole';
  }

  get signature(): string {
    return `${this.kind}(${this.#lowest},${this.#highest},${this.step})`;
  }

  /** Rounds and clamps, or wraps an angle. NaN counts as zero. */
  encode(value: number): number {
    if (this.kind === 'float') {
      this.#float[0] = Math.min(Math.max(value || 0, -FLOAT32_MAX), FLOAT32_MAX);
      return this.#floatBits[0];
    }
    // `Math.round` branches on the fraction, which no processor can predict.
    let steps = Math.floor(value / this.step + 0.5);
    const lowest = this.#lowest;
    if (this.kind === 'angle') return ((steps | 0) - lowest) & (-1 >>> (32 - this.bits));
    if (steps !== steps) steps = 0;
    if (steps < lowest) return 0;
    return ((steps > this.#highest ? this.#highest : steps) - lowest) | 0;
  }

  decode(code: number): number {
    if (this.kind !== 'float') return ((code >>> 0) + this.#lowest) * this.step;
    this.#floatBits[0] = code;
    return this.#float[0];
  }

  /** Whether a code stands for a finite number in range. */
  accepts(code: number): boolean {
    if (this.kind === 'float') return (code & FLOAT32_EXPONENT) !== FLOAT32_EXPONENT;
    return code >>> 0 <= this.#highest - this.#lowest;
  }
}
