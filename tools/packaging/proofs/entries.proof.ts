import { beforeAll, expect, test } from 'vitest';
import { publishedPackages } from '../src/published.js';
import { createProject, tarball, tool } from './support/project.js';

/** Those that need a page or Vite. The types of the others must do without the DOM's. */
const NOT_FOR_SERVERS = /^@zfx\/(render|input|audio|level-view|vite)/;

const packages = publishedPackages();
const entries = packages.flatMap(({ name, exports = {} }) =>
  Object.entries(exports)
    .filter(([, target]) => target.default?.endsWith('.js'))
    .map(([path]) => name + path.slice(1)),
);
const names = packages.map(({ name }) => name.slice('@zfx/'.length)).sort();
let project;

beforeAll(async () => {
  project = createProject('entries');
  const tarballs = names.map(tarball);
  await project.npm(['install', ...tarballs, ...['typescript', '@types/node', 'vite'].map(tool)]);
});

test('all packages install together, with one copy of each', () => {
  expect(project.installed()).toEqual(names);
});

test('every entry point loads in Node, and defines no global', async () => {
  expect(entries).toContain('@zfx/network/node/webrtc');
  project.write(
    'load.js',
    `const before = new Set(Object.getOwnPropertyNames(globalThis));
    for (const entry of ${JSON.stringify(entries)}) await import(entry);
    console.log(JSON.stringify(Object.getOwnPropertyNames(globalThis).filter((name) => !before.has(name))));`,
  );
  expect(JSON.parse(await project.node('load.js'))).toEqual([]);
});

test.for([
  [
    'a page',
    /\/node\b|^@zfx\/(vite|create)/,
    { lib: ['ES2023', 'DOM'], module: 'ESNext', moduleResolution: 'Bundler' },
  ],
  ['a server', NOT_FOR_SERVERS, { lib: ['ES2023'], types: ['node'] }],
])('the declarations are whole for %s', async ([, leftOut, options]) => {
  const wanted = entries.filter((entry) => !leftOut.test(entry));
  const lines = wanted.map((entry, index) => `export * as entry${index} from '${entry}';`);
  project.write('all.ts', lines.join('\n'));
  expect(await project.compile({ ...options, noEmit: true })).toBe('');
});
