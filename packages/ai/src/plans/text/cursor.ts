import { Mistake, type Span } from '../problems.js';
import { suggest } from './suggest.js';
import type { Token } from './tokens.js';

export const MAX_NAME_WORDS = 8;
/** These join the parts of a line, so no name can hold them. */
export const JOINING_WORDS: readonly string[] = [
  ...['and', 'or', 'if', 'unless', 'then', 'while', 'until'],
  ...['for', 'from', 'over', 'with', 'like', 'as'],
];

export interface Name extends Span {
  readonly name: string;
}

/** Reads the tokens of one line from left to right. */
export class Cursor {
  readonly #tokens: readonly Token[];
  at = 0;

  constructor(tokens: readonly Token[]) {
    this.#tokens = tokens;
  }

  get token(): Token | undefined {
    return this.#tokens[this.at];
  }

  /** The next token, or the place just after the last. */
  get span(): Span {
    const last = this.#tokens[this.#tokens.length - 1];
    return this.token ?? { ...last, column: last.column + last.length, length: 1 };
  }

  /** From the token at `start` to the last that was read. */
  spanFrom(start: number): Span {
    if (start >= this.at) return this.span;
    const [{ line, column, library }, last] = [this.#tokens[start], this.#tokens[this.at - 1]];
    return { line, column, library, length: last.column + last.length - column };
  }

  textFrom(start: number): string {
    return textOf(this.#tokens.slice(start, this.at));
  }

  /** Reads these words or symbols if they come next. */
  take(phrase: string): boolean {
    if (!phrase.startsWith(this.token?.text ?? ' ')) return false;
    const words = phrase.split(' ');
    const fits = words.every((word, i) => {
      const token = this.#tokens[this.at + i] as Token | undefined;
      return token?.text === word && token.kind !== 'text';
    });
    if (fits) this.at += words.length;
    return fits;
  }

  takeAny(...phrases: string[]): string | undefined {
    return phrases.find((phrase) => this.take(phrase));
  }

  expect(phrase: string, example: string): void {
    if (!this.take(phrase)) this.fail('syntax', `"${phrase}" is missing here`, example);
  }

  /** The words that come next, up to any of `stops`. */
  words(stops: readonly string[] = []): string[] {
    const rest = this.#tokens.slice(this.at);
    const end = rest.findIndex(({ kind, text }) => kind !== 'word' || stops.includes(text));
    return (end < 0 ? rest : rest.slice(0, end)).map(({ text }) => text);
  }

  /** Reads the longest name that `find` knows. */
  takeKnown<Found>(find: (name: string) => Found | undefined): Found | undefined {
    for (const words = this.words().slice(0, MAX_NAME_WORDS); words.length > 0; words.pop()) {
      const found = find(words.join(' '));
      if (found === undefined) continue;
      this.at += words.length;
      return found;
    }
    return undefined;
  }

  /** Reads a whole name, known or not. */
  takeName(example: string, ...stops: string[]): Name {
    const [start, words] = [this.at, this.words([...JOINING_WORDS, ...stops])];
    if (words.length === 0) this.end(example);
    if (words.length === 0) this.fail('syntax', 'a name is missing here', example);
    if (words.length > MAX_NAME_WORDS)
      this.fail('syntax', `a name can have at most ${MAX_NAME_WORDS} words`, example);
    this.at += words.length;
    return { ...this.spanFrom(start), name: words.join(' ') };
  }

  /** Cuts off what follows the last `word`, and gives a cursor for each side. */
  splitAt(word: string): [before: Cursor, after: Cursor] | undefined {
    const at = this.#tokens.findLastIndex(({ kind, text }) => kind === 'word' && text === word);
    if (at < this.at || at === 0) return undefined;
    const [before, after] = [new Cursor(this.#tokens.slice(0, at)), new Cursor(this.#tokens)];
    [before.at, after.at] = [this.at, at + 1];
    return [before, after];
  }

  /** Reads the rest of the line. */
  takeRest(): string {
    const rest = this.#tokens.slice(this.at);
    this.at = this.#tokens.length;
    return textOf(rest);
  }

  end(suggestion = 'Remove it, or put a colon before it if it is what should happen.'): void {
    if (this.token)
      this.fail('syntax', `${textOf([this.token], true)} does not fit here`, suggestion);
  }

  fail(kind: string, message: string, suggestion: string): never {
    throw new Mistake(this.span, kind, message, suggestion);
  }

  /** Says that the next words name no `what`. */
  unknown(what: string, names: Iterable<string>, otherwise?: string): never {
    const words = this.words([...JOINING_WORDS, 'is']).slice(0, MAX_NAME_WORDS);
    const suggestion = suggest(this.words(), names, otherwise);
    if (words.length === 0) this.end(suggestion);
    if (words.length === 0) this.fail('syntax', `the ${what} is missing here`, suggestion);
    this.at += words.length;
    const message = `there is no ${what} "${words.join(' ')}"`;
    throw new Mistake(this.spanFrom(this.at - words.length), 'unknown-name', message, suggestion);
  }
}

/** The same for every way of spacing and capitalising a line. */
export function textOf(tokens: readonly Token[], quoted = false): string {
  return tokens.map(({ kind, text }) => (quoted || kind === 'text' ? `"${text}"` : text)).join(' ');
}

/** Finds what a whole name stands for. */
export function lookUp<Found>(name: Name, what: string, known: ReadonlyMap<string, Found>): Found {
  const found = known.get(name.name);
  if (found !== undefined) return found;
  const suggestion = suggest(name.name.split(' '), known.keys());
  throw new Mistake(name, 'unknown-name', `there is no ${what} "${name.name}"`, suggestion);
}
