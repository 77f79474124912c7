import { wrapAngle } from '@zfx/core';
import { bitsFor } from '../schema/bits.js';
import { struct } from '../schema/composites.js';
import type { Scale } from '../schema/scale.js';
import { badSchema, type Field, type Fields, type FlatForm } from '../schema/types.js';

/** A long array is cut into groups of this size, so that one change does not cost for all. */
export const MAX_GROUP = 8;
/** Codes this short cost less whole than as a length and a difference. */
export const WHOLE_CODE_BITS = 6;
/** Numbers in one state. More would not fit a packet when an entity is first sent. */
const MAX_WIDTH = 8192;

/** Neighbouring numbers on one scale, which are sent together or not at all. */
export interface Group {
  readonly start: number;
  readonly end: number;
  readonly scale: Scale;
  /** The scale's. */
  readonly bits: number;
  /** Whether it may be coded against a straight line through two earlier rows. */
  readonly hasTrend: boolean;
  /** Bits that say how long the group's differences are. The highest is followed by one more. */
  readonly lengthBits: number;
}

/** Turns objects into rows of integer codes and back. All replicated state is kept as rows. */
export class Layout {
  readonly width: number;
  readonly signature: string;
  readonly scales: Scale[] = [];
  readonly groups: Group[] = [];
  /** The row of a state at rest. */
  readonly rest: Int32Array;
  /** Holds the plain numbers between `decode` or `blend`, and `store`. */
  readonly numbers: Float64Array;
  readonly #body: Field<object>;
  readonly #flat: FlatForm<object>;
  readonly #starts = new Map<string, number>();
  readonly #row: Int32Array;

  constructor(name: string, fields: Fields) {
    this.#body = struct(fields);
    for (const [key, { flat }] of Object.entries(fields)) {
      if (!flat) {
        throw badSchema(`${name}.${key} cannot be state: list, optional, bytes and float64 cannot`);
      }
      if (this.scales.length + flat.size > MAX_WIDTH) {
        throw badSchema(`${name} holds more than ${MAX_WIDTH} numbers; split it into entities`);
      }
      this.#starts.set(key, this.scales.length);
      for (const { scale, size } of flat.runs) this.#addRun(scale, size);
    }
    this.#flat = this.#body.flat!;
    this.signature = this.#body.signature;
    this.width = this.scales.length;
    this.numbers = new Float64Array(this.width);
    this.#row = new Int32Array(this.width);
    this.rest = new Int32Array(this.width);
    this.pack(this.rest, 0, this.create());
  }

  create(): object {
    return this.#body.create();
  }

  /** Where a field's numbers start in a row; the width for one that there is not. */
  startOf(key: string | undefined): number {
    return this.#starts.get(key ?? '') ?? this.width;
  }

  pack(out: Int32Array, at: number, state: object): void {
    const { numbers, scales } = this;
    this.#flat.gather(numbers, 0, state);
    for (let i = 0; i < numbers.length; i++) out[at + i] = scales[i].encode(numbers[i]);
  }

  decode(row: Int32Array, at: number): void {
    const { numbers, scales } = this;
    for (let i = 0; i < numbers.length; i++) numbers[i] = scales[i].decode(row[at + i]);
  }

  /** Moves `numbers` a share of the way to a row. Whole numbers stay. */
  blend(row: Int32Array, at: number, share: number): void {
    const { numbers, scales } = this;
    for (let i = 0; i < numbers.length; i++) {
      const scale = scales[i];
      if (!scale.blends) continue;
      const way = scale.decode(row[at + i]) - numbers[i];
      if (scale.kind !== 'angle') numbers[i] += way * share;
      else numbers[i] = wrapAngle(numbers[i] + wrapAngle(way) * share);
    }
  }

  store(out: object): void {
    this.#flat.scatter(this.numbers, 0, out);
  }

  unpack(out: object, row: Int32Array, at: number): void {
    this.decode(row, at);
    this.store(out);
  }

  /** Rounds a state to what the other end would read. */
  quantise(state: object): void {
    this.pack(this.#row, 0, state);
    this.unpack(state, this.#row, 0);
  }

  #addRun(scale: Scale, size: number): void {
    const end = this.scales.length + size;
    const { bits, blends } = scale;
    const lengthBits = bitsFor(bits - 1);
    const hasTrend = blends && bits > WHOLE_CODE_BITS;
    for (let start = this.scales.length; start < end; start += MAX_GROUP) {
      const groupEnd = Math.min(end, start + MAX_GROUP);
      this.groups.push({ start, end: groupEnd, scale, bits, hasTrend, lengthBits });
    }
    while (this.scales.length < end) this.scales.push(scale);
  }
}

export function copyRow(
  out: Int32Array,
  outAt: number,
  row: Int32Array,
  at: number,
  width: number,
): void {
  for (let i = 0; i < width; i++) out[outAt + i] = row[at + i];
}

export function sameRow(
  a: Int32Array,
  aAt: number,
  b: Int32Array,
  bAt: number,
  width: number,
): boolean {
  for (let i = 0; i < width; i++) if (a[aAt + i] !== b[bAt + i]) return false;
  return true;
}
