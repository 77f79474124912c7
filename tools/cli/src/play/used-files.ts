import type { FileSource } from '@zfx/assets';
import { readLevel } from '@zfx/level/read';
import { loadLevelTextures } from '@zfx/level/textures';
import { noSuchFile, type OpenedFiles } from '../combine-files.js';

/** Narrows a level's files to those that opening it reads, for a server that others can reach. */
export async function keepUsedFiles({ files, path }: OpenedFiles): Promise<OpenedFiles> {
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
  const { document } = await readLevel(bytes, { file: path, files: watched });
  if (document) await loadLevelTextures(document, watched, { mapPath: path });
  return {
    path,
    files: {
      list: () => Promise.resolve([...used].sort()),
      async read(file) {
        if (used.has(file)) return files.read(file);
        throw noSuchFile(file);
      },
    },
  };
}
