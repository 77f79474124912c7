import { createMemorySource } from '@zfx/assets';
import { collectErrors, launchBrowser } from '@zfx/test-browser';
import { expect, onTestFinished, test } from 'vitest';
import { startPlayServer } from '../src/play/server.js';
import { folderWith } from './helpers.js';

test('the start page leads to the level, and passes the back end on', async () => {
  const level = { path: 'maps/<i>é & #1.map', files: createMemorySource({}), kind: 'level' };
  const appsFolder = folderWith({ 'viewer/index.html': '<link rel="icon" href="data:,">viewer' });
  const server = await startPlayServer({ appsFolder, opened: level, host: '127.0.0.1', port: 0 });
  onTestFinished(() => server.dispose());
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const errors = collectErrors(page);

  await page.goto(new URL('/?backend=webgl2', server.url).href);
  expect(await page.getAttribute('body', 'data-state')).toBe('ready');
  await page.getByRole('link', { name: 'Open <i>é & #1.map' }).click();
  await page.waitForURL(/viewer/);
  const query = Object.fromEntries(new URL(page.url()).searchParams);
  expect(query).toEqual({ open: level.path, backend: 'webgl2' });
  expect(await page.textContent('body')).toBe('viewer');
  expect(errors).toEqual([]);
});
