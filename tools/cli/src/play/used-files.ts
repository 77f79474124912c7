import { readModel } from '@zfx/assets/model';
import type { FileSource } from '@zfx/assets';
import { ZfxError } from '@zfx/core';
import { readLevel } from '@zfx/level/read';
import { loadLevelTextures } from '@zfx/level/textures';
import type { OpenedFiles } from '../combine-files.js';

/** Narrows the files to those that opening the level or model reads, for a server that others can reach. */
export async function keepUsedFiles(
  { files, path }: OpenedFiles,
  isModel: boolean,
): Promise<OpenedFiles> {
  const used = new Set<string>();
  const watched: FileSource = {
    list: () => files.list(),
    async read(other) {
      const bytes = await files.read(other);
      used.add(other);
      return bytes;
    },
  };
  const bytes = await watched.read(path);
  const options = { file: path, files: watched };
  if (isModel) await readModel(bytes, options);
  else {
    const { document } = await readLevel(bytes, options);
    if (document) await loadLevelTextures(document, watched, { mapPath: path });
  }
  return {
    path,
    files: {
      list: () => Promise.resolve([...used].sort()),
      async read(file) {
        if (used.has(file)) return files.read(file);
        throw new ZfxError('files/not-found', 'there is no such file', { file });
      },
    },
  };
}
