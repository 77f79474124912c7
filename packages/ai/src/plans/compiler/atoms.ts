import { Mistake } from '../problems.js';
import { LARGEST, Op } from '../tables.js';
import { JOINING_WORDS, type Cursor } from '../text/cursor.js';
import { ANY, FLAG, NUMBER, TEXT, type Entry, type ValueType } from '../vocabulary/entries.js';
import type { Code, Context, Scope, Value } from './context.js';

/** Each becomes metres, seconds or radians. */
const UNITS: readonly (readonly [factor: number, ...names: string[]])[] = [
  [Math.PI / 180, 'degrees', 'degree'],
  [1, 'seconds', 'second', 'secs', 'sec', 's', 'metres', 'metre', 'meters', 'meter', 'm'],
  [60, 'minutes', 'minute', 'mins', 'min'],
  [3600, 'hours', 'hour'],
  [0.001, 'milliseconds', 'ms'],
  [0.01, 'percent', '%'],
];
export const UNIT_NAMES = UNITS.flatMap(([, ...names]) => names);
const TIME = ['time in this behaviour', 'time in this behavior'];

export interface Literal {
  readonly type: ValueType;
  readonly value: number;
}

/** Reads a number, yes or no, a text, or a member of a kind, if one comes next. */
export function takeLiteral(context: Context, at: Cursor, wanted: ValueType): Literal | undefined {
  const start = at.at;
  const sign = at.take('-') ? -1 : 1;
  const { token } = at;
  if (token?.kind === 'number') {
    if (Number(token.text) > LARGEST) at.fail('range', 'this number is too large', 'Lower it.');
    at.at++;
    const [factor = 1] = UNITS.find(([, ...names]) => at.takeAny(...names)) ?? [];
    at.takeAny('a second', 'per second', '/ s');
    return { type: NUMBER, value: sign * factor * Number(token.text) };
  }
  at.at = start;
  if (token?.kind === 'text' && sign > 0 && wanted === TEXT) {
    at.at++;
    return { type: TEXT, value: context.texts.indexOf(token.text) };
  }
  const member = takeMember(context, at, wanted);
  const answer = member ? undefined : at.takeAny('yes', 'no');
  return answer ? { type: FLAG, value: Number(answer === 'yes') } : member;
}

function takeMember(context: Context, at: Cursor, wanted: ValueType): Literal | undefined {
  const value = at.takeKnown((name) => wanted.indices?.get(name));
  if (value !== undefined) return { type: wanted, value };
  const kinds = [...(context.vocabulary?.kinds.values() ?? [])];
  const start = at.at;
  for (const type of kinds) {
    const named = at.take(type.name) ? at.takeKnown((name) => type.indices?.get(name)) : undefined;
    if (named !== undefined) return { type, value: named };
    at.at = start;
  }
  return at.takeKnown((name) => {
    const [type, other] = kinds.filter(({ indices }) => indices?.has(name));
    if (other && wanted === ANY) {
      const suggestion = `Write "${type.name} ${name}" or "${other.name} ${name}".`;
      at.fail('type', `"${name}" is of more than one kind`, suggestion);
    }
    return type && { type, value: type.indices?.get(name) ?? 0 };
  });
}

/** Reads a literal or a name. Of several readings the longest wins, and then the wanted type. */
export function takeAtom(
  context: Context,
  scope: Scope,
  at: Cursor,
  wanted: ValueType,
  allowsFacts = true,
): Value {
  const start = at.at;
  let [best, end]: [Value | undefined, number] = [undefined, start];
  let fault: Mistake | undefined;
  let usedName: string | undefined;
  const consider = (read: () => Value | undefined): boolean => {
    at.at = start;
    try {
      const value = read();
      const fitsBetter = at.at === end && value?.type === wanted && best?.type !== wanted;
      if (!value || !(at.at > end || fitsBetter)) return false;
      [best, end, usedName] = [value, at.at, undefined];
      return true;
    } catch (error) {
      if (!(error instanceof Mistake)) throw error;
      fault = error;
      return false;
    }
  };

  let last = '';
  const named = (name: string): Value | undefined =>
    scope.locals.get((last = name)) ?? context.values.get(name);
  if (consider(() => at.takeKnown(named))) usedName = last;
  consider(() => (at.takeAny(...TIME) ? { type: NUMBER, code: [Op.time] } : undefined));
  for (const fact of allowsFacts ? context.entriesOf('fact') : []) {
    consider(() => {
      const slot = (type: ValueType): Code =>
        typed(at, type, () => takeAtom(context, scope, at, type, false));
      const code = takePhrase(fact, at, slot);
      return code && { type: fact.result, code: [...code, Op.fact, context.entries.indexOf(fact)] };
    });
  }
  consider(() => {
    const literal = takeLiteral(context, at, wanted);
    return literal && { type: literal.type, code: context.constant(literal.value) };
  });

  at.at = start;
  const stranger = scope.trusts && takeStranger(context, scope, at, end);
  if (stranger) return stranger;
  at.at = end;
  if (!best) throw fault ?? unknownValue(context, scope, at, wanted);
  if (usedName === undefined) return best;
  context.used.add(`value ${usedName}`);
  const { type, code } = best as Value;
  return { type, code: code.length > 2 ? context.copy(code, at.spanFrom(start)) : code };
}

