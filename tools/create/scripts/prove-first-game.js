// Follows docs/first-game.md outside the repository, from tarballs, with real pages open.
// Usage: node tools/create/scripts/prove-first-game.js TARBALL_FOLDER
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { collectErrors, differingShare, launchBrowser, screenshot } from '@zfx/test-browser';
import { applyEdit, readEdits } from './tutorial.js';

/** Small, since frames are drawn in software. */
const VIEWPORT = { width: 320, height: 180 };
const PATIENCE = 120_000;
/** Of a picture: more than the drift of clouds and water changes, and less than the slab does. */
const CHANGED_SHARE = 0.004;
/** Pixels. The other player covers several times as many from the start. */
const FIGURE_PIXELS = 150;

const packages = resolve(process.argv[2]);
const tutorial = readFileSync(new URL('../../../docs/first-game.md', import.meta.url), 'utf8');
const home = mkdtempSync(join(tmpdir(), 'zfx-first-game-'));
const project = join(home, 'my-game');
const env = { ...process.env, NO_COLOR: '1' };
const servers = [];
const began = performance.now();
let browser;

const say = (news) => console.log(`${((performance.now() - began) / 1000).toFixed(0)} s: ${news}`);
const run = (cwd, program, ...args) => execFileSync(program, args, { cwd, env, stdio: 'inherit' });

/** @returns The address that a Node script prints. */
async function serve(...args) {
  const child = spawn(process.execPath, args, { cwd: project, env, stdio: ['pipe', 'pipe', 2] });
  servers.push(child);
  return new Promise((found, fail) => {
    child.on('exit', () => fail(new Error(`${args[0]} stopped`)));
    createInterface(child.stdout).on('line', (line) => {
      console.log(`    ${line}`);
      const [address] = /http:\S+/.exec(line) ?? [];
      if (address) found(address);
    });
  });
}

async function until(what, isSo) {
  const end = performance.now() + PATIENCE;
  while (!(await isSo())) assert(performance.now() < end, `It never came to be that ${what}.`);
  say(what);
}

async function open(address, backend) {
  const page = await browser.newPage({ viewport: VIEWPORT });
  page.setDefaultTimeout(PATIENCE);
  const errors = collectErrors(page);
  // At this size the hint would cover the other player.
  await page.addInitScript(
    "addEventListener('load', () => document.querySelector('p').hidden = true)",
  );
  await page.goto(`${address}?backend=${backend}`);
  await page.waitForSelector('body:not([data-state="loading"])');
  assert.equal(await page.getAttribute('body', 'data-state'), 'ready', await page.innerText('p'));
  const context = `document.querySelector('canvas').getContext('${backend}')`;
  assert(await page.evaluate(`${context} !== null`), `It does not draw with ${backend}.`);
  return { page, errors, look: (name) => screenshot(page, `first-game/${name}`) };
}

/** Nothing in the yard is violet, but a player. */
function figurePixels({ data }) {
  let count = 0;
  for (let i = 0; i < data.length; i += 4) {
    if (data[i] > data[i + 1] && data[i + 2] > 1.5 * data[i + 1] + 10) count++;
  }
  return count;
}

async function meet(first, address, name) {
  const second = await open(address, 'webgl2');
  const seen = async (player, who) => figurePixels(await player.look(`${name}-${who}`));
  await until(`each player sees the other (${name})`, async () => {
    return (
      (await seen(first, 'first')) > FIGURE_PIXELS && (await seen(second, 'second')) > FIGURE_PIXELS
    );
  });
  const near = await seen(first, 'first');
  await second.page.keyboard.down('KeyS');
  await until('one walks away, in the eyes of the other', async () => {
    return (await seen(first, 'walked')) < 0.7 * near;
  });
  assert.deepEqual(second.errors, []);
  await second.page.close();
  await until('the one who left is gone', async () => (await seen(first, 'alone')) === 0);
}

async function develop(edits) {
  const vite = 'node_modules/vite/bin/vite.js';
  const address = await serve(vite, '--host', '127.0.0.1');
  const player = await open(address, 'webgl2');
  const { page, look } = player;
  const start = await look('start');
  assert.equal(figurePixels(start), 0);
  await page.evaluate('window.isFirstLoad = true');

  const alone = edits.splice(
    0,
    edits.findIndex(({ path }) => path === 'src/server.ts'),
  );
  for (const [index, edit] of alone.entries()) {
    const before = await look('before-edit');
    await page.evaluate('document.body.dataset.state = "saved"');
    applyEdit(project, edit);
    await page.waitForSelector('body[data-state="ready"]');
    say(`${edit.path} is reloaded`);
    if (index > 0) continue;
    await until('the slab shows', async () => {
      return differingShare(before, await look('slab')) > CHANGED_SHARE;
    });
  }
  assert(await page.evaluate('window.isFirstLoad'), 'A save reloaded the whole page.');
  assert.deepEqual(player.errors, []);

  for (const edit of edits) applyEdit(project, edit);
  // Vite meets new dependencies here, and reloads the page once it has bundled them.
  await page.waitForEvent('websocket', (socket) => socket.url().endsWith('/connect'));
  await meet(player, address, 'dev');
  await page.close();
  servers.pop().kill();
}

async function ship() {
  run(project, 'npm', 'run', 'typecheck');
  run(project, 'npm', 'run', 'build');
  rmSync(join(project, 'node_modules'), { recursive: true });
  const address = await serve('dist-server/main.mjs', '--port', '0');
  const player = await open(address, 'webgpu');
  await meet(player, address, 'built');
  assert.deepEqual(player.errors, []);
}

try {
  writeFileSync(join(home, 'package.json'), '{}');
  run(home, 'npm', 'install', '--no-audit', '--no-fund', join(packages, 'zfx-create.tgz'));
  run(home, join(home, 'node_modules/.bin/create-zfx'), 'my-game', '--packages', packages);
  // What the project lacks must not be found in the folder above it.
  rmSync(join(home, 'node_modules'), { recursive: true });
  say('the project is created');
  browser = await launchBrowser();
  await develop(readEdits(tutorial));
  await ship();
  say('the tutorial holds');
} finally {
  for (const child of servers) child.kill();
  await browser?.close();
  rmSync(home, { recursive: true, force: true, maxRetries: 5 });
}
