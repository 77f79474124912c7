import { defineConfig } from 'vitest/config';

// `npm run prove`. These install from the registry and take minutes, so `npm test` leaves them out.
export default defineConfig({
  test: {
    include: ['proofs/*.proof.ts'],
    globalSetup: 'proofs/support/setup.ts',
    fileParallelism: false,
    reporters: 'verbose',
    testTimeout: 900_000,
    hookTimeout: 900_000,
  },
});
