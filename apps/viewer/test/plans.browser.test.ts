import { readFileSync } from 'node:fs';
import { launchBrowser, openModule } from '@zfx/test-browser';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { directorWords, guardWords } from '../src/samples/guards/vocabularies.js';

let browser;
beforeAll(async () => void (browser = await launchBrowser()));
afterAll(() => browser?.close());

it('keeps the vocabulary files as the code has them', () => {
  for (const words of [guardWords, directorWords]) {
    const file = `../src/samples/guards/${words.name.replace(' ', '-')}.vocabulary.json`;
    expect(JSON.parse(readFileSync(new URL(file, import.meta.url)))).toEqual(words.toJSON());
  }
});

it('marks a mistake while the old plan runs on, and then takes the edit', async () => {
  const stage = await openModule(
    browser,
    new URL('sample-support/guards-page.ts', import.meta.url),
    { viewport: { width: 480, height: 360 } },
  );
  const { page } = stage;
  await stage.call('start');
  await page.getByLabel('Sound').check();
  const box = page.getByLabel('guard.plan');
  const text = await box.inputValue();
  const withAlarm = (name) =>
    text.replace(
      'keep glowing green',
      `$&\n  after 0.5 seconds: send alarm to everyone, then become ${name}`,
    );

  await box.fill(withAlarm('serch'));
  await page.getByText('Did you mean "search"?').waitFor();
  expect(await page.locator('mark').textContent()).toBe('serch');
  expect(await stage.call('play', 1)).toContain('patrol, patrol, patrol. Camera: overview');

  await box.fill(withAlarm('search'));
  await page.getByText('The last good plan runs on.').waitFor({ state: 'detached' });
  expect(await stage.call('play', 0.2)).toBe(
    'Guards: search, search, search. Camera: close. Music: gallop.',
  );
  expect(stage.errors).toEqual([]);
});

it('lets a plan change what a key means, and place a sound', async () => {
  const stage = await openModule(
    browser,
    new URL('sample-support/cut-scene-page.ts', import.meta.url),
  );
  const pressSpace = async () => {
    await stage.page.keyboard.press('Space');
    const result = await stage.call('tick');
    await stage.call('tick');
    return result;
  };

  expect(await pressSpace()).toEqual({ jumped: true, behaviour: 'playing' });
  expect((await stage.call('tick', 'gate')).behaviour).toBe('watching');
  expect(await pressSpace()).toEqual({ jumped: false, behaviour: 'playing' });
  expect(await pressSpace()).toEqual({ jumped: true, behaviour: 'playing' });

  const [left, right] = await stage.call('loudnessByEar');
  expect(left).toBeGreaterThan(1.5 * right);
  expect(stage.errors).toEqual([]);
});
