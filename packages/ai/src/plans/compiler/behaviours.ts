import { Mistake } from '../problems.js';
import { NOTHING, Op, type Activity, type Behaviour, type Parameter } from '../tables.js';
import { Cursor, lookUp, type Name } from '../text/cursor.js';
import type { Line } from '../text/lines.js';
import { ANY, NUMBER } from '../vocabulary/entries.js';
import { localsOf, type Context, type Exits } from './context.js';
import { checkValueName } from './declarations.js';
import { Expressions } from './expressions.js';
import { compileActivity, compileReaction, compileScript } from './reactions.js';
import { placeRest, TRIGGERS, type CompiledReaction } from './reactions.js';
import { refuseChildren } from './statements.js';

/** A behaviour or a template on its way to the tables. */
export interface Draft {
  readonly name: Name;
  readonly parentName: Name | undefined;
  readonly isTemplate: boolean;
  /** Those not yet compiled. */
  lines: readonly Line[];
  parent?: Draft;
  parameters: Parameter[];
  activities: Activity[];
  reactions: CompiledReaction[];
  script: Behaviour['script'];
  scriptExits?: Exits;
  blendSeconds: number;
}

/** `become` has a bit for each. */
const MAX_PARAMETERS = 16;
/** Of one behaviour, with what it inherits. */
const MAX_PARTS = 64;
const MAX_ANCESTORS = 16;

export function draftBehaviour(
  context: Context,
  line: Line,
  at: Cursor,
  isTemplate: boolean,
): Draft {
  const example = 'Write it as in "behaviour chase like on duty".';
  const name = at.takeName(example);
  context.declare(isTemplate ? 'template' : 'behaviour', 'behaviour', name);
  const parentName = context.problems.attempt(() => {
    const parent = at.take('like') ? at.takeName(example) : undefined;
    at.end(`A name holds only words. ${example}`);
    return parent;
  });
  const empty = {
    parameters: [],
    activities: [],
    reactions: [],
    script: [],
    blendSeconds: NOTHING,
  };
  return { name, parentName, isTemplate, lines: line.children, ...empty };
}

/** Finds all that `become` must know of each draft, and gives them with parents first. */
export function declareBehaviours(context: Context, drafts: readonly Draft[]): Draft[] {
  const byName = new Map(drafts.map((draft) => [draft.name.name, draft]));
  for (const draft of drafts) context.problems.attempt(() => link(context, draft, byName));
  const parentsFirst = drafts.toSorted((a, b) => ancestors(a).length - ancestors(b).length);
  for (const draft of parentsFirst) takeParameters(context, draft);
  let index = 0;
  for (const {
    name: { name },
    isTemplate,
    parameters,
  } of drafts)
    context.targets.set(name, { name, index: isTemplate ? -1 : index++, parameters });
  return parentsFirst;
}

function ancestors({ parent }: Draft): Draft[] {
  const list: Draft[] = [];
  for (let at = parent; at; at = at.parent) list.push(at);
  return list;
}

function link(context: Context, draft: Draft, byName: ReadonlyMap<string, Draft>): void {
  if (!draft.parentName) return;
  const parent = lookUp(draft.parentName, 'behaviour or template', byName);
  const line = [parent, ...ancestors(parent)];
  if (line.includes(draft) || line.length > MAX_ANCESTORS) {
    const fault = line.includes(draft) ? 'itself' : `more than ${MAX_ANCESTORS} others`;
    const message = `this makes "${draft.name.name}" like ${fault}`;
    throw new Mistake(draft.parentName, 'cycle', message, 'Move what they share to a template.');
  }
  context.used.add(`behaviour ${parent.name.name}`);
  draft.parent = parent;
}

