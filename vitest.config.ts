import { defineConfig } from 'vitest/config';

// Tests import the packages' sources, so an edit needs no rebuild.
const conditions = ['zfx-source', 'node'];
const browserTests = '{packages,apps,tools}/*/test/**/*.browser.test.ts';

export default defineConfig({
  resolve: { conditions },
  ssr: { resolve: { conditions } },
  test: {
    execArgv: ['--import', new URL('scripts/source-workers.js', import.meta.url).href],
    projects: [
      {
        extends: true,
        test: {
          name: 'node',
          include: ['{packages,apps,tools}/*/test/**/*.test.ts'],
          exclude: [browserTests],
          maxWorkers: '100%',
          testTimeout: 120_000,
          hookTimeout: 120_000,
        },
      },
      {
        extends: true,
        test: {
          name: 'browser',
          include: [browserTests],
          // Software rendering already uses every core.
          fileParallelism: false,
          sequence: { groupOrder: 1 },
          testTimeout: 240_000,
          hookTimeout: 240_000,
        },
      },
    ],
  },
});
