import { embedTexture, loadLevelTextures } from '@zfx/level/textures';
import { collectLevelFiles } from './play/level-files.js';
import type { LevelInput } from './read-input.js';

/** Adds to a document the textures that lie beside its file. Those that it holds stay as they are. */
export async function packTextures(file: string, input: LevelInput): Promise<LevelInput> {
  const { document } = input;
  const warnings = [...input.warnings];
  const near = await collectLevelFiles(file, document, (warning) => void warnings.push(warning));
  const loaded = await loadLevelTextures(document, near.files, { mapPath: near.path });
  const held = new Set(document.textures?.map(({ name }) => name));
  const found = [...loaded.textures]
    .filter(([, { path }]) => path !== undefined && !held.has(path))
    .map(([name, texture]) => embedTexture(name, texture));
  return {
    ...input,
    document: { ...document, textures: [...(document.textures ?? []), ...found] },
    warnings: warnings.concat(loaded.warnings),
  };
}
