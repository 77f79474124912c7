import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createMatchClient } from '@zfx/deathmatch-rules';
import { readCompiledLevel } from '@zfx/level/compiled';
import { createWebSocketTransport } from '@zfx/network/node';
import { describe, expect, onTestFinished, test } from 'vitest';
import { readConfig, resolveConfig } from '../src/serve/config.js';
import { busyPort, folderWith, installedWith, mapText, start, zfx } from './helpers.js';

const SPAWN = '{\n"classname" "info_player_deathmatch"\n"origin" "32 32 88"\n}\n';
const SCRIPT = 'console.log("a line that packs well");\n'.repeat(200);
const GAME = {
  'dist/apps/deathmatch/index.html': 'game',
  'dist/apps/deathmatch/assets/main-AbCd_123.js': SCRIPT,
  'my pillar.map': `${mapText()}${SPAWN}{\n"classname" "monster_ogre"\n}\n`,
  'private.txt': 'private',
};
const until = (read) => expect.poll(read, { timeout: 60_000, interval: 20 });

async function fetchLevel(page, name) {
  const { levels } = await (await fetch(new URL('server.json', page))).json();
  const { url = `levels/${name}.zfxlevel` } = levels.find((level) => level.name === name);
  return readCompiledLevel(new Uint8Array(await (await fetch(new URL(url, page))).arrayBuffer()));
}

/** A player who gets the level as the page does. */
function player(page, options) {
  const transport = createWebSocketTransport(new URL('connect', page));
  const loadLevel = (name) => fetchLevel(page, name);
  const client = createMatchClient({ transport, loadLevel, ...options });
  const frames = setInterval(() => client.update(), 16);
  onTestFinished(() => (clearInterval(frames), client.dispose()));
  return client;
}

