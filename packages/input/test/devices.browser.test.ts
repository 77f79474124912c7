import { launchBrowser, openModule, savePicture, screenshot } from '@zfx/test-browser';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test } from 'vitest';

let browser, module, page, devtools;
beforeAll(async () => {
  browser = await launchBrowser();
  module = await openModule(browser, new URL('pages/phone.ts', import.meta.url));
  ({ page } = module);
  devtools = await page.context().newCDPSession(page);
});
afterAll(async () => {
  await module?.close();
  await browser?.close();
});
beforeEach(() => module.call('start'));
afterEach(() => expect(module.errors.splice(0)).toEqual([]));

const poll = () => module.call('poll');
const ask = (code) => page.evaluate(code);

describe('touch', () => {
  /** Each finger is `id: [x, y]`. Moves reach the page with its next frame. */
  async function touch(type, fingers = {}) {
    const touchPoints = Object.entries(fingers).map(([id, [x, y]]) => ({ id: Number(id), x, y }));
    await devtools.send('Input.dispatchTouchEvent', { type: `touch${type}`, touchPoints });
    await ask('new Promise(requestAnimationFrame)');
  }
  const button = (name) => page.getByRole('button', { name, exact: true });
  async function middleOf(name) {
    const { x, y, width, height } = await button(name).boundingBox();
    return [x + width / 2, y + height / 2];
  }

  test('four fingers walk, look, fire and jump at once, and each lets go alone', async () => {
    expect(await button('fire').isVisible()).toBe(false);
    await touch('Start', { 0: [150, 200], 1: [350, 100] });
    const [fire, jump] = [await middleOf('fire'), await middleOf('jump')];
    expect(fire).toEqual([620 - 72, 330 - 72]);
    await touch('Start', { 0: [150, 200], 1: [350, 100], 2: fire, 3: jump });
    const aimed = [fire[0], fire[1] - 25];
    await touch('Move', { 0: [180, 160], 1: [380, 100], 2: aimed, 3: [jump[0] - 20, jump[1]] });
    expect(await poll()).toBe('right up fire jump +right +up +fire +jump');
    expect(await ask('input.value("right")')).toBeCloseTo(0.6);
    expect(await ask('input.value("up")')).toBeCloseTo(0.8);
    expect(await ask('input.takeMotion()')).toEqual({ x: 60, y: -50, wheel: 0 });
    savePicture(await screenshot(page), 'input/touch');
    await touch('End', { 2: aimed });
    expect(await poll()).toBe('right up jump -fire');
    await touch('Cancel');
    expect(await poll()).toBe('-right -up -jump');
  });

  test('a tap is no mouse click; a toggle holds; a menu or a key hides the buttons', async () => {
    const tap = (place) => touch('Start', { 0: place }).then(() => touch('End'));
    await tap([350, 100]);
    expect(await poll()).toBe('');
    await tap(await middleOf('duck'));
    expect(await poll()).toBe('duck +duck');
    await ask('input.contexts.push("menu")');
    expect([await poll(), await button('duck').isVisible()]).toEqual(['-duck', false]);
    await tap(await middleOf('<b>'));
    await ask('input.contexts.pop()');
    expect(await poll()).toBe('menu +menu -menu');
    await page.keyboard.press('q');
    expect([await poll(), await button('fire').isVisible()]).toEqual(['', false]);
  });

  test('F3 losing the focus lets go of the stick, and disposal leaves nothing', async () => {
    await module.call('start', { leftHanded: true, show: 'always' });
    expect(await middleOf('fire')).toEqual([20 + 72, 330 - 72]);
    await touch('Start', { 0: [500, 200] });
    await touch('Move', { 0: [400, 200] });
    expect(await poll()).toBe('left +left');
    await ask('frames[0].focus()');
    await touch('Move', { 0: [380, 200] });
    expect(await poll()).toBe('-left');
    await touch('End');
    await ask('window.focus(), input.dispose()');
    expect(await page.locator('.zfx-touch, canvas[style*=touch]').count()).toBe(0);
  });
});

describe('press a key', () => {
  const answers = () => ask('Promise.all(answers)');

  test('Space is an answer, and neither jumps nor presses the button again', async () => {
    await page.click('text=Rebind');
    await page.keyboard.press('Space');
    expect([await answers(), await poll()]).toEqual([[{ binding: 'Space', conflicts: [] }], '']);
  });

  test('so is a click or the wheel anywhere, while Escape gives up', async () => {
    await page.dblclick('text=Rebind');
    await page.click('text=Rebind');
    await page.mouse.wheel(0, 100);
    await answers();
    await page.keyboard.press('Enter');
    await page.keyboard.press('Escape');
    expect(await answers()).toEqual([
      { binding: 'MouseLeft', conflicts: ['fire'] },
      { binding: 'WheelDown', conflicts: [] },
      undefined,
    ]);
  });
});

test('the cursor is confined, and each click keeps its own place', async () => {
  await page.mouse.click(120, 80);
  await page.mouse.click(220, 90, { button: 'middle' });
  await poll();
  expect(await ask('input.events.filter((event) => event.down)')).toMatchObject([
    { control: 'MouseLeft', x: 100, y: 50 },
    { control: 'MouseMiddle', x: 200, y: 60 },
  ]);
  await page.mouse.move(630, 5);
  expect(await ask('input.cursor')).toEqual({ x: 600, y: 0 });
  await ask('input.confineCursor({ x: 10, y: 20, width: 100, height: 50 })');
  expect(await ask('input.cursor')).toEqual({ x: 110, y: 20 });
});

test('F3 a gamepad is not heard without the focus, and resumes with it', async () => {
  await module.call('setPad', { 0: 1 });
  expect(await poll()).toBe('jump +jump');
  await ask('frames[0].focus()');
  expect(await poll()).toBe('-jump');
  await ask('window.focus()');
  expect(await poll()).toBe('jump');
});