function takeParameters(context: Context, draft: Draft): void {
  const parameters = (draft.parameters = [...(draft.parent?.parameters ?? [])]);
  const take = (line: Line): boolean => {
    const at = new Cursor(line.tokens);
    const isNew = at.take('setting');
    const name = at.words(['is']).join(' ');
    let index = parameters.findIndex((parameter) => parameter.name === name);
    if (!isNew && index < 0) return false;
    const written = at.takeName('Write it as in "setting speed is 2".', 'is');
    if (index < 0) {
      if (parameters.length === MAX_PARAMETERS)
        at.fail(
          'too-large',
          `a behaviour can have ${MAX_PARAMETERS} settings`,
          'Make it a general one.',
        );
      index = parameters.push({ name: written.name, type: ANY, value: NOTHING }) - 1;
      checkValueName(context, written);
    }
    if (!at.take('=')) at.expect('is', 'Write it as in "setting speed is 2".');
    const values = new Expressions(context, context.scope(), at);
    const known = parameters[index].type;
    const { type, code } =
      known === ANY ? values.any() : { type: known, code: values.whole(known) };
    at.end();
    refuseChildren(line);
    parameters[index] = { name: written.name, type, value: context.place(code, written) };
    return true;
  };
  draft.lines = draft.lines.filter((line) => context.problems.attempt(() => take(line)) === false);
}

export function compileBehaviour(context: Context, draft: Draft): void {
  const { parent, parameters } = draft;
  const locals = new Map(localsOf(parameters, Op.parameter));
  draft.blendSeconds = parent?.blendSeconds ?? NOTHING;
  const take = (line: Line): void => {
    const at = new Cursor(line.tokens);
    const scope = context.scope(locals);
    const trigger = at.takeAny(...TRIGGERS);
    if (trigger)
      return void draft.reactions.push(compileReaction(context, locals, line, trigger, at));
    if (at.take('in order')) {
      at.end();
      if (draft.scriptExits)
        at.fail(
          'duplicate-name',
          'a behaviour has one "in order"',
          'Join them, or add a "start" line.',
        );
      draft.script = compileScript(context, scope, line.children);
      draft.scriptExits = scope.exits;
      return;
    }
    if (at.take('keep')) draft.activities.push(compileActivity(context, scope, at));
    else if (at.take('blend in over')) draft.blendSeconds = placeRest(context, scope, at, NUMBER);
    else {
      const openings = [
        ...TRIGGERS,
        'keep',
        'in order',
        'setting',
        'blend in over',
        ...locals.keys(),
      ];
      const hint = 'Say when it happens, as in "at start: …", "when …: …" or "keep …".';
      at.unknown('kind of line', openings, hint);
    }
    refuseChildren(line);
  };
  for (const line of draft.lines) context.problems.attempt(() => take(line));

  if (parent) {
    draft.activities = inherit(draft.activities, parent.activities, ({ key }) => key);
    draft.reactions = inherit(draft.reactions, parent.reactions, ({ reaction }) => reaction.key);
    if (!draft.scriptExits) [draft.script, draft.scriptExits] = [parent.script, parent.scriptExits];
  }
  if (draft.activities.length + draft.reactions.length + draft.script.length > MAX_PARTS) {
    [draft.activities, draft.reactions, draft.script] = [[], [], []];
    const message = `a behaviour can have at most ${MAX_PARTS} activities, reactions and steps`;
    throw new Mistake(draft.name, 'too-large', message, 'Split it up.');
  }
}

/** Its own come first, and replace inherited ones with the same key. */
function inherit<Part>(own: Part[], inherited: Part[], keyOf: (part: Part) => string): Part[] {
  const keys = new Set(own.map(keyOf));
  return [...own, ...inherited.filter((part) => !keys.has(keyOf(part)))];
}

export function behaviourOf(draft: Draft): Behaviour {
  const { name, parameters, blendSeconds, activities, script } = draft;
  const all = draft.reactions.map(({ reaction }) => reaction);
  const timed = all.filter(({ trigger }) => ['when', 'after', 'every'].includes(trigger));
  const reactions = all.filter((reaction) => !timed.includes(reaction));
  return { name: name.name, parameters, blendSeconds, activities, reactions, timed, script };
}
