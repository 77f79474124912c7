import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pixelAt } from '@zfx/test-browser';
import { expect, onTestFinished, test } from 'vitest';
import { resolveConfig } from '../../../tools/cli/src/serve/config.js';
import { startGameServer } from '../../../tools/cli/src/serve/server.js';
import { APP, serveStatic, until, useBrowser } from './game/pages.js';
import { DOOR, TWO_ROOMS } from './game/two-rooms.js';

const KEYS = 'controls fire KeyF';
const open = useBrowser();

async function serve() {
  const folder = await mkdtemp(join(tmpdir(), 'zfx-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  const level = join(folder, 'rooms.map');
  await writeFile(level, TWO_ROOMS);
  const config = resolveConfig({ port: 0, levels: [level], defaults: { fillTo: 0 }, matches: {} });
  const server = await startGameServer({ appFolder: APP, config, log() {} });
  onTestFinished(() => server.dispose());
  return server;
}

const scores = ({ client }) =>
  Object.fromEntries(client?.standings.map(({ name, score }) => [name, score]) ?? []);
const placeOfSelf = ({ view }) => view.self.position[2];
const placeOfOther = ({ view }) => view.players.find(({ isSelf }) => !isSelf)?.position[2];
const doorLift = ({ view }, door) => view.arena.world.offsetOf([0, 0, 0], door, 1)[1];

/** Turns to the other and holds the fire key until the other's own page says that it is frozen. */
async function freeze(shooter, victim) {
  await until(() => shooter.read(({ view }) => view.self.status)).toBe('active');
  await shooter.page.keyboard.down('KeyF');
  await until(async () => {
    await shooter.read(({ client, view }) => {
      const other = view.players.find(({ isSelf }) => !isSelf);
      const [x, , z] = other?.position.map((at, i) => at - view.self.position[i]) ?? [0, 0, 1];
      Object.assign(client.input, { yaw: Math.atan2(-x, -z), pitch: -0.03 });
    });
    return victim.read(({ client }) => client.standing(client.id).timesFrozen);
  }).toBe(1);
  await shooter.page.keyboard.up('KeyF');
}

async function isDrawn(player, name) {
  const picture = await player.picture(name);
  const row = Array.from({ length: 20 }, (_, i) => String(pixelAt(picture, 12 + i * 24, 170)));
  return new Set(row).size > 8;
}

test('two pages, one on each back end, play through a real server, and one drops out and returns', async () => {
  const server = await serve();
  const ann = await open(server.url, 'webgpu', `name Ann\n${KEYS}`);
  await ann.press('online');
  await ann.press('host');
  await ann.page.dblclick('[data-do=fillTo] [data-step=left]'); // From four bots to none
  await ann.press('create');
  await ann.reaches('playing');
  const link = await ann.read(({ game }) => game.link.value);
  const bob = await open(link, 'webgl2', `name Bob\n${KEYS}`);
  await bob.reaches('playing');
  const both = (use, value) => Promise.all([ann, bob].map((player) => player.read(use, value)));
  expect(await both(({ game }) => game.backend.value)).toEqual(['webgpu', 'webgl2']);
  await until(() => both(({ view }) => view.progress.phase)).toEqual(['playing', 'playing']);
  expect(await both(doorLift, DOOR)).toEqual([0, 0]);

  // Each walks toward the door, which opens for both, and sees where the other has got to.
  for (const [walker, watcher] of [
    [ann, bob],
    [bob, ann],
  ]) {
    await walker.page.keyboard.down('KeyS');
    await until(async () => Math.abs(await walker.read(placeOfSelf))).toBeGreaterThan(9);
    await walker.page.keyboard.up('KeyS');
    await walker.page.keyboard.down('KeyW');
    await until(() => walker.read(doorLift, DOOR)).toBeGreaterThan(3);
    await walker.page.keyboard.up('KeyW');
    await until(() => watcher.read(doorLift, DOOR)).toBeGreaterThan(3);
    await until(async () =>
      Math.abs((await walker.read(placeOfSelf)) - (await watcher.read(placeOfOther))),
    ).toBeLessThan(0.05);
  }

  await freeze(ann, bob);
  await freeze(bob, ann);
  const even = { Ann: 1, Bob: 1 };
  await until(() => both(scores)).toEqual([even, even]);
  expect([await isDrawn(ann, 'webgpu'), await isDrawn(bob, 'webgl2')]).toEqual([true, true]);

  // Bob's line breaks, and mends by itself.
  const id = await bob.read(({ client }) => client.id);
  const states = await bob.read(
    ({ game }) =>
      new Promise((resolve) => {
        const seen = [];
        game.on('state', (state) => seen.push(state) && state === 'playing' && resolve(seen));
        window.socket.close();
      }),
  );
  expect(states).toEqual(['reconnecting', 'playing']);
  expect(await bob.read(({ client }) => client.id)).toBe(id);

  // Then his page goes altogether, and he returns with his score.
  const address = bob.page.url();
  await bob.page.goto('about:blank');
  await until(() => ann.read(scores)).toEqual({ Ann: 1 });
  await bob.page.goto(address);
  await bob.reaches('playing');
  await until(() => both(scores)).toEqual([even, even]);
  expect([...ann.errors, ...bob.errors]).toEqual([]);

  // A match that closes says so, and a stale link does too.
  for (const match of server.matches.matches.values()) match.close('the host has gone to bed');
  await ann.reaches('menu');
  await ann.page.getByText('the host has gone to bed').first().waitFor();
  await ann.read(({ game }, stale) => game.join({ match: stale }), link);
  await until(() => ann.read(({ game }) => game.error.value?.code)).toBe('deathmatch/no-match');
}, 600_000);

test('static files give a match against bots in one click, which the menu pauses', async () => {
  const { url, requests } = await serveStatic();
  const player = await open(url, 'webgl2');
  const { page, read } = player;
  await player.press('play');
  await player.reaches('playing');
  expect(await read(({ client }) => client.standings.filter(({ isBot }) => isBot).length)).toBe(5);
  expect(requests.filter((file) => file.endsWith('.zfxlevel'))).toHaveLength(1);
  expect(requests.filter((file) => /webgpu/.test(file))).toEqual([]);
  expect(requests.filter((file) => /webgl2/.test(file))).toHaveLength(1);

  // The click took the mouse, which now turns and fires.
  await until(() => read(({ game }) => game.input.pointerLocked)).toBe(true);
  const yaw = await read(({ view }) => view.eye.yaw);
  await page.mouse.move(400, 135, { steps: 4 });
  await until(() => read(({ view }) => view.eye.yaw)).not.toBe(yaw);
  await page.mouse.down();
  await until(() => read(({ view }) => view.self.readyAt)).toBeGreaterThan(0);
  await page.mouse.up();
  const speeds = ({ view }) => view.players.map((it) => (it.isSelf ? 0 : it.forwardSpeed));
  await until(async () => Math.max(...(await read(speeds)))).toBeGreaterThan(3);

  // While it is paused, a new size and a lost GPU are drawn again, and no time passes.
  await page.evaluate(() => document.exitPointerLock());
  await until(() => read(({ game }) => game.session.isPaused)).toBe(true);
  const tick = await read(({ view }) => view.tick);
  await page.setViewportSize({ width: 500, height: 300 });
  await until(() => read(({ stage }) => stage.canvas.width)).toBe(150);
  await read(({ stage }) => stage.renderer.device.simulateLoss());
  await until(() => read(({ stage }) => stage.isStale || stage.isLost.value)).toBe(false);
  expect(await read(({ view }) => view.tick)).toBe(tick);
  await player.press('resume');
  await until(() => read(({ view }) => view.tick)).toBeGreaterThan(tick);
  expect(await isDrawn(player, 'bots')).toBe(true);

  // The console's figures are the renderer's.
  await page.evaluate(() => coldsnap.game.pause());
  await until(() => read(({ game }) => game.stats.triangles)).toBeGreaterThan(0);
  await page.keyboard.press('Backquote');
  await page.locator('.console input').fill('status');
  await page.keyboard.press('Enter');
  const { triangles, draws, lights } = await read(({ game }) => game.stats);
  const line = await page.getByText(/^Triangles /).textContent();
  expect(line.replace(/(\d),(\d)/g, '$1$2')).toBe(
    `Triangles ${triangles}, draws ${draws}, lights ${lights}`,
  );
  await page.keyboard.press('Backquote');

  await player.press('leave');
  await player.reaches('menu');
  expect(await read(({ stage }) => stage.renderer.scenes.size)).toBeLessThanOrEqual(2);
  // A static host has no server.json.
  expect(player.errors.filter((text) => !text.includes('404'))).toEqual([]);
});
