// Drives the built game as a player would. `?script` lets a test read what the page knows.
import { fileURLToPath } from 'node:url';
import {
  collectErrors,
  filesInFolder,
  launchBrowser,
  makeMeshesSkippable,
  paceFrames,
  screenshot,
  serveSite,
} from '@zfx/test-browser';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';

export const APP = fileURLToPath(new URL('../../dist/', import.meta.url));
/** Milliseconds. The game steps between frames, so it plays on in real time. */
const FRAME_GAP = 150;
const PATIENCE = 120_000;

export const until = (read) => expect.poll(read, { timeout: PATIENCE, interval: 50 });

function describe({ game, client, view }) {
  const { state, isPaused, stats } = game;
  const players = view?.players.map(({ position, heat }) => [position, heat]);
  const { input, network, standings } = client ?? {};
  const error = game.error.value?.message;
  return JSON.stringify({ state, error, isPaused, stats, input, network, standings, players });
}

/** Plain files under a folder of a host that knows nothing of the game. */
export async function serveStatic() {
  const site = await serveSite(filesInFolder(APP), { base: '/some/folder/' });
  onTestFinished(site.dispose);
  return site;
}

/** Keeps one browser for a test file. @returns A function that opens a page for one test. */
export function useBrowser() {
  let browser;
  beforeAll(async () => void (browser = await launchBrowser()));
  afterAll(() => browser?.close());

  return async (address, backend, settings = '') => {
    const page = await browser.newPage({ viewport: { width: 480, height: 270 } });
    onTestFinished(async ({ task }) => {
      if (task.result.state === 'fail') console.log(backend, errors, await read(describe));
      await page.close();
    });
    page.setDefaultTimeout(PATIENCE);
    const errors = collectErrors(page);
    await page.addInitScript(paceFrames, FRAME_GAP);
    await page.addInitScript(makeMeshesSkippable, true);
    await page.addInitScript((text) => {
      if (!location.host) return;
      // Few pixels, since they are drawn in software.
      localStorage['coldsnap.settings'] ??= `resolution 0.3\nquality medium\n${text}`;
      window.WebSocket = class extends WebSocket {
        constructor(url) {
          super(url);
          window.socket = this;
        }
      };
    }, settings);
    const url = new URL(address);
    url.searchParams.set('backend', backend);
    url.searchParams.set('script', '');
    await page.goto(url.href);
    /** `use` runs in the page, with the game, its client and its view. */
    const read = (use, value) =>
      page.evaluate(
        `(${use})({ ...coldsnap, client: coldsnap.game.client.value, view: coldsnap.game.view.value }, ${JSON.stringify(value)})`,
      );
    const reaches = (state) => page.waitForSelector(`body[data-game=${state}]`);
    /** The only frames whose meshes are drawn are those that are looked at. */
    const picture = async (name) => {
      await page.evaluate(async () => {
        window.skipsMeshes = false;
        for (let i = 0; i < 2; i++) await new Promise(requestAnimationFrame);
      });
      const taken = await screenshot(page, `deathmatch/${name}`);
      await page.evaluate(() => (window.skipsMeshes = true));
      return taken;
    };
    return {
      page,
      errors,
      read,
      reaches,
      picture,
      press: (what) => page.click(`[data-do=${what}]`),
    };
  };
}