async function launch(args, files) {
  const [root, bin] = installedWith({ ...GAME, ...files });
  const { child, done } = start([...args, '--port', '0'], root, bin);
  let output = '';
  child.stdout.on('data', (text) => (output += text));
  const failed = done.then(({ stderr }) => Promise.reject(new Error(stderr)));
  while (!output.includes('http://')) await Promise.race([once(child.stdout, 'data'), failed]);
  const [url] = /http:[^"\s]+/.exec(output);
  return { root, child, done, url, get: (path, headers) => fetch(url + path, { headers }) };
}

describe('zfx serve', () => {
  test('serves page, level and play on one port, tells what happens, and drains', async () => {
    const config = {
      levels: ['../my pillar.map'],
      defaults: { fillTo: 2 },
      matches: { open: {}, teams: { mode: 'team' } },
      origins: ['https://Game.example/'],
      plan: 'idle.plan',
      logChat: true,
      drainSeconds: 600,
    };
    const { root, child, done, url, get } = await launch(['serve', '--config', 'etc/a.json'], {
      'etc/a.json': JSON.stringify(config),
      'etc/idle.plan': 'behaviour idle\n  keep firing\n',
    });
    let output = '';
    child.stdout.on('data', (text) => (output += text));

    expect(await (await get('')).text()).toBe('game');
    const script = await get('assets/main-AbCd_123.js', { 'accept-encoding': 'gzip, br;q=0' });
    expect(Object.fromEntries(script.headers)).toMatchObject({
      'content-encoding': 'gzip',
      'cache-control': expect.stringContaining('immutable'),
    });
    expect(await script.text()).toBe(SCRIPT);
    const etag = (await get('levels/my%20pillar.zfxlevel')).headers.get('etag');
    expect((await get('levels/my%20pillar.zfxlevel', { 'if-none-match': etag })).status).toBe(304);
    const beyond = ['my%20pillar.map', 'levels/orrery.zfxlevel', '..%2F..%2F..%2Fprivate.txt'];
    for (const path of beyond) expect((await get(path)).status, path).toBe(404);
    const allowed = async (origin) =>
      (await get('server.json', { origin })).headers.get('access-control-allow-origin');
    expect(await allowed('https://game.example')).toBe('https://game.example');
    expect(await allowed('https://other.example')).toBe(null);

    const ann = player(url, { name: 'Ann "\\', match: 'teams' });
    await until(() => ann.standings.length).toBe(2);
    ann.say('hello');
    await until(() => output).toContain('"hello"');
    writeFileSync(join(root, 'etc/idle.plan'), 'behaviour idle\n  keep frying\n');
    await until(() => output).toContain('"isTaken":false');
    expect(await (await get('healthz')).json()).toEqual({ status: 'ok', matches: 2, people: 1 });
    const metrics = await (await get('metrics')).text();
    expect(metrics).toMatch(/^zfx_people 1$/m);
    expect(metrics).toMatch(/^zfx_tick_seconds_count [1-9]/m);

    child.kill('SIGTERM');
    await until(async () => (await get('healthz')).status).toBe(503);
    const late = player(url, { name: 'Bob' });
    await until(() => late.error?.code).toBe('network/draining');
    const { tick } = ann.view;
    await until(() => ann.view.tick).toBeGreaterThan(tick + 10);
    ann.dispose();
    const { status, stdout } = await done;
    const lines = stdout.trim().split('\n').map(JSON.parse);
    expect([status, lines.at(-1).event]).toEqual([0, 'stopped']);
    const joined = { event: 'join', match: 'teams', name: 'Ann "\\', address: '127.0.0.1' };
    expect(lines).toContainEqual(expect.objectContaining(joined));
    expect(lines.filter(({ message }) => message?.includes('monster_ogre'))).toHaveLength(1);
  });

  test('says why it cannot start', async () => {
    const port = await busyPort();
    const [root, bin] = installedWith({ ...GAME, 'empty.map': mapText() });
    const [busy, empty, unknown] = await Promise.all(
      [['--port', `${port}`], ['empty.map'], ['orery']].map((args) =>
        zfx(['serve', ...args], root, bin),
      ),
    );
    expect([busy.status, empty.status, unknown.status]).toEqual([1, 1, 1]);
    expect(busy.stderr).toContain(`port ${port} is in use; choose another`);
    expect(empty.stderr).toMatch(/error: empty\.map.*spawn point/);
    expect(unknown.stderr).toContain('the arenas are orrery, hearth');
  });
});

test('zfx play hosts a match on the opened map, as it was last saved', async () => {
  const { root, child, done, url, get } = await launch(['play', 'my pillar.map']);
  const page = `${url}deathmatch/`;
  expect(await (await get('')).text()).toContain('href="/deathmatch/?play"');
  expect(await (await get('deathmatch/server.json')).json()).toMatchObject({ opened: 'my pillar' });
  const ann = player(page, { name: 'Ann', create: { fillTo: 0 } });
  await until(() => [ann.state, ann.levelName]).toEqual(['playing', 'my pillar']);
  ann.dispose();

  writeFileSync(join(root, 'my pillar.map'), mapText() + SPAWN + SPAWN);
  await get('deathmatch/server.json');
  const bob = player(page, { name: 'Bob', create: { fillTo: 0 } });
  await until(() => bob.view?.arena.spawns.length).toBe(2);

  writeFileSync(join(root, 'my pillar.map'), '{\n"classname" "worldspawn"\n{\n(');
  const broken = await get('deathmatch/levels/my%20pillar.zfxlevel');
  expect([broken.status, await broken.text()]).toEqual([
    500,
    expect.stringMatching(/^my pillar:4/),
  ]);
  child.kill('SIGINT');
  expect((await done).status).toBe(0);
});

describe('a config', () => {
  const text = readFileSync(new URL('fixtures/server-v1.json', import.meta.url), 'utf8');

  test.each([
    ['as it is', text],
    ['with a mark and Windows line ends', `\ufeff${text.replaceAll('\n', '\r\n')}`],
    ['in UTF-16', Buffer.from(`\ufeff${text}`, 'utf16le')],
  ])('of version 1 opens %s', async (_, content) => {
    const root = folderWith({ 'a.json': content });
    expect(await readConfig(join(root, 'a.json'))).toMatchObject({
      ...JSON.parse(text),
      host: '127.0.0.1',
      levels: ['orrery', 'hearth', join(root, 'maps/cellar.zfxlevel')],
    });
  });

  test.each([
    [{ version: 2, other: 1 }, 'it is of version 2'],
    [{ prot: 1 }, 'there is no key "prot"'],
    [{ port: '80' }, '"port" is "80"; give a whole number from 0 to 65535'],
    [{ host: ' ' }, '"host" is ""; give text that is not empty'],
    [{ levels: [] }, 'give at least one level'],
    [{ matches: [{}] }, '"matches" is [{}]; give an object'],
    [{ matches: { 'a b': {} } }, 'give an id of up to 32'],
    [{ webrtc: { udp: 1 } }, '"webrtc.udp"'],
    [[], 'one JSON object'],
  ])('%j is refused', (given, words) => {
    expect(() => resolveConfig(given)).toThrow(words);
  });

  test('that is not JSON names the line', async () => {
    const root = folderWith({ 'a.json': '{\n"port": 1,\n}' });
    await expect(readConfig(join(root, 'a.json'))).rejects.toThrow(/a\.json:3.*not JSON/);
  });
});
