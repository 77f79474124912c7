import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { defaultClientConditions, defineConfig } from 'vite';

const root = import.meta.dirname;
const pages = readdirSync(root).filter((name) => name.endsWith('.html'));

/** The dev server takes any URL that ends in `.map` for a source map, so a level gets another name. */
const rawMaps = {
  name: 'raw-maps',
  apply: 'serve',
  enforce: 'pre',
  resolveId: (source, importer) =>
    source.endsWith('.map?raw') ? `\0${join(dirname(importer), source.slice(0, -4))}.text` : null,
  load: (id) =>
    id.endsWith('.map.text')
      ? `export default ${JSON.stringify(readFileSync(id.slice(1, -5), 'utf8'))};`
      : null,
};

export default defineConfig({
  plugins: [rawMaps],
  // The build works from any folder of any server.
  base: './',
  resolve: { conditions: ['zfx-source', ...defaultClientConditions] },
  worker: { format: 'es' },
  build: {
    target: 'es2022',
    rolldownOptions: { input: pages.map((name) => join(root, name)) },
  },
});
