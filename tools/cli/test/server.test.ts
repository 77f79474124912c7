import { once } from 'node:events';
import { cpSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { createHttpSource } from '@zfx/assets';
import { createClient } from '@zfx/network';
import { createWebSocketTransport } from '@zfx/network/node';
import { describe, expect, onTestFinished, test } from 'vitest';
import { PROTOCOL } from '../../../apps/network-samples/src/protocol.js';
import { listen, urlHost } from '../src/http/listen.js';
import { collectLevelFiles } from '../src/play/level-files.js';
import { startPlayServer } from '../src/play/server.js';
import { collectModelFiles } from '../src/play/model-files.js';
import { keepUsedFiles } from '../src/play/used-files.js';
import { readInput } from '../src/read-input.js';
import { busyPort, folderWith, mapText, PACKAGE } from './helpers.js';

const APP_TYPES = {
  'index.html': 'text/html; charset=utf-8',
  'assets/main.js': 'text/javascript; charset=utf-8',
  'assets/main.css': 'text/css; charset=utf-8',
  'assets/kernel.wasm': 'application/wasm',
  'logo.svg': 'image/svg+xml',
  'data.unknown': 'application/octet-stream',
};

/** Files that each hold their own path. */
const named = (...paths) => Object.fromEntries(paths.map((path) => [path, path]));

async function serve(file) {
  const level = file && (await collectLevelFiles(file, (await readInput(file)).document, () => {}));
  const appFiles = Object.keys(APP_TYPES).map((path) => `viewer/${path}`);
  const appsFolder = folderWith(named('private.txt', ...appFiles));
  const opened = level && { ...level, file, kind: 'level' };
  const server = await startPlayServer({ appsFolder, opened, host: '127.0.0.1', port: 0 });
  onTestFinished(() => server.dispose());
  // The viewer is sent on to the file.
  const url = new URL(file ? (await fetch(`${server.url}viewer/`)).url : server.url);
  // Unlike fetch, this sends the path and the Host header as they are written.
  const get = async (path, options = {}) => {
    const target = { host: url.hostname, port: url.port, path, ...options };
    const [response] = await once(request(target).end(), 'response');
    return { status: response.statusCode, headers: response.headers, body: await text(response) };
  };
  return { url, get, files: createHttpSource(new URL('/files/', url)) };
}

/** What the served files hold, apart from the map. */
async function servedContents(file) {
  const { files, url } = await serve(file);
  const paths = (await files.list()).filter((path) => path !== url.searchParams.get('open'));
  const contents = await Promise.all(paths.map((path) => files.read(path)));
  return contents.map((bytes) => Buffer.from(bytes).toString()).sort();
}

test('with no file, the start page links the viewer alone', async () => {
  const { url, get, files } = await serve();
  expect(url.pathname + url.search).toBe('/');
  expect((await get('/')).body.match(/<a href="[^"]*"/g)).toEqual(['<a href="/viewer/"']);
  expect(await files.list()).toEqual([]);
  expect((await get('/editor/')).status).toBe(404);
});

test("an app's files have their types", async () => {
  const { get } = await serve();
  for (const [path, type] of Object.entries(APP_TYPES)) {
    const reply = { status: 200, body: `viewer/${path}`, headers: { 'content-type': type } };
    expect(await get(`/viewer/${path}?v=1`)).toMatchObject(reply);
  }
  expect((await get('/viewer?backend=webgl2')).headers.location).toBe('/viewer/?backend=webgl2');
  const head = await get('/viewer/', { method: 'HEAD' });
  expect(head).toMatchObject({ status: 200, body: '', headers: { 'content-length': '17' } });
  expect((await get('/viewer/', { method: 'POST' })).status).toBe(405);
});

test('a missing viewer is an error, not a dead link', async () => {
  const starting = startPlayServer({ appsFolder: folderWith({}), host: '127.0.0.1', port: 0 });
  await expect(starting).rejects.toMatchObject({ code: 'cli/no-viewer' });
});

test('odd names survive the URL, and the file is read afresh', async () => {
  const name = `<b>"é" 100% #1?+(a&b).map`;
  const folder = folderWith({ [name]: mapText(), ...named('*water +0 %41.PNG') });
  const { url, get, files } = await serve(join(folder, name));
  expect(url.searchParams.get('open')).toBe(name);
  expect((await get('/')).body).not.toContain('<b>');
  expect(await servedContents(join(folder, name))).toEqual(['*water +0 %41.PNG']);
  writeFileSync(join(folder, name), 'saved again');
  expect(Buffer.from(await files.read(name)).toString()).toBe('saved again');
  rmSync(join(folder, name));
  await expect(files.read(name)).rejects.toMatchObject({ code: 'files/not-found' });
});

test('nothing but the level and its kinds of file can be read', async () => {
  const others = named('out.png', 'home/notes.txt', 'home/other.map', 'home/.private/a.png');
  const root = folderWith({
    'home/a.map': mapText({ wad: 'notes.txt' }),
    ...named('home/art/a.png'),
    ...others,
  });
  symlinkSync('../out.png', join(root, 'home/link.png'));
  const { get, files } = await serve(join(root, 'home/a.map'));
  expect(await files.list()).toEqual(['a.map', 'art/a.png']);
  const refused = [
    'notes.txt',
    'other.map',
    '.private/a.png',
    'link.png',
    'art',
    '',
    '../out.png',
    '%2e%2e/out.png',
    '..%2fout.png',
    '..%5cout.png',
    'notes.txt%00.png',
    'a.png/../notes.txt',
    `${root}/out.png`,
  ];
  for (const path of refused) expect((await get(`/files/${path}`)).status, path).toBe(404);
  expect((await get('/viewer/../private.txt')).status).toBe(404);
  expect((await get('/files/%E0%A4%A')).status).toBe(400);
  expect((await get('/files/art/a.png')).headers['content-type']).toBe('image/png');
});

test('for others, only what a level or a model uses is kept', async () => {
  const root = folderWith({
    'a.map': mapText(),
    'a.obj': 'mtllib a.mtl\nusemtl red\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n',
    'a.mtl': 'newmtl red\nmap_Kd paint.png\n',
    ...named('textures/wall.png', 'paint.png', 'photos/holiday.jpg'),
  });
  const map = await readInput(join(root, 'a.map'));
  const near = await collectLevelFiles(join(root, 'a.map'), map.document, () => {});
  const { files } = await keepUsedFiles(near);
  expect(await files.list()).toEqual(['a.map', 'textures/wall.png']);
  expect(Buffer.from(await files.read('textures/wall.png')).toString()).toMatch('wall');
  await expect(files.read('photos/holiday.jpg')).rejects.toThrow('no such file');

  const { neighbourhood } = await readInput(join(root, 'a.obj'));
  const model = collectModelFiles(neighbourhood, true);
  expect(await model.files.list()).toEqual(['a.mtl', 'a.obj', 'paint.png']);
});

test("a request under another site's name is refused", async () => {
  const { get, url } = await serve();
  const statusFor = async (name) =>
    (await get('/', { headers: { host: `${name}:${url.port}` } })).status;
  for (const name of ['localhost', 'LOCALHOST', 'game.localhost', '127.0.0.1', '[::1]']) {
    expect(await statusFor(name), name).toBe(200);
  }
  for (const name of ['other.test', 'localhost.other.test', '127.0.0.1.test', 'notlocalhost', '']) {
    expect(await statusFor(name), name).toBe(403);
  }
});

describe('files outside the folder of the map', () => {
  test.each(['game/maps/a.map', 'game/Maps/src/a.map'])("%s has its game's", async (map) => {
    const needed = [
      'game/Textures/base/a.tga',
      'game/a.wad',
      'game/gfx/palette.lmp',
      'game/wads/b.wad',
    ];
    const others = ['game/photo.png', 'game/screenshots/a.png', 'game/gfx/conback.lmp', 'c.wad'];
    const file = join(folderWith({ [map]: mapText(), ...named(...needed, ...others) }), map);
    expect(await servedContents(file)).toEqual(needed);
    const { url, files } = await serve(file);
    expect(url.search).toBe(`?open=${map.slice('game/'.length)}`);
    expect(await files.list()).toContain('Textures/base/a.tga');
  });

  test('named WADs and their palettes are found, however they are spelled', async () => {
    const needed = [
      'art/Stone.wad',
      'art/palette.lmp',
      'far/away/b.wad',
      'work/gfx/metal.wad',
      'work/palette.lmp',
    ];
    const root = folderWith(named(...needed, 'art/unnamed.wad', 'art/photo.png', 'work/src/a.map'));
    const wad = `..\\..\\ART\\stone.WAD; gfx/metal;${root}/far/away/b.wad;C:/none.wad;;`;
    writeFileSync(join(root, 'work/src/a.map'), mapText({ wad }));
    expect(await servedContents(join(root, 'work/src/a.map'))).toEqual(needed);
  });

  test('the map and its textures folder may be links', async () => {
    const root = folderWith({
      'store/a.map': mapText(),
      ...named('store/art/a.png', 'work/b.png'),
    });
    symlinkSync('../store/a.map', join(root, 'work/a.map'));
    symlinkSync('../store/art', join(root, 'work/textures'));
    expect(await servedContents(join(root, 'work/a.map'))).toEqual([
      'store/art/a.png',
      'work/b.png',
    ]);
  });
});

test('a busy default port gives way to a free one', async () => {
  const busy = await busyPort();
  const server = createServer();
  onTestFinished(() => void server.close());
  expect((await listen(server, '127.0.0.1', undefined, busy)).port).toBeGreaterThan(busy);
});

test('the URL has an address that a browser can open', () => {
  const hosts = ['0.0.0.0', '::', '::1', '127.0.0.1'].map(urlHost);
  expect(hosts).toEqual(['127.0.0.1', '[::1]', '[::1]', '127.0.0.1']);
});

test("an app's own server shares the port, and stops with it", async () => {
  const appsFolder = folderWith({
    'package.json': '{"type":"module"}',
    'viewer/index.html': 'viewer',
    'network-samples/index.html': 'samples',
  });
  const built = join(PACKAGE, '../../apps/network-samples/dist/server');
  cpSync(built, join(appsFolder, 'network-samples/server'), { recursive: true });
  symlinkSync(join(PACKAGE, 'node_modules'), join(appsFolder, 'node_modules'));
  const server = await startPlayServer({ appsFolder, host: '127.0.0.1', port: 0 });
  onTestFinished(() => server.dispose());
  expect(await (await fetch(server.url)).text()).toContain('href="/network-samples/"');

  const transport = createWebSocketTransport(`${server.url}network-samples/connect`);
  const client = createClient({ transport, protocol: PROTOCOL, room: 'chat/General' });
  onTestFinished(() => client.dispose());
  await client.ready();
  const lost = new Promise((resolve) => client.on('state', () => resolve(client.error?.code)));
  await server.dispose();
  expect(await lost).toBe('network/shutdown');
});
