import { writeLevelDocument } from '@zfx/level/document';
import { readMap } from '@zfx/level/map';
import { differingShare } from '@zfx/test-browser';
import { expect, test } from 'vitest';
import { play, until, useBrowser } from './app.js';
import { onDisk } from './disk.js';
import { hall, tga } from './maps.js';

const open = useBrowser();
const WORKER = '**/compile-worker*';

/** Lists the page's states in `states`, and counts its running workers in `workers`. */
function watch() {
  window.states = [];
  new MutationObserver(() => {
    const { state, compile, level } = document.body.dataset;
    window.states.push({ state, compile, level });
  }).observe(document, { subtree: true, attributeFilter: ['data-state', 'data-compile'] });
  window.workers = 0;
  window.Worker = class extends Worker {
    constructor(...args) {
      super(...args);
      window.workers++;
    }
    terminate() {
      super.terminate();
      window.workers--;
    }
  };
}

async function openHall() {
  const at = onDisk({
    'hall.map': hall('Hall'),
    'leaky.zfxmap': writeLevelDocument(readMap(hall('Leaky', { roof: false })).document),
    'floor.tga': tga(160, 160, 160),
  });
  const app = await open(await play(at('hall.map')), 'webgl2', watch);
  await app.page.getByText('Level', { exact: true }).click();
  return { app, at, page: app.page, button: (name) => app.page.getByRole('button', { name }) };
}

async function expectWalkable({ page, position }) {
  await page.keyboard.down('KeyW');
  await until(position).toEqual([0, 0, -6.5]);
  await page.keyboard.up('KeyW');
  await page.keyboard.press('KeyR');
  await until(position).toEqual([0, 0, 0]);
}

function countRed({ data }) {
  let count = 0;
  for (let i = 0; i < data.length; i += 4) count += data[i] > 200 && data[i + 1] < 100;
  return count;
}

test('a map is lit under the player, shows how it is culled, and is saved', async () => {
  const { app, at, page, button } = await openHall();
  const picture = async (name) => {
    await app.refreshes(1);
    return app.picture(`hall-${name}`);
  };
  const counts = async () => {
    await app.refreshes(2);
    return (await page.locator('#culling td').allTextContents()).map(Number);
  };
  const plain = await picture('source');
  expect(await page.isDisabled('#overlay-pvs')).toBe(true);
  expect(await button('Save').isDisabled()).toBe(true);

  await page.evaluate(() => (window.states.length = 0));
  await button('Full').click();
  await until(app.compile).toBe('done');
  const states = await page.evaluate(() => window.states);
  const met = (key) => [...new Set(states.map((each) => each[key]))];
  expect(met('compile')).toEqual(['geometry', 'visibility', 'draft', 'light', 'done']);
  expect(met('state')).toEqual(['ready']);
  expect([states[0].level, states.at(-1).level]).toEqual(['source', 'lit']);
  expect(page.url()).toContain('compile=full');
  const lit = await picture('lit');
  expect(differingShare(plain, lit)).toBeGreaterThan(0.2);
  expect([await app.position(), await app.heading()]).toEqual([[0, 0, 0], 0]);

  const shown = [lit];
  for (const [i, name] of ['cells', 'portals', 'pvs', 'octree', 'wires'].entries()) {
    await page.keyboard.press(`Digit${i + 1}`);
    await until(() => page.isChecked(`#overlay-${name}`)).toBe(true);
    const overlaid = await picture(name);
    for (const other of shown) expect(overlaid.data.equals(other.data), name).toBe(false);
    shown.push(overlaid);
    await page.uncheck(`#overlay-${name}`);
  }

  const before = await counts();
  const [all, pvs, portals, frustum] = before.filter((_, i) => i % 2 === 1);
  expect(pvs).toBeLessThan(all);
  expect(portals).toBeLessThanOrEqual(pvs);
  expect(frustum).toBeLessThan(portals);
  expect(frustum).toBeGreaterThan(0);
  await page.check('#overlay-freeze');
  await page.keyboard.down('KeyS');
  await until(async () => (await app.position())[2]).toBeGreaterThan(4);
  await page.keyboard.up('KeyS');
  expect(await counts()).toEqual(before);
  await page.uncheck('#overlay-freeze');
  for (const stage of ['pvs', 'portals', 'frustum']) await page.uncheck(`#cull-${stage}`);
  expect((await counts()).at(-1)).toBe(all);
  expect(differingShare(lit, await picture('unculled'))).toBe(0);

  const [download] = await Promise.all([page.waitForEvent('download'), button('Save').click()]);
  expect(download.suggestedFilename()).toBe('hall.zfxlevel');
  await download.saveAs(at('hall.zfxlevel'));
  await button('None').click();
  await until(app.level).toBe('source');
  await app.drop(at('hall.zfxlevel'));
  await until(app.title).toBe('Hall · hall.zfxlevel');
  expect(differingShare(lit, await picture('saved'))).toBe(0);
  await expectWalkable(app);
  expect(await page.evaluate(() => window.workers)).toBe(0);
  expect(app.errors).toEqual([]);
});

test('a compile that is slow, cancelled, replaced, failed or leaking leaves a walk', async () => {
  const { app, at, page, button } = await openHall();
  const workers = () => page.evaluate(() => window.workers);
  let served = 0;
  const serveWorker = (body) =>
    page.route(WORKER, (route) => {
      served++;
      return route.fulfill({ contentType: 'text/javascript', body });
    });
  const pressTarget = (name) => button(name).press('Enter');

  await serveWorker('// It never answers.');
  await pressTarget('Draft');
  await until(async () => [await workers(), served]).toEqual([1, 1]);
  expect(await page.isVisible('#compile-bar')).toBe(true);
  await expectWalkable(app);
  await button('Cancel').press('Enter');
  expect([await app.compile(), await workers()]).toEqual(['cancelled', 0]);
  expect(await page.isVisible('#compile')).toBe(false);

  await pressTarget('No light');
  await until(async () => [await workers(), served]).toEqual([1, 2]);
  await serveWorker('throw new Error("<b>out of luck")');
  await app.drop(at('leaky.zfxmap'), at('floor.tga'));
  await until(app.compile).toBe('failed');
  await until(async () => [await app.title(), await app.state()]).toEqual([
    'Leaky · leaky.zfxmap',
    'ready',
  ]);
  expect(await workers()).toBe(0);
  expect(await page.innerText('#compile')).toMatch(/can still be walked.*<b>out of luck/);
  await expectWalkable(app);
  expect(await page.isVisible('#show-warnings')).toBe(false);
  expect(countRed(await app.picture('leak-unknown'))).toBe(0);

  await page.unroute(WORKER);
  await pressTarget('No light');
  await until(app.compile).toBe('done');
  expect(await app.level()).toBe('unlit');
  await app.refreshes(1);
  expect(countRed(await app.picture('leak'))).toBeGreaterThan(50);
  await button('1 warning').click();
  expect(await page.getByRole('dialog').innerText()).toMatch(/red line.*leaky\.zfxmap, line \d+/s);
});
