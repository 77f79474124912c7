import { defineConfig } from 'vitest/config';
import { project, testsNamed } from './vitest.config.js';

// `npm run test:firefox`. It needs a browser and a screen that `npm test` does not install.
export default defineConfig(
  project('firefox', { include: [testsNamed('.firefox')], fileParallelism: false }),
);
