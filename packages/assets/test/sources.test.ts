import { File } from 'node:buffer';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import {
  createBlobSource,
  createHttpSource,
  createMemorySource,
  saveAsDownload,
} from '@zfx/assets';
import { createFolderSource } from '@zfx/assets/node';
import { describe, expect, onTestFinished, test } from 'vitest';
import { failure } from './fixtures.js';

const FILES = { 'z.map': 'map', 'textures/+0 50% #1?.png': 'odd', 'textures/é/empty.tga': '' };
const text = async (source, path) => new TextDecoder().decode(await source.read(path));

function folderWith(files) {
  const root = mkdtempSync(join(tmpdir(), 'zfx-assets-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
  return root;
}

async function serve(files, statusOfOthers = 404) {
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url, 'http://localhost');
    const content = files[decodeURIComponent(pathname).replace('/game/', '')];
    response.writeHead(content === undefined ? statusOfOthers : 200).end(content);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/game`;
}

const index = JSON.stringify({ version: 1, files: Object.keys(FILES) });
describe.each(
  Object.entries({
    memory: () => createMemorySource(FILES),
    'memory from a Map': () => createMemorySource(new Map(Object.entries(FILES))),
    blobs: () => createBlobSource(Object.entries(FILES).map(([p, c]) => [`/${p}`, new Blob([c])])),
    HTTP: async () => createHttpSource(await serve({ ...FILES, 'index.json': index })),
    folder: () => createFolderSource(folderWith(FILES)),
  }),
)('%s', (_, create) => {
  test('lists in order and reads', async () => {
    const source = await create();
    expect(await source.list()).toEqual(Object.keys(FILES).sort());
    for (const path in FILES) expect(await text(source, path)).toBe(FILES[path]);
    expect(await text(source, './textures/../z.map')).toBe('map');
  });

  test('names what is missing or outside', async () => {
    const source = await create();
    for (const file of ['none.png', 'textures', 'z.map/inner', 'a\0b']) {
      expect(await failure(() => source.read(file))).toMatchObject({
        code: 'files/not-found',
        file,
      });
    }
    expect((await failure(() => source.read('a/../../z.map'))).code).toBe('files/outside');
  });
});

test('a picked file goes by its path in the picked folder, or its name', async () => {
  const nested = Object.assign(new File(['a'], 'a.png'), { webkitRelativePath: 'game/a.png' });
  const source = createBlobSource([nested, new File(['b'], 'b.map')]);
  expect(await source.list()).toEqual(['b.map', 'game/a.png']);
  expect(await text(source, 'game/a.png')).toBe('a');
});

test('HTTP: an index of version 1 opens', async () => {
  const content = readFileSync(new URL('fixtures/index-v1.json', import.meta.url));
  const source = createHttpSource(await serve({ 'index.json': content }));
  expect(await source.list()).toEqual(['maps/große halle.map', 'textures/wall.png']);
});

test.each([
  ['<!doctype html>', 'not JSON'],
  ['null', 'expected an index'],
  ['{"version":1,"files":[1]}', 'expected an index'],
  ['{"version":2,"files":[]}', 'update @zfx/assets', 'files/unsupported-version'],
])('HTTP: the index %s is refused', async (content, words, code = 'files/bad-index') => {
  const source = createHttpSource(await serve({ 'index.json': content }));
  const error = await failure(() => source.list());
  expect(error).toMatchObject({ code, message: expect.stringContaining(words) });
});

test("HTTP: a server's failure is not taken for a missing file", async () => {
  const source = createHttpSource(`${await serve({}, 503)}/`);
  expect((await failure(() => source.read('a.png'))).message).toMatch(/^a\.png: .*503/);
});

describe('a folder', () => {
  test('leaves out node_modules, dot folders and what the options exclude', async () => {
    const hidden = ['.git/a.png', 'b/node_modules/a.png', 'notes.txt', 'b/c/a.png'];
    const root = folderWith(Object.fromEntries([...hidden, 'b/a.png'].map((path) => [path, ''])));
    const source = createFolderSource(root, { include: (p) => p.endsWith('.png'), maxDepth: 1 });
    expect(await source.list()).toEqual(['b/a.png']);
    for (const path of hidden) {
      expect((await failure(() => source.read(path))).code).toBe('files/not-found');
    }
    expect(await createFolderSource(root).list()).toEqual(['b/a.png', 'b/c/a.png', 'notes.txt']);
  });

  test('follows links within itself, but not round in circles or out', async () => {
    const root = folderWith({ 'game/art/a.png': 'a', 'game-private/b.png': 'b' });
    const links = {
      alias: 'art',
      'art/up': '..',
      loop: 'loop',
      broken: 'none',
      out: '../game-private',
      'b.png': '../game-private/b.png',
    };
    for (const path in links) symlinkSync(links[path], join(root, 'game', path));
    symlinkSync('game', join(root, 'shortcut'));
    const source = createFolderSource(join(root, 'shortcut'));
    expect(await source.list()).toEqual(['alias/a.png', 'art/a.png']);
    expect(await text(source, 'alias/a.png')).toBe('a');
    for (const path of ['out/b.png', 'b.png']) {
      expect((await failure(() => source.read(path))).code).toBe('files/outside');
    }
  });

  test('stops listing at its bound, nearest files first, and never silently', async () => {
    const root = folderWith({ 'a/1': '', 'a/2': '', 'z.map': '' });
    const warnings = [];
    const onWarning = (warning) => warnings.push(warning.code);
    expect(await createFolderSource(root, { maxEntries: 4 }).list()).toHaveLength(3);
    expect(await createFolderSource(root, { maxEntries: 2, onWarning }).list()).toEqual(['z.map']);
    expect(warnings).toEqual(['files/too-many']);
    const error = await failure(() => createFolderSource(root, { maxEntries: 2 }).list());
    expect(error.code).toBe('files/too-many');
  });

  test('says when it does not exist', async () => {
    const file = join(folderWith({}), 'none');
    const error = await failure(() => createFolderSource(file).list());
    expect(error).toMatchObject({ code: 'files/not-found', file });
  });
});

test('saveAsDownload says that it needs a page', () => {
  expect(() => saveAsDownload('a.txt', 'text')).toThrow(
    expect.objectContaining({ code: 'files/no-page', file: 'a.txt' }),
  );
});
