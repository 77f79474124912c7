import { pixelAt } from '@zfx/test-browser';
import { expect, test } from 'vitest';
import { play, until, useBrowser } from './app.js';
import { onDisk } from './disk.js';
import { box, entity, floor, start, tga } from './maps.js';

const open = useBrowser();
const MESSAGE = '<b>Deep</b> water';

const MAP =
  entity(
    'worldspawn',
    floor(),
    box([-512, 400, 0], [512, 416, 256]),
    box([-128, 256, 0], [128, 400, 256], '*water'),
  ) +
  start() +
  entity(
    'func_door_sliding',
    '"axis" "x"',
    '"distance" "-256"',
    '"speed" "2000"',
    '"wait" "-1"',
    box([-64, 48, 0], [64, 56, 128], 'door'),
  ) +
  entity('trigger_teleport', '"target" "pool"', box([-64, 128, 0], [64, 160, 128])) +
  entity(
    'info_teleport_destination',
    '"targetname" "pool"',
    '"origin" "0 300 32"',
    '"angle" "90"',
  ) +
  entity('trigger_multiple', `"message" "${MESSAGE}"`, box([-128, 256, 0], [128, 400, 256]));

test('one crouches, opens a door by use, is teleported into water and reads a message', async () => {
  const at = onDisk({
    'a.map': MAP,
    'floor.tga': tga(160, 160, 160),
    'door.tga': tga(200, 40, 40),
  });
  const app = await open(await play(at('a.map')), 'webgl2');
  const { page } = app;
  const gait = () => app.stat('mode');
  await page.keyboard.down('KeyC');
  await until(gait).toBe('Crouching');
  await page.keyboard.up('KeyC');
  await until(gait).toBe('Walking');

  async function isRedAhead(name) {
    const picture = await app.picture(name);
    const [red, green] = pixelAt(picture, picture.width / 2, picture.height / 2);
    return red > 2 * green;
  }
  expect(await isRedAhead('door-shut')).toBe(true);
  await page.keyboard.press('KeyE');
  await until(() => isRedAhead('door-open')).toBe(false);

  await page.keyboard.down('KeyW');
  await until(gait).toBe('Swimming');
  await until(() => page.getAttribute('#tint', 'data-tint')).toBe('water');
  await until(() => page.textContent('#message')).toBe(MESSAGE);
  expect(app.errors).toEqual([]);
});
