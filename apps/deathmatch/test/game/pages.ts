// Drives the built game as a player would. `?script` lets a test read what the page knows.
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { collectErrors, launchBrowser } from '@zfx/test-browser';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';

export const APP = fileURLToPath(new URL('../../dist/', import.meta.url));
const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css' };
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
  const requests = [];
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, 'http://host').pathname.replace('/some/folder/', '');
    const file = path || 'index.html';
    const body = await readFile(join(APP, file)).catch(() => undefined);
    requests.push(file);
    const type = TYPES[extname(file)] ?? 'application/octet-stream';
    response.writeHead(body ? 200 : 404, { 'content-type': type }).end(body);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}/some/folder/`, requests };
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
    return { page, errors, read, reaches, press: (what) => page.click(`[data-do=${what}]`) };
  };
}
