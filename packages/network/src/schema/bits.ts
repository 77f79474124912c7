import { ZfxError } from '@zfx/core';

/** The fewest bits that hold every whole number from 0 to `largest`, which is below 2³². */
export function bitsFor(largest: number): number {
  return 32 - Math.clz32(largest);
}

/** What `BitWriter.count` takes for a value. */
export function countBits(value: number): number {
  return 2 * bitsFor(value + 1) - 1;
}

/** The error of every decoder: the bytes are not what the schema describes. */
export function malformed(cause: string): ZfxError {
  return new ZfxError('network/malformed', cause);
}

/** Views up to this length are kept, so that a steady stream of packets makes no objects. */
const KEPT_VIEW_BYTES = 1500;

/** Packs bits, lowest first, into a buffer that grows as needed and is used again. */
export class BitWriter {
  /** Bits written. Set it to 0 to start again. */
  length = 0;
  words = new Int32Array(64);
  #views: (Uint8Array | undefined)[] = [];

  /** Writes the low `count` bits of `value`; 0 to 32 of them. */
  bits(value: number, count: number): void {
    if (count === 0) return;
    const index = this.length >>> 5;
    const shift = this.length & 31;
    if (index + 1 >= this.words.length) this.#grow();
    const words = this.words;
    const kept = value & (-1 >>> (32 - count));
    words[index] = (words[index] & ~(-1 << shift)) | (kept << shift);
    if (shift + count > 32) words[index + 1] = kept >>> (32 - shift);
    this.length += count;
  }

  flag(value: boolean): void {
    this.bits(value ? 1 : 0, 1);
  }

  /** Writes a whole number below 2³¹ - 1 as an exponential Golomb code: 0 takes one bit. */
  count(value: number): void {
    const tail = bitsFor(value + 1) - 1;
    const rest = value + 1 - (1 << tail);
    if (tail < 15) return this.bits(((rest << 1) | 1) << tail, 2 * tail + 1);
    this.bits(1 << tail, tail + 1);
    this.bits(rest, tail);
  }

  /** Copies `count` bits that start at a word of another writer. */
  append(words: Int32Array, firstWord: number, count: number): void {
    for (; count > 32; count -= 32) this.bits(words[firstWord++], 32);
    this.bits(words[firstWord], count);
  }

  /**
   * Copies the pieces from `start` up to `end`, which is most of the work of a snapshot.
   * @param pieces Each is the word of `source` with its length. Its bits follow, padded with zeros.
   */
  appendPieces(source: Int32Array, pieces: Int32Array, start: number, end: number): void {
    let words = this.words;
    let index = this.length >>> 5;
    let shift = this.length & 31;
    let carry = words[index] & ~(-1 << shift);
    for (let i = start; i < end; i++) {
      let at = pieces[i];
      let left = source[at];
      for (; index + (left >>> 5) + 2 > words.length; words = this.words) this.#grow();
      for (; left > 0; left -= 32) {
        const word = source[++at];
        words[index] = carry |= word << shift;
        const filled = shift + (left < 32 ? left : 32);
        // With no branch, since whether a word fills is as good as random.
        const isFull = filled >>> 5;
        carry = (carry & (isFull - 1)) | ((word >>> 1) >>> (31 - shift));
        index += isFull;
        shift = filled & 31;
      }
    }
    words[index] = carry;
    this.length = index * 32 + shift;
  }

  /** Pads to a whole byte, then copies. */
  bytes(source: Uint8Array): void {
    this.bits(0, -this.length & 7);
    const start = this.length >>> 3;
    while (start + source.length + 8 > this.words.byteLength) this.#grow();
    new Uint8Array(this.words.buffer).set(source, start);
    this.length += source.length * 8;
  }

  /** Pads to a whole byte. The result is a view, good until the next write. */
  finish(): Uint8Array {
    this.bits(0, -this.length & 7);
    const size = this.length >>> 3;
    if (size > KEPT_VIEW_BYTES) return new Uint8Array(this.words.buffer, 0, size);
    return (this.#views[size] ??= new Uint8Array(this.words.buffer, 0, size));
  }

  #grow(): void {
    const words = new Int32Array(this.words.length * 2);
    words.set(this.words);
    this.words = words;
    this.#views = new Array<Uint8Array | undefined>(KEPT_VIEW_BYTES + 1);
  }
}

/** Reads what `BitWriter` wrote, and throws `network/malformed` rather than pass the end. */
export class BitReader {
  #source: Uint8Array = new Uint8Array(0);
  /** Bits read so far. */
  position = 0;

  /** Bits not yet read. */
  get left(): number {
    return this.#source.length * 8 - this.position;
  }

  start(source: Uint8Array): this {
    this.#source = source;
    this.position = 0;
    return this;
  }

  /** Reads 0 to 32 bits. A value of 32 bits comes back signed. */
  bits(count: number): number {
    if (count > this.left) throw malformed('the data ends too soon');
    if (count === 0) return 0;
    const source = this.#source;
    const shift = this.position & 7;
    let index = this.position >>> 3;
    let value = source[index] >>> shift;
    for (let got = 8 - shift; got < count; got += 8) value |= source[++index] << got;
    this.position += count;
    return value & (-1 >>> (32 - count));
  }

  flag(): boolean {
    if (this.left < 1) throw malformed('the data ends too soon');
    return ((this.#source[this.position >>> 3] >>> (this.position++ & 7)) & 1) === 1;
  }

  count(): number {
    let tail = 0;
    while (!this.flag()) if (++tail > 30) throw malformed('a count is too long');
    return ((1 << tail) | this.bits(tail)) - 1;
  }

  /** Skips to a whole byte, and returns a view of the next `size`. */
  bytes(size: number): Uint8Array {
    this.bits(-this.position & 7);
    if (size * 8 > this.left) throw malformed('the data ends too soon');
    const start = this.position >>> 3;
    this.position += size * 8;
    return this.#source.subarray(start, start + size);
  }

  /** Throws unless only padding is left. */
  finish(): void {
    if (this.left > 7 || this.bits(this.left) !== 0) throw malformed('data follows the end');
  }
}
