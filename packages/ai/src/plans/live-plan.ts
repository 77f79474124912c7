import type { TextSource } from '@zfx/core';
import { compile, PlanError, type PlanOptions } from './compile-plan.js';
import { planOf, type Plan } from './plan.js';
import type { PlanProblem } from './problems.js';
import type { Vocabulary } from './vocabulary/types.js';
import { contentsOf } from './vocabulary/vocabulary.js';

/** A plan that can be edited. Minds that were made from it take up a change at their next step. */
export interface LivePlan<Self> {
  /** The last that had no error. */
  readonly current: Plan<Self>;
  /** Of the last text, whether or not it was taken. */
  readonly problems: readonly PlanProblem[];
  /** Puts a text in force, unless it has an error. @returns Whether it did. */
  load(source: TextSource): boolean;
}

/** Throws a `PlanError` if the first text has an error, as there is nothing to fall back on. */
export function createLivePlan<Self, Kinds>(
  source: TextSource,
  vocabulary: Vocabulary<Self, Kinds>,
  options: PlanOptions = {},
): LivePlan<Self> {
  const contents = contentsOf(vocabulary);
  const first = compile(source, contents, options);
  if (!first.tables) throw new PlanError(first.problems);
  const live = {
    current: planOf<Self>(first.tables),
    problems: first.problems,
    load(text: TextSource): boolean {
      const { tables, problems } = compile(text, contents, options);
      live.problems = problems;
      if (!tables) return false;
      const plan = planOf<Self>(tables);
      if (plan.fingerprint !== live.current.fingerprint) live.current = plan;
      return true;
    },
  };
  return live;
}
