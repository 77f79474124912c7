import { spawn } from 'node:child_process';
import { existsSync, readdirSync, watch } from 'node:fs';
import { join } from 'node:path';

/** A package's folders that Vite cannot read itself, and what makes each into files that it can. */
const RECIPES = {
  assembly: 'npm run --silent generate',
  arenas: 'node scripts/build-arenas.js',
};
/** Milliseconds. An editor's save is several events. */
const SETTLE = 100;

/**
 * Compiles a package's kernels or arenas again when their source is saved. Vite sees the result.
 * @returns A function that stops watching.
 */
export function regenerateOnChange(root: string, log: (line: string) => void): () => void {
  const stops = readdirSync(join(root, 'packages')).flatMap((name) =>
    Object.entries(RECIPES).flatMap(([folder, command]) => {
      const cwd = join(root, 'packages', name);
      if (!existsSync(join(cwd, folder))) return [];
      return runOnChange(cwd, folder, command, (news) =>
        log(`packages/${name}/${folder}: ${news}`),
      );
    }),
  );
  return () => stops.forEach((stop) => stop());
}

function runOnChange(
  cwd: string,
  folder: string,
  command: string,
  tell: (news: string) => void,
): () => void {
  let timer: NodeJS.Timeout | undefined;
  let isRunning = false;
  let isStale = false;

  function run(): void {
    isStale = isRunning;
    if (isRunning) return;
    isRunning = true;
    tell('compiling');
    spawn(command, { cwd, shell: true, stdio: ['ignore', 2, 2] }).on('close', (status) => {
      isRunning = false;
      tell(status === 0 ? 'compiled' : 'failed');
      if (isStale) run();
    });
  }

  // Not `recursive`, which on Linux loses a file that is saved by replacing it.
  const watcher = watch(join(cwd, folder), () => {
    clearTimeout(timer);
    timer = setTimeout(run, SETTLE);
  });
  return () => {
    isStale = false;
    clearTimeout(timer);
    watcher.close();
  };
}
