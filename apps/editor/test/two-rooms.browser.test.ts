// From an empty page to walking through a door. Every change is made by the mouse or the keys.
import { readFile } from 'node:fs/promises';
import { entityValue } from '@zfx/level';
import { readLevelDocument } from '@zfx/level/document';
import { screenshot } from '@zfx/test-browser';
import { expect, onTestFinished, test } from 'vitest';
import { PATIENCE, startEditor } from './app.js';

const until = (read) => expect.poll(read, { timeout: PATIENCE, interval: 50 });

test('two rooms and a door are built, saved, opened again and walked through', async () => {
  const site = await startEditor();
  onTestFinished(() => site.close());
  const app = await site.open({ guide: true, viewport: { width: 800, height: 480 } });
  const { page } = app;
  const { keyboard } = page;
  const guide = page.getByRole('complementary', { name: 'First steps' });
  const texture = async (name) => {
    await app.type('Search textures', name);
    await page.getByRole('button', { name: `Current texture: ${name}` }).waitFor();
  };

  await guide.getByRole('button', { name: 'Room tool' }).click();
  await app.drag('top', [-288, -128, 0], [-32, 128, 0]);
  await texture('slate');
  await app.drag('top', [0, -128, 0], [256, 128, 0]);
  await texture('ice');
  await keyboard.press('u');
  await app.click('top', [-16, 0, 0]);
  await keyboard.press('l');
  await app.click('top', [-96, 64, 0]);
  await app.type('light', '250');

  await guide.getByRole('button', { name: 'Spawn tool' }).click();
  await app.drag('top', [-192, 0, 0], [-64, 0, 0]);
  await app.click('top', [192, 64, 0]);
  await guide.getByText('3. Play').waitFor();
  await page.getByRole('button', { name: 'No problems' }).waitFor();

  const download = page.waitForEvent('download');
  await keyboard.press('ControlOrMeta+S');
  const buffer = await readFile(await (await download).path());
  await until(() => page.getByRole('status', { name: 'Save state' }).innerText()).toMatch(/^No un/);
  const [world, ...entities] = readLevelDocument(buffer).document.entities;
  const values = (key) => entities.flatMap((entity) => entityValue(entity, key) ?? []);
  expect(values('classname').sort()).toEqual([
    'func_door',
    ...Array(2).fill('info_player_deathmatch'),
    ...Array(3).fill('light'),
  ]);
  expect(values('light')).toContain('250');
  const worn = new Set(world.brushes.flatMap(({ faces }) => faces.map((face) => face.texture)));
  expect([...worn]).toEqual(expect.arrayContaining(['slate', 'ice']));

  await page.reload();
  await app.ready();
  const chooser = page.waitForEvent('filechooser');
  await keyboard.press('ControlOrMeta+O');
  await (await chooser).setFiles({ name: 'rooms.zfxmap', mimeType: 'text/plain', buffer });
  await page.getByRole('heading', { name: 'rooms.zfxmap' }).waitFor();
  await screenshot(page, 'editor/two-rooms');

  const viewpoint = await app.read(({ views }) => views.viewpoint());
  const east = async () => parseFloat(await page.getByLabel('Player position').innerText());
  await app.command('no bots');
  // The game's frames are drawn in software.
  await page.setViewportSize({ width: 400, height: 260 });
  await keyboard.press('Shift+F5');
  await until(east).toBe(-192);
  await keyboard.down('w');
  await until(east).toBeGreaterThan(64);
  await keyboard.up('w');
  await screenshot(page, 'editor/through-the-door');

  await keyboard.press('F5');
  await page.getByRole('menubar').waitFor();
  expect(await app.read(({ views }) => views.viewpoint())).toEqual(viewpoint);
  expect(app.errors).toEqual([]);
});
