import { ZfxError } from '@zfx/core';
import { JOINING_WORDS, MAX_NAME_WORDS } from '../text/cursor.js';
import { isWord, plainName } from '../text/tokens.js';

/** Inside a plan every value is a number: a member or a text is its index. */
export interface ValueType {
  readonly name: string;
  /** Of a kind, as the game spells them. */
  readonly members?: readonly string[];
  /** Of a kind, by both the game's and the plain spelling. */
  readonly indices?: ReadonlyMap<string, number>;
}

export const NUMBER: ValueType = { name: 'number' };
export const FLAG: ValueType = { name: 'flag' };
export const TEXT: ValueType = { name: 'text' };
/** Of what is not known, so that one unknown name causes one error at most. */
export const ANY: ValueType = { name: 'value' };

export type Role = 'fact' | 'action' | 'activity' | 'audience' | 'decision';

/** A piece of the game's code, and how a plan spells it. */
export interface Entry {
  readonly role: Role;
  readonly phrase: string;
  /** Words and slots. The first is a word. */
  readonly parts: readonly (string | ValueType)[];
  readonly slots: readonly ValueType[];
  readonly result: ValueType;
  readonly blends: boolean;
  readonly run: (self: unknown, ...values: unknown[]) => unknown;
}

export interface Detail {
  readonly name: string;
  readonly type: ValueType;
}

export interface Message {
  readonly name: string;
  readonly details: readonly Detail[];
}

export interface Contents {
  readonly name: string;
  readonly kinds: ReadonlyMap<string, ValueType>;
  readonly entries: readonly Entry[];
  readonly messages: ReadonlyMap<string, Message>;
}

/** Of a phrase, and of a message. */
export const MAX_VALUES = 4;
/** A line that starts with one of these is not an action. */
export const STATEMENTS: readonly string[] = [
  ...['become', 'restart', 'send', 'if', 'unless', 'otherwise', 'choose'],
  ...['do', 'keep', 'wait', 'repeat'],
];
/** A value that starts with one of these is not a name. */
export const PREFIXES: readonly string[] = ['not', 'very', 'somewhat', 'random'];

export function refuse(message: string): never {
  throw new ZfxError('plan/bad-vocabulary', message);
}

export function checkedName(written: string, forbidden = JOINING_WORDS): string {
  const words = plainName(written).split(' ');
  if (words.length > MAX_NAME_WORDS || !words.every(isWord))
    refuse(
      `"${written}" is not a name of 1 to ${MAX_NAME_WORDS} words, each starting with a letter`,
    );
  const reserved = words.find((word) => forbidden.includes(word));
  if (reserved) refuse(`"${written}" holds "${reserved}", which the language needs; reword it`);
  return words.join(' ');
}

export function typeNamed({ kinds }: Contents, name: string, allowsText = false): ValueType {
  const plain = plainName(name);
  const types = [NUMBER, FLAG, ...(allowsText ? [TEXT] : []), ...kinds.values()];
  const names = types.map((type) => type.name);
  return types[names.indexOf(plain)] ?? refuse(`the type "${name}" is none of ${names.join(', ')}`);
}

export function parsePhrase(contents: Contents, role: Role, phrase: string): Entry['parts'] {
  const isDone = role === 'action' || role === 'activity';
  const forbidden = isDone ? ['then', 'while', 'until', 'if', 'unless'] : JOINING_WORDS;
  const parts = phrase.split(/\{([^{}]*)\}/).flatMap((part, i): (string | ValueType)[] => {
    if (i % 2 === 1) return [typeNamed(contents, part.slice(part.indexOf(':') + 1), isDone)];
    return plainName(part) === '' ? [] : checkedName(part, forbidden).split(' ');
  });
  const [first] = parts;
  if (typeof first !== 'string') refuse(`the ${role} "${phrase}" must start with a word`);
  if ((role === 'action' ? STATEMENTS : role === 'fact' ? PREFIXES : []).includes(first))
    refuse(`the ${role} "${phrase}" starts with "${first}", which the language needs; reword it`);
  if (parts.filter((part) => typeof part !== 'string').length > MAX_VALUES)
    refuse(`"${phrase}" has more than ${MAX_VALUES} slots`);
  return parts;
}

/** Equal for phrases that a plan cannot tell apart. */
export function signatureOf({ role, parts }: Pick<Entry, 'role' | 'parts'>): string {
  return [role, ...parts.map((part) => (typeof part === 'string' ? part : `{${part.name}}`))].join(
    ' ',
  );
}
