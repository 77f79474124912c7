import type { Problems, Span } from '../problems.js';

export interface Token extends Span {
  readonly kind: 'word' | 'number' | 'text' | 'symbol';
  /** A word is in lower case, and a text has no quotes. */
  readonly text: string;
}

const WORD = String.raw`[\p{L}_](?:[\p{L}\p{M}\p{N}_]|['’-](?=\p{L}))*`;
const TOKEN = /* @__PURE__ */ new RegExp(
  String.raw`(#|//)|(${WORD})|(\d+,\d+|\d*\.?\d+(?:[eE][-+]?\d+)?)|["“”„]([^"“”]*)(["“”]?)|([<>]=?|[-+*/():,%=−–])|([^\s\u200b\ufeff])`,
  'gu',
);
const MAX_WORD_LENGTH = 40;
export const MAX_LINE_TOKENS = 200;

/** Whether `word` would be read as one word. */
export function isWord(word: string): boolean {
  return word.length <= MAX_WORD_LENGTH && new RegExp(`^${WORD}$`, 'u').test(word);
}

/** The form in which names are compared: lower case, single spaces, and no "the". */
export function plainName(name: string): string {
  if (/^[a-z]+$/.test(name)) return name === 'the' ? '' : name;
  const words = name.normalize().toLowerCase().replaceAll('’', "'").split(/\s+/);
  return words.filter((word) => word !== '' && word !== 'the').join(' ');
}

/** What to write in place of a sign that the language lacks, by the text from that sign on. */
const STRAY_SIGNS: readonly (readonly [RegExp, string])[] = [
  [/^['‘’`«]/, 'Put a text in double quotes: "Halt!".'],
  [/^!=/, 'Write "is not".'],
  [/^[!?]/, 'Remove it, or put the text in double quotes: "Halt!".'],
  [/^\.plan/, 'Leave out ".plan".'],
  [/^[.;]\s*$/, 'Remove it: nothing is needed at the end of a line.'],
  [/^[.;]\s/, 'Remove it. Lines have no numbers, and "then" joins two things to do.'],
  [/^&/, 'Write "and".'],
  [/^\|/, 'Write "or".'],
  [/^[{}]/, 'Write a value with no braces. Indenting shows what is under a line.'],
];

export function tokenize(
  content: string,
  line: number,
  library: string | undefined,
  problems: Problems,
): Token[] {
  const tokens: Token[] = [];
  TOKEN.lastIndex = 0;
  for (let match = TOKEN.exec(content); match; match = TOKEN.exec(content)) {
    const [whole, comment, word, number, text, closing, symbol] = match as (string | undefined)[];
    if (comment) break;
    const [column, length] = [match.index + 1, match[0].length];
    const add = (kind: Token['kind'], text: string): unknown =>
      tokens.push({ kind, text, line, column, length, library });
    const fault = (message: string, suggestion: string): void =>
      problems.error({ line, column, length, library }, 'syntax', message, suggestion);
    if (tokens.length === MAX_LINE_TOKENS) {
      fault(`a line can have at most ${MAX_LINE_TOKENS} words`, 'Name a part of it with "define".');
      break;
    }
    if (word) {
      if (word.length > MAX_WORD_LENGTH)
        fault(`a word can have at most ${MAX_WORD_LENGTH} letters`, 'Shorten it.');
      const plain = plainName(word.slice(0, MAX_WORD_LENGTH));
      if (plain) add('word', plain);
    } else if (number) {
      if (number.includes(','))
        fault('a number cannot hold a comma', 'Write a half as 0.5, and a thousand as 1000.');
      // As a sum, 2-4 would be -2, and a timer of that would fire at once.
      const [, high] = /^[-–](\d*\.?\d+)/.exec(content.slice(match.index + number.length)) ?? [];
      if (Number(high) > Number(number))
        fault(
          `${number}-${high} could be a range or a sum`,
          `Write "random ${number} to ${high}", or put spaces round the minus.`,
        );
      add('number', number.replace(',', '.'));
    } else if (text !== undefined) {
      if (!closing) fault('this text never ends', 'Put a " after it.');
      add('text', text);
    } else if (symbol) {
      add('symbol', symbol.replace(/[−–]/, '-'));
    } else {
      const [, suggestion = 'Remove it, or put # before a comment.'] =
        STRAY_SIGNS.find(([sign]) => sign.test(content.slice(column - 1))) ?? [];
      fault(`${JSON.stringify(whole)} means nothing here`, suggestion);
      break;
    }
  }
  return tokens;
}
