import { collectErrors, launchBrowser, pixelAt } from '@zfx/test-browser';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';

const PATIENCE = 300_000;
/** Small, since frames are drawn in software. */
const VIEWPORT = { width: 480, height: 270 };

export const until = (read) => expect.poll(read, { timeout: PATIENCE, interval: 100 });

/** The apps work on without a worker that fails, so only its messages show that it ran. */
function watchWorkers() {
  const workers = (window.watchedWorkers = []);
  window.Worker = class extends Worker {
    constructor(url, options) {
      super(url, options);
      const record = { url: String(url), messages: 0 };
      workers.push(record);
      this.addEventListener('message', () => record.messages++);
      this.addEventListener('error', () => console.error(`The worker ${url} failed.`));
    }
  };
}

/** Keeps one browser for a file. @returns A function that opens a page for one test. */
export function useBrowser() {
  let browser;
  beforeAll(async () => void (browser = await launchBrowser()));
  afterAll(() => browser?.close());

  return async (url, viewport = VIEWPORT) => {
    const page = await browser.newPage({ viewport, reducedMotion: 'reduce' });
    onTestFinished(() => page.close());
    page.setDefaultTimeout(PATIENCE);
    const errors = collectErrors(page);
    page.context().on('response', (response) => {
      if (response.status() >= 400) errors.push(`${response.status()} for ${response.url()}`);
    });
    await page.addInitScript(watchWorkers);
    await page.goto(url);
    const body = (name) => page.getAttribute('body', `data-${name}`);
    await until(async () => errors.length > 0 || (await body('state')) !== 'loading').toBe(true);
    expect([errors, await body('state')]).toEqual([[], 'ready']);
    return {
      page,
      errors,
      body,
      /** The scripts of the workers that have posted a message. */
      async answeringWorkers() {
        const workers = await page.evaluate(() => window.watchedWorkers);
        return [...new Set(workers.filter(({ messages }) => messages > 0).map(({ url }) => url))];
      },
    };
  };
}

/** How many colours lie on a grid over the middle of a picture. A blank view has one or two. */
export function colourCount(picture) {
  const steps = Array.from({ length: 12 }, (_, step) => 0.2 + step * 0.05);
  const at = (x, y) => String(pixelAt(picture, x * picture.width, y * picture.height));
  return new Set(steps.flatMap((x) => steps.map((y) => at(x, y)))).size;
}
