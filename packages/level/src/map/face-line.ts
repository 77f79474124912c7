import type { BrushFace } from '../document.js';
import { DECIMAL, EXACT_DIGITS, POWERS_OF_TEN } from './decimals.js';

const TAB = 0x09;
const NEWLINE = 0x0a;
const SPACE = 0x20;
const QUOTE = 0x22;
const OPEN = 0x28;
const MINUS = 0x2d;
const POINT = 0x2e;
const SLASH = 0x2f;
const ZERO = 0x30;
const OPEN_AXIS = 0x5b;
const CLOSE_BRUSH = 0x7d;
const LAST_ASCII = 0x7e;

/** A line word by word: `n` is a number and `t` the texture. The last three are optional flags. */
const STANDARD = '(nnn)(nnn)(nnn)tnnnnnnnn';
const VALVE = '(nnn)(nnn)(nnn)t[nnnn][nnnn]nnnnnn';
const NUMBER = 0x6e;
const TEXTURE = 0x74;
const FLAG_COUNT = 3;

/**
 * Reads a face that has a line to itself, as editors write nearly all, several times as fast as
 * the scanner. It leaves every other to that, and with it every error.
 */
export class FaceLineReader {
  #lineEnd = 0;
  readonly #text: string;
  readonly #numbers = new Float64Array(VALVE.length);
  /** Faces share one string for each name, which is then quick to look up. */
  readonly #names = new Map<string, string>();

  constructor(text: string) {
    this.#text = text;
  }

  /** Where the next line starts, after a face has been read. */
  get end(): number {
    return this.#lineEnd;
  }

  read(start: number): BrushFace | undefined {
    const text = this.#text;
    const numbers = this.#numbers;
    // Searched once for each line, so that a file on one line is still read in linear time.
    if (this.#lineEnd <= start) this.#lineEnd = text.indexOf('\n', start) + 1 || Infinity;
    const lineEnd = this.#lineEnd - 1;
    if (lineEnd === Infinity) return undefined;
    let layout = STANDARD;
    let name = '';
    let words = 0;
    let count = 0;
    for (let at = start; at < lineEnd; at++) {
      const first = at;
      let code = text.charCodeAt(at);
      if (code === SPACE || code === TAB) continue;
      if (code === OPEN_AXIS && count === 9) layout = VALVE;
      if (words === layout.length) return undefined;
      const wanted = layout.charCodeAt(words++);
      if (wanted === NUMBER) {
        const isNegative = code === MINUS;
        if (isNegative) code = text.charCodeAt(++at);
        let value = 0;
        let digits = 0;
        let point = -1;
        let isPlain = true;
        for (; code > SPACE; code = text.charCodeAt(++at)) {
          if (code >= ZERO && code <= ZERO + 9) {
            value = value * 10 + (code - ZERO);
            digits++;
          } else if (code === POINT && point < 0) point = digits;
          else isPlain = false;
        }
        if (isPlain && digits > 0 && digits <= EXACT_DIGITS) {
          if (point >= 0) value /= POWERS_OF_TEN[digits - point];
          if (isNegative) value = 0 - value;
        } else {
          const word = text.slice(first, at);
          value = Number(word) + 0;
          if (!Number.isFinite(value) || !(isPlain ? digits > 0 : DECIMAL.test(word))) return;
        }
        numbers[count++] = value;
      } else if (wanted === TEXTURE) {
        if (code <= SPACE || code === QUOTE || code === SLASH || code === OPEN_AXIS) return;
        while (code > SPACE && code <= LAST_ASCII) code = text.charCodeAt(++at);
        if (code > SPACE) return undefined;
        name = text.slice(first, at);
      } else if (code !== wanted || text.charCodeAt(++at) > SPACE) return undefined;
    }
    const hasFlags = words === layout.length;
    if (!(hasFlags || words === layout.length - FLAG_COUNT) || !this.#isWhole(lineEnd)) return;
    return this.#face(name, layout === VALVE, hasFlags);
  }

  /** Whether the next line surely holds no more of the face. */
  #isWhole(lineEnd: number): boolean {
    let at = lineEnd;
    let code: number;
    do code = this.#text.charCodeAt(++at);
    while (code === SPACE || code === TAB || code === NEWLINE);
    return code === OPEN || code === CLOSE_BRUSH;
  }

  #face(name: string, hasAxes: boolean, hasFlags: boolean): BrushFace {
    const n = this.#numbers;
    let texture = this.#names.get(name);
    if (texture === undefined) this.#names.set(name, (texture = name));
    const face: BrushFace = {
      points: [this.#triple(0), this.#triple(3), this.#triple(6)],
      texture,
      projection: hasAxes
        ? {
            type: 'valve',
            axes: [this.#triple(9), this.#triple(13)],
            offset: [n[12], n[16]],
            rotation: n[17],
            scale: [n[18], n[19]],
          }
        : { type: 'standard', offset: [n[9], n[10]], rotation: n[11], scale: [n[12], n[13]] },
    };
    const at = hasAxes ? 20 : 14;
    if (hasFlags) face.flags = { contents: n[at], surface: n[at + 1], value: n[at + 2] };
    return face;
  }

  #triple(at: number): [number, number, number] {
    const n = this.#numbers;
    return [n[at], n[at + 1], n[at + 2]];
  }
}
