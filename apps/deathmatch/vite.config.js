import { defaultClientConditions, defineConfig } from 'vite';

/** A back end's chunk would be named after its folder, `src`. */
function chunkFileNames({ facadeModuleId }) {
  return `assets/${/render-web(?:gl2|gpu)/.exec(facadeModuleId)?.[0] ?? '[name]'}-[hash].js`;
}

export default defineConfig({
  // The build works from any folder of any server.
  base: './',
  resolve: { conditions: ['zfx-source', ...defaultClientConditions] },
  worker: { format: 'es' },
  build: {
    target: 'es2022',
    chunkSizeWarningLimit: 1000,
    rolldownOptions: { output: { chunkFileNames } },
  },
});
