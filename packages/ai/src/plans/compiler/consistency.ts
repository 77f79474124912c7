import { Op, type Address, type Tables } from '../tables.js';
import { Cursor, JOINING_WORDS, textOf } from '../text/cursor.js';
import type { Line } from '../text/lines.js';
import { editDistance, nearestName } from '../text/suggest.js';
import type { Draft } from './behaviours.js';
import type { Context } from './context.js';
import type { CompiledReaction } from './reactions.js';

const MAX_LOOP = 16;
/** Each guess compares a name with every behaviour's. */
const MAX_GUESSES = 20;

/** Warns of what is allowed, but cannot be what was meant. The plan has no errors. */
export function checkConsistency(
  context: Context,
  behaviours: readonly Draft[],
  tracks: Tables['tracks'],
): void {
  const byName = new Map(behaviours.map((draft) => [draft.name.name, draft]));
  const reached = new Set(tracks.map(({ start }) => behaviours[start]));
  for (const { reactions, scriptExits } of reached) {
    for (const exits of [...reactions.map((reaction) => reaction.exits), scriptExits])
      for (const target of exits?.targets ?? []) reached.add(byName.get(target) as Draft);
  }
  const parents = new Set(behaviours.map(({ parent }) => parent));
  for (const draft of behaviours) {
    if (!reached.has(draft)) warnUnreachable(context, draft);
    checkLoop(context, draft, byName);
    checkTimers(context, draft);
    checkStaying(context, draft, parents);
  }
  checkUse(context);
}

/**
 * For a plan with errors, whose broken lines may lead anywhere. It warns only of behaviours that
 * nothing after a "become" or a "start" even resembles.
 */
export function checkMentions(
  context: Context,
  behaviours: readonly Draft[],
  tracks: Tables['tracks'],
  lines: readonly Line[],
): void {
  const names = new Set(behaviours.map(({ name }) => name.name));
  const mentioned = new Set(tracks.map(({ start }) => behaviours[start].name.name));
  let guesses = 0;
  const visit = ({ tokens, children }: Line): void => {
    const at = new Cursor(tokens);
    for (; at.token; at.at++) {
      const { text } = at.token;
      if (text !== 'as' && !(text.length > 3 && editDistance(text, 'become', 3) <= 2)) continue;
      at.at++;
      const words = at.words(JOINING_WORDS);
      const isKnown = names.has(words.join(' ')) || ++guesses > MAX_GUESSES;
      mentioned.add(isKnown ? words.join(' ') : (nearestName(words, names) ?? ''));
    }
    children.forEach(visit);
  };
  lines.forEach(visit);
  for (const draft of behaviours)
    if (guesses <= MAX_GUESSES && !mentioned.has(draft.name.name)) warnUnreachable(context, draft);
}

function warnUnreachable({ used, problems }: Context, { name }: Draft): void {
  const suggestion = used.has(`behaviour ${name.name}`)
    ? 'If it is only there for others to be like, call it a template.'
    : `Add "become ${name.name}" to a behaviour that is reached, or remove it.`;
  problems.warn(name, 'unreachable', `"${name.name}" is unreachable`, suggestion);
}

function checkLoop(context: Context, draft: Draft, byName: ReadonlyMap<string, Draft>): void {
  const path = new Set<Draft>();
  let at: Draft | undefined = draft;
  // A longer loop is cut short, with a warning, when it runs.
  while (at && !path.has(at) && path.size < MAX_LOOP) {
    path.add(at);
    const first: CompiledReaction | undefined = at.reactions.find(
      ({ reaction, exits }) => reaction.trigger === 'start' && exits.targets.size > 0,
    );
    at = first?.exits.targets.size === 1 ? byName.get(first.exits.certain ?? '') : undefined;
  }
  const names = [...path].map(({ name }) => name);
  if (at !== draft || path.size < 2 || names.some(({ line }) => line < draft.name.line)) return;
  const message = `"${draft.name.name}" leads to "${names[1].name}" and back with no time between`;
  context.problems.warn(draft.name, 'cycle', message, 'Change one "at start" to an "after".');
}

/** Finds a `become` that names the behaviour that it stands in, and so does nothing. */
function checkStaying(context: Context, draft: Draft, parents: Set<Draft | undefined>): void {
  // For those that inherit it, the line does something.
  if (parents.has(draft)) return;
  for (const { tokens } of draft.lines.flatMap(({ children }) => children)) {
    if (textOf(tokens) !== `become ${draft.name.name}`) continue;
    const message = `the character is in "${draft.name.name}" already, and just goes on`;
    context.problems.warn(tokens[0], 'no-change', message, 'To begin again, write "restart".');
  }
}

/** Finds timers that are set for after the behaviour has surely ended. */
function checkTimers(context: Context, { name, reactions, parent }: Draft): void {
  const fixed = (address: Address): number => {
    const [op, index, next] = context.code.slice(address, address + 3);
    return op === Op.constant && next === Op.end ? context.constants.items[index] : NaN;
  };
  const timers = reactions.filter(({ reaction }) => fixed(reaction.seconds) > 0);
  const ends = timers.filter(({ reaction, exits: { certain, targets } }) => {
    return reaction.trigger !== 'when' && certain !== undefined && !targets.has(name.name);
  });
  const life = Math.min(...ends.map(({ reaction }) => fixed(reaction.seconds)));
  for (const timer of timers) {
    if (fixed(timer.reaction.seconds) <= life || parent?.reactions.includes(timer)) continue;
    const message = `this never happens, as "${name.name}" always ends after ${life} s`;
    context.problems.warn(timer.line.tokens[0], 'never-runs', message, 'Shorten it, or remove it.');
  }
}

function checkUse({ declared, used, problems, vocabulary }: Context): void {
  for (const [key, declaration] of declared) {
    const { what, name } = declaration;
    if (what === 'behaviour' || what === 'profile') continue;
    // With no vocabulary, actions are not looked into.
    if (!vocabulary && key.startsWith('value')) continue;
    // A message may pass between two plans, so one of its ends is enough.
    const keys = what === 'message' ? [`sent ${name}`, `heard ${name}`] : [key];
    if (keys.some((use) => used.has(use))) continue;
    problems.warn(
      declaration,
      'unused',
      `the ${what} "${name}" is never used`,
      'Use it or remove it.',
    );
  }
}
