/// <reference types="node" />
import { fileURLToPath } from 'node:url';
import { formatProblem, messageOf, ZfxError } from '@zfx/core';
import { createLivePlan, type LivePlan } from '../plans/live-plan.js';
import { formatPlanProblem, type PlanProblem } from '../plans/problems.js';
import { FILE_START } from '../plans/text/lines.js';
import type { Vocabulary } from '../plans/vocabulary/types.js';
import { asLibrary, beside, isSame, look, lookNow, type Sight } from './plan-files.js';

export interface WatchPlanOptions {
  /** Seconds between two looks at the file. Default 0.15. */
  readonly interval?: number;
  /** Told of each save, and whether it is now in force. By default problems go to the console. */
  readonly onSave?: (problems: readonly PlanProblem[], isTaken: boolean) => void;
}

export interface WatchedPlan<Self> extends LivePlan<Self> {
  /** Stops watching. The plan stays in force. */
  dispose(): void;
}

/**
 * Reads a plan, and again whenever it or a library of it is saved. It does not keep the process alive.
 *
 * The file is polled by name, as change events are lost when an editor saves by renaming, when a
 * folder or link is replaced, and on shared drives. A text counts once two looks in a row find it,
 * so a half-written file is passed over.
 */
export async function watchPlan<Self, Kinds>(
  path: string | URL,
  vocabulary: Vocabulary<Self, Kinds>,
  { interval = 0.15, onSave = logProblems }: WatchPlanOptions = {},
): Promise<WatchedPlan<Self>> {
  const file = typeof path === 'string' ? path : fileURLToPath(path);
  const first = await look(file);
  if (typeof first === 'string') throw new ZfxError('plan/unreadable', first, { file });
  // By path: the files as they were last compiled, and as they were last seen.
  let reported = new Map<string, Sight>([[file, first]]);
  let seen = new Map<string, Sight>();
  const readLibrary = (fileName: string): Buffer | undefined => {
    const library = beside(file, fileName);
    const sight = seen.get(library) ?? lookNow(library);
    reported.set(library, sight);
    return asLibrary(sight);
  };
  const live = createLivePlan(first, vocabulary, { file, readLibrary });
  let timer: NodeJS.Timeout | undefined;

  const poll = async (): Promise<void> => {
    const sights = new Map<string, Sight>();
    for (const name of reported.keys()) sights.set(name, await look(name));
    if (!timer) return;
    timer.refresh();
    const isAs = (then: Map<string, Sight>): boolean =>
      [...sights].every(([name, sight]) => isSame(sight, then.get(name)));
    const isNews = isAs(seen) && !isAs(reported);
    seen = sights;
    if (!isNews) return;
    const sight = sights.get(file) as Sight;
    reported = new Map([[file, sight]]);
    if (typeof sight === 'string') {
      const suggestion = 'The last good plan stays in force until it is back.';
      const problem = { ...FILE_START, file, code: 'plan/unreadable', message: sight, suggestion };
      onSave([{ ...problem, severity: 'error' }], false);
    } else {
      const isTaken = live.load(sight);
      onSave(live.problems, isTaken);
    }
  };
  // A fault in the listener must not end a running server.
  const logFault = (error: unknown): void =>
    console.error(formatProblem({ file, message: messageOf(error) }));
  timer = setTimeout(() => void poll().catch(logFault), interval * 1000).unref();

  return Object.assign(live, {
    dispose(): void {
      clearTimeout(timer);
      timer = undefined;
    },
  });
}

function logProblems(problems: readonly PlanProblem[]): void {
  for (const problem of problems) console.warn(formatPlanProblem(problem));
}
