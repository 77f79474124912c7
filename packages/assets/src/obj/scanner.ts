import { decodeText, ZfxError, type SourcePlace } from '@zfx/core';
import { concat } from '../binary.js';
import { NOT_FINITE, parseNumber } from './numbers.js';

const TAB = 0x09;
const LINE_FEED = 0x0a;
const RETURN = 0x0d;
const SPACE = 0x20;
const HASH = 0x23;
const PLUS = 0x2b;
const MINUS = 0x2d;
const DOT = 0x2e;
const SLASH = 0x2f;
const ZERO = 0x30;
const BACKSLASH = 0x5c;
const LOWER_CASE = 0x20;

const POWERS_OF_TEN = [
  1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17,
  1e18, 1e19, 1e20, 1e21, 1e22,
];
/** Nine digits fit an int32, and no list may be longer. */
const MAX_INDEX_DIGITS = 9;
const MAX_QUOTED_BYTES = 40;
/** Of a name or a word. Lines of numbers may be any length. */
const MAX_TEXT_BYTES = 2 ** 20;

/**
 * Reads an OBJ file's statements straight from its bytes; only names become strings. The bytes are
 * made to end in a line feed, so no loop needs to look for their end.
 */
export class Scanner {
  readonly #bytes: Uint8Array;
  readonly #file: string | undefined;
  readonly #endsInMidLine: boolean;
  #at = 0;
  #line = 1;

