import { ZfxError } from '@zfx/core';
import { adviseOnFormats, kindByName } from './kinds.js';

/** Hidden files, such as the `._arena.map` that macOS leaves beside a map, and installed packages. */
function isIgnored(name: string): boolean {
  return name.startsWith('.') || name === 'node_modules';
}

/**
 * The maps, models and archives among what the user gave. A lone file counts whatever its name,
 * since its contents can tell what it is.
 * @throws `viewer/nothing-to-open`
 */
export function findOpenable(paths: readonly string[]): readonly string[] {
  if (paths.length === 1 && !paths[0].includes('/')) return paths;
  const found = paths.filter(
    (path) => kindByName(path) && !path.split('/').slice(1).some(isIgnored),
  );
  if (found.length > 0) return found;
  throw new ZfxError('viewer/nothing-to-open', `no map or model was found; ${adviseOnFormats()}`);
}
