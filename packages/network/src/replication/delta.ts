import { bitsFor, malformed, type BitReader, type BitWriter } from '../schema/bits.js';
import { copyRow, sameRow, type Group, type Layout } from './layout.js';

/** Codes this short cost less whole than as a length and a difference. */
const WHOLE_CODE_BITS = 6;

/**
 * Codes a row against a baseline that both ends hold. Given the row before the baseline too, each
 * group may instead be coded against the straight line through the two, which for anything in
 * steady motion leaves a few bits however old the baseline is.
 */
export class DeltaCoder {
  #base: Int32Array = new Int32Array(0);
  #baseAt = 0;
  #before: Int32Array = this.#base;
  #beforeAt = 0;
  /** Frames from the baseline to the row, and from the row before to the baseline (0: none). */
  #ahead = 0;
  #behind = 0;

  against(base: Int32Array, at: number): this {
    this.#base = base;
    this.#baseAt = at;
    this.#behind = 0;
    return this;
  }

  withTrend(before: Int32Array, at: number, behind: number, ahead: number): void {
    this.#before = before;
    this.#beforeAt = at;
    this.#behind = behind;
    this.#ahead = ahead;
  }

  /** Writes the first `width` numbers of a row. */
  write(writer: BitWriter, layout: Layout, width: number, row: Int32Array, at: number): void {
    for (const group of layout.groups) {
      const { start, end, scale } = group;
      if (start >= width) break;
      const same = sameRow(row, at + start, this.#base, this.#baseAt + start, end - start);
      writer.flag(!same);
      if (same) continue;
      if (scale.bits > WHOLE_CODE_BITS) this.#writeGroup(writer, group, row, at);
      else for (let i = start; i < end; i++) writer.bits(row[at + i], scale.bits);
    }
  }

  /** Reads the first `width` numbers of a row, and takes the others from the baseline. */
  read(reader: BitReader, layout: Layout, width: number, out: Int32Array, at: number): void {
    copyRow(out, at, this.#base, this.#baseAt, layout.width);
    for (const group of layout.groups) {
      const { start, end, scale } = group;
      if (start >= width) break;
      if (!reader.flag()) continue;
      if (scale.bits > WHOLE_CODE_BITS) this.#readGroup(reader, group, out, at);
      else for (let i = start; i < end; i++) out[at + i] = reader.bits(scale.bits);
      for (let i = start; i < end; i++) {
        if (!scale.accepts(out[at + i])) throw malformed('a value is out of range');
      }
    }
  }

  #writeGroup(writer: BitWriter, group: Group, row: Int32Array, at: number): void {
    const { start, end, scale } = group;
    let length = this.#longest(group, row, at, false);
    let trend = false;
    if (this.#behind > 0 && scale.blends) {
      const shorter = this.#longest(group, row, at, true);
      trend = shorter < length;
      if (trend) length = shorter;
      writer.flag(trend);
    }
    writer.bits(length, group.lengthBits);
    if (length === 0) return;
    for (let i = start; i < end; i++) {
      const difference = zigzag(row[at + i] - this.#guess(i, scale.bits, trend), scale.bits);
      // A lone difference has its top bit set, or it would be shorter.
      if (end - start === 1) return writer.bits(difference, length - 1);
      writer.flag(difference !== 0);
      if (difference !== 0) writer.bits(difference, length);
    }
  }

  #readGroup(reader: BitReader, group: Group, out: Int32Array, at: number): void {
    const { start, end, scale } = group;
    const trend = this.#behind > 0 && scale.blends && reader.flag();
    const length = reader.bits(group.lengthBits);
    if (length > scale.bits) throw malformed('a difference is too long');
    for (let i = start; i < end; i++) {
      let coded = 0;
      if (length > 0 && end - start === 1) coded = (1 << (length - 1)) | reader.bits(length - 1);
      else if (length > 0 && reader.flag()) coded = reader.bits(length);
      const difference = (coded >>> 1) ^ -(coded & 1);
      out[at + i] = (this.#guess(i, scale.bits, trend) + difference) & (-1 >>> (32 - scale.bits));
    }
  }

  #longest({ start, end, scale }: Group, row: Int32Array, at: number, trend: boolean): number {
    let all = 0;
    for (let i = start; i < end; i++) {
      all |= zigzag(row[at + i] - this.#guess(i, scale.bits, trend), scale.bits);
    }
    return bitsFor(all);
  }

  #guess(index: number, bits: number, trend: boolean): number {
    const base = this.#base[this.#baseAt + index];
    if (!trend) return base;
    const change = signed(base - this.#before[this.#beforeAt + index], bits);
    return (base + (((change * this.#ahead) / this.#behind) | 0)) | 0;
  }
}

/** Differences wrap within a code's bits, which also takes an angle the short way round. */
function signed(difference: number, bits: number): number {
  return (difference << (32 - bits)) >> (32 - bits);
}

/** Orders differences as 0, -1, 1, -2…, so that small ones of either sign are short. */
function zigzag(difference: number, bits: number): number {
  const wrapped = signed(difference, bits);
  return (wrapped << 1) ^ (wrapped >> 31);
}
