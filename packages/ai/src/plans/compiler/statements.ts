import { Mistake } from '../problems.js';
import { Op, Way } from '../tables.js';
import { Cursor, lookUp } from '../text/cursor.js';
import type { Line } from '../text/lines.js';
import { nearestName } from '../text/suggest.js';
import { FLAG, NUMBER } from '../vocabulary/entries.js';
import { takeCall, takeGiven } from './calls.js';
import type { Code, Context, Scope, Target } from './context.js';
import { Expressions } from './expressions.js';

const MAX_OPTIONS = 32;

/** Compiles what is done in one go: the lines under a reaction, or in a routine. */
export function compileBlock(context: Context, scope: Scope, lines: readonly Line[]): Code {
  const parts: Code[] = [];
  let hasLeft = false;
  for (let i = 0; i < lines.length;) {
    const line = lines[i++];
    const [first] = line.tokens;
    if (hasLeft) {
      const message = 'this is never done, as the behaviour has just changed';
      context.problems.warn(first, 'never-runs', message, 'Move it above that line.');
    }
    const branches = [line];
    if (['if', 'unless'].includes(first.text))
      while (lines[i]?.tokens[0].text === 'otherwise') branches.push(lines[i++]);
    const code = context.problems.attempt(() => compileStatement(context, scope, branches));
    parts.push(code ?? []);
    hasLeft = first.kind === 'word' && ['become', 'restart'].includes(first.text);
  }
  return parts.flat();
}

/** The lines under a heading, which must have some. */
export function compileBody(context: Context, scope: Scope, line: Line): Code {
  if (line.children.length === 0) {
    const suggestion = 'Write what should happen after a colon, or indented on the next line.';
    context.problems.error(line.tokens[0], 'syntax', 'nothing follows from this line', suggestion);
  }
  return compileBlock(context, scope, line.children);
}

export function refuseChildren({ children }: Line): void {
  if (children.length === 0) return;
  const message = 'this is under a line that takes nothing';
  throw new Mistake(children[0].tokens[0], 'indentation', message, 'Indent it less.');
}

/** Reads the name of a behaviour that a character can be in. */
export function takeTarget(context: Context, at: Cursor): Target {
  const name = at.takeName('Name a behaviour, as in "become patrol".');
  const behaviours = (): Map<string, Target> =>
    new Map([...context.targets].filter(([, { index }]) => index >= 0));
  const target = context.targets.get(name.name) ?? lookUp(name, 'behaviour', behaviours());
  if (target.index >= 0) return target;
  const suggestion = `Name a behaviour that is "like ${name.name}".`;
  throw new Mistake(name, 'type', `"${name.name}" is only a template`, suggestion);
}

function compileStatement(context: Context, scope: Scope, branches: readonly Line[]): Code {
  const [line] = branches;
  const at = new Cursor(line.tokens);
  if (at.takeAny('if', 'unless')) return compileRules(context, scope, branches);
  if (at.take('choose')) return compileChoice(context, scope, at, line);
  const misplaced = (words: string[], suggestion: string): void => {
    const [first] = line.tokens;
    if (at.takeAny(...words))
      throw new Mistake(first, 'misplaced', `"${first.text}" cannot stand here`, suggestion);
  };
  misplaced(['otherwise'], 'Line it up under an "if".');
  misplaced(['wait', 'repeat'], 'Put it directly under "in order", or use "after".');
  misplaced(['keep'], 'Put it directly under the behaviour, as in "keep … while …".');
  if (line.children.length > 0)
    misplaced(
      ['when', 'on', 'after', 'every'],
      'Put it directly under the behaviour, or use "if".',
    );
  const code = compileSimple(context, scope, at);
  at.end('Remove it, or start a new line with it. A condition goes first, as in "if …: …".');
  refuseChildren(line);
  return code;
}

function compileSimple(context: Context, scope: Scope, at: Cursor): Code {
  const { exits } = scope;
  const values = new Expressions(context, scope, at);
  if (at.take('become')) {
    const { name, index, parameters } = takeTarget(context, at);
    exits.targets.add(name);
    exits.certain ??= name;
    const given = takeGiven(context, scope, at, `setting of ${name}`, parameters);
    const mask = given.reduce((bits, code, i) => (code ? bits | (1 << i) : bits), 0);
    const seconds = at.take('over') ? values.duration() : context.constant(-1);
    return [...given.flatMap((code) => code ?? []), ...seconds, Op.become, index, mask];
  }
  if (at.take('restart')) {
    exits.restarts = true;
    return [Op.restart];
  }
  if (at.take('send')) return compileSend(context, scope, at);
  if (at.take('do')) {
    const name = at.takeName('Name a routine that stands above this line.');
    const routine = lookUp(name, 'earlier routine', context.routines);
    context.used.add(`routine ${name.name}`);
    for (const target of routine.exits.targets) exits.targets.add(target);
    exits.restarts ||= routine.exits.restarts;
    return context.copy(routine.code, name);
  }
  return takeAssignment(context, scope, at) ?? takeCall(context, scope, at, 'action').code;
}