  constructor(source: Uint8Array, file: string | undefined) {
    const isUtf16 = source[0] >= 0xfe || source[0] === 0 || source[1] === 0;
    const bytes = isUtf16 ? new TextEncoder().encode(decodeText(source)) : source;
    const last = bytes.at(-1);
    this.#endsInMidLine = last !== LINE_FEED && last !== RETURN;
    // One kind of array, never a Buffer, keeps the loops monomorphic.
    this.#bytes =
      last === LINE_FEED
        ? new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length)
        : concat([bytes, Uint8Array.of(LINE_FEED)]);
    this.#file = file;
  }

  get place(): SourcePlace {
    return { file: this.#file, line: this.#line };
  }

  get line(): number {
    return this.#line;
  }

  /** Whether the file stops here, with no line end. */
  get isCutOff(): boolean {
    return this.#endsInMidLine && this.#at === this.#bytes.length - 1;
  }

  fail(code: string, message: string): never {
    if (!this.isCutOff) throw new ZfxError(`obj/${code}`, message, this.place);
    const advice = `the file ends in mid-line (${message}); copy or save it again`;
    throw new ZfxError('obj/unexpected-end', advice, this.place);
  }

  /** Moves to the next line that holds anything. False at the end of the file. */
  nextStatement(): boolean {
    const bytes = this.#bytes;
    for (let at = this.#at; at < bytes.length; at++) {
      const byte = bytes[at];
      if (byte === LINE_FEED) {
        this.#line++;
      } else if (byte === RETURN) {
        // CR CR LF is what a second conversion to Windows line ends leaves.
        const next = bytes[at + 1] === RETURN ? bytes[at + 2] : bytes[at + 1];
        if (next !== LINE_FEED) this.#line++;
      } else if (byte === 0xef && bytes[at + 1] === 0xbb && bytes[at + 2] === 0xbf) {
        // Files that were joined have a byte-order mark at each joint.
        at += 2;
      } else if (byte > SPACE) {
        this.#at = at;
        return true;
      }
    }
    return false;
  }

  /** Takes a keyword of one or two characters, as its lower-case bytes in one number; else gives 0. */
  shortKeyword(): number {
    const bytes = this.#bytes;
    const at = this.#at;
    if (bytes[at] === HASH) return 0;
    if (bytes[at + 1] <= SPACE) return bytes[this.#at++] | LOWER_CASE;
    if (bytes[at + 2] > SPACE) return 0;
    this.#at += 2;
    return ((bytes[at] | LOWER_CASE) << 8) | bytes[at + 1] | LOWER_CASE;
  }

  /** Steps back over what `shortKeyword` took. */
  putBack(keyword: number): void {
    if (keyword > 0) this.#at -= keyword > 0xff ? 2 : 1;
  }

  startsWith(text: string): boolean {
    for (let i = 0; i < text.length; i++) {
      if (this.#bytes[this.#at + i] !== text.charCodeAt(i)) return false;
    }
    return true;
  }

  skipLine(): void {
    const bytes = this.#bytes;
    let at = this.#at;
    while (bytes[at] !== LINE_FEED && bytes[at] !== RETURN) at++;
    this.#at = at;
  }

  /** The rest of the statement, over as many lines as it is continued on. */
  text(): string {
    const pieces: string[] = [];
    for (;;) {
      const start = this.#at;
      this.skipLine();
      const piece = this.#decode(start, this.#at).trim();
      const isContinued = piece.endsWith('\\');
      pieces.push(isContinued ? piece.slice(0, -1).trimEnd() : piece);
      if (!isContinued || !this.#continueLine(this.#at)) return pieces.join(' ').trim();
    }
  }

  /** Reads the rest of the statement into `out`, as far as that has room, and gives their count. */
  numbers(out: Float64Array): number {
    const bytes = this.#bytes;
    let at = this.#at;
    let count = 0;
    for (;;) {
      let byte = bytes[at];
      while (byte === SPACE) byte = bytes[++at];
      if (byte === LINE_FEED || byte === RETURN) break;

      const start = at;
      const isNegative = byte === MINUS;
      if (isNegative) byte = bytes[++at];
      const firstDigit = at;
      let digits = 0;
      let decimals = 0;
      for (; byte >= ZERO && byte <= ZERO + 9; byte = bytes[++at]) {
        digits = digits * 10 + (byte - ZERO);
      }
      let digitCount = at - firstDigit;
      if (byte === DOT) {
        for (byte = bytes[++at]; byte >= ZERO && byte <= ZERO + 9; byte = bytes[++at]) {
          digits = digits * 10 + (byte - ZERO);
          decimals++;
        }
        digitCount += decimals;
      }

      let value: number;
      if (byte <= SPACE && digitCount > 0 && digitCount < POWERS_OF_TEN.length) {
        value = (isNegative ? -digits : digits) / POWERS_OF_TEN[decimals];
      } else if (this.#skipFiller(start)) {
        at = this.#at;
        continue;
      } else {
        value = this.#unusualNumber(start);
        at = this.#at;
      }
      if (count < out.length) out[count++] = value;
    }
    this.#at = at;
    return count;
  }

  /**
   * Reads a corner such as `1`, `1/2`, `1//3` or `-1/-2/-3` into `out`, with 0 for what is left
   * out. False at the end of the statement.
   */
  corner(out: Int32Array): boolean {
    const bytes = this.#bytes;
    let at = this.#at;
    let byte = bytes[at];
    while (byte === SPACE) byte = bytes[++at];
    while (byte < MINUS || byte === BACKSLASH) {
      if (byte === LINE_FEED || byte === RETURN) {
        this.#at = at;
        return false;
      }
      if (!this.#skipFiller(at)) break;
      at = this.#at;
      byte = bytes[at];
    }

    const start = at;
    out[1] = out[2] = 0;
    for (let slot = 0; ; slot++) {
      const isNegative = byte === MINUS;
      if (isNegative || byte === PLUS) byte = bytes[++at];
      const firstDigit = at;
      let index = 0;
      for (; byte >= ZERO && byte <= ZERO + 9; byte = bytes[++at]) {
        index = (index * 10 + (byte - ZERO)) | 0;
      }
      if (at - firstDigit > MAX_INDEX_DIGITS) this.#refuseWord(start, 'bad-index', 'in range');
      out[slot] = isNegative ? -index | 0 : index;
      if (byte !== SLASH || slot === 2) break;
      byte = bytes[++at];
    }
    if (at === start || (byte > SPACE && byte !== HASH && byte !== BACKSLASH)) {
      this.#refuseWord(start, 'bad-face', 'a corner such as 1, 1/2, 1//3 or 1/2/3');
    }
    this.#at = at;
    return true;
  }

  /** Steps over one blank, a comment or a continued line's end, if that is what stands at `at`. */
  #skipFiller(at: number): boolean {
    const byte = this.#bytes[at];
    this.#at = at;
    if (byte === HASH) this.skipLine();
    else if (byte <= SPACE) this.#at++;
    else if (byte !== BACKSLASH) return false;
    else {
      do at++;
      while (this.#bytes[at] === SPACE || this.#bytes[at] === TAB);
      if (this.#bytes[at] !== LINE_FEED && this.#bytes[at] !== RETURN) return false;
      this.#continueLine(at);
    }
    return true;
  }

  /** Moves past the line end at `at`, unless it is the file's last. */
  #continueLine(at: number): boolean {
    const bytes = this.#bytes;
    let end = at;
    while (bytes[end] === RETURN && end < at + 2) end++;
    const next = bytes[end] === LINE_FEED ? end + 1 : at + 1;
    const hasMore = next < bytes.length;
    this.#at = hasMore ? next : at;
    if (hasMore) this.#line++;
    return hasMore;
  }

  #wordEnd(start: number): number {
    let end = start + 1;
    while (this.#bytes[end] > SPACE && this.#bytes[end] !== BACKSLASH) end++;
    return end;
  }

  #unusualNumber(start: number): number {
    const end = this.#wordEnd(start);
    const word = this.#decode(start, end);
    // The hash of `1.#IND` starts no comment.
    const hash = NOT_FINITE.test(word) ? -1 : word.indexOf('#');
    const value = parseNumber(hash < 0 ? word : word.slice(0, hash));
    if (value === undefined) this.#refuseWord(start, 'bad-number', 'a number');
    this.#at = hash < 0 ? end : start + hash;
    return value;
  }

  #refuseWord(start: number, code: string, expected: string): never {
    this.#at = this.#wordEnd(start);
    const word = this.#decode(start, Math.min(this.#at, start + MAX_QUOTED_BYTES));
    this.fail(code, `"${word}" is not ${expected}`);
  }

  #decode(start: number, end: number): string {
    if (end - start > MAX_TEXT_BYTES) {
      throw new ZfxError('model/too-large', 'a name or word is longer than 1 MiB', this.place);
    }
    const bytes = this.#bytes;
    let text = '';
    for (let at = start; at < end; at++) {
      const byte = bytes[at];
      if (byte > 0x7f || at - start > 255) return decodeText(bytes.subarray(start, end));
      text += String.fromCharCode(Math.max(byte, SPACE));
    }
    return text;
  }
}
