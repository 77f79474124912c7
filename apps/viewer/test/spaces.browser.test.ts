import { expect, test } from 'vitest';
import { usePictures } from '../../../packages/renderer/test/support/pictures.js';
import { patch } from './sample-support/measures.js';

const draw = usePictures(new URL('./spaces.page.ts', import.meta.url));
const SIZE = { width: 320, height: 200 };

test('the portal overlay outlines a door, a hand-placed portal and a mirror', async () => {
  for (const { at } of await draw('gates', SIZE)) {
    const isOutlined = (x, y) => patch(at, x, y, 0.015, 0).some(([r, g]) => r > g + 100);
    expect(isOutlined(0.137, 0), "the door's side, inside its leaf").toBe(true);
    expect(isOutlined(0.906, 0), "the portal's side").toBe(true);
    expect(isOutlined(-0.63, -0.1), "the mirror's side").toBe(true);
    expect([isOutlined(0, 0), isOutlined(0.63, -0.1)]).toEqual([false, false]);
  }
});

test.each([
  ['an octree, whole', '4', true, true],
  ['a BSP front to back, half built', '5.6', true, false],
  ['a BSP back to front, half built', '10.6', false, true],
  ['a BSP back to front, whole', '14', true, true],
])('B16: the trees sample shows %s', async (_, argument, hasNear, hasFar) => {
  for (const { at } of await draw('trees', { ...SIZE, argument })) {
    const isDrawn = (x, y) => patch(at, x, y, 0.02, 0.02).some((rgb) => Math.max(...rgb) > 80);
    expect([isDrawn(0, -0.5), isDrawn(0.54, 0.33)]).toEqual([hasNear, hasFar]);
  }
});
