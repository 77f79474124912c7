import { bitsFor, malformed, type BitReader, type BitWriter } from '../schema/bits.js';
import { copyRow, MAX_GROUP, sameRow, WHOLE_CODE_BITS, type Group, type Layout } from './layout.js';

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
  readonly #plain = new Int32Array(MAX_GROUP);
  readonly #trend = new Int32Array(MAX_GROUP);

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
    const { groups } = layout;
    const base = this.#base;
    const baseAt = this.#baseAt;
    const plains = this.#plain;
    const trends = this.#trend;
    // Most groups are at rest, and their zero flags are written together.
    let resting = 0;
    for (let g = 0; g < groups.length; g++) {
      const group = groups[g];
      const { start, end, bits } = group;
      if (start >= width) break;
      const wasMoving = this.#wasMoving(group);
      const rests = !wasMoving && sameRow(row, at + start, base, baseAt + start, end - start);
      if (rests && ++resting < 32) continue;
      writer.bits(0, resting);
      resting = 0;
      if (rests) continue;
      // The longest of several differences is as long as all of them or-ed together.
      let plain = 0;
      let trend = 0;
      for (let i = start; i < end; i++) {
        const difference = (row[at + i] - base[baseAt + i]) | 0;
        plain |= plains[i - start] = zigzag(difference, bits);
        if (wasMoving) trend |= trends[i - start] = zigzag(difference - this.#lead(i, bits), bits);
      }
      if (wasMoving && bitsFor(trend) < bitsFor(plain)) writeGroup(writer, 1, group, trends, trend);
      else if (wasMoving) writeGroup(writer, 0, group, plains, plain);
      else if (bits > WHOLE_CODE_BITS) writeGroup(writer, 1, group, plains, plain);
      else {
        writer.bits(1, 1);
        for (let i = start; i < end; i++) writer.bits(row[at + i], bits);
      }
    }
    writer.bits(0, resting);
  }

  /** Reads the first `width` numbers of a row, and takes the others from the baseline. */
  read(reader: BitReader, layout: Layout, width: number, out: Int32Array, at: number): void {
    const { groups } = layout;
    copyRow(out, at, this.#base, this.#baseAt, layout.width);
    for (let g = 0; g < groups.length && groups[g].start < width; g++) {
      const group = groups[g];
      const { start, end, scale } = group;
      const flag = reader.flag();
      if (this.#wasMoving(group)) this.#readGroup(reader, group, out, at, flag);
      else if (!flag) continue;
      else if (scale.bits > WHOLE_CODE_BITS) this.#readGroup(reader, group, out, at, false);
      else for (let i = start; i < end; i++) out[at + i] = reader.bits(scale.bits);
      for (let i = start; i < end; i++) {
        if (!scale.accepts(out[at + i])) throw malformed('a value is out of range');
      }
    }
  }

  /** If so, it most likely still is, and its one flag chooses the trend instead of saying so. */
  #wasMoving({ start, end, hasTrend }: Group): boolean {
    if (!hasTrend || this.#behind === 0) return false;
    const size = end - start;
    return !sameRow(this.#base, this.#baseAt + start, this.#before, this.#beforeAt + start, size);
  }

  #readGroup(reader: BitReader, group: Group, out: Int32Array, at: number, trend: boolean): void {
    const { start, end, scale, lengthBits } = group;
    let length = reader.bits(lengthBits);
    if (length === (1 << lengthBits) - 1) length += reader.bits(1);
    if (length > scale.bits) throw malformed('a difference is too long');
    for (let i = start; i < end; i++) {
      let coded = 0;
      if (length > 0 && end - start === 1) coded = (1 << (length - 1)) | reader.bits(length - 1);
      else if (length > 0 && reader.flag()) coded = reader.bits(length);
      const difference = (coded >>> 1) ^ -(coded & 1);
      const lead = trend ? this.#lead(i, scale.bits) : 0;
      out[at + i] = (out[at + i] + lead + difference) & (-1 >>> (32 - scale.bits));
    }
  }

  /** How far the straight line has led a number from its baseline. */
  #lead(index: number, bits: number): number {
    const base = this.#base[this.#baseAt + index];
    const way = signed(base - this.#before[this.#beforeAt + index], bits) * this.#ahead;
    return (this.#behind === 1 ? way : way / this.#behind) | 0;
  }
}

/** @param all The differences, or-ed together. */
function writeGroup(
  writer: BitWriter,
  flag: number,
  { start, end, lengthBits }: Group,
  coded: Int32Array,
  all: number,
): void {
  const length = bitsFor(all);
  const longest = (1 << lengthBits) - 1;
  writer.bits(flag | (Math.min(length, longest) << 1), lengthBits + 1);
  if (length >= longest) writer.bits(length - longest, 1);
  if (length === 0) return;
  // A lone difference has its top bit set, or it would be shorter.
  if (end - start === 1) return writer.bits(coded[0], length - 1);
  for (let i = 0; i < end - start; i++) {
    if (coded[i] === 0) writer.bits(0, 1);
    else if (length < 32) writer.bits((coded[i] << 1) | 1, length + 1);
    else {
      writer.bits(1, 1);
      writer.bits(coded[i], length);
    }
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
