import { zfx } from '@zfx/vite';
import { defineConfig } from 'vite';

export default defineConfig({
  plugins: [zfx()],
  // The build works from any folder of any server.
  base: './',
  build: { target: 'es2022' },
});
