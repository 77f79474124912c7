import { readFile } from 'node:fs/promises';
import { collisionMesh, type CollisionMesh, type Level } from '@zfx/level';
import { compileLevel } from '@zfx/level-compiler';
import { readLevel } from '@zfx/level/read';
import { dataPath } from '@zfx/test-browser/data';

export const BASELINE_MAPS = [
  'librequake/lqdm9.map',
  'quake/dm4.map',
  'librequake/lqdm1.map',
  'librequake/lqdm7.map',
  'librequake/e2m2.map',
  'librequake/e2m4.map',
];
export const BSP_FILES = ['librequake/lqdm9.bsp', 'librequake/lqdm7.bsp', 'openarena/oacmpdm5.bsp'];

export interface Arena {
  readonly file: string;
  readonly level: Level;
  /** The source's solids as triangles, without doors. A `.bsp` file has no source. */
  readonly triangles?: CollisionMesh;
}

export async function loadArena(file: string): Promise<Arena> {
  const read = await readLevel(await readFile(dataPath('maps', file)), { file });
  if (!read.document) return { file, level: read.level };
  const { level } = await compileLevel(read.document, { light: false });
  return { file, level, triangles: collisionMesh(read.document, { doors: false }) };
}
