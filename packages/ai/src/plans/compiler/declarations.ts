import { Mistake } from '../problems.js';
import { Op, type Tables } from '../tables.js';
import { Cursor, lookUp, type Name } from '../text/cursor.js';
import type { Line } from '../text/lines.js';
import { plainName } from '../text/tokens.js';
import { ANY, MAX_VALUES, NUMBER, PREFIXES } from '../vocabulary/entries.js';
import type { Detail, ValueType } from '../vocabulary/entries.js';
import { checked, takeLiteral, type Literal } from './atoms.js';
import type { Context } from './context.js';
import { Expressions } from './expressions.js';
import { compileBody, refuseChildren } from './statements.js';

export interface Constant extends Detail {
  readonly value: number;
}

/** Refuses a name that would hide another, or could not be read back. */
export function checkValueName(context: Context, name: Name): void {
  const isTaken =
    context.values.has(name.name) ||
    ['yes', 'no', ...PREFIXES].includes(name.name.split(' ')[0]) ||
    context.entriesOf('fact').some(({ phrase }) => plainName(phrase) === name.name);
  if (isTaken)
    throw new Mistake(
      name,
      'duplicate-name',
      `"${name.name}" already means something`,
      'Rename it.',
    );
}

/** Declares the name before its value is read, so that a mistake there causes no others. */
function takeValueName(
  context: Context,
  at: Cursor,
  what: string,
  joint: string,
  example: string,
): Name {
  const name = at.takeName(example, 'is');
  context.declare(what, 'value', name);
  checkValueName(context, name);
  context.values.set(name.name, { type: ANY, code: [Op.memory, 0] });
  if (!at.takeAny('is', 'as', '=')) at.expect(joint, example);
  return name;
}

function takeConstant(context: Context, at: Cursor, wanted: ValueType): Literal {
  const start = at.at;
  const literal = takeLiteral(context, at, wanted);
  if (!literal && !context.vocabulary && at.token?.kind === 'word') {
    context.trust('name', at.takeName(''));
    at.end();
    return { type: ANY, value: 0 };
  }
  const hint = wanted.members
    ? undefined
    : 'Write a number, yes or no, or a name that the game lists.';
  if (!literal)
    at.unknown(wanted.members ? wanted.name : 'fixed value', wanted.members ?? [], hint);
  checked({ type: literal.type, code: [] }, wanted, at, start);
  at.end('Write one plain value. For a sum, use "define".');
  return literal;
}

/** A `setting` or a `remember` line. */
export function declareConstant(
  context: Context,
  at: Cursor,
  list: Constant[],
  isMemory: boolean,
): void {
  const { name } = isMemory
    ? takeValueName(context, at, 'memory', 'as', 'Write it as in "remember alarms as 0".')
    : takeValueName(
        context,
        at,
        'setting',
        'is',
        'Write it as in "setting patience is 4 seconds".',
      );
  const index = list.push({ name, type: ANY, value: 0 }) - 1;
  list[index] = { name, ...takeConstant(context, at, ANY) };
  context.values.set(name, {
    type: list[index].type,
    code: [isMemory ? Op.memory : Op.setting, index],
  });
}

export function declareDefinition(context: Context, at: Cursor): void {
  const example = 'Write it as in "define wounded as energy is below 30".';
  const { name } = takeValueName(context, at, 'definition', 'as', example);
  // It cannot speak of itself.
  context.values.delete(name);
  let value = { type: ANY, code: context.constant(0) };
  try {
    const { type, code } = new Expressions(context, context.scope(), at).any();
    // Lengthened if need be, so that a second name for a memory cannot be set.
    value = { type, code: code[0] === Op.memory ? [Op.jump, 0, ...code] : code };
    at.end();
  } finally {
    context.values.set(name, value);
  }
}

export function declareMessage(context: Context, at: Cursor): void {
  const example = 'Write it as in "message alarm with loudness and place".';
  const name = at.takeName(example);
  context.declare('message', 'message', name);
  if (context.messages.has(name.name))
    throw new Mistake(
      name,
      'duplicate-name',
      'the game has this message already',
      'Remove the line.',
    );
  const details: Detail[] = [];
  context.messages.set(name.name, { name: name.name, details });
  for (let more = at.takeAny('with'); more; more = at.takeAny(', and', ',', 'and')) {
    if (details.length === MAX_VALUES)
      at.fail('too-large', `a message can have ${MAX_VALUES} details`, 'Send two messages.');
    const detail = at.takeName(example).name;
    const type = context.vocabulary ? (context.vocabulary.kinds.get(detail) ?? NUMBER) : ANY;
    details.push({ name: detail, type });
  }
  at.end(example);
}

export function declareRoutine(context: Context, at: Cursor, line: Line): void {
  const name = at.takeName('Write it as in "routine raise alarm".');
  context.declare('routine', 'routine', name);
  context.problems.attempt(() => at.end('A name holds only words.'));
  const scope = context.scope();
  context.routines.set(name.name, { code: compileBody(context, scope, line), exits: scope.exits });
}

export function declareProfile(
  context: Context,
  at: Cursor,
  { children }: Line,
  settings: readonly Constant[],
  earlier: Tables['profiles'],
): Tables['profiles'][number] {
  const example = 'Write it as in "profile veteran like rookie".';
  const name = at.takeName(example);
  context.declare('profile', 'profile', name);
  const named = new Map(earlier.slice(1).map((profile) => [profile.name, profile]));
  const base = at.take('like')
    ? lookUp(at.takeName(example), 'earlier profile', named)
    : earlier[0];
  at.end(example);
  const values = [...base.values];
  const indices = new Map(settings.map((setting, index) => [setting.name, index]));
  for (const line of children) {
    context.problems.attempt(() => {
      const change = new Cursor(line.tokens);
      const hint = 'Write it as in "patience is 2 seconds".';
      const index = lookUp(change.takeName(hint, 'is'), 'setting', indices);
      if (!change.take('=')) change.expect('is', hint);
      values[index] = takeConstant(context, change, settings[index].type).value;
      refuseChildren(line);
    });
  }
  return { name: name.name, values };
}
