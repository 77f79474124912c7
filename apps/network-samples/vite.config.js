import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { defaultClientConditions, defaultServerConditions, defineConfig } from 'vite';

const root = import.meta.dirname;
const pages = ['', 'chat', 'files', 'scene']
  .map((folder) => join(root, folder, 'index.html'))
  .filter((page) => existsSync(page));

/** Runs the samples' server on the development server's own port. */
const hostInDevelopment = {
  name: 'host-samples',
  async configureServer(vite) {
    const { host } = await vite.ssrLoadModule('/src/host.ts');
    const server = await host(vite.httpServer, '/connect');
    vite.httpServer.on('close', () => server.dispose());
  },
};

const serverBuild = {
  outDir: 'dist/server',
  target: 'node20',
  rolldownOptions: {
    input: ['host', 'main'].map((name) => join(root, `src/${name}.ts`)),
    external: [/^@zfx\//, 'mrmime'],
  },
};

export default defineConfig(({ isSsrBuild }) => ({
  // The build works from any folder of any server.
  base: './',
  plugins: [hostInDevelopment],
  resolve: { conditions: ['zfx-source', ...defaultClientConditions] },
  ssr: { resolve: { conditions: ['zfx-source', ...defaultServerConditions] } },
  build: isSsrBuild ? serverBuild : { target: 'es2022', rolldownOptions: { input: pages } },
}));
