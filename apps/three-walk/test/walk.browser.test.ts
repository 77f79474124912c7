import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { collectErrors, launchBrowser, pixelAt, screenshot } from '@zfx/test-browser';
import { build, preview } from 'vite';
import { expect, onTestFinished, test } from 'vitest';

const [WIDTH, HEIGHT] = [400, 260];

async function serve() {
  const outDir = mkdtempSync(join(tmpdir(), 'zfx-three-walk-'));
  onTestFinished(() => rmSync(outDir, { recursive: true }));
  const root = fileURLToPath(new URL('..', import.meta.url));
  const config = { root, logLevel: 'error', build: { outDir } };
  await build(config);
  const server = await preview({ ...config, preview: { host: '127.0.0.1', port: 0 } });
  onTestFinished(() => server.close());
  return server.resolvedUrls.local[0];
}

test('real keys walk a three.js scene: up the stairs, into the wall, and into a crouch', async () => {
  const [url, browser] = await Promise.all([serve(), launchBrowser()]);
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: WIDTH, height: HEIGHT } });
  const errors = collectErrors(page);
  const readout = () => expect.poll(() => page.textContent('output'), { timeout: 120_000 });
  await page.goto(url);
  await readout().toBe('Standing at 0.0, 0.0, 9.0');
  expect(await page.getAttribute('body', 'data-state')).toBe('ready');
  const [red, green] = pixelAt(await screenshot(page, 'three-walk/start'), WIDTH / 2, HEIGHT - 60);
  expect(green, 'grass underfoot').toBeGreaterThan(red + 20);

  await page.keyboard.down('ShiftLeft');
  await page.keyboard.down('KeyW');
  await readout().toBe('Standing at 0.0, 1.6, -11.1');
  await page.keyboard.down('KeyC');
  await readout().toBe('Crouching at 0.0, 1.6, -11.1');
  const wall = pixelAt(await screenshot(page, 'three-walk/wall'), WIDTH / 2, HEIGHT - 60);
  expect(wall[0], 'the red wall fills the view').toBeGreaterThan(wall[1] + 20);
  expect(errors).toEqual([]);
});
