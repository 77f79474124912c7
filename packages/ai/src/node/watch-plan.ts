/// <reference types="node" />
import { readFile, stat } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { formatProblem, messageOf, ZfxError } from '@zfx/core';
import { createLivePlan, type LivePlan } from '../plans/live-plan.js';
import { formatPlanProblem, type PlanProblem } from '../plans/problems.js';
import { FILE_START, MAX_PLAN_BYTES } from '../plans/text/lines.js';
import type { Vocabulary } from '../plans/vocabulary/types.js';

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
 * Reads a plan, and again whenever it is saved. It does not keep the process alive.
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
  const live = createLivePlan(first, vocabulary, { file });
  let [reported, seen]: Sight[] = [first, first];
  let timer: NodeJS.Timeout | undefined;

  const poll = async (): Promise<void> => {
    const sight = await look(file);
    if (!timer) return;
    timer.refresh();
    const isNews = isSame(sight, seen) && !isSame(sight, reported);
    seen = sight;
    if (!isNews) return;
    reported = sight;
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

/** The file's bytes, or why there are none. */
type Sight = Buffer | string;

async function look(file: string): Promise<Sight> {
  try {
    const kind = await stat(file);
    if (!kind.isFile()) return 'this is not a regular file';
    return kind.size > MAX_PLAN_BYTES ? 'a plan can be at most 256 kB' : await readFile(file);
  } catch (error) {
    const isMissing = (error as NodeJS.ErrnoException).code === 'ENOENT';
    return isMissing ? 'there is no such file' : `it could not be read (${messageOf(error)})`;
  }
}

function isSame(a: Sight, b: Sight): boolean {
  return typeof a === 'string' || typeof b === 'string' ? a === b : a.equals(b);
}

function logProblems(problems: readonly PlanProblem[]): void {
  for (const problem of problems) console.warn(formatPlanProblem(problem));
}
