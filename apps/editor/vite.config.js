import { defaultClientConditions, defineConfig } from 'vite';

export default defineConfig({
  // The build works from any folder of any server.
  base: './',
  resolve: { conditions: ['zfx-source', ...defaultClientConditions] },
  worker: { format: 'es' },
  build: {
    target: 'es2022',
    // All that the page starts with is one file. Left alone, it would be two dozen requests.
    rolldownOptions: {
      output: { codeSplitting: { groups: [{ name: 'editor', tags: ['$initial'] }] } },
    },
  },
});
