import { readFile } from 'node:fs/promises';
import type { FileSource } from '@zfx/assets';
import { ZfxError, type Warning } from '@zfx/core';

/** A level or model and the files that it may need, and nothing else of the folders they lie in. */
export interface OpenedFiles {
  readonly files: FileSource;
  /** Its own path among the files. */
  readonly path: string;
}

/** A folder's files, under a prefix that is empty or ends in `/`. */
export interface Mount {
  readonly prefix: string;
  readonly source: FileSource;
}

export const noSuchFile = (file: string): ZfxError =>
  new ZfxError('files/not-found', 'there is no such file', { file });

/** One source of several folders, and of `singles`: files on disk, by their path in the source. */
export function combineFiles(
  singles: ReadonlyMap<string, string>,
  mounts: readonly Mount[],
  onWarning: (warning: Warning) => void,
): FileSource {
  const innermostFirst = mounts.toSorted((a, b) => b.prefix.length - a.prefix.length);
  return {
    async list() {
      const paths = new Set(singles.keys());
      for (const { prefix, source } of mounts) {
        // The file is still worth opening if a folder has gone or is closed to us.
        const listed = await source.list().catch(({ code, message }: ZfxError) => {
          onWarning({ code, message });
          return [];
        });
        for (const path of listed) paths.add(prefix + path);
      }
      return [...paths].sort();
    },
    async read(path) {
      const single = singles.get(path);
      if (single !== undefined) {
        return readFile(single).catch((error: NodeJS.ErrnoException) => {
          throw error.code === 'ENOENT' ? noSuchFile(path) : error;
        });
      }
      const owner = innermostFirst.find(({ prefix }) => path.startsWith(prefix));
      if (!owner) throw noSuchFile(path);
      return owner.source.read(path.slice(owner.prefix.length));
    },
  };
}
