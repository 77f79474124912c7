import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from 'vitest';
import { PATIENCE, startEditor } from './app.js';

const until = (read) => expect.poll(read, { timeout: PATIENCE, interval: 30 });
const VIEWPORT = { width: 760, height: 540 };

let site, app, page, keyboard;
const brushes = (tab = app) => tab.read(({ editor }) => editor.statistics.value.brushes);
const bounds = (tab = app) => tab.read(({ editor }) => editor.selectionBounds.value);
const keys = () => app.read(({ editor }) => editor.selectedEntities.value[0].node.properties);
const button = (name) => page.getByRole('button', { name, exact: true });

beforeAll(async () => {
  site = await startEditor();
  app = await site.open({ viewport: VIEWPORT });
  ({ page } = app);
  ({ keyboard } = page);
  await app.read(({ compiler }) => void (compiler.automatic.value = false));
});
afterAll(() => site?.close());

// A box of 128 by 64, selected. The views then rest, as their frames are slow in software.
beforeEach(async () => {
  await app.read(({ editor, views, shell }) => {
    const face = (points) => `${points} stone 0 0 0 1 1`;
    shell.dialogs.value = [];
    editor.open();
    editor.paste(`{
      ${face('( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 )')}
      ${face('( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 )')}
      ${face('( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 )')}
      ${face('( 128 64 16 ) ( 128 65 16 ) ( 129 64 16 )')}
      ${face('( 128 64 16 ) ( 129 64 16 ) ( 128 64 17 )')}
      ${face('( 128 64 16 ) ( 128 64 17 ) ( 128 65 16 )')}
    }`);
    views.paused.value = true;
    shell.show({ upper: 'object', lower: 'textures' });
  });
});
afterEach(() => expect(app.errors).toEqual([]));

test('typing in a field fires no shortcut, and Escape takes it back', async () => {
  await page.getByLabel('Position X').click();
  await keyboard.type('ob3h ');
  for (const key of ['Backspace', 'Delete', 'Escape']) await keyboard.press(key);
  const state = await app.read(({ editor }) => [editor.tool.value, editor.grid.value]);
  expect(state).toEqual(['select', 16]);
  expect(await bounds()).toEqual({ min: [0, 0, 0], max: [128, 64, 16] });
  expect(await page.getByLabel('Position X').inputValue()).toBe('0');
});

test('typed numbers move, size and turn, each as one step', async () => {
  await app.type('Position X', '2*16');
  await app.type('Size Z', '*=4');
  await keyboard.press('Shift+R');
  const turned = { min: [64, -32, 0], max: [128, 96, 64] };
  await until(bounds).toEqual(turned);
  await keyboard.press('Escape');
  await until(bounds).toEqual({ min: [32, 0, 0], max: [160, 64, 64] });
  await app.menu('Shape', 'Rotate by…');
  await app.type('Degrees', '270');
  expect(await bounds()).toEqual(turned);

  await app.type('Size X', '0');
  expect(await page.locator('.refusal').count()).toBe(1);
  await keyboard.press('Escape');
  await app.tab('History');
  const steps = page.getByRole('listbox', { name: 'History' }).getByRole('option');
  await until(() => steps.count()).toBe(5);
  await steps.nth(1).click();
  expect(await bounds()).toEqual({ min: [0, 0, 0], max: [128, 64, 16] });
});

test('E20 mixed offsets are shown as such, and changed relatively', async () => {
  const offsets = () =>
    app.read(({ editor }) =>
      editor.world().node.brushes[0].faces.map((face) => face.projection.offset[0]),
    );
  await app.read(({ editor }) => {
    const [id] = editor.selection.value.objects;
    editor.selectFaces([{ id, face: 0 }]);
    editor.setUv({ offsetU: 4 });
    editor.selectFaces([{ id, face: 1 }], 'add');
  });
  expect(await page.getByLabel('Offset U').getAttribute('placeholder')).toBe('mixed');
  await app.type('Offset U', '+=8');
  expect(await offsets()).toEqual([12, 8, 0, 0, 0, 0]);
});

test('the inspector follows the definition, and names stay text', async () => {
  const markup = '<img src=x onerror="alert(1)">';
  await app.command('make func_door');
  await app.type('targetname', markup);
  await page.getByLabel('toggle', { exact: true }).check();
  await page.getByLabel('New key').fill('__proto__');
  await app.type('New value', markup);
  await app.type('speed', 'fast');
  expect(await app.message()).toMatch(/must be a number/);
  await keyboard.press('Escape');
  expect((await keys()).slice(1)).toEqual([
    ['targetname', markup],
    ['spawnflags', '32'],
    ['__proto__', markup],
  ]);
  await app.tab('Outliner');
  await page.getByRole('treeitem', { name: `func_door ${markup}` }).waitFor();
  expect(await page.locator('img[src=x]').count()).toBe(0);
});

test('a problem leads to its cause, and its fix mends it', async () => {
  await app.read(({ editor }) => {
    editor.addEntity('light', [0, 0, 64], { target: 'nobody' });
    editor.selectNone();
  });
  await app.tab('Problems');
  const problem = page.getByRole('option', { name: /nobody/ });
  await problem.locator('p').click();
  expect(await keys()).toContainEqual(['target', 'nobody']);
  await problem.locator('button').click();
  await problem.waitFor({ state: 'detached' });
});

test('E14 a prefab is placed in another level, and E3 leaving one asks first', async () => {
  await app.tab('Prefabs');
  await button('Keep selection…').click();
  await app.type('Name', 'Step');
  await keyboard.press('Alt+N');
  await button('Cancel').click();
  expect(await brushes()).toBe(1);
  await keyboard.press('Alt+N');
  await button('Don’t save').click();
  await until(brushes).toBe(0);
  await button('Place Step').click();
  const { min, max } = await bounds();
  expect(max.map((value, axis) => value - min[axis])).toEqual([128, 64, 16]);
});

test('the menus work by keys alone', async () => {
  await page.getByRole('menuitem', { name: 'File' }).focus();
  await keyboard.press('ArrowRight');
  await keyboard.press('Enter');
  await page.getByRole('menu', { name: 'Edit' }).waitFor();
  for (const key of ['d', 'Enter']) await keyboard.press(key);
  expect(await brushes()).toBe(2);
});

test('what is cut in one tab is pasted in another', async () => {
  const before = await bounds();
  await keyboard.press('ControlOrMeta+X');
  expect(await brushes()).toBe(0);
  const other = await site.open({ context: page.context() });
  await other.read(({ views }) => void (views.paused.value = true));
  await other.page.keyboard.press('ControlOrMeta+Shift+V');
  expect(await bounds(other)).toEqual(before);
  await other.page.keyboard.press('ControlOrMeta+V');
  expect(await brushes(other)).toBe(2);
});
