import { readFile } from 'node:fs/promises';
import { createMatchServer, RULES } from '@zfx/deathmatch-rules';
import { loadBots } from '@zfx/deathmatch-rules/bots';
import { readCompiledLevel } from '@zfx/level/compiled';
import { createVirtualTimeline } from '@zfx/network';
import { attachWebSockets } from '@zfx/network/node';
import { collectErrors, launchBrowser, type Browser, type Page } from '@zfx/test-browser';
import { costResult, type Result } from '../../result.js';
import { fight, stepByFrames } from './screen-page.js';
import { serveGame } from './site.js';

const BACKENDS = { webgl2: 'WebGL2', webgpu: 'WebGPU' };
const ARENA = 'orrery';
const PLAYERS = 16;
/** Frames: the countdown and time for the compilers, and then those that are measured. */
const WARM_UP = 600;
const FRAMES = 300;
const PATIENCE = 600_000;
const BUDGET = { peerName: 'budget', target: 1 };

/** The game as it is built. `npm run bench -- match/screen` runs these rows alone. */
export async function run(): Promise<Result[]> {
  const browser = await launchBrowser();
  try {
    const rows = [await downloadRow(browser)];
    for (const [backend, title] of Object.entries(BACKENDS)) {
      const name = `Client CPU per frame, ${PLAYERS} players, shadows on, ${title}`;
      const ours = await frameCost(browser, backend);
      rows.push(costResult({ name, unit: 'ms', ours, peer: 3, ...BUDGET }));
    }
    return rows;
  } finally {
    await browser.close();
  }
}

/** Few pixels, which cost the page's thread nothing and a software GPU much. */
async function openPage(browser: Browser): Promise<Page> {
  const page = await browser.newPage({ viewport: { width: 640, height: 360 } });
  page.setDefaultTimeout(PATIENCE);
  await page.addInitScript(`localStorage['coldsnap.settings'] = 'quality high\\nresolution 0.1'`);
  return page;
}

async function downloadRow(browser: Browser): Promise<Result> {
  const [site, page] = [await serveGame(), await openPage(browser)];
  try {
    await page.goto(site.url);
    await page.click('[data-do=play]');
    await page.waitForSelector('body[data-game=playing]');
    const name = 'First download before play against bots, with text gzipped';
    return costResult({ name, unit: 'MB', ours: site.bytes / 1e6, peer: 2, ...BUDGET });
  } finally {
    await page.close();
    site.dispose();
  }
}

/**
 * The CPU time of the page's whole thread, with the HUD's style and layout and the socket's
 * messages, in a fight with bots on a server in this process.
 */
async function frameCost(browser: Browser, backend: string): Promise<number> {
  const file = new URL(import.meta.resolve(`@zfx/deathmatch-content/arenas/${ARENA}.zfxlevel`));
  const level = readCompiledLevel(await readFile(file));
  const timeline = createVirtualTimeline();
  const bots = await loadBots({ levels: [level] });
  const server = createMatchServer({ levels: { [ARENA]: level }, bots, timeline, seed: 1 });
  const { id } = server.createMatch({ fillTo: PLAYERS, scoreLimit: 0, timeLimit: 0 });
  const site = await serveGame({ connect: 'connect', levels: [{ name: ARENA }] });
  attachWebSockets(server.network, site.http, { path: '/connect' });
  const page = await openPage(browser);
  try {
    const errors = collectErrors(page);
    const session = await page.context().newCDPSession(page);
    await session.send('Runtime.enable');
    await session.send('Runtime.addBinding', { name: 'frameBegins' });
    session.on('Runtime.bindingCalled', () => timeline.advance(1 / RULES.tickRate));
    await page.addInitScript(stepByFrames);
    await page.goto(`${site.url}?script&backend=${backend}&match=${id}`);
    await page.waitForSelector('body[data-game=playing]');
    if ((await page.evaluate('coldsnap.game.backend.value')) !== backend)
      throw new Error(`${backend} did not start`);
    await page.keyboard.press('KeyE'); // Sound waits for a gesture.
    await page.evaluate(fight, WARM_UP);

    await session.send('Performance.enable', { timeDomain: 'threadTicks' });
    const threadTime = async (): Promise<number> => {
      const { metrics } = await session.send('Performance.getMetrics');
      return metrics.find(({ name }) => name === 'ThreadTime')!.value * 1000;
    };
    const before = await threadTime();
    const { frames, players, draws, speed } = await page.evaluate(fight, FRAMES);
    const milliseconds = ((await threadTime()) - before) / frames;
    console.error(`${backend}: ${players.toFixed(1)} players sent, ${draws.toFixed(0)} draws`);
    if (errors.length > 0) throw new Error(errors.join('\n'));
    if (frames < FRAMES - 1 || speed < 1) throw new Error('the page did not play');
    return milliseconds;
  } finally {
    await page.close();
    server.dispose();
    site.dispose();
  }
}