/** Reads words that may be the game's, if they reach past `knownEnd`. */
function takeStranger(context: Context, scope: Scope, at: Cursor, knownEnd: number): Value | false {
  const start = at.at;
  const stops = [...JOINING_WORDS, 'is'];
  const words = at.words(stops);
  if (words.length === 0 || start + words.length <= knownEnd) return false;
  if (knownEnd > start && words[knownEnd - start] === 'to') return false;
  do at.at += Math.max(1, at.words(stops).length);
  while (at.token?.kind === 'number' || at.words(stops).length > 0);
  const name = { ...at.spanFrom(start), name: words.join(' ') };
  context.trust('name', name, [...scope.locals.keys(), ...context.values.keys()]);
  return { type: ANY, code: context.constant(0) };
}

function unknownValue(context: Context, scope: Scope, at: Cursor, wanted: ValueType): never {
  if (at.token?.kind === 'text')
    at.fail('type', 'a text does not fit here', `Write a ${wanted.name}, with no quotes.`);
  if (wanted === TEXT) at.fail('type', 'a text is missing here', 'Put it in quotes: "Halt!".');
  const values = [...scope.locals, ...context.values].map(([name, { type }]) => ({ name, type }));
  const facts = context
    .entriesOf('fact')
    .map(({ phrase, result }) => ({ name: phrase, type: result }));
  const fitting = [...values, ...facts].filter(({ type }) => !wanted.members || type === wanted);
  const names = [...(wanted.members ?? []), ...fitting.map(({ name }) => name)];
  if (wanted === NUMBER) names.push('below', 'above', 'at most', 'at least');
  const hint = wanted === NUMBER || names.length === 0 ? 'Write a number, such as 2.' : undefined;
  return at.unknown(wanted.members ? wanted.name : 'fact or setting', names, hint);
}

/** Reads an entry's words and slots, or gives nothing if the words before its first slot differ. */
export function takePhrase(
  entry: Entry,
  at: Cursor,
  slot: (type: ValueType) => Code,
): Code | undefined {
  let code: Code | undefined;
  for (const part of entry.parts) {
    if (typeof part !== 'string') code = [...(code ?? []), ...slot(part)];
    else if (code) at.expect(part, `Write it as "${entry.phrase}".`);
    else if (!at.take(part)) return undefined;
  }
  return code ?? [];
}

/** Checks the type of what `read` reads. A flag will do for a number, so that scores can weigh it. */
export function typed(at: Cursor, wanted: ValueType, read: () => Value): Code {
  const start = at.at;
  return checked(read(), wanted, at, start);
}

export function checked({ type, code }: Value, wanted: ValueType, at: Cursor, start: number): Code {
  if (type === wanted || type === ANY || wanted === ANY) return code;
  if (type === FLAG && wanted === NUMBER) return code;
  const words = (of: ValueType): string => (of === FLAG ? 'a yes or no' : `a ${of.name}`);
  const suggestion = wanted.members
    ? `Write a ${wanted.name} such as "${wanted.members[0]}".`
    : wanted === FLAG
      ? `Compare it with something, as in "… is ${type.members?.[0] ?? 'above 0'}".`
      : `Write ${wanted === TEXT ? 'it in quotes' : 'a number, such as 2'}.`;
  const message = `this is ${words(type)}, where ${words(wanted)} is needed`;
  throw new Mistake(at.spanFrom(start), 'type', message, suggestion);
}
