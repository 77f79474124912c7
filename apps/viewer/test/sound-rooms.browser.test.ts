import { fileURLToPath } from 'node:url';
import { launchBrowser, openModule } from '@zfx/test-browser';
import { expect, onTestFinished, test } from 'vitest';
import { until } from './app.js';

const TONE = new URL('../../../packages/audio/test/fixtures/tone.mp3', import.meta.url);

test('S6 the sound sample loops a chosen file, plays music, pauses, and is walked through', async () => {
  const browser = await launchBrowser();
  const module = await openModule(browser, new URL('sound-rooms.page.ts', import.meta.url));
  onTestFinished(async () => {
    await module.close();
    await browser.close();
  });
  const { page } = module;
  const meter = (bus) => () => page.getByLabel(`${bus} level`).evaluate(({ value }) => value);
  const picker = page.getByLabel('Loop a file');

  await page.getByRole('button', { name: 'Chase' }).click();
  await until(meter('music')).toBeGreaterThan(0.05);
  await until(meter('ambience')).toBeGreaterThan(0.05);

  await picker.setInputFiles({ name: 'a.txt', mimeType: 'text/plain', buffer: Buffer.from('hi') });
  await until(() => page.getByRole('alert').textContent()).toMatch(/^a.txt: .*no known sound/);
  await picker.setInputFiles(fileURLToPath(TONE));
  await until(meter('effects')).toBeGreaterThan(0.5);
  await page.waitForTimeout(800); // Twice the file's length.
  await until(meter('effects')).toBeGreaterThan(0.5);
  await page.getByRole('button', { name: 'Stop the loop' }).click();
  await until(meter('effects')).toBeLessThan(0.01);

  await module.call('setStep', 0);
  await until(() => page.innerText('body')).toContain('Paused.');
  await module.call('setStep', 0.1);
  await until(() => page.innerText('body')).toContain('voices sound.');

  await page.keyboard.down('w');
  await until(() => page.innerText('body')).toContain('Hall.');
  expect(module.errors).toEqual([]);
});
