import { conformanceSuite } from '@zfx/render-device/testing';
import { serveModule } from '@zfx/test-browser';
import { launchFirefox, openFirefoxPage, reportGlErrors } from '@zfx/test-browser/firefox';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { webgl2 } from '../src/index.js';

/**
 * Where the driver has one of its known faults, these cases must end at that fault and no sooner.
 * Those of the scissor have passed with one sample by then.
 */
const STOPPED_BY = {
  scissor: {
    'passes: colour, depth and stencil clear apart inside a pass': '[128, 128, 0, 255]',
    'targets: each attachment takes its output, and one without an output is left alone':
      '[128, 0, 0, 255]',
    'targets: a surface gathers the passes of a frame, and keeps them into the next':
      /\[0, 18[78], 0, 128\]/,
  },
  snorm: { 'draws: the lowest value of a signed normalised format is -1 too': '-1.00787' },
};

let browser, site, page, errors;
const stopped = {};
beforeAll(async () => {
  site = await serveModule(new URL('pages/conformance.ts', import.meta.url));
  browser = await launchFirefox();
  ({ page, errors } = await openFirefoxPage(browser));
  await page.evaluateOnNewDocument(reportGlErrors);
  await page.goto(site.url);
  await page.waitForFunction(() => window.loadedModule);
  const faults = await page.evaluate(() => window.loadedModule.findDriverFaults());
  for (const fault of Object.keys(faults).filter((fault) => faults[fault])) {
    Object.assign(stopped, STOPPED_BY[fault]);
    console.warn(`The driver has the ${fault} fault, which stops:`, Object.keys(STOPPED_BY[fault]));
  }
});
afterAll(async () => {
  await browser?.close();
  site?.dispose();
});

test.for(conformanceSuite(webgl2).map(({ name }) => name))('%s', async (name) => {
  const running = page.evaluate((name) => window.loadedModule.run(name), name);
  await (stopped[name] ? expect(running).rejects.toThrow(stopped[name]) : running);
  expect(errors.splice(0)).toEqual([]);
});

test('a call that Firefox refuses would fail these tests', async () => {
  await page.evaluate(() => new OffscreenCanvas(1, 1).getContext('webgl2').drawArrays(0, 0, 1));
  await expect
    .poll(() => errors, { timeout: 60_000 })
    .toEqual([expect.stringMatching(/drawArrays/)]);
});
