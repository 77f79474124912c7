import { defaultClientConditions, defineConfig } from 'vite';

export default defineConfig({
  // The build works from any folder of any server.
  base: './',
  resolve: { conditions: ['zfx-source', ...defaultClientConditions] },
  worker: { format: 'es' },
  build: { target: 'es2022', chunkSizeWarningLimit: 1000 },
});
