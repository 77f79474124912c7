import { differingShare, pixelAt, screenshot } from '@zfx/test-browser';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { PATIENCE, startEditor } from './app.js';
import { block, levelOf, point, room } from './rooms.js';

const LEVEL = levelOf(
  [...room(), block([96, 96, 0, 160, 160, 48], 'brass')],
  point('light', '200 60 100'),
);
const ON_BLOCK = [128, 128, 48];

let site;
beforeAll(async () => void (site = await startEditor()));
afterAll(() => site?.close());

test.each([
  ['webgl2', 2],
  ['webgpu', 1],
])('%s at %i pixels to one: light, edits, device loss and resizing', async (backend, ratio) => {
  const context = await site.browser.newContext({
    viewport: { width: 480, height: 300 },
    deviceScaleFactor: ratio,
  });
  await context.addInitScript(() => {
    window.gpuDevices = [];
    const { requestDevice } = GPUAdapter.prototype;
    GPUAdapter.prototype.requestDevice = async function (...args) {
      window.gpuDevices.push(await requestDevice.apply(this, args));
      return window.gpuDevices.at(-1);
    };
  });
  const app = await site.open({ query: `backend=${backend}`, context });
  const { page } = app;
  const picture = async (name) => {
    await app.read(({ views }) => views.settled());
    return screenshot(page.locator('.views'), `editor/views-${backend}-${name}`);
  };
  const colorAt = async (shown, at) => {
    const [x, y] = await app.read(({ views }, at) => views.all.perspective.project(at), at);
    return pixelAt(shown, Math.round(x * ratio), Math.round(y * ratio));
  };
  await app.read(async ({ editor, views, compiler, shell, textures }, level) => {
    shell.showsPanels.value = compiler.automatic.value = false;
    compiler.quality.value = 'draft';
    await textures.load(['tiles', 'stone', 'slate', 'brass']);
    editor.open(level);
    editor.toggles.value = { ...editor.toggles.value, lit: false, grid: false };
    views.maximized.value = 'perspective';
    views.setViewpoint([30, 20, 110], [1, 1.1, -0.6]);
    await compiler.require('draft');
  }, LEVEL);
  expect(await app.read(({ views }) => views.backend)).toBe(backend);
  const plain = await picture('plain');
  await app.read(({ editor }) => editor.toggle('lit'));
  const lit = await picture('lit');
  expect(differingShare(plain, lit)).toBeGreaterThan(0.3);

  // The compiled level still has the block. It must vanish at once, and the rest stay lit.
  await app.click('perspective', ON_BLOCK);
  await page.keyboard.press('Delete');
  await page.mouse.move(0, 0);
  const edited = await picture('edited');
  expect(await colorAt(edited, ON_BLOCK)).not.toEqual(await colorAt(lit, ON_BLOCK));
  expect(await colorAt(edited, [230, 90, 0])).toEqual(await colorAt(lit, [230, 90, 0]));
  await app.read(({ editor }) => (editor.undo(), editor.selectNone()));
  expect(differingShare(lit, await picture('undone'))).toBeLessThan(0.001);

  await page.evaluate(async () => {
    if (window.gpuDevices.length > 0) return window.gpuDevices[0].destroy();
    const canvas = document.querySelector('.views canvas');
    const losing = canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
    const event = (name) => new Promise((resolve) => canvas.addEventListener(name, resolve));
    await Promise.all([event('webglcontextlost'), losing.loseContext()]);
    await new Promise((resolve) => setTimeout(resolve));
    await Promise.all([event('webglcontextrestored'), losing.restoreContext()]);
  });
  if (backend === 'webgpu') await page.waitForFunction(() => window.gpuDevices.length > 1);
  await expect
    .poll(async () => differingShare(lit, await picture('restored')), { timeout: PATIENCE })
    .toBeLessThan(0.001);

  await page.getByRole('button', { name: '3D', exact: true }).click();
  await page.setViewportSize({ width: 520, height: 320 });
  await picture('resized');
  const split = await page.getByRole('separator', { name: 'Width of the 3D view' }).boundingBox();
  await page.mouse.move(split.x + 4, split.y + 30);
  await page.mouse.down();
  await page.mouse.move(split.x - 46, split.y + 30);
  await page.mouse.up();
  await app.drawn();
  const sizes = await app.read(({ views }) => ({
    views: views.all.perspective.width + views.all.top.width,
    canvases: [...document.querySelectorAll('.views canvas')].map(({ width }) => width),
    split: document.querySelector('[data-view=top]').getBoundingClientRect().left,
  }));
  expect(sizes.canvases).toEqual(Array(3).fill(sizes.views * ratio));
  expect(sizes.split).toBeCloseTo(split.x - 46, -0.5);
  expect(app.errors.filter((error) => !/lost/i.test(error))).toEqual([]);
  await context.close();
});
