import { readFileSync } from 'node:fs';
import { readCompiledLevel } from '@zfx/level/compiled';
import { expect, test } from 'vitest';
import { ARENAS } from '../src/arenas/index.js';
import { flat } from '../src/textures/palette.js';
import { paintSurface } from '../src/textures/canvas.js';
import { paintArenaTextures } from '../src/textures/index.js';

test('the arenas use every texture, and each solid one has normals and gloss', () => {
  const textures = paintArenaTextures();
  const used = ARENAS.flatMap(({ name }) => {
    const bytes = readFileSync(new URL(`../dist/arenas/${name}.zfxlevel`, import.meta.url));
    return [...readCompiledLevel(bytes).textures.keys()];
  });
  expect(new Set(textures.keys())).toEqual(new Set(used));
  const plain = [...textures].filter(([, { normalMap, glossMap }]) => !normalMap || !glossMap);
  expect(plain.map(([name]) => name)).toEqual(['*teleport_frost', 'sky_aurora']);
});

test('a normal leans away from higher ground, with green up the image', () => {
  const middle = (height) => {
    const { data } = paintSurface('slope', 8, 8, (x, y) => ({
      ...flat([0, 0, 0]),
      height: height(x, y),
    })).normalMap;
    return [...data.subarray(36 * 4, 36 * 4 + 3)];
  };
  expect(middle(() => 0)).toEqual([128, 128, 255]);
  expect(middle((x) => x)).toEqual([32, 128, 224]);
  expect(middle((_, y) => y)).toEqual([128, 224, 224]);
});
