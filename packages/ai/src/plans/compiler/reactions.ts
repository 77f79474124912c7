import { Mistake } from '../problems.js';
import { NOTHING, Op, type Activity, type Address, type Reaction, type Stage } from '../tables.js';
import { Cursor, textOf } from '../text/cursor.js';
import type { Line } from '../text/lines.js';
import { FLAG, NUMBER, type ValueType } from '../vocabulary/entries.js';
import { takeCall } from './calls.js';
import { localsOf, type Context, type Exits, type Scope } from './context.js';
import { Expressions } from './expressions.js';
import { compileBlock, compileBody, refuseChildren } from './statements.js';

export const TRIGGERS = ['at start', 'at end', 'on', 'when', 'after', 'every'];

export interface CompiledReaction {
  readonly reaction: Reaction;
  readonly exits: Exits;
  readonly line: Line;
}

/** Compiles the rest of a line as a condition, or with `NUMBER`, as a length of time. */
export function placeRest(context: Context, scope: Scope, at: Cursor, type: ValueType): Address {
  const values = new Expressions(context, scope, at);
  const code = type === NUMBER ? values.duration() : values.whole(type);
  at.end();
  return context.place(code, at.span);
}

/** @param at Just after `trigger`, one of `TRIGGERS`. */
export function compileReaction(
  context: Context,
  locals: Scope['locals'],
  line: Line,
  trigger: string,
  at: Cursor,
): CompiledReaction {
  let scope = context.scope(locals);
  const heading = context.problems.attempt((): Partial<Reaction> => {
    if (trigger === 'every' && line.tokens.length === 2 && at.take('second'))
      return { trigger, seconds: context.place(context.constant(1), at.span) };
    if (trigger === 'after' || trigger === 'every')
      return { trigger, seconds: placeRest(context, scope, at, NUMBER) };
    if (trigger === 'when') {
      const [before, after] = at.splitAt('for') ?? [at];
      const condition = placeRest(context, scope, before, FLAG);
      return {
        trigger,
        condition,
        seconds: after ? placeRest(context, scope, after, NUMBER) : NOTHING,
      };
    }
    if (trigger !== 'on') {
      at.end();
      return { trigger: trigger === 'at start' ? 'start' : 'end' };
    }
    // Until the message is known, so are its details.
    scope = context.scope(locals, true);
    const start = at.at;
    const name = at.takeName('Name a message, as in "on hit".');
    const message = context.messages.get(name.name);
    if (message)
      scope = context.scope(new Map([...locals, ...localsOf(message.details, Op.detail)]));
    else if (!context.vocabulary) context.trust('message', name, context.messages.keys());
    else {
      at.at = start;
      const hint = ['start', 'end'].includes(name.name) ? `Write "at ${name.name}".` : undefined;
      at.unknown('message', context.messages.keys(), hint);
    }
    context.used.add(`heard ${name.name}`);
    const condition = at.take('if') ? placeRest(context, scope, at, FLAG) : NOTHING;
    at.end();
    return { trigger: 'message', message: name.name, condition };
  });

  const body = context.place(compileBody(context, scope, line), line.tokens[0]);
  const { exits } = scope;
  if (trigger === 'at end' && (exits.targets.size > 0 || exits.restarts)) {
    const message = 'a behaviour that is ending cannot change again';
    throw new Mistake(line.tokens[0], 'misplaced', message, 'Take out "become" and "restart".');
  }
  const blank = { message: '', condition: NOTHING, seconds: NOTHING };
  return {
    reaction: { trigger: 'end', key: textOf(line.tokens), ...blank, body, ...heading },
    exits,
    line,
  };
}

/** @param at Just after "keep". */
export function compileActivity(context: Context, scope: Scope, at: Cursor): Activity {
  const unless = at.splitAt('unless');
  const [before, after] = unless ?? at.splitAt('while') ?? [at];
  const { key, blends, code } = takeCall(context, scope, before, 'activity');
  if (!after) return { key, blends, body: context.place(code, at.span) };
  const condition = new Expressions(context, scope, after).whole(FLAG);
  after.end();
  const guard = [...condition, ...(unless ? [Op.not] : []), Op.jumpUnless, code.length];
  return { key, blends, body: context.place([...guard, ...code], at.span) };
}

/** Compiles the lines under "in order". Each wait ends a stage. */
export function compileScript(context: Context, scope: Scope, lines: readonly Line[]): Stage[] {
  const stages: Stage[] = [];
  let pending: Line[] = [];
  const addStage = (line: Line, wait: () => Partial<Stage>): void => {
    const code = compileBlock(context, scope, pending);
    pending = [];
    context.problems.attempt(() => {
      const body = code.length > 0 ? context.place(code, line.tokens[0]) : NOTHING;
      const blank = { activity: undefined, until: NOTHING, seconds: NOTHING };
      stages.push({ key: textOf(line.tokens), body, ...blank, next: stages.length + 1, ...wait() });
    });
  };

  for (const [i, line] of lines.entries()) {
    const at = new Cursor(line.tokens);
    const verb = at.takeAny('wait', 'keep', 'repeat');
    if (!verb) pending.push(line);
    else if (
      verb === 'repeat' &&
      pending.length === 0 &&
      stages.length > 0 &&
      !at.token &&
      i === lines.length - 1
    )
      stages[stages.length - 1] = { ...stages[stages.length - 1], next: 0 };
    else {
      addStage(line, () => {
        refuseChildren(line);
        if (verb !== 'repeat') return takeWait(context, scope, at, verb === 'keep');
        at.end('Remove it: "repeat" stands alone.');
        if (i < lines.length - 1)
          at.fail('misplaced', 'nothing can follow "repeat"', 'Make it the last line.');
        return { next: 0 };
      });
    }
  }
  if (pending.length > 0) addStage(pending[0], () => ({}));
  return stages;
}

function takeWait(context: Context, scope: Scope, at: Cursor, keeps: boolean): Partial<Stage> {
  const until = at.splitAt('until');
  const sides = until ?? at.splitAt('for');
  if (!sides && keeps) {
    at.takeRest();
    at.fail('syntax', 'this step never ends', 'Add "until …" or "for 2 seconds".');
  }
  const [before, after] = sides ?? [undefined, at];
  if (!keeps) before?.end();
  const activity = keeps && before ? compileActivity(context, scope, before) : undefined;
  const end = placeRest(context, scope, after, until ? FLAG : NUMBER);
  return until ? { activity, until: end } : { activity, seconds: end };
}