/** `set NAME to VALUE` and `add VALUE to NAME`. The game's actions may start with these words too. */
function takeAssignment(context: Context, scope: Scope, at: Cursor): Code | undefined {
  const start = at.at;
  const verb = at.takeAny('set', 'add');
  const sides = verb === 'add' ? at.splitAt('to') : verb && [at, at];
  if (sides) {
    const [valueAt, nameAt] = sides;
    const span = nameAt.span;
    const nameStart = nameAt.at;
    const second = verb === 'set' ? at.token?.text : undefined;
    const memory = nameAt.takeKnown((name) => context.values.get(name));
    const written = nameAt.textFrom(nameStart);
    const isMemory = memory?.code.length === 2 && memory.code[0] === Op.memory;
    if (isMemory && (verb === 'add' ? !nameAt.token && !memory.type.members : at.take('to'))) {
      const value = new Expressions(context, scope, valueAt).whole(memory.type);
      valueAt.end();
      at.takeRest();
      context.used.add(`value ${written}`);
      return [
        ...value,
        ...(verb === 'add' ? [...memory.code, Op.add] : []),
        Op.store,
        memory.code[1],
      ];
    }
    const isGames = context
      .entriesOf('action')
      .some(
        ({ parts: [first, next] }) =>
          first === verb && (!second || typeof next !== 'string' || nearestName([second], [next])),
      );
    if (memory && !isMemory && !isGames)
      throw new Mistake(span, 'type', 'this cannot change', 'Declare it with "remember".');
    if (!memory && !isGames && context.vocabulary) {
      const memories = [...context.declared.values()].filter(({ what }) => what === 'memory');
      const names = memories.map(({ name }) => name);
      (nameAt.splitAt('to')?.[0] ?? nameAt).unknown(
        'memory',
        names,
        'Declare it first, as in "remember alarms as 0".',
      );
    }
  }
  at.at = start;
  return undefined;
}

function compileSend(context: Context, scope: Scope, at: Cursor): Code {
  const message = at.takeKnown((name) => context.messages.get(name));
  if (!message) {
    if (context.vocabulary) at.unknown('message', context.messages.keys());
    context.trust('message', at.takeName('Name a message.', 'to'), context.messages.keys());
    at.takeRest();
    return [];
  }
  context.used.add(`sent ${message.name}`);
  const given = takeGiven(context, scope, at, `detail of ${message.name}`, message.details);
  const audience = at.take('to') ? takeEntry(context, at, 'audience', []) + 1 : 0;
  const index = [...context.messages.keys()].indexOf(message.name);
  return [...given.flatMap((code) => code ?? context.constant(0)), Op.send, index, audience];
}

function takeEntry(
  context: Context,
  at: Cursor,
  role: 'audience' | 'decision',
  own: string[],
): number {
  const entries = new Map(context.entriesOf(role).map((entry) => [entry.phrase, entry]));
  const entry = at.takeKnown((name) => entries.get(name));
  if (entry) return context.entries.indexOf(entry);
  if (context.vocabulary || !at.token) at.unknown(role, [...own, ...entries.keys()]);
  context.trust(role, at.takeName(`Name the ${role}.`), own);
  return 0;
}

/** What a branch does is not certain. */
function compileBranch(context: Context, scope: Scope, line: Line): Code {
  const { certain } = scope.exits;
  const code = compileBody(context, scope, line);
  scope.exits.certain = certain;
  return code;
}

function compileRules(context: Context, scope: Scope, branches: readonly Line[]): Code {
  if (branches.length > MAX_OPTIONS) throw tooMany(branches[MAX_OPTIONS]);
  const rules = branches.map((line, i) => {
    const condition = context.problems.attempt((): Code | undefined => {
      const at = new Cursor(line.tokens);
      const isLast = i === branches.length - 1;
      if (at.take('otherwise') && !at.token && isLast) return undefined;
      const isNegated = at.take('unless');
      if (!isNegated) at.expect('if', 'Only the last "otherwise" can stand alone.');
      const code = new Expressions(context, scope, at).whole(FLAG);
      at.end();
      return isNegated ? [...code, Op.not] : code;
    });
    return { condition, body: compileBranch(context, scope, line) };
  });
  return rules.reduceRight((rest: Code, { condition, body }) => {
    if (!condition) return body;
    const taken = rest.length > 0 ? [...body, Op.jump, rest.length] : body;
    return [...condition, Op.jumpUnless, taken.length, ...taken, ...rest];
  }, []);
}

function compileChoice(context: Context, scope: Scope, at: Cursor, { children }: Line): Code {
  let way: number = Way.best;
  if (at.take('at random')) way = Way.random;
  else if (!at.take('best'))
    way = Way.game + takeEntry(context, at, 'decision', ['best', 'at random']);
  at.end();
  const word = way === Way.random ? 'chance' : 'score';
  const example = `Write each option under "choose" as in "${word} 0.5: become patrol".`;
  if (children.length === 0) at.fail('syntax', 'there is nothing to choose from', example);
  if (children.length > MAX_OPTIONS) throw tooMany(children[MAX_OPTIONS]);
  const scores = children.flatMap(({ tokens }) => {
    const option = new Cursor(tokens);
    const score = context.problems.attempt(() => {
      option.expect(word, example);
      const code = new Expressions(context, scope, option).whole(NUMBER);
      option.end();
      return code;
    });
    return score ?? [];
  });
  const bodies = children.map((line) => compileBranch(context, scope, line));
  const starts = [0];
  for (const body of bodies) starts.push(starts[starts.length - 1] + body.length + 2);
  const end = starts[bodies.length];
  const options = bodies.flatMap((body, i) => [...body, Op.jump, end - starts[i + 1]]);
  return [...scores, Op.choose, way, bodies.length, ...starts, ...options];
}

function tooMany({ tokens }: Line): Mistake {
  const message = `a decision can have at most ${MAX_OPTIONS} options`;
  return new Mistake(tokens[0], 'too-large', message, 'Decide in two stages.');
}
