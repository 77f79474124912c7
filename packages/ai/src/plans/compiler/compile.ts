import { Mistake, type Problems } from '../problems.js';
import type { Tables } from '../tables.js';
import { Cursor } from '../text/cursor.js';
import { FILE_START, type Line } from '../text/lines.js';
import { behaviourOf, compileBehaviour, declareBehaviours } from './behaviours.js';
import { draftBehaviour, type Draft } from './behaviours.js';
import { checkConsistency, checkMentions } from './consistency.js';
import type { Context } from './context.js';
import { declareConstant, declareDefinition, declareMessage } from './declarations.js';
import { declareProfile, declareRoutine, type Constant } from './declarations.js';
import { refuseChildren, takeTarget } from './statements.js';

/** The lines that stand at the left edge, and how many of each a plan can have. */
const OPENINGS: readonly (readonly [word: string, most: number])[] = [
  ['behaviour', 1024],
  ['template', 256],
  ['start', 8],
  ['setting', 256],
  ['profile', 64],
  ['remember', 64],
  ['define', 256],
  ['message', 256],
  ['routine', 256],
  ['for', 1],
];

/** The outer lines by their first word, each with a cursor just after it. */
export type Sections = ReadonlyMap<string, readonly (readonly [Cursor, Line])[]>;

export function sortLines(lines: readonly Line[], problems: Problems): Sections {
  const sections = new Map(OPENINGS.map(([word]) => [word, [] as [Cursor, Line][]]));
  for (const line of lines) {
    problems.attempt(() => {
      const at = new Cursor(line.tokens);
      const opening = at.take('behavior') ? OPENINGS[0] : OPENINGS.find(([word]) => at.take(word));
      const hint = 'Indent it under a behaviour, or start it with "behaviour" or "setting".';
      const [word, most] = opening ?? at.unknown('kind of line', [...sections.keys(), 'use'], hint);
      const section = sections.get(word) ?? [];
      if (section.length === most) {
        const message = `a plan can have at most ${most} of these lines`;
        throw new Mistake(line.tokens[0], 'too-large', message, 'Remove this one.');
      }
      section.push([at, line]);
    });
  }
  return sections;
}

/**
 * Gives the tables, unless there is an error.
 * @param allowsLibrary Whether it is no error to declare things for others, and no behaviour.
 */
export function compileTables(
  context: Context,
  sections: Sections,
  allowsLibrary: boolean,
): Tables | undefined {
  const { problems } = context;
  const each = (word: string, work: (at: Cursor, line: Line) => unknown): void => {
    for (const [at, line] of sections.get(word) ?? []) problems.attempt(() => work(at, line));
  };
  for (const word of ['for', 'setting', 'remember', 'define', 'message', 'start'])
    each(word, (_, line) => refuseChildren(line));

  const settings: Constant[] = [];
  const memories: Constant[] = [];
  each('setting', (at) => declareConstant(context, at, settings, false));
  each('remember', (at) => declareConstant(context, at, memories, true));
  const profiles: Tables['profiles'][number][] = [
    { name: '', values: settings.map(({ value }) => value) },
  ];
  each('profile', (at, line) =>
    profiles.push(declareProfile(context, at, line, settings, profiles)),
  );
  each('message', (at) => declareMessage(context, at));
  each('define', (at) => declareDefinition(context, at));

  const drafts: Draft[] = [];
  each('behaviour', (at, line) => drafts.push(draftBehaviour(context, line, at, false)));
  each('template', (at, line) => drafts.push(draftBehaviour(context, line, at, true)));
  // The plan's own come first, as characters start in the first.
  drafts.sort((a, b) => Number(!!a.name.library) - Number(!!b.name.library));
  const parentsFirst = declareBehaviours(context, drafts);
  each('routine', (at, line) => declareRoutine(context, at, line));
  for (const draft of parentsFirst) problems.attempt(() => compileBehaviour(context, draft));
  const behaviours = drafts.filter(({ isTemplate }) => !isTemplate);

  const tracks: Tables['tracks'][number][] = [];
  each('start', (at) => {
    const example = 'Write it as in "start as patrol", or with several, "start legs as roam".';
    const span = at.span;
    const name = at.token?.text === 'as' ? '' : at.takeName(example).name;
    at.expect('as', example);
    if (tracks.some((track) => track.name === name))
      throw new Mistake(span, 'duplicate-name', 'each "start" needs a name of its own', example);
    tracks.push({ name, start: takeTarget(context, at).index });
    at.end(example);
  });
  const isLibrary = allowsLibrary && context.declared.size > 0;
  if (behaviours.length === 0 && problems.errors === 0 && !isLibrary)
    problems.error(
      FILE_START,
      'empty',
      'the plan has no behaviour',
      'Begin with "behaviour idle".',
    );
  if (behaviours.length === 0) return undefined;
  if (tracks.length === 0) tracks.push({ name: '', start: 0 });
  const lines = [...sections.values()].flat().map(([, line]) => line);
  if (problems.errors > 0) return void checkMentions(context, behaviours, tracks, lines);

  checkConsistency(context, behaviours, tracks);
  return {
    code: Uint16Array.from(context.code),
    constants: Float64Array.from(context.constants.items),
    texts: context.texts.items,
    entries: context.entries.items,
    messages: [...context.messages.values()],
    profiles,
    memories,
    behaviours: behaviours.map(behaviourOf),
    tracks,
  };
}
