import { launchBrowser, openModule } from '@zfx/test-browser';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { fixture, ownErrors, serveSounds } from './listening.js';

// These follow one page's life, in order. It never calls `update`.
let browser, module, page;
beforeAll(async () => {
  browser = await launchBrowser();
  module = await openModule(browser, new URL('pages/live.ts', import.meta.url));
  ({ page } = module);
  await serveSounds(page);
});
afterAll(async () => {
  await module?.close();
  await browser?.close();
});
afterEach(() => expect(ownErrors(module)).toEqual([]));

const until = (condition) => page.waitForFunction(condition, null, { timeout: 60_000 });

test('a click unlocks it: loops have waited, and stale shots are dropped', async () => {
  await until(() => !early.shot.playing);
  expect(await page.evaluate(() => [audio.state, early.loop.playing])).toEqual(['locked', true]);
  await page.mouse.click(10, 10);
  await until(() => audio.bus('master').level > 0.2);
  expect(await page.evaluate(() => states)).toEqual(['running']);
});

test('F7 after an interruption, each gesture tries again until one works', async () => {
  await page.evaluate(async () => {
    await context.suspend();
    const failures = [() => Promise.reject(new Error('in a call')), () => new Promise(() => {})];
    context.resume = () => (failures.shift() ?? AudioContext.prototype.resume).call(context);
  });
  await page.keyboard.press('a');
  await page.keyboard.press('b');
  expect(await page.evaluate(() => audio.state)).toBe('locked');
  await page.keyboard.press('c');
  await until(() => audio.state === 'running');
  await page.evaluate(() => audio.play('tone.ogg', { bus: 'ui', loop: true }));
  await until(() => audio.bus('ui').level > 0.2);
});

test('music streams, cross-fades, and outlives tracks that fail', async () => {
  await page.evaluate(() => audio.playMusic('tone.mp3', { fade: 0.1 }));
  await until(() => audio.bus('music').level > 0.4);
  await page.evaluate(
    (bytes) => audio.playMusic(new Blob([new Uint8Array(bytes)]), { fade: 0.1, volume: 0.2 }),
    [...fixture('tone.ogg')],
  );
  await until(() => !elements[0].getAttribute('src'));
  await page.evaluate(() => audio.playMusic('gone.mp3'));
  await until(() => errors.length === 1);
  await page.evaluate(() => audio.playMusic('notes #1.txt'));
  await until(() => errors.length === 2);
  expect(await page.evaluate(() => errors)).toEqual(['audio/not-found', 'audio/unsupported']);
  await until(() => Math.abs(audio.bus('music').level - 0.1) < 0.02);
});

test.each([
  ['a hidden tab', (on) => setHidden(on)],
  ['a pause', (on) => void (audio.paused = on)],
])('%s holds voices and music, whatever is pressed, and they go on after', async (_, hold) => {
  await page.evaluate(hold, true);
  await until(() => context.state === 'suspended' && elements[1].paused);
  await page.keyboard.press('a');
  expect(await page.evaluate(() => [audio.state, elements[1].paused])).toEqual(['paused', true]);
  await page.evaluate(() => (window.held = (audio.update(), early.loop.time)));
  await page.evaluate(hold, false);
  await until(() => early.loop.time !== window.held && !elements[1].paused);
  expect(await page.evaluate(() => audio.state)).toBe('running');
});

test('disposing ends every sound, and leaves a borrowed context open', async () => {
  const after = await page.evaluate(() => {
    audio.dispose();
    return [audio.state, early.loop.playing, audio.play('tone.ogg').playing, context.state];
  });
  expect(after).toEqual(['unavailable', false, false, 'running']);
  expect(await page.evaluate(() => elements.some((e) => e.getAttribute('src')))).toBe(false);
});

test('with no device it is silent and harmless', async () => {
  const result = await page.evaluate(async () => {
    window.AudioContext = function () {
      throw new DOMException('no output device', 'NotSupportedError');
    };
    const mute = createAudio();
    const voice = mute.play(await mute.load('gone.wav'));
    mute.playMusic('gone.mp3');
    mute.update();
    return [mute.state, voice.playing];
  });
  expect(result).toEqual(['unavailable', false]);
});
