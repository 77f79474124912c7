import { launchBrowser } from '@zfx/test-browser';
import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from 'vitest';
import { openInterface } from './open.js';

let browser, opened, page;
beforeAll(async () => {
  browser = await launchBrowser();
  opened = await openInterface(browser, {
    viewport: { width: 640, height: 480 },
    reducedMotion: 'reduce',
  });
  ({ page } = opened);
});
afterAll(async () => {
  await opened?.close();
  await browser?.close();
});
beforeEach(async () => {
  await page.evaluate(() => (localStorage['coldsnap.settings'] = 'name Ann\ncontrols fire KeyF'));
  await opened.call('start');
});
afterEach(() => expect(opened.errors).toEqual([]));

/** Runs in the page, with all that page.ts holds. */
const on = (use) =>
  page.evaluate(`(${use})({ ...stage, me: stage.game.client.value, rival: stage.rivals[0] })`);
const run = (seconds) => page.evaluate((time) => stage.run(time), seconds);
const text = (selector) =>
  page.evaluate((it) => stage.root.querySelector(it)?.textContent, selector);
const hud = (name) => text(`[data-hud=${name}]`);
const focus = () => on(({ root }) => root.activeElement?.dataset.do);

async function press(...keys) {
  for (const key of keys) {
    await page.keyboard.press(key);
    await run();
  }
}

async function startDuel(mode = 'deathmatch') {
  await page.evaluate((mode) => stage.game.host({ mode, scoreLimit: 2 }), mode);
  await on(async ({ run, addRival }) => {
    await run(0.5);
    addRival('<img src=x>');
    await run(5);
  });
  await face();
}

const face = () =>
  on(async ({ run, place, me, rival }) => {
    place(me, 0, 0);
    place(rival, 0, -6);
    Object.assign(me.input, { yaw: 0, pitch: -0.05 });
    Object.assign(rival.input, { yaw: Math.PI, pitch: -0.05 });
    await run(0.5);
  });

async function freezeRival() {
  await page.keyboard.down('KeyF');
  await run(1.4);
  await page.keyboard.up('KeyF');
}

test('the keyboard alone sets up a match, pauses it and changes the language', async () => {
  expect(await focus()).toBe('play');
  await press('ArrowDown', 'ArrowRight', 'ArrowDown', 'Enter', 'Tab', 'ArrowLeft');
  await press('ArrowUp', 'ArrowUp', 'ArrowUp', 'Enter');
  await run(1);
  expect(await on(({ requests }) => requests)).toEqual([
    { create: { levels: ['hearth', 'orrery'], mode: 'team', fillTo: 5, botSkill: 'normal' } },
  ]);
  expect(await text('.remarks')).toMatch(/does not know: monster_yeti$/);
  await press('Escape', 'ArrowDown', 'ArrowDown', 'ArrowDown', 'Enter');
  await press('ArrowDown', 'ArrowDown', 'ArrowLeft', 'Escape');
  expect([await focus(), await text('[data-do=settings]')]).toEqual(['settings', 'Einstellungen']);
  await press('ArrowDown', 'ArrowDown', 'Enter', 'Enter');
  await run(1);
  // The level's unknown entities have been listed once.
  expect([await hud('energy'), await text('.remarks')]).toEqual(['100', '']);
});

test('a gamepad works the menus, and rebinds without losing them', async () => {
  await page.evaluate(() => {
    const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
    const pad = { index: 0, id: 'Pad', connected: true, mapping: 'standard', axes: [0, 0, 0, 0] };
    navigator.getGamepads = () => [{ ...pad, buttons, timestamp: performance.now() }];
    dispatchEvent(Object.assign(new Event('gamepadconnected'), { gamepad: { ...pad, buttons } }));
    window.tap = async (names) => {
      for (const name of names.split(' ')) {
        const index = { A: 0, B: 1, X: 2, up: 12, down: 13, left: 14, right: 15 }[name];
        for (const value of [1, 0]) {
          buttons[index] = { pressed: value > 0, value };
          await stage.run(0.05);
        }
      }
    };
    return stage.run(0.05);
  });
  const tap = (names) => page.evaluate((it) => tap(it), names);
  await tap('down down down down down down A right right right A down');
  expect(await focus()).toBe('bind-forward-2');
  await tap('down down down down down down down A A');
  const padOf = ({ game }) =>
    ['use', 'jump', 'menuAccept'].map((action) => game.input.bindings.get(action).at(-1));
  expect(await on(padOf)).toEqual(['PadSouth', 'PadWest', 'PadSouth']);
  await tap('B');
  expect(await focus()).toBe('settings');
  await page.evaluate(() => delete navigator.getGamepads);
});

test('a key or a mouse button is rebound, swapped or cleared, and saved', async () => {
  for (const id of ['settings', 'tab-bindings', 'bind-jump-0']) await page.click(`[data-do=${id}]`);
  await press('KeyE');
  expect(await text('[role=status]')).toBe('E was in use, so it was swapped with: Use');
  await press('ArrowRight', 'Enter');
  await page.mouse.down({ button: 'right' });
  await page.mouse.up({ button: 'right' });
  await press('ArrowDown', 'Enter', 'Backspace', 'Enter', 'Escape');
  expect(await focus()).toBe('bind-crouch-1');
  expect((await page.evaluate(() => localStorage['coldsnap.settings'])).split('\n')).toEqual(
    expect.arrayContaining([
      'controls jump KeyE PadSouth MouseRight',
      'controls use Space PadWest',
      'controls crouch KeyC PadEast',
    ]),
  );
});

