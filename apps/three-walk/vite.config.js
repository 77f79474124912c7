import { defaultClientConditions, defineConfig } from 'vite';

export default defineConfig({
  // The build works from any folder of any server.
  base: './',
  resolve: { conditions: ['zfx-source', ...defaultClientConditions] },
  // Kilobytes. Nearly all of it is three.js.
  build: { target: 'es2022', chunkSizeWarningLimit: 800 },
});
