import type { Problem } from '../commands.js';
import type { Context } from '../store.js';
import type { Note } from './notes.js';
import { entityProblems } from './entity-problems.js';
import { sectorProblems, shapeProblems } from './shape-problems.js';

/** A level that is wrong all over needs no more to go on with. */
const MAX_PROBLEMS = 1000;

/** What can be told without compiling: errors first. */
export function problemFinder(context: Context): () => Problem[] {
  const checks = [shapeProblems(context), entityProblems(context), sectorProblems(context)];
  return () => {
    const found = { error: [] as Problem[], warning: [] as Problem[] };
    const note =
      (severity: Problem['severity']): Note =>
      (code, message, ids, fix) => {
        if (found[severity].length >= MAX_PROBLEMS) return;
        const offer = fix && { label: fix[0], apply: () => context.workspace.edit(...fix) };
        found[severity].push({ code, severity, message, ids, ...(offer && { fix: offer }) });
      };
    for (const check of checks) check({ error: note('error'), warning: note('warning') });
    return [...found.error, ...found.warning].slice(0, MAX_PROBLEMS);
  };
}
