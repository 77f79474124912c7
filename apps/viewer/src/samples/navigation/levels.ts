import type { FileSource } from '@zfx/assets';
import type { Level, LevelDocument } from '@zfx/level';
import { compileLevel } from '@zfx/level-compiler';
import { readMap } from '@zfx/level/map';
import { readLevel } from '@zfx/level/read';
import { loadLevelTextures } from '@zfx/level/textures';
import courtyard from '../../courtyard/courtyard.map?raw';
import { paintCourtyardTextures } from '../../courtyard/textures.js';

/** Navigation needs no compile. But one removes the outside of a level, so that we can look in. */
async function compile(document: LevelDocument, textures: Level['textures']): Promise<Level> {
  return (await compileLevel(document, { textures, light: false, visibilityBudget: 0, workers: 0 }))
    .level;
}

let builtIn: Promise<Level> | undefined;

export function openCourtyard(): Promise<Level> {
  return (builtIn ??= compile(readMap(courtyard).document, paintCourtyardTextures()));
}

export async function openLevel(files: FileSource, file: string): Promise<Level> {
  const { document, level } = await readLevel(await files.read(file), { file, files });
  return (
    level ??
    compile(document, (await loadLevelTextures(document, files, { mapPath: file })).textures)
  );
}
