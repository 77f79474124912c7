import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, mkdirSync, mkdtempSync, readdirSync, readFileSync } from 'node:fs';
import { realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { runInNewContext } from 'node:vm';
import { spawnPoints } from '@zfx/level';
import { readCompiledLevel } from '@zfx/level/compiled';
import { createClient } from '@zfx/network';
import { createWebSocketTransport } from '@zfx/network/node';
import { createBuilder, createLogger, createServer, resolveConfig } from 'vite';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { zfx } from '../src/index.js';
import { LevelFile } from '../src/level-file.js';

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

/**
 * It names each client after where the level's start is, throws from a timer if told to, and takes a
 * while to end.
 */
const SERVER = `import { appendFileSync } from 'node:fs';
import { createServer } from '@zfx/network';
import { attachWebSockets } from '@zfx/network/node';
import loadLevel from '../slab.map';
export async function host(http, path) {
  const name = String((await loadLevel()).entities[1].properties.at(-1)[1]);
  const server = createServer({ authenticate: () => ({ name }) });
  server.listen(1, () => setTimeout(() => { throw new Error('a slip in a tick'); }));
  attachWebSockets(server, http, { path });
  const note = (word) => appendFileSync(process.env.ZFX_TEST_NOTES, word);
  note('start ');
  return {
    async dispose() {
      server.dispose();
      await new Promise((resolve) => setTimeout(resolve, 300));
      note('saved ');
    },
  };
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
  process.env.ZFX_TEST_NOTES = join(root, 'notes');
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
  delete process.env.ZFX_TEST_NOTES;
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

test('a save that the watcher missed is still taken up', async () => {
  const level = new LevelFile(join(root, 'half.map'), { root, light: false, onCompiled() {} });
  write('half.map', mapAt(3).slice(0, 60));
  await expect(level.bytes()).rejects.toThrow('half.map');
  write('half.map', mapAt(3));
  expect(spawnPoints(readCompiledLevel(await level.bytes()))[0].position[0]).toBe(3);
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
  expect(readFileSync(join(root, 'notes'), 'utf8')).toMatch(/^(start saved )+start $/);
});

test('a level that does not arrive gives a code and the cause', async () => {
  const [, module] = /from "(.+?)"/.exec(await (await fetch(`${url}src/main.js`)).text());
  const [code] = /async function loadLevel[^]+?\n}/.exec(
    await (await fetch(new URL(module, url))).text(),
  );
  const loadLevel = runInNewContext(`(${code})`, {
    fetch: () => new Response('', { status: 503 }),
  });
  await expect(loadLevel()).rejects.toMatchObject({
    code: 'vite/download-failed',
    message: 'slab.zfxlevel: the server answered with status 503',
  });
});

test("with `server: false`, a file of the server's name is left alone", async () => {
  const resolve = (options) => resolveConfig({ ...settings(), plugins: [zfx(options)] }, 'build');
  expect((await resolve({})).environments.ssr.build.outDir).toBe('dist-server');
  expect((await resolve({ server: false })).builder).toBeUndefined();
});

test('a build has the level as an asset, and a server that ends in order', async () => {
  await (await createBuilder(settings(), null)).buildApp();
  const asset = readdirSync(join(root, 'dist/assets')).find((name) => /^slab-.+level$/.test(name));
  const bytes = readFileSync(join(root, 'dist/assets', asset));
  expect(spawnPoints(readCompiledLevel(bytes))).toHaveLength(1);
  const server = readdirSync(join(root, 'dist-server'), { recursive: true });
  expect(server).toEqual(expect.arrayContaining(['main.mjs', 'host.mjs']));
  const code = server.map((name) => readFileSync(join(root, 'dist-server', name), 'utf8'));
  expect(code.join().includes(bytes.toString('base64'))).toBe(true);

  const env = { ZFX_TEST_NOTES: join(root, 'built-notes') };
  const child = spawn(process.execPath, ['dist-server/main.mjs', '--port', '0'], {
    cwd: root,
    env,
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  await once(child.stdout, 'data');
  child.kill('SIGTERM');
  expect(await once(child, 'exit')).toEqual([0, null]);
  expect(readFileSync(env.ZFX_TEST_NOTES, 'utf8')).toBe('start saved ');
});
