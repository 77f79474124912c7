import { Mistake } from '../problems.js';
import { Op } from '../tables.js';
import type { Cursor } from '../text/cursor.js';
import { plainName } from '../text/tokens.js';
import { signatureOf, STATEMENTS, type Detail } from '../vocabulary/entries.js';
import { takePhrase } from './atoms.js';
import type { Code, Context, Scope } from './context.js';
import { Expressions } from './expressions.js';

export interface Call {
  /** The same whatever the values. */
  readonly key: string;
  readonly blends: boolean;
  readonly code: Code;
}

/** Reads the rest of a line as one of the game's actions or activities. */
export function takeCall(
  context: Context,
  scope: Scope,
  at: Cursor,
  role: 'action' | 'activity',
): Call {
  const start = at.at;
  const values = new Expressions(context, scope, at);
  let furthest: Mistake | undefined;
  for (const entry of context.entriesOf(role).sort((a, b) => b.parts.length - a.parts.length)) {
    at.at = start;
    try {
      const slots = takePhrase(entry, at, (type) => values.part(type));
      if (!slots) continue;
      at.end(`Write it as "${entry.phrase}".`);
      const code = [...slots, Op.call, context.entries.indexOf(entry)];
      return { key: signatureOf(entry), blends: entry.blends, code };
    } catch (error) {
      if (!(error instanceof Mistake)) throw error;
      if (!furthest || error.span.column > furthest.span.column) furthest = error;
    }
  }
  if (furthest) throw furthest;

  at.at = start;
  const keywords = role === 'action' ? STATEMENTS : [];
  if (!context.vocabulary && at.token?.kind === 'word') {
    const words = at.words().join(' ');
    const key = at.takeRest();
    // Short words are near too many of the game's.
    const near = keywords.filter((word) => word.length > 5);
    context.trust(role, { ...at.spanFrom(start), name: words }, near);
    return { key, blends: false, code: [] };
  }
  const other = context.entriesOf(role === 'action' ? 'activity' : 'action');
  if (other.some(({ parts }) => parts[0] === at.token?.text)) {
    const [message, suggestion] =
      role === 'action'
        ? ['this goes on for a while', 'Write "keep" before it, directly under the behaviour.']
        : ['this is done once, and cannot be kept up', 'Put it under a line such as "at start".'];
    at.fail('misplaced', message, suggestion);
  }
  return at.unknown(role, [...context.entriesOf(role).map(({ phrase }) => phrase), ...keywords]);
}

/** Reads `with speed 3 and goal gate`, if it comes next, and gives the code for each one named. */
export function takeGiven(
  context: Context,
  scope: Scope,
  at: Cursor,
  what: string,
  list: readonly Detail[],
): (Code | undefined)[] {
  const given = list.map((): Code | undefined => undefined);
  if (!at.take('with')) return given;
  const indices = new Map(list.map(({ name }, index) => [plainName(name), index]));
  do {
    const span = at.span;
    const index = at.takeKnown((name) => indices.get(name)) ?? at.unknown(what, indices.keys());
    if (given[index])
      throw new Mistake(span, 'duplicate-name', 'this is given twice', 'Remove one.');
    at.takeAny('is', '=');
    given[index] = new Expressions(context, scope, at).part(list[index].type);
  } while (at.takeAny(', and', ',', 'and'));
  return given;
}
