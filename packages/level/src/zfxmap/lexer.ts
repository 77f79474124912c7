import { ZfxError } from '@zfx/core';
import { CommentReader } from './comments.js';

const NEWLINE = 0x0a;
const SPACE = 0x20;
const QUOTE = 0x22;
const MINUS = 0x2d;
const SLASH = 0x2f;
const ZERO = 0x30;
const BACKSLASH = 0x5c;
const ASCII_END = 0x80;

/** A whole number of so many digits is exact in a float64. */
const EXACT_DIGITS = 15;
const DECIMAL = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;
const WORD = /[^\s(){}"/]*/y;
const ESCAPE = /\\(?:["\\n]|u[\da-fA-F]{4})/y;
const CONFLICT_MARK = /^(?:<{7}|={7}|>{7}|\|{7})/;
/** Characters of the user's text that a message quotes. */
const EXCERPT_LENGTH = 32;

/** Reads a level document token by token. Only `nextLine` passes the end of a line. */
export class Lexer {
  readonly file: string | undefined;
  readonly comments: CommentReader;
  line = 1;
  /** Of the file, once its first line has been read. */
  version = 0;
  /** The innermost open block, for the message if the file ends in it. */
  block: { readonly what: string; readonly line: number } | undefined;
  readonly #text: string;
  #at = 0;

  constructor(text: string, file: string | undefined) {
    this.#text = text;
    this.file = file;
    this.comments = new CommentReader(text.includes('//'));
  }

  /** The next character after spaces and a comment; empty at the end of the file. */
  peek(): string {
    const text = this.#text;
    let at = this.#at;
    for (; ; at++) {
      const code = text.charCodeAt(at);
      if (code === SPACE) continue;
      if (code === SLASH && text.charCodeAt(at + 1) === SLASH) {
        const newline = text.indexOf('\n', at);
        const end = newline < 0 ? text.length : newline;
        const isBeside = this.#at > 0 && text.charCodeAt(this.#at - 1) !== NEWLINE;
        this.comments.add(text.slice(at + 2, end), this.line, isBeside);
        at = end;
        break;
      }
      const isPlain = code === NEWLINE || (code > SPACE && code < ASCII_END);
      if (isPlain || !/[\s\u200b]/.test(text.charAt(at))) break;
    }
    this.#at = at;
    return text.charAt(at);
  }

  /** As `peek`, after passing any line ends. */
  nextLine(): string {
    for (; this.peek() === '\n'; this.#at++) this.line++;
    return this.peek();
  }

  accept(character: string): boolean {
    if (this.peek() !== character) return false;
    this.#at++;
    return true;
  }

  /** The next word in lower case, without passing it; empty if something else comes. */
  peekWord(): string {
    this.peek();
    return this.#wordHere().toLowerCase();
  }

  skipWord(): void {
    this.#at += this.#wordHere().length;
  }

  number(what: string): number {
    this.peek();
    const text = this.#text;
    const isNegative = text.charCodeAt(this.#at) === MINUS;
    const start = this.#at + Number(isNegative);
    let at = start;
    let value = 0;
    for (let digit; (digit = text.charCodeAt(at) - ZERO) >= 0 && digit <= 9; at++)
      value = value * 10 + digit;
    if (at > start && at - start <= EXACT_DIGITS && ' )\n'.includes(text.charAt(at))) {
      this.#at = at;
      return isNegative ? 0 - value : value;
    }

    const word = this.#wordHere();
    if (!DECIMAL.test(word)) {
      const advice = word.includes(',')
        ? '; put spaces between numbers, and write a half as 0.5'
        : '';
      throw this.unexpected(`a number for ${what}`, 'bad-number', advice);
    }
    value = Number(word);
    if (!Number.isFinite(value))
      throw this.error('bad-number', `${this.#excerpt()} is too large for ${what}`);
    this.#at += word.length;
    // As in JSON, there is no -0.
    return value + 0;
  }

  /** Numbers in round brackets: exactly `count`, if that is given. */
  group(what: string, count?: number): number[] {
    if (!this.accept('(')) throw this.unexpected(`"(" to open ${what}`);
    const numbers: number[] = [];
    while (!this.accept(')')) {
      if (numbers.length === count)
        throw this.unexpected(`")" after the ${count} numbers of ${what}`);
      numbers.push(this.number(what));
    }
    if (numbers.length < (count ?? 0)) {
      throw this.error('bad-number', `${what} has ${numbers.length} numbers, but needs ${count}`);
    }
    return numbers;
  }

  text(what: string): string {
    if (this.peek() !== '"') throw this.unexpected(`${what} in straight double quotes`);
    const text = this.#text;
    const start = this.#at + 1;
    let hasEscapes = false;
    let at = start;
    for (; text.charCodeAt(at) !== QUOTE; at++) {
      if (at >= text.length) throw this.cutOff();
      const code = text.charCodeAt(at);
      if (code === NEWLINE) {
        throw this.error('unclosed-quote', `${this.#excerpt()} has no closing quote on its line`);
      }
      if (code !== BACKSLASH) continue;
      ESCAPE.lastIndex = at++;
      if (!ESCAPE.test(text)) {
        throw this.error(
          'bad-escape',
          `${this.#excerpt()} has a lone backslash; write it twice, as \\\\`,
        );
      }
      hasEscapes = true;
    }
    this.#at = at + 1;
    const raw = text.slice(start, at);
    return hasEscapes ? raw.replace(/\\(?:u(....)|(.))/g, unescape) : raw;
  }

  error(code: string, message: string, line = this.line): ZfxError {
    return new ZfxError(`zfxmap/${code}`, message, { file: this.file, line });
  }

  /** The error for finding something other than `expected` here. */
  unexpected(expected: string, code = 'unexpected-token', advice = ''): ZfxError {
    const next = this.peek();
    if (next === '') return this.cutOff();
    if (CONFLICT_MARK.test(this.#wordHere())) {
      return this.error(
        'merge-conflict',
        'a merge left its marks here; resolve the conflict first',
      );
    }
    const found = next === '\n' ? 'the line ends' : `found ${this.#excerpt()}`;
    return this.error(code, `expected ${expected}, but ${found}${advice}`);
  }

  cutOff(): ZfxError {
    const { block } = this;
    const where = block
      ? `inside the ${block.what} that starts on line ${block.line}`
      : 'without its last line, "end"';
    return this.error('unexpected-end', `the file ends ${where}; it may have been cut off`);
  }

  #wordHere(): string {
    WORD.lastIndex = this.#at;
    WORD.test(this.#text);
    return this.#text.slice(this.#at, WORD.lastIndex);
  }

  #excerpt(): string {
    const [rest] = this.#text.slice(this.#at, this.#at + EXCERPT_LENGTH).split('\n');
    return `'${rest.replace(/(?!\t)\p{Cc}/gu, '\ufffd').trim()}'`;
  }
}

function unescape(_: string, digits: string | undefined, character: string): string {
  if (digits) return String.fromCharCode(parseInt(digits, 16));
  return character === 'n' ? '\n' : character;
}
