import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { defineConfig, type UserWorkspaceConfig } from 'vitest/config';

// Tests import the packages' sources, so an edit needs no rebuild.
const conditions = ['zfx-source', 'node'];
export const testsNamed = (ending: string) => `{packages,apps,tools}/*/test/**/*${ending}.test.ts`;

/** Each worker may hold a browser, whose software renderer uses every core by itself. */
const MOST_WORKERS = 6;

/** What V8 allocates depends on all that it has run before, so these get a process each. */
const allocationTests = readdirSync(join(import.meta.dirname, 'packages'))
  .map((name) => `packages/${name}/test`)
  .filter((folder) => existsSync(join(import.meta.dirname, folder)))
  .flatMap((folder) =>
    readdirSync(join(import.meta.dirname, folder), { recursive: true, encoding: 'utf8' })
      .filter((file) => /(?<!\.browser|\.firefox)\.test\.ts$/.test(file))
      .map((file) => `${folder}/${file.replaceAll('\\', '/')}`),
  )
  .filter((file) =>
    /node:v8|garbage\.js/.test(readFileSync(join(import.meta.dirname, file), 'utf8')),
  );

/**
 * Files take turns in one process, and Node loads the packages itself. Vite's module runner makes a
 * getter of every import, which costs the compiler and the collision code half of their speed.
 */
const shared = {
  isolate: false,
  server: { deps: { external: [/\/(?:packages|tools)\/[^/]+\/src\/.*\.ts$/] } },
};

export function project(name: string, test: UserWorkspaceConfig['test']): UserWorkspaceConfig {
  return {
    resolve: { conditions },
    ssr: { resolve: { conditions } },
    test: {
      name,
      execArgv: ['--import', new URL('scripts/register-source.js', import.meta.url).href],
      setupFiles: ['scripts/between-test-files.js'],
      testTimeout: 240_000,
      hookTimeout: 240_000,
      ...test,
    },
  };
}

export default defineConfig({
  test: {
    forceRerunTriggers: ['**/{packages,tools}/*/src/**', '**/vitest.config.ts'],
    // One more than the cores, since a game in real time or a server's timer leaves one idle.
    maxWorkers: Math.min(availableParallelism() + 1, MOST_WORKERS),
    // All share one queue, in the order of their names, so short files fill the end of a run.
    projects: [
      project('browser', { ...shared, include: [testsNamed('.browser')] }),
      project('node', {
        ...shared,
        include: [testsNamed('')],
        exclude: [testsNamed('.{browser,firefox}'), ...allocationTests],
      }),
      project('node-alone', { include: allocationTests }),
    ],
  },
});
