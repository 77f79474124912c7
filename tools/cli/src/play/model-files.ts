import { posix } from 'node:path';
import { noSuchFile, type OpenedFiles } from '../combine-files.js';
import { MODEL_PART, type Neighbourhood } from '../neighbourhood.js';

/**
 * Chooses what to serve once a model has been read: the files that it used, and the parts under its
 * folder, which it may use once it is saved again. Paths start no higher than they must.
 * @param onlyUsed Leaves out those further parts.
 */
export function collectModelFiles(neighbourhood: Neighbourhood, onlyUsed = false): OpenedFiles {
  const { files } = neighbourhood;
  const used = new Set(neighbourhood.used);
  const home = folderOf(neighbourhood.path);
  let root = home;
  while (![...used].every((path) => path.startsWith(root))) root = folderOf(root.slice(0, -1));

  const isServed = (path: string): boolean =>
    used.has(path) || (!onlyUsed && path.startsWith(home) && MODEL_PART.test(path));
  return {
    path: neighbourhood.path.slice(root.length),
    files: {
      async list() {
        const paths = new Set([...used, ...(await files.list()).filter(isServed)]);
        return [...paths].map((path) => path.slice(root.length)).sort();
      },
      async read(path) {
        const whole = posix.normalize(root + path);
        if (isServed(whole)) return files.read(whole);
        throw noSuchFile(path);
      },
    },
  };
}

/** Empty, or ending in `/`. */
function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf('/') + 1);
}
