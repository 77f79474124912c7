import { zfx } from '@zfx/vite';
import { defaultClientConditions, defaultServerConditions, defineConfig } from 'vite';

export default defineConfig({
  plugins: [zfx()],
  // The build works from any folder of any server.
  base: './',
  // The engine's sources, so that a change to a package shows at once.
  resolve: { conditions: ['zfx-source', ...defaultClientConditions] },
  ssr: { resolve: { conditions: ['zfx-source', ...defaultServerConditions] } },
  build: { target: 'es2022' },
});
