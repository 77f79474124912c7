import { ZfxError, type Warning } from '@zfx/core';
import type { BrushFace } from '../document.js';
import { CommentReader } from '../zfxmap/comments.js';
import { DECIMAL, EXACT_DIGITS, POWERS_OF_TEN } from './decimals.js';
import { FaceLineReader } from './face-line.js';
import { QuotedText } from './quoted-text.js';

const NEWLINE = 0x0a;
const SPACE = 0x20;
const HASH = 0x23;
const STAR = 0x2a;
const MINUS = 0x2d;
const POINT = 0x2e;
const SLASH = 0x2f;
const ZERO = 0x30;
const SEMICOLON = 0x3b;
const NO_BREAK_SPACE = 0xa0;
const BYTE_ORDER_MARK = 0xfeff;

/** How C libraries print what is not a number. Editors have saved all of these. */
const NOT_FINITE = /^[+-]?(?:nan(?:\(\w*\))?|inf(?:inity)?|1\.#[a-z]+\d*)(?![^\s)\]])/i;
/** Characters of the user's text that a message quotes. */
const EXCERPT_LENGTH = 32;
/** Comments that an editor wrote: its numbering, and QuArK's marks. */
const MACHINE_COMMENT = /^(?:\s*(?:entity|brush|patch|primitive) \d+\s*$|TX[12])/i;
const HEADER_COMMENT = /^ (?:Game|Format): /;

function isSpace(code: number): boolean {
  return code <= SPACE || code === NO_BREAK_SPACE || code === BYTE_ORDER_MARK;
}

/**
 * Reads a map piece by piece. The parser says what it expects, since the format has no tokens of
 * its own: `{grate` and `128` are names in one place, a brace and a number in another.
 */
export class Scanner {
  readonly warnings: Warning[] = [];
  readonly comments = new CommentReader(true);
  line = 1;
  /** What is open, for the message if the file ends in it. */
  inside = { what: 'map', line: 1 };
  /** Set when `number` met NaN or infinity, and gave 0 in its place. */
  sawNotFinite = false;
  #at = 0;
  readonly #quotedText: QuotedText;
  readonly #faceLines: FaceLineReader;

  constructor(
    private readonly text: string,
    readonly file: string | undefined,
  ) {
    this.#quotedText = new QuotedText(text);
    this.#faceLines = new FaceLineReader(text);
  }

  /** The next character after space and comments; empty at the end. */
  peek(): string {
    this.#skip(true);
    return this.text.charAt(this.#at);
  }

  accept(character: string): boolean {
    if (this.peek() !== character) return false;
    this.#at++;
    return true;
  }

  expect(character: string, purpose: string): void {
    if (!this.accept(character)) throw this.unexpected(`"${character}" ${purpose}`);
  }

  /** Up to `length` characters from here, with nothing skipped. */
  ahead(length: number): string {
    return this.text.slice(this.#at, this.#at + length);
  }

  /** The rest of the line, if it is one ordinary face that no comment belongs to. */
  faceLine(): BrushFace | undefined {
    const face = this.comments.isWaiting ? undefined : this.#faceLines.read(this.#at);
    if (!face) return undefined;
    this.#at = this.#faceLines.end;
    this.line++;
    return face;
  }

  number(what: string): number {
    this.#skip(true);
    const { text } = this;
    let at = this.#at;
    const negative = text.charCodeAt(at) === MINUS;
    if (negative) at++;
    let mantissa = 0;
    let digits = 0;
    let point = -1;
    for (; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code >= ZERO && code <= ZERO + 9) {
        mantissa = mantissa * 10 + (code - ZERO);
        digits++;
      } else if (code === POINT && point < 0) point = digits;
      else break;
    }
    if (digits === 0 || !(text.charCodeAt(at) <= SPACE)) return this.#unusualNumber(what);
    let value: number;
    if (digits > EXACT_DIGITS) value = Number(text.slice(this.#at, at));
    else {
      value = point < 0 ? mantissa : mantissa / POWERS_OF_TEN[digits - point];
      if (negative) value = 0 - value;
    }
    this.#at = at;
    return this.#finite(value);
  }

  /** A texture's name: in quotes, or whatever comes before the next space. */
  name(): string {
    this.#skip(false);
    if (this.text[this.#at] === '"') return this.quoted();
    const start = this.#at;
    while (this.#at < this.text.length && !isSpace(this.text.charCodeAt(this.#at))) this.#at++;
    if (start === this.#at) throw this.unexpected('a texture name');
    return this.text.slice(start, this.#at);
  }

  /** Whether a lone "[" stands where a texture's name should. */
  nameIsMissing(): boolean {
    this.#skip(false);
    return this.text[this.#at] === '[' && isSpace(this.text.charCodeAt(this.#at + 1));
  }

  /** Text up to the next space, bracket or comment. */
  word(): string {
    this.#skip(true);
    const start = this.#at;
    this.#at = this.#wordEnd();
    return this.text.slice(start, this.#at);
  }

  /** The text in the quotes that open here. */
  quoted(): string {
    const found = this.#quotedText.read(this.#at);
    if (found === 'end-of-file') throw this.cutOff();
    if (found === 'unclosed') {
      throw this.error('map/unclosed-quote', `${this.excerpt()} has no closing quote`);
    }
    for (; this.#at < found.end; this.#at++) {
      if (this.text.charCodeAt(this.#at) === NEWLINE) this.line++;
    }
    return found.value;
  }

  warn(code: string, message: string, line = this.line): void {
    this.warnings.push({ code, message, file: this.file, line });
  }

  error(code: string, message: string, line = this.line): ZfxError {
    return new ZfxError(code, message, { file: this.file, line });
  }

  /** The error for finding something other than `expected` here. */
  unexpected(expected: string, code = 'map/unexpected-token'): ZfxError {
    if (this.#wordEnd() >= this.text.length) return this.cutOff();
    return this.error(code, `expected ${expected}, but found ${this.excerpt()}`);
  }

  cutOff(): ZfxError {
    const { what, line } = this.inside;
    return this.error(
      'map/unexpected-end',
      `the file ends inside the ${what} that starts on line ${line}: ` +
        'it was cut off, or a closing "}" or quote is missing',
    );
  }

  excerpt(): string {
    const [rest] = this.ahead(EXCERPT_LENGTH).split('\n');
    return `'${rest.replace(/\p{Cc}/gu, ' ').trim()}'`;
  }

  #unusualNumber(what: string): number {
    const end = this.#wordEnd();
    const word = this.text.slice(this.#at, end);
    if (DECIMAL.test(word)) {
      this.#at = end;
      return this.#finite(Number(word));
    }
    const notFinite = NOT_FINITE.exec(this.ahead(EXCERPT_LENGTH));
    if (!notFinite) throw this.unexpected(`a number for ${what}`, 'map/bad-number');
    this.#at += notFinite[0].length;
    return this.#finite(NaN);
  }

  /** Also turns -0 into 0, which JSON would do anyway. */
  #finite(value: number): number {
    if (Number.isFinite(value)) return value + 0;
    this.sawNotFinite = true;
    return 0;
  }

  #wordEnd(): number {
    const { text } = this;
    let at = this.#at;
    while (at < text.length && !isSpace(text.charCodeAt(at)) && !'(){}[]"/;'.includes(text[at])) {
      at++;
    }
    return at;
  }

  /** @param rareComments Whether ";" and "#" start comments. A texture's name may start so. */
  #skip(rareComments: boolean): void {
    const { text } = this;
    let at = this.#at;
    while (at < text.length) {
      const code = text.charCodeAt(at);
      if (isSpace(code)) {
        if (code === NEWLINE) this.line++;
        at++;
      } else if (code === SLASH && text.charCodeAt(at + 1) === STAR) {
        const close = text.indexOf('*/', at + 2);
        if (close < 0) throw this.error('map/unexpected-end', 'the comment here has no "*/"');
        this.#keepComment(at, text.slice(at + 2, close));
        for (; at < close + 2; at++) if (text.charCodeAt(at) === NEWLINE) this.line++;
      } else if (
        code === SLASH
          ? text.charCodeAt(at + 1) === SLASH
          : rareComments && (code === SEMICOLON || code === HASH)
      ) {
        const newline = text.indexOf('\n', at);
        const end = newline < 0 ? text.length : newline;
        this.#keepComment(at, text.slice(at + (code === SLASH ? 2 : 1), end));
        at = end;
      } else break;
    }
    this.#at = at;
  }

  #keepComment(start: number, words: string): void {
    if (MACHINE_COMMENT.test(words)) return;
    if (this.inside.what === 'map' && HEADER_COMMENT.test(words)) return;
    const { text } = this;
    let before = start - 1;
    while (text[before] !== '\n' && isSpace(text.charCodeAt(before))) before--;
    const isBeside = before >= 0 && text[before] !== '\n';
    for (const line of words.split('\n')) this.comments.add(line, this.line, isBeside);
  }
}
