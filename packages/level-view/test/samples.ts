import { createFolderSource } from '@zfx/assets/node';
import { cellAt } from '@zfx/level';
import { compileLevel } from '@zfx/level-compiler';
import { readBsp } from '@zfx/level/bsp';
import { readMap } from '@zfx/level/map';
import { loadLevelTextures } from '@zfx/level/textures';
import { dataPath } from '@zfx/test-browser/data';

export async function sampleLevel(path) {
  const [folder, file] = path.split('/');
  const files = createFolderSource(dataPath('maps', folder));
  const bytes = await files.read(file);
  if (file.endsWith('.bsp')) return (await readBsp(bytes, { file, files })).level;
  const { document } = readMap(bytes);
  const { textures } = await loadLevelTextures(document, files, { mapPath: file });
  return (await compileLevel(document, { textures, light: false, workers: 0 })).level;
}

export const seeded = (seed) => () => (seed = (seed * 48271) % 2147483647) / 2147483647;

/** Cameras in the open, that look any way but straight up or down. */
export function randomViews(level, count, isClear = () => true) {
  const random = seeded(9);
  const { min, max } = level.models[0].bounds;
  const views = [];
  while (views.length < count) {
    const position = min.map((low, axis) => low + random() * (max[axis] - low));
    if (cellAt(level, position) < 0 || !isClear(position)) continue;
    views.push({
      position,
      lookAt: position.map((value, axis) => value + (random() - 0.5) / (axis % 2 ? 2 : 1)),
    });
  }
  return views;
}
