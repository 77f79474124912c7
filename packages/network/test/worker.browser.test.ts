import { launchBrowser, openModule } from '@zfx/test-browser';
import { expect, onTestFinished, test } from 'vitest';

test('a page reaches a server in its own worker, on both channels', async () => {
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const page = await openModule(browser, new URL('worker-page.ts', import.meta.url));
  expect(await page.call('exchange')).toEqual([
    { bytes: [2, 4], reliable: true },
    { bytes: [6], reliable: false },
  ]);
  expect(page.errors).toEqual([]);
});