test('a static page asks for a server, explains a wrong one, and hosts on the right one', async () => {
  await page.click('[data-do=online]');
  expect(await focus()).toBe('server');
  await page.keyboard.type('nowhere\n');
  expect(await page.textContent('[role=alert]')).toMatch(/^No Coldsnap server answers thereCheck/);
  await page.fill('[data-do=link]', 'gone');
  await press('Enter');
  await run(1);
  expect(await text('[role=alert] h1')).toBe('That match is over');
  await press('Escape');
  await on(({ server }) => void server.createMatch({ title: '<b>Ours</b>' }));
  await page.fill('[data-do=server]', 'here');
  await press('Enter');
  await expect
    .poll(() => run(0.3).then(() => text('[data-match] bdi')), { timeout: 60_000 })
    .toBe('<b>Ours</b>');
  await page.click('[data-do=host]');
  await page.click('[data-do=scoreLimit] [data-step=right]');
  await page.click('[data-do=create]');
  await run(1);
  expect(await on(({ me }) => me.settings)).toMatchObject({ title: "Ann's match", scoreLimit: 20 });
  await press('Escape');
  expect(await page.inputValue('[data-hud=link]')).toBe(await on(({ game }) => game.link.value));
});

test('the HUD follows a duel to its end, and names stay text', async () => {
  await startDuel();
  expect(await text('.target')).toBe('<img src=x>');
  await on(async ({ run, place, rival, me }) => {
    place(rival, 6, 0);
    rival.input.yaw = Math.PI / 2;
    await run(0.3);
    rival.input.fire = true;
    while (me.view.self.energy === 100) await run();
    await run(0.15);
  });
  expect(await on(({ root }) => root.querySelector('.blow').style.rotate)).toBe('90deg');
  await run(1.2);
  expect(await hud('frozen')).toMatch(/^Frozen<img src=x>Ice boltsThawing in[23]$/);
  expect([await hud('energy'), await hud('rival-score')]).toEqual(['0', '1']);
  await on(({ rival }) => void (rival.input.fire = false));
  await run(4);

  await face();
  await freezeRival();
  expect([await hud('score'), await text('.banner.small')]).toEqual(['1', 'You froze <img src=x>']);
  expect(await text('.feed li:last-child')).toBe('Ann<img src=x>');
  await page.keyboard.down('Tab');
  await run();
  expect(await page.locator('[data-player] .score').allTextContents()).toEqual(['1', '1']);
  await page.keyboard.up('Tab');
  await run(5);
  await face();
  await freezeRival();
  expect(await hud('end')).toMatch(/^VictoryAnn wins.*Hearth of the Glacier in 1\d s/);
  expect(await page.locator('img').count()).toBe(0);
});

test('pickups, the use prompt, chat, the console and watching', async () => {
  await startDuel('team');
  await on(({ place, me }) => void place(me, 10, 2));
  await run(0.4);
  await page.keyboard.down('KeyW');
  await run(0.5);
  await page.keyboard.up('KeyW');
  await run(0.5);
  expect([await hud('plates'), await text('.pickups')]).toEqual(['50', 'Plates+50']);
  await on(({ place, me }) => void place(me, 0, -8.5));
  await run(0.4);
  expect(await hud('use')).toBe('EOpen');
  await press('KeyE');
  await run(0.5);
  expect(await hud('use')).toBeUndefined();

  await press('KeyT');
  await page.keyboard.type('<i>w</i>');
  await page.keyboard.down('KeyW');
  await run(0.1);
  expect(await on(({ me }) => me.input.forward)).toBe(0);
  await page.keyboard.up('KeyW');
  await press('Enter');
  await run(0.3);
  expect(await text('.chat-box p:last-child')).toBe('Ann<i>w</i>w');

  await press('Backquote');
  await page.keyboard.type('name Bea\ntoggle netGraph\nspec');
  await press('Tab', 'Enter', 'Backquote');
  await run(1.5);
  await press('KeyF');
  await run(0.1);
  expect(await text('.chat-box p:last-child')).toBe('Ann is now Bea');
  expect(await text('.spectating .name')).toBe('<img src=x>');
  expect(await hud('net')).toMatch(/^Ping \d\d /);
});

test('the menu tells of a broken line, and a full match can be watched or tried again', async () => {
  await page.evaluate(() => stage.game.host({ fillTo: 0 }));
  await run(0.5);
  await on(({ game }) => game.pause());
  await on(({ game }) => void (game.state.value = 'reconnecting'));
  expect(await text('nav [role=status]')).toBe('Reconnecting…');

  const match = await on(({ game, me }) => (game.lastLink = me.match));
  const refuse = (code) => page.evaluate((code) => stage.game.leave({ code, message: '' }), code);
  for (const button of ['watch', 'retry']) {
    await refuse('deathmatch/full');
    await page.click(`[data-do=${button}]`);
  }
  expect(await on(({ requests }) => requests.slice(1))).toEqual([
    { match, spectate: true },
    { match },
  ]);
  await refuse('deathmatch/no-match');
  expect(await page.locator('footer button').allTextContents()).toEqual(['Back']);
});

test('while nothing changes, only the clock touches the page', async () => {
  await startDuel();
  await run(13);
  const touched = await on(async ({ root, run }) => {
    const places = [];
    const observer = new MutationObserver((records) =>
      places.push(...records.map(({ target }) => target.parentNode.dataset.hud)),
    );
    observer.observe(root, {
      subtree: true,
      childList: true,
      attributes: true,
      characterData: true,
    });
    await run(3);
    observer.disconnect();
    return places;
  });
  expect(touched).toEqual(['clock', 'clock', 'clock']);
});
