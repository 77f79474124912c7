import type { Problems, Span } from '../problems.js';

export interface Token extends Span {
  readonly kind: 'word' | 'number' | 'text' | 'symbol';
  /** A word is in lower case, and a text has no quotes. */
  readonly text: string;
}

const WORD = String.raw`[\p{L}_](?:[\p{L}\p{M}\p{N}_]|['’-](?=\p{L}))*`;
const TOKEN = String.raw`(#|//)|(${WORD})|(\d+,\d+|\d*\.?\d+(?:[eE][-+]?\d+)?)|["“”„]([^"“”]*)(["“”]?)|([<>]=?|[-+*/():,%=−–])|([^\s\u200b\ufeff])`;
const MAX_WORD_LENGTH = 40;
export const MAX_LINE_TOKENS = 200;

/** Whether `word` would be read as one word. */
export function isWord(word: string): boolean {
  return word.length <= MAX_WORD_LENGTH && new RegExp(`^${WORD}$`, 'u').test(word);
}

/** The form in which names are compared: lower case, single spaces, and no "the". */
export function plainName(name: string): string {
  const words = name.normalize().toLowerCase().replaceAll('’', "'").split(/\s+/);
  return words.filter((word) => word !== '' && word !== 'the').join(' ');
}

export function tokenize(content: string, line: number, problems: Problems): Token[] {
  const tokens: Token[] = [];
  for (const match of content.matchAll(new RegExp(TOKEN, 'gu'))) {
    const [whole, comment, word, number, text, closing, symbol] = match as (string | undefined)[];
    if (comment) break;
    const span = { line, column: match.index + 1, length: match[0].length };
    const fault = (message: string, suggestion: string): void =>
      problems.error(span, 'syntax', message, suggestion);
    if (tokens.length === MAX_LINE_TOKENS) {
      fault(`a line can have at most ${MAX_LINE_TOKENS} words`, 'Name a part of it with "define".');
      break;
    }
    if (word) {
      if (word.length > MAX_WORD_LENGTH)
        fault(`a word can have at most ${MAX_WORD_LENGTH} letters`, 'Shorten it.');
      const plain = plainName(word.slice(0, MAX_WORD_LENGTH));
      if (plain) tokens.push({ ...span, kind: 'word', text: plain });
    } else if (number) {
      if (number.includes(','))
        fault('a number cannot hold a comma', 'Write a half as 0.5, and a thousand as 1000.');
      tokens.push({ ...span, kind: 'number', text: number.replace(',', '.') });
    } else if (text !== undefined) {
      if (!closing) fault('this text never ends', 'Put a " after it.');
      tokens.push({ ...span, kind: 'text', text });
    } else if (symbol) {
      tokens.push({ ...span, kind: 'symbol', text: symbol.replace(/[−–]/, '-') });
    } else {
      fault(`${JSON.stringify(whole)} means nothing here`, 'Remove it, or put # before a comment.');
      break;
    }
  }
  return tokens;
}
