import { ZfxError, type TextSource } from '@zfx/core';
import { advise } from './compiler/advice.js';
import { compileTables, sortLines } from './compiler/compile.js';
import { Context } from './compiler/context.js';
import { planOf, type Plan } from './plan.js';
import { formatPlanProblem, Problems, type PlanProblem } from './problems.js';
import type { Tables } from './tables.js';
import { withLibraries } from './text/libraries.js';
import { readOutline } from './text/lines.js';
import type { Contents } from './vocabulary/entries.js';
import type { Vocabulary } from './vocabulary/types.js';
import { contentsOf } from './vocabulary/vocabulary.js';

export interface PlanOptions {
  /** For messages. */
  readonly file?: string;
  /** Gives the text of `guard-duties.plan` for `use guard duties`, or nothing if there is none. */
  readonly readLibrary?: (fileName: string) => TextSource | undefined;
}

/** What `compilePlan` throws. Its message lists every error, one on a line. */
export class PlanError extends ZfxError {
  readonly problems: readonly PlanProblem[];

  constructor(problems: readonly PlanProblem[]) {
    const errors = problems.filter(({ severity }) => severity === 'error');
    super(errors[0].code, '', errors[0]);
    this.message = errors.map(formatPlanProblem).join('\n');
    this.problems = problems;
  }
}

export interface PlanReport {
  /** Errors and warnings, in the order of the text. */
  readonly problems: readonly PlanProblem[];
  /** What the plan's `for` line names. */
  readonly vocabularyName: string | undefined;
  /** With no vocabulary, what was taken to be the game's, as `action "sound alarm"`. */
  readonly unchecked: readonly string[];
}

/** Compiles a plan, or throws a `PlanError`. Use `checkPlan` to see its warnings. */
export function compilePlan<Self, Kinds>(
  source: TextSource,
  vocabulary: Vocabulary<Self, Kinds>,
  options: PlanOptions = {},
): Plan<Self> {
  const { tables, problems } = compile(source, contentsOf(vocabulary), options);
  if (!tables) throw new PlanError(problems);
  return planOf(tables);
}

/** Lists a plan's problems. With no vocabulary, it checks all but the game's own names. */
export function checkPlan<Self, Kinds>(
  source: TextSource,
  vocabulary?: Vocabulary<Self, Kinds>,
  options: PlanOptions = {},
): PlanReport {
  const contents = vocabulary && contentsOf(vocabulary);
  const { problems, vocabularyName, unchecked } = compile(source, contents, options, true);
  return { problems, vocabularyName, unchecked };
}

export function compile(
  source: TextSource,
  vocabulary: Contents | undefined,
  { file, readLibrary }: PlanOptions,
  allowsLibrary = false,
): PlanReport & { readonly tables: Tables | undefined } {
  const problems = new Problems(file);
  const own = readOutline(source, problems);
  const errors = problems.errors;
  const lines = own && withLibraries(own, readLibrary, problems);
  // With a library missing or broken, whatever speaks of it would be wrong too.
  const isWhole = lines && problems.errors === errors;
  problems.endReading();
  const sections = sortLines(lines ?? [], problems);
  const [at] = sections.get('for')?.[0] ?? [];
  const name = problems.attempt(() => at?.takeName('Name the vocabulary, as in "for guard".'));
  problems.attempt(() => at?.end('A name holds only words.'));
  // Every other line of a plan for something else would be wrong too.
  const isForeign = name && vocabulary && name.name !== vocabulary.name;
  if (isForeign) {
    const message = `this plan is for "${name.name}", not for "${vocabulary.name}"`;
    problems.error(
      name,
      'wrong-vocabulary',
      message,
      `Use another, or write "for ${vocabulary.name}".`,
    );
  }
  const context = new Context(problems, vocabulary);
  const tables =
    isWhole && !isForeign ? compileTables(context, sections, allowsLibrary) : undefined;
  if (problems.errors > 0) advise(context, lines ?? []);
  const unchecked = [...context.trusted].sort();
  return { tables, problems: problems.sorted(), vocabularyName: name?.name, unchecked };
}
