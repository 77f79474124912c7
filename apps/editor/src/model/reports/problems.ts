import type { Problem } from '../commands.js';
import { whileSame } from '../memory.js';
import type { Context } from '../store.js';
import { entityProblems, spawnProblems } from './entity-problems.js';
import type { Check, Note } from './notes.js';
import { sectorProblems, shapeProblems } from './shape-problems.js';

/** A level that is wrong all over needs no more to go on with. */
const MAX_PROBLEMS = 1000;

/** What can be told without compiling: errors first. */
export function problemFinder(context: Context): () => Problem[] {
  const { index, workspace } = context;
  const run = (check: Check) => (): Problem[] => {
    const found: Problem[] = [];
    const note =
      (severity: Problem['severity']): Note =>
      (code, message, ids, fix) => {
        const offer = fix && { label: fix[0], apply: () => workspace.edit(...fix) };
        found.push({ code, severity, message, ids, ...(offer && { fix: offer }) });
      };
    check({ error: note('error'), warning: note('warning') });
    return found;
  };
  const shapes = shapeProblems(context);
  const finders = [
    whileSame(shapes.version, run(shapes.check)),
    run(sectorProblems(context)),
    run(spawnProblems(context)),
    whileSame(() => index.keys, run(entityProblems(context))),
  ];
  return () => {
    const all = finders.flatMap((find) => find());
    const only = (wanted: string): Problem[] => all.filter(({ severity }) => severity === wanted);
    return [...only('error'), ...only('warning')].slice(0, MAX_PROBLEMS);
  };
}
