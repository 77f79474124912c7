import type { FileSource } from '@zfx/assets';
import { createFolderSource } from '@zfx/assets/node';
import type { Level } from '@zfx/level';
import { compileLevel } from '@zfx/level-compiler';
import { readBsp } from '@zfx/level/bsp';
import { readMap } from '@zfx/level/map';
import { loadLevelTextures } from '@zfx/level/textures';
import { dataPath } from '@zfx/test-browser/data';

const sampleFiles = (): FileSource => createFolderSource(dataPath('maps', 'librequake'));

/** With the default settings, but unlit. */
export async function compileSample(name: string): Promise<Level> {
  const files = sampleFiles();
  const mapPath = `${name}.map`;
  const { document } = readMap(await files.read(mapPath), { file: mapPath });
  const { textures } = await loadLevelTextures(document, files, { mapPath });
  return (await compileLevel(document, { textures, light: false })).level;
}

export async function readSampleBsp(name: string): Promise<Level> {
  const files = sampleFiles();
  const file = `${name}.bsp`;
  return (await readBsp(await files.read(file), { file, files })).level;
}
