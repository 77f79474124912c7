import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readStoredNavMesh } from '@zfx/ai/navigation';
import { readCompiledLevel } from '@zfx/level/compiled';
import { expect, it } from 'vitest';
import { yard } from '../../../packages/level-compiler/test/support/open-map.js';
import { folderWith, zfx } from './helpers.js';

it.each([
  [[], true],
  [['--no-light'], false],
  [['--no-light', '--navigation'], true],
])('with %j, whether a navigation mesh is stored is %s', async (flags, isStored) => {
  const folder = folderWith({ 'a.map': yard(128, 128, []) });
  const args = ['compile', 'a.map', '-o', 'a.zfxlevel', '--json', '--workers', '0', ...flags];
  const { navigation } = JSON.parse((await zfx(args, folder)).stdout);
  const mesh = readStoredNavMesh(readCompiledLevel(readFileSync(join(folder, 'a.zfxlevel'))));
  expect(mesh !== undefined).toBe(isStored);
  expect(navigation).toEqual(
    mesh ? { polygons: mesh.areas.length, links: mesh.links.length } : null,
  );
});
