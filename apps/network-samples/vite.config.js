import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { zfx } from '@zfx/vite';
import { defaultClientConditions, defaultServerConditions, defineConfig } from 'vite';

const root = import.meta.dirname;
const pages = ['', 'chat', 'files', 'scene']
  .map((folder) => join(root, folder, 'index.html'))
  .filter((page) => existsSync(page));

const serverBuild = {
  outDir: 'dist/server',
  target: 'node20',
  rolldownOptions: {
    input: ['host', 'main'].map((name) => join(root, `src/${name}.ts`)),
    external: [/^@zfx\//, 'mrmime'],
  },
};

export default defineConfig(({ command, isSsrBuild }) => ({
  // The build works from any folder of any server.
  base: './',
  // The build has a server of its own, which also chats from the terminal.
  plugins: command === 'serve' ? [zfx({ server: 'src/host.ts' })] : [],
  resolve: { conditions: ['zfx-source', ...defaultClientConditions] },
  ssr: { resolve: { conditions: ['zfx-source', ...defaultServerConditions] } },
  build: isSsrBuild ? serverBuild : { target: 'es2022', rolldownOptions: { input: pages } },
}));
