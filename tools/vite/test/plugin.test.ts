import { copyFileSync, mkdirSync, mkdtempSync, readdirSync, readFileSync } from 'node:fs';
import { realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { spawnPoints } from '@zfx/level';
import { readCompiledLevel } from '@zfx/level/compiled';
import { createClient } from '@zfx/network';
import { createWebSocketTransport } from '@zfx/network/node';
import { createBuilder, createLogger, createServer } from 'vite';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { zfx } from '../src/index.js';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const until = (check) => vi.waitFor(check, { timeout: 100_000, interval: 20 });
const conditions = ['zfx-source', 'node'];

const mapAt = (x) => `{
"classname" "worldspawn"
{
( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) stone 0 0 0 1 1
( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 ) stone 0 0 0 1 1
( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) stone 0 0 0 1 1
( 64 64 8 ) ( 64 65 8 ) ( 65 64 8 ) stone 0 0 0 1 1
( 64 64 8 ) ( 65 64 8 ) ( 64 64 9 ) stone 0 0 0 1 1
( 64 64 8 ) ( 64 64 9 ) ( 64 65 8 ) stone 0 0 0 1 1
}
}
{
"classname" "info_player_start"
"origin" "${32 * x} 32 32"
}
`;

/** It names each client after where the level's start is, and throws from a timer if told to. */
const SERVER = `import { createServer } from '@zfx/network';
import { attachWebSockets } from '@zfx/network/node';
import loadLevel from '../slab.map';
export async function host(http, path) {
  const name = String((await loadLevel()).entities[1].properties.at(-1)[1]);
  const server = createServer({ authenticate: () => ({ name }) });
  server.listen(1, () => setTimeout(() => { throw new Error('a slip in a tick'); }));
  attachWebSockets(server, http, { path });
  return server;
}`;

let root, vite, url;
const said = [];
const write = (path, text) => writeFileSync(join(root, path), text);
const settings = () => ({
  root,
  configFile: false,
  cacheDir: join(root, '.cache'),
  plugins: [zfx({ light: false })],
  resolve: { conditions },
  ssr: { resolve: { conditions } },
  customLogger: {
    ...createLogger('silent'),
    warn: (text) => said.push(text),
    error: (text) => said.push(text),
  },
});

beforeAll(async () => {
  root = realpathSync(mkdtempSync(join(tmpdir(), 'zfx-vite-')));
  symlinkSync(here('../node_modules'), join(root, 'node_modules'), 'junction');
  mkdirSync(join(root, 'src'));
  write('slab.map', mapAt(1));
  write('index.html', '<script type="module" src="/src/main.js"></script>');
  write('src/main.js', "import loadLevel from '../slab.map'; window.level = loadLevel();");
  write('src/server.ts', SERVER);
  const noBundling = {
    name: 'no-bundling',
    configEnvironment: (_, config) => void (config.optimizeDeps = { noDiscovery: true }),
  };
  const { plugins, ...rest } = settings();
  const server = { host: '127.0.0.1', port: 0, preTransformRequests: false };
  vite = await createServer({ ...rest, plugins: [plugins, noBundling], server });
  [url] = (await vite.listen()).resolvedUrls.local;
});

afterAll(async () => {
  await vite?.close();
  rmSync(root, { recursive: true });
});

/** Follows the imports as a page does. */
async function servedLevel() {
  const get = (path) => fetch(new URL(path, url));
  const [, module] = /from "(.+?)"/.exec(await (await get('/src/main.js')).text());
  const [, level] = /fetch\("(.+?)"/.exec(await (await get(module)).text()) ?? [];
  return level && readCompiledLevel(new Uint8Array(await (await get(level)).arrayBuffer()));
}

async function connect() {
  const transport = createWebSocketTransport(`${url.replace('http', 'ws')}connect`);
  const client = createClient({ transport });
  onTestFinished(() => client.dispose());
  await client.ready();
  return client;
}

test('a saved level reaches the pages and the server, also after one that was broken', async () => {
  const client = await connect();
  const startOnServer = () => client.members.get(client.id)?.name;
  expect(spawnPoints(await servedLevel())[0].position[0]).toBe(1);
  expect(startOnServer()).toBe('32 32 32');

  write('slab.map', mapAt(2).replace('( 0 1 0 )', '( 0 one 0 )'));
  await until(async () => expect(await servedLevel()).toBeUndefined());
  expect(said.join('\n')).toMatch(/slab\.map:4: /);

  write('slab.map', mapAt(2));
  await until(async () => expect(spawnPoints(await servedLevel())[0].position[0]).toBe(2));
  await until(() => expect(startOnServer()).toBe('64 32 32'));
});

test('a texture is taken up when it is added, and when it is changed', async () => {
  expect(said.join('\n')).toContain('has the texture "stone"');
  for (const [image, width] of [
    ['clay', 128],
    ['tiles', 256],
  ]) {
    copyFileSync(
      here(`../../../apps/starter/levels/textures/${image}.png`),
      join(root, 'stone.png'),
    );
    await until(async () => expect((await servedLevel()).textures.get('stone').width).toBe(width));
  }
});

test('a fault in a tick is told, and the server starts anew', async () => {
  // Vitest would fail the run for what the plugin is to catch.
  const own = process.listeners('uncaughtException').filter(({ name }) => name !== '#onFault');
  for (const listener of own) process.off('uncaughtException', listener);
  onTestFinished(() => own.forEach((listener) => process.on('uncaughtException', listener)));
  const client = await connect();
  const welcomed = new Promise((resolve) => client.on('welcome', resolve));
  client.send(1, new Uint8Array());
  expect(await welcomed).toMatchObject({ cause: 'restarted' });
  expect(said.join('\n')).toContain('a slip in a tick');
});

test('a build has the level as an asset, and a server', async () => {
  await (await createBuilder(settings(), null)).buildApp();
  const asset = readdirSync(join(root, 'dist/assets')).find((name) => /^slab-.+level$/.test(name));
  const bytes = readFileSync(join(root, 'dist/assets', asset));
  expect(spawnPoints(readCompiledLevel(bytes))).toHaveLength(1);
  const server = readdirSync(join(root, 'dist-server'), { recursive: true });
  expect(server).toEqual(expect.arrayContaining(['main.mjs', 'host.mjs']));
  const code = server.map((name) => readFileSync(join(root, 'dist-server', name), 'utf8'));
  expect(code.join().includes(bytes.toString('base64'))).toBe(true);
});
