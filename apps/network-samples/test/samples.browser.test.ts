import { createHash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { screenshot } from '@zfx/test-browser';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { canIsolate } from './loopback.js';
import { openSite, soon } from './site.js';

let site;
beforeAll(async () => void (site = await openSite()));
afterAll(() => site?.close());

const sha256 = (bytes) => createHash('sha256').update(bytes).digest('hex');
const shows = (page, selector, text) => soon(() => page.textContent(selector)).toMatch(text);
async function isConnected(page, route) {
  await shows(page, '#connection', new RegExp(`${route.source}|Disconnected`));
  expect(await page.textContent('#problem'), page.url() + page.errors.at(-1)).toBe('');
  expect(await page.textContent('#connection'), page.url() + page.errors.join()).toMatch(route);
}

const photograph = (page, name) => screenshot(page, `network/${name}`);

async function say(page, line) {
  await page.fill('#line', line);
  await page.press('#line', 'Enter');
}

/** Where a page draws the player of another. */
async function placeOf(player, onPage) {
  const [, id] = /#(\d+)/.exec(await player.textContent('#connection')) ?? [];
  return JSON.parse((await onPage.getAttribute('canvas', 'data-players')) ?? '{}')[id];
}

async function seeMove(mover, watcher, key) {
  await soon(() => placeOf(mover, watcher)).toBeDefined();
  const start = await placeOf(mover, watcher);
  await mover.keyboard.down(key);
  await soon(() => placeOf(mover, watcher)).not.toEqual(start);
  await mover.keyboard.up(key);
}

test.for([
  ['a WebSocket', 'off', /· WebSocket ·/],
  ['a data channel', 'on', /data channel/],
])('two pages chat, pass 20 MB and move over %s, and outlive the server', async (row, { skip }) => {
  const [, channel, route] = row;
  skip(channel === 'on' && !canIsolate, 'WebRTC cannot be kept on loopback: no network namespaces');
  const pages = [];
  async function openPair(sample, viewport?) {
    const query = `datachannel=${channel}&backend=webgl2`;
    const open = (name) => site.open(`${sample}/?name=${name}&${query}`, viewport);
    const pair = await Promise.all([open('Ann'), open('Bob')]);
    for (const page of pair) await isConnected(page, route);
    pages.push(...pair);
    return pair;
  }
  const [ann, bob] = await openPair('files');

  const bytes = randomBytes(20e6);
  writeFileSync(join(site.folder, 'größe 20.bin'), bytes);
  await shows(ann, '#recipient', /Bob/);
  await ann.selectOption('#recipient', { index: 1 });
  await ann.setInputFiles('#picker', join(site.folder, 'größe 20.bin'));
  await bob.getByRole('button', { name: 'Accept' }).click();
  await say(ann, '<b>bold</b> 你好');
  await shows(bob, '#log', /#\d+ Ann <b>bold<\/b> 你好/);
  await say(bob, 'It is coming');
  await shows(ann, '#log', /Bob It is coming/);
  for (const page of [ann, bob]) await shows(page, '#transfers', `SHA-256 ${sha256(bytes)}`);
  const [download] = await Promise.all([bob.waitForEvent('download'), bob.click('text=Save')]);
  expect(download.suggestedFilename()).toBe('größe 20.bin');
  expect(sha256(readFileSync(await download.path()))).toBe(sha256(bytes));

  const [annScene, bobScene] = await openPair('scene', { width: 200, height: 300 });
  await seeMove(annScene, bobScene, 'ArrowRight');
  await seeMove(bobScene, annScene, 'ArrowUp');
  for (const page of pages) expect(await page.textContent('#connection')).toMatch(route);
  expect(pages.flatMap((page) => page.errors)).toEqual([]);

  await ann.setInputFiles('#picker', {
    name: 'a.txt',
    mimeType: 'text/plain',
    buffer: Buffer.of(1),
  });
  await shows(bob, '#transfers', /a\.txt/);
  await photograph(bob, 'files');
  await site.kill();
  for (const page of pages) {
    await shows(page, '#problem', /^Not connected: .*server.* Trying again/);
    expect(await page.getAttribute('body', 'data-state')).toBe('error');
  }
  await photograph(ann, 'server-down');

  await site.start();
  for (const page of pages) await isConnected(page, route);
  await shows(ann, '#log', /The server has restarted/);
  await shows(ann, '#transfers', /a\.txt: the other end has left/);
  await say(ann, 'Back again');
  await shows(bob, '#log', /Ann Back again/);
  await seeMove(annScene, bobScene, 'ArrowLeft');
  const faults = pages.flatMap((page) => page.errors);
  expect(faults.filter((fault) => !/^WebSocket connection/.test(fault))).toEqual([]);
});

test('N7 one hosts and one joins from the lobby; the server chats too; /exit leaves', async () => {
  const open = (name) => site.open(`chat/?name=${name}&datachannel=off`);
  const [ann, bob] = await Promise.all([open('Ann'), open('Bob')]);
  await ann.fill('#new-room', '<i>Den');
  await ann.click('#host button');
  await shows(bob, '#rooms', /<i>Den1 here/);
  await photograph(bob, 'lobby');
  await bob.getByRole('button', { name: 'Join <i>Den' }).click();
  await shows(ann, '#log', /Bob joined/);
  await say(ann, 'Welcome');
  await shows(bob, '#log', /#\d+ Ann Welcome/);
  await photograph(bob, 'chat');
  await say(bob, '/exit');
  await shows(ann, '#log', /Bob left/);

  await bob.getByRole('button', { name: 'Join General' }).click();
  await say(bob, 'Anyone?');
  await soon(() => site.output).toMatch(/#\d+: Anyone\?/);
  site.process.stdin.write('Only me\n/exit\n');
  expect(await once(site.process, 'exit')).toEqual([0, null]);
  await shows(bob, '#log', /#0 Server Only me/);
  await shows(bob, '#problem', /Not connected/);
});
