import { expect, test } from 'vitest';
import { levelExposure } from '../src/index.js';
import { createMaterialSet } from '../src/materials.js';
import { grey } from './levels.js';

const levelOf = (texture, light = {}) => ({
  light,
  faces: { materials: [0, 0] },
  materials: [{ frames: ['wall'], kind: 'solid' }],
  textures: new Map([['wall', texture]]),
});

test('dark textures are exposed up to a fifth of white, at most sevenfold', () => {
  expect(levelExposure(levelOf(grey(80))) * (80 / 255) ** 2.2).toBeCloseTo(0.2);
  expect(levelExposure(levelOf(grey(10)))).toBe(7);
  expect(levelExposure(levelOf(grey(200)))).toBe(1);
});

test('a level that is not lit, or that has relief, is left as it is', () => {
  expect(levelExposure(levelOf(grey(80), null))).toBe(1);
  expect(levelExposure(levelOf({ ...grey(80), normalMap: grey(128) }))).toBe(1);
});

test('brightness multiplies the colour of a surface', () => {
  const materials = createMaterialSet(new Map([['wall', grey(80)]]), 'linear', 1, undefined, 3);
  expect(materials.get('wall', 'solid').options.color).toEqual([3, 3, 3]);
});
