import { launchBrowser, openModule } from '@zfx/test-browser';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test } from 'vitest';

let browser, module, page, keyboard, mouse, devtools;
async function openPage() {
  await module?.close();
  module = await openModule(browser, new URL('pages/game.ts', import.meta.url));
  ({ page } = module);
  ({ keyboard, mouse } = page);
  devtools = await page.context().newCDPSession(page);
}
beforeAll(async () => {
  browser = await launchBrowser();
  await openPage();
});
afterAll(async () => {
  await module?.close();
  await browser?.close();
});
beforeEach(() => module.call('start'));
afterEach(() => expect(module.errors.splice(0)).toEqual([]));

const poll = () => module.call('poll');
const takeMotion = () => module.call('use', 'takeMotion');
const seen = () => page.evaluate(() => window.seen);
const until = (condition) => page.waitForFunction(condition, null, { timeout: 120_000 });

/** A key of another layout, which Playwright's US keyboard does not have. */
const sendKey = (type, code, key, modifiers = 0) =>
  devtools.send('Input.dispatchKeyEvent', { type, code, key, modifiers });
const CTRL = 2;

describe('keys', () => {
  test('X12 a press, a hold and a release are each seen once, in spite of repeats', async () => {
    await keyboard.down('w');
    expect(await poll()).toBe('forward +forward');
    await keyboard.down('w');
    expect(await poll()).toBe('forward');
    expect(await module.call('use', 'axis', 'back', 'forward')).toBe(1);
    expect(await module.call('use', 'axis', 'forward', 'back')).toBe(-1);
    await keyboard.up('w');
    expect(await poll()).toBe('-forward');
    expect(await poll()).toBe('');
  });

  test('X12 a tap between two polls counts', async () => {
    await keyboard.press('Space');
    expect(await poll()).toBe('jump +jump -jump');
    expect(await poll()).toBe('');
  });

  test('an action lasts while any of its keys is down, with or without Shift', async () => {
    await keyboard.down('ShiftLeft');
    await keyboard.down('KeyW');
    expect(await poll()).toBe('forward sprint +forward +sprint');
    await keyboard.down('ArrowUp');
    await keyboard.up('ShiftLeft');
    await keyboard.up('KeyW');
    expect(await poll()).toBe('forward -sprint');
    await keyboard.up('ArrowUp');
    expect(await poll()).toBe('-forward');
  });

  test('F3 losing the focus releases all, and a key that is still down comes back', async () => {
    await mouse.move(50, 50);
    await mouse.down();
    await keyboard.down('w');
    expect(await poll()).toBe('forward fire +forward +fire');
    await page.evaluate(() => frames[0].focus());
    expect(await poll()).toBe('-forward -fire');
    await page.evaluate(() => window.focus());
    await keyboard.down('w');
    expect(await poll()).toBe('forward');
    await keyboard.up('w');
    await mouse.up();
  });

  test('F3 hiding the tab releases all', async () => {
    await keyboard.down('w');
    await poll();
    // A driven browser keeps every tab visible.
    await page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
    expect(await poll()).toBe('-forward');
    await keyboard.up('w');
  });

  test('F4 a key that goes up unreported under Meta is released with Meta', async () => {
    await sendKey('keyDown', 'KeyA', 'a');
    await keyboard.down('Meta');
    expect(await poll()).toBe('left +left');
    await keyboard.up('Meta');
    expect(await poll()).toBe('-left');
  });

  test('F5 on AZERTY, walking goes by position and shortcuts by letter', async () => {
    await sendKey('keyDown', 'KeyW', 'z');
    expect(await poll()).toBe('forward +forward');
    await sendKey('keyUp', 'KeyW', 'z');
    await poll();
    await sendKey('keyDown', 'KeyW', 'z', CTRL);
    expect(await poll()).toBe('undo +undo -undo');
    await sendKey('keyDown', 'KeyZ', 'w', CTRL);
    expect(await poll()).toBe('');
  });

  test('shortcuts take Ctrl or Meta, mind Shift, and work in Cyrillic', async () => {
    await keyboard.press('Meta+z');
    expect(await poll()).toBe('undo +undo -undo');
    await keyboard.press('Control+ShiftRight+Z');
    expect(await poll()).toBe('redo +redo -redo');
    await sendKey('keyDown', 'KeyZ', 'я', CTRL);
    expect(await poll()).toBe('undo +undo -undo');
  });

  test('the browser keeps unbound keys and its own shortcuts', async () => {
    for (const key of ['Space', 'q', 'Control+a']) await keyboard.press(key);
    expect(await poll()).toBe('jump +jump -jump');
    expect((await seen()).prevented).toEqual(['Space']);
  });
});

