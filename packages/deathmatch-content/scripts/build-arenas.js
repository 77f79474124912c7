// Compiles and lights each arena, finds its ways for bots, and writes it beside the built code.
import { readFile, writeFile } from 'node:fs/promises';
import { buildNavMesh, storeNavMesh } from '@zfx/ai/navigation';
import { formatProblem } from '@zfx/core';
import { compileLevel } from '@zfx/level-compiler';
import { writeCompiledLevel } from '@zfx/level/compiled';
import { readLevelDocument } from '@zfx/level/document';
import { ARENAS } from '../dist/arenas/index.js';
import { paintArenaTextures } from '../dist/textures/index.js';
import { coarsen } from './coarsen.js';

const root = new URL('..', import.meta.url);
const textures = paintArenaTextures();

for (const { name } of ARENAS) {
  const file = `arenas/${name}.zfxmap`;
  const { document } = readLevelDocument(await readFile(new URL(file, root)), { file });
  const { level, warnings } = await compileLevel(document, { textures });
  if (warnings.length > 0) throw new Error(warnings.map(formatProblem).join('\n'));
  coarsen(level);
  storeNavMesh(level, await buildNavMesh(level));
  const bytes = writeCompiledLevel(level);
  await writeFile(new URL(`dist/arenas/${name}.zfxlevel`, root), bytes);
  console.log(`${name}.zfxlevel: ${Math.round(bytes.length / 1000)} kB`);
}
