// Drives the built viewer, served by the built `zfx play`, as a user would.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { collectErrors, launchBrowser, paceFrames, screenshot } from '@zfx/test-browser';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';

const BIN = fileURLToPath(new URL('../../../tools/cli/dist/bin.js', import.meta.url));
/** Small, since frames are drawn in software. */
const VIEWPORT = { width: 360, height: 200 };
/** Milliseconds. Well within the time that the viewer's loop catches up on. */
const FRAME_GAP = 100;
const PATIENCE = 120_000;

export const until = (read) => expect.poll(read, { timeout: PATIENCE, interval: 50 });

/** Runs `zfx play` for one test. @returns The viewer's address. */
export async function play(...args) {
  const child = spawn(process.execPath, [BIN, 'play', ...args, '--port', '0']);
  onTestFinished(() => void child.kill());
  let complaint = '';
  child.stderr.on('data', (text) => (complaint += text));
  const [line] = await Promise.race([once(child.stdout, 'data'), once(child, 'close')]);
  if (!Buffer.isBuffer(line)) throw new Error(`zfx play stopped: ${complaint}`);
  return new URL((await fetch(new URL('/viewer/', String(line)))).url);
}

/** The same address, for a level that is compiled so far before the test goes on. */
export function compiled(address, target) {
  const url = new URL(address);
  url.searchParams.set('compile', target);
  return url;
}

/** Keeps one browser for a test file. @returns A function that opens a page for one test. */
export function useBrowser() {
  let browser;
  beforeAll(async () => void (browser = await launchBrowser()));
  afterAll(() => browser?.close());

  return async (address, backend, beforeLoad, options) => {
    // Reduced motion stills the sky and the water, so that pictures can be compared.
    const page = await browser.newPage({ viewport: VIEWPORT, reducedMotion: 'reduce', ...options });
    onTestFinished(() => page.close());
    page.setDefaultTimeout(PATIENCE);
    const app = drive(page);
    await page.addInitScript(paceFrames, FRAME_GAP);
    if (beforeLoad) await page.addInitScript(beforeLoad);
    const url = new URL(address);
    if (backend) url.searchParams.set('backend', backend);
    // Pictures can be compared only at a fixed stage.
    if (!url.searchParams.has('compile')) url.searchParams.set('compile', 'none');
    await page.goto(url.href);
    await page.waitForSelector('body:not([data-state="loading"])');
    await until(async () => (await app.compile()) ?? 'none').toMatch(/none|done|failed/);
    return app;
  };
}

function drive(page) {
  const stat = (name) => page.textContent(`#stat-${name}`);
  return {
    page,
    errors: collectErrors(page),
    stat,
    state: () => page.getAttribute('body', 'data-state'),
    compile: () => page.getAttribute('body', 'data-compile'),
    level: () => page.getAttribute('body', 'data-level'),
    title: () => page.textContent('h1'),
    notice: () => page.getByRole('alert').innerText(),
    position: async () => (await stat('position')).split(',').map(parseFloat),
    heading: async () => parseFloat(await stat('heading')),

    /** Of the canvas, without the panels that lie over it. */
    async picture(name) {
      const style = await page.addStyleTag({
        content: '.panel, #show-inspector { visibility: hidden }',
      });
      const picture = await screenshot(page.locator('#view'), `viewer/${name}`);
      await style.evaluate((element) => element.remove());
      return picture;
    },

    /** Waits until the figures have been refreshed so many times, each after further ticks. */
    refreshes: (count) =>
      page.evaluate(
        (left) =>
          new Promise((resolve) => {
            const observer = new MutationObserver(() => --left || resolve(observer.disconnect()));
            observer.observe(document.getElementById('stat-frame'), { childList: true });
          }),
        count,
      ),

    /** Of a model, once it is still and drawn at full size. */
    async stillPicture(name) {
      await page.evaluate(async () => {
        const frame = () => new Promise(requestAnimationFrame);
        const isStill = () =>
          document.getElementById('stat-frame').textContent === 'At rest' &&
          !document.querySelector('.coarse');
        // A change takes a frame to be drawn, and a new size another.
        for (let still = 0; still < 3; still = isStill() ? still + 1 : 0) await frame();
      });
      return this.picture(name);
    },

    /** Drags real files and folders onto the page. */
    async drop(...files) {
      const session = await page.context().newCDPSession(page);
      const data = { items: [], files, dragOperationsMask: 1 };
      for (const type of ['dragEnter', 'dragOver', 'drop']) {
        await session.send('Input.dispatchDragEvent', { type, x: 180, y: 130, data });
      }
    },

    async pick(button, files) {
      const chooser = page.waitForEvent('filechooser');
      await page.getByRole('button', { name: button }).click();
      await (await chooser).setFiles(files);
    },
  };
}
