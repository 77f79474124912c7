import type { Span } from '../problems.js';
import { textOf } from '../text/cursor.js';
import type { Line } from '../text/lines.js';
import { nearestName } from '../text/suggest.js';
import type { Role } from '../vocabulary/entries.js';
import { UNIT_NAMES } from './atoms.js';
import type { Context } from './context.js';

/** Nobody types a longer line, and the patterns would be slow on one. */
const MAX_LENGTH = 300;
const IN_ORDER = 'Steps that take time go under "in order".';
const COMPARISONS = '"is", "is not", "is below", "is above", "is at most" or "is at least"';

/**
 * What people write who think in English and not in this language. Each pattern is tried on a
 * faulty line in its plain form, with » where the fault is. `$1` is what its group found.
 */
// prettier-ignore
const SLIPS: readonly (readonly [pattern: RegExp, suggestion: string])[] = [
  [/^(behaviou?r|template|routine|profile) »$/, 'Put the name straight after "$1", with no colon.'],
  [/^(?:behaviou?r|template|routine|become|do|start as) »"(.*)"/, 'Write $1 with no quotes.'],
  [/^(?:behaviou?r|template|routine|become|do) .*?(\S+) »(\d+)$/, 'A word starts with a letter, so write "$1$2".'],
  [/^(?:behaviou?r|template|routine|profile) .*»(\p{L}+)/u, 'The language needs "$1", so a name cannot hold it. Reword it.'],
  [/^»(?:state|mode) (.*)/, 'Write "behaviour $1".'],
  [/^»(?:go|switch|change|return|move)(?: back)? to (.*)/, 'To change behaviour, write "become $1".'],
  [/^»else\b/, 'Write "otherwise".'],
  [/ »(?:else|otherwise)\b/, 'Put "otherwise" on a line of its own, lined up under its "if".'],
  [/^»(?:subtract|take|remove) (\S+) from (.*)/, 'Write "add -$1 to $2".'],
  [/^»(?:increase|raise) (.*) by (.*)/, 'Write "add $2 to $1".'],
  [/^»(?:decrease|reduce|lower) (.*) by (.*)/, 'Write "add -$2 to $1".'],
  [/^»(?:end|endif|end if|done)$/, 'Remove it: indenting shows where a part ends.'],
  [/^»[-*] /, 'Leave out the bullet.'],
  [/^keep .*»(?:until|for)\b/, `${IN_ORDER} Or end the behaviour with "when" or "after".`],
  [/^keep .*»(?:if|when)\b/, 'Write "while" in its place.'],
  [/^keep .*»(?:and|,) /, 'Give each activity its own "keep" line.'],
  [/^(?:when|if|on|after|every) .*», /, 'Write a colon in place of the comma.'],
  [/^(?!when|on |if|otherwise|set|define|score|chance).+ »(?:if|unless|when)\b/, 'A condition goes first, as in "if …: …".'],
  [/^(?:after|every|wait)(?: for)? ([\d.]+) »to (.*)/, 'For a time by chance, write "random $1 to $2".'],
  [/^(?:after|every|wait)(?: for)? \S+ minutes? »\d/, 'Write one number, as in "90 seconds".'],
  [/^(?:after|every|wait)(?: for)? »(?:an? |half )?(seconds?|minutes?)$/, 'Write a number, as in "1 $1".'],
  [/»(?:one|two|three|four|five|six|seven|eight|nine|ten|half)\b/, 'Write it in digits, such as 2 or 0.5.'],
  [/»(?:does not|doesn't|do not|don't|cannot|can't|no longer) /, 'Put "not" before the fact, as in "when not …".'],
  [/^(?:when|if|otherwise|on|keep|wait).* is »(?:true|false)\b/, 'Write the fact alone, or with "not" before it.'],
  [/»true\b/, 'Write "yes".'],
  [/»false\b/, 'Write "no".'],
  [/ is »between (\S+) and (\S+)/, 'Compare twice: "… is at least $1 and … is at most $2".'],
  [/ (?:and|or) »(?:is )?(?:below|above|at most|at least|\d)/, 'Name what is compared again, as in "… is above 5 and … is below 10".'],
  [/ is »(?:\S+ than|equal|same)\b|= »=|» ?\S+ equals /, `Compare with ${COMPARISONS}.`],
  [/^(?:when|if) »((?:(?! is ).)*) (below|above|at most|at least) /, 'Write "$1 is $2 …".'],
];

/** The same, for lines that stand directly under a behaviour. */
// prettier-ignore
const MISPLACED: typeof SLIPS = [
  [/^»(?:if|unless|once|whenever)\b/, 'Write "when" here. "if" goes under "when", "on" or "every".'],
  [/^»while\b/, 'Write "keep … while …" for what goes on, or "when …" for what is done once.'],
  [/^»(?:wait|repeat)\b/, `${IN_ORDER} Or write "after 3 seconds: …".`],
  [/^»(behaviou?r|template|routine|profile|remember|define|message|start|use)\b/, 'A "$1" line starts at the left edge.'],
  [/^»at (?:beginning|first)/, 'Write "at start".'],
  [/^»(.* is \S.*)/, 'If it is a new setting, write "setting $1".'],
];

/** Gives a better suggestion to each error that looks like a common slip. */
export function advise(context: Context, outline: readonly Line[]): void {
  const { problems } = context;
  const visit = (line: Line, isInBehaviour: boolean, isOuter: boolean): void => {
    const { tokens, children } = line;
    const fault = problems.faultIn(tokens[0], tokens[tokens.length - 1]);
    const suggestion = fault && adviceFor(context, line, fault, isInBehaviour);
    if (suggestion) problems.advise(fault, suggestion);
    const opens = isOuter && /^(behaviou?r|template)$/.test(tokens[0].text);
    for (const child of children) visit(child, opens, false);
  };
  for (const line of outline) visit(line, false, true);
}

function adviceFor(
  context: Context,
  { tokens }: Line,
  fault: Span,
  isInBehaviour: boolean,
): string | undefined {
  const done = tokens.filter(({ column }) => column < fault.column);
  const [before, rest] = [textOf(done), textOf(tokens.slice(done.length))];
  const plain = `${before} »${rest}`.trimStart();
  if (plain.length > MAX_LENGTH) return undefined;
  const words = rest.split(' ');
  const has = (role: Role, start: string): string | undefined =>
    context.entriesOf(role).find(({ parts }) => start === parts[0])?.phrase;

  // The game's own words come first, as a vocabulary may well have an action "go to {place}".
  const isDoing = !before && !isInBehaviour;
  if (isDoing && has('action', words[0])) return undefined;
  for (const [pattern, suggestion] of isInBehaviour ? [...MISPLACED, ...SLIPS] : SLIPS) {
    const found = pattern.exec(plain);
    if (found) return suggestion.replace(/\$(\d)/g, (_, group: string) => found[Number(group)]);
  }
  if (before === 'when' && context.messages.has(rest)) return `It is a message: "on ${rest}".`;
  if (before === 'on' && has('fact', words[0])) return `Write "when ${rest}".`;
  if (before === 'set' && has('fact', words[0]))
    return 'A fact belongs to the game, and only its actions can change it.';
  if (isDoing && context.targets.has(rest)) return `To change behaviour, write "become ${rest}".`;
  if (isDoing && context.routines.has(rest)) return `Write "do ${rest}".`;
  const [name, value] = rest.split(/ (?:=|is) /);
  if (isDoing && value && context.values.has(name)) return `Write "set ${name} to ${value}".`;
  const [subject, predicate] = [words[0], words[1] ?? ''];
  if (/^(?:when|if)$/.test(before) && !has('fact', subject) && has('fact', predicate))
    return `A plan always speaks of its own character, so leave out "${subject}".`;
  if (!before) {
    const verb = words[words[0] === 'start' ? 1 : 0] ?? '';
    const forms = [verb, `${verb.replace(/e$/, '')}ing`, `${verb}${verb.slice(-1)}ing`];
    const activity = forms.map((form) => has('activity', form)).find(Boolean);
    if (activity && !has('action', verb))
      return `Write "keep ${activity}", directly under the behaviour or under "in order".`;
  }
  const isAfterNumber = done.at(-1)?.kind === 'number';
  const unit = isAfterNumber && words[0].length > 3 && nearestName([words[0]], UNIT_NAMES);
  if (unit) return `Did you mean "${unit}"?`;
  if (isAfterNumber && /^(?:feet|foot|ft|km|cm|kilomet|centimet|mph|miles|inch|yards)/.test(rest))
    return 'Write lengths in metres, and speeds in metres a second.';
  const isAction =
    /^(?:become|do|send|restart)$/.test(tokens[0].text) || has('action', tokens[0].text);
  if (isAction && before && /^(?:and|,) /.test(rest))
    return 'Put "then" between two things to do, or give each its own line.';
  return undefined;
}