describe('the rest of the page', () => {
  test.for(['#chat', 'textarea', 'p', 'select', '#inner'])(
    'typing in %s is not input',
    async (id) => {
      await keyboard.down('s');
      await poll();
      await page.focus(id);
      expect(await poll()).toBe('-back');
      await keyboard.up('s');
      await keyboard.type('was');
      await keyboard.press('Control+z');
      expect(await poll()).toBe('');
      expect((await seen()).prevented).toEqual(['KeyS']);
      await mouse.click(50, 50);
      await keyboard.press('w');
      expect(await poll()).toContain('+forward');
    },
  );

  test('a focused button or slider keeps only the keys that work it', async () => {
    await page.focus('button');
    await keyboard.press('Space');
    await page.focus('[type=range]');
    await keyboard.press('ArrowUp');
    await keyboard.press('s');
    expect(await poll()).toBe('back +back -back');
    expect(await page.inputValue('[type=range]')).toBe('51');
  });

  test('nothing is heard or prevented after dispose', async () => {
    await module.call('use', 'dispose');
    await keyboard.press('Space');
    await mouse.click(50, 50);
    expect(await poll()).toBe('');
    expect((await seen()).prevented).toEqual([]);
  });

  test('mistakes are named', async () => {
    for (const control of ['w', 'Keyw', 'Shift', 'Mod+', 'Ctrl+Foo', 'Mouse1']) {
      const start = module.call('start', { actions: { go: [control] } });
      await expect(start).rejects.toThrow(`"${control}", bound to "go", is not a control`);
    }
    await expect(module.call('start', { element: null })).rejects.toThrow('"element" must be');
    await expect(module.call('use', 'held', 'toString')).rejects.toThrow('no action "toString"');
  });
});

describe('the mouse', () => {
  test('three buttons count on the element only', async () => {
    for (const button of ['left', 'middle', 'right']) await mouse.click(50, 50, { button });
    expect(await poll()).toBe('fire aim zoom +fire +aim +zoom -fire -aim -zoom');
    await mouse.click(600, 50);
    expect(await poll()).toBe('');
  });

  test('a drag counts past the edge of the element; hovering does not', async () => {
    await mouse.move(10, 10);
    await mouse.move(50, 50);
    await mouse.down();
    await mouse.move(450, 30);
    await mouse.up();
    await mouse.move(50, 50);
    expect(await poll()).toBe('fire +fire -fire');
    expect(await takeMotion()).toEqual({ x: 400, y: -20, wheel: 0 });
    expect(await takeMotion()).toEqual({ x: 0, y: 0, wheel: 0 });
  });

  test('the wheel gives notches, and a tap once there is enough', async () => {
    await mouse.move(50, 50);
    await mouse.wheel(0, 25);
    await until(() => window.seen.wheels === 1);
    expect(await poll()).toBe('');
    await mouse.wheel(0, 75);
    await until(() => window.seen.wheels === 2);
    expect(await poll()).toBe('next +next -next');
    expect((await takeMotion()).wheel).toBe(1);
  });
});

describe('pointer lock', () => {
  beforeEach(() => module.call('start', { pointerLock: true }));

  async function lock() {
    await mouse.click(50, 50);
    await until(() => window.seen.locks.length === 1);
    await mouse.move(51, 50);
    await mouse.move(50, 50);
    await takeMotion();
  }

  let x = 50;
  async function sumOf(moves) {
    for (const move of moves) await mouse.move((x += move), 50);
    await mouse.move(x, 50);
    return (await takeMotion()).x;
  }

  test('a click locks without firing; unlocking lets go of the buttons', async () => {
    await lock();
    expect([await module.call('isLocked'), await poll()]).toEqual([true, '']);
    await mouse.down();
    expect(await poll()).toBe('fire +fire');
    await module.call('use', 'unlockPointer');
    await until(() => window.seen.locks.length === 2);
    expect([await module.call('isLocked'), await poll()]).toEqual([false, '-fire']);
    expect((await seen()).locks).toEqual([true, false]);
    await mouse.up();
  });

  test('F1 a lone spike is dropped; a flick, and a jump that nothing follows, arrive', async () => {
    await lock();
    expect(await sumOf([3, 4, -380, 3])).toBe(10);
    expect(await sumOf([40, 120, 300, 180])).toBe(640);
    await sumOf([30, 2]);
    let total = await sumOf([500]);
    await expect.poll(async () => (total += (await takeMotion()).x), { timeout: 60_000 }).toBe(500);
  });

  test('F2 without raw motion, the lock is asked for again', async () => {
    // Chromium refuses a page that takes the lock many times in quick succession.
    await openPage();
    await module.call('start', { pointerLock: true });
    const result = await page.evaluate(async () => {
      const canvas = document.querySelector('canvas');
      const asked = [];
      // Some systems do have raw motion, so the refusal is made certain.
      canvas.requestPointerLock = (options) => {
        asked.push(options.unadjustedMovement);
        if (!options.unadjustedMovement) return Element.prototype.requestPointerLock.call(canvas);
        return Promise.reject(new DOMException('', 'NotSupportedError'));
      };
      return [await loadedModule.use('lockPointer'), loadedModule.isLocked(), asked];
    });
    expect(result).toEqual([true, true, [true, false]]);
    await module.call('use', 'dispose');
    await until(() => !document.pointerLockElement);
  });

  test('Space jumps, and does not press the button that took the lock', async () => {
    await page.evaluate(() => {
      const button = document.querySelector('button');
      button.onclick = () => {
        button.textContent += '!';
        loadedModule.use('lockPointer');
      };
    });
    await page.click('button');
    await until(() => window.seen.locks.length === 1);
    await keyboard.press('Space');
    expect([await poll(), await page.textContent('button')]).toEqual(['jump +jump -jump', 'Go!']);
    await module.call('use', 'unlockPointer');
    await until(() => window.seen.locks.length === 2);
  });

  test('a refused lock gives false', async () => {
    await page.evaluate(() => document.querySelector('canvas').remove());
    expect(await module.call('use', 'lockPointer')).toBe(false);
  });
});
