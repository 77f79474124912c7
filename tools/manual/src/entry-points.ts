import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { listProjects } from './pages.js';

/** What the packages share only with each other, and declarations that export nothing. */
const UNLISTED = ['./internal', './client'];

export interface Workspace {
  readonly root: string;
  /** Reads the packages' sources, which needs no build, in place of the types that they publish. */
  readonly fromSource: boolean;
}

export interface EntryPoint {
  /** As it is imported, such as `@zfx/level/map`. */
  readonly specifier: string;
  readonly file: string;
  readonly isMain: boolean;
  /** Whether it is published for users to import. */
  readonly isPublic: boolean;
}

interface Manifest {
  name: string;
  private?: boolean;
  exports?: Record<string, string | Record<string, string | undefined>>;
}

export function listEntryPoints({ root, fromSource }: Workspace): EntryPoint[] {
  return listProjects(root).flatMap((folder) => {
    const manifest = JSON.parse(
      readFileSync(join(root, folder, 'package.json'), 'utf8'),
    ) as Manifest;
    return Object.entries(manifest.exports ?? {}).flatMap(([subpath, target]) => {
      const { types, 'zfx-source': source } =
        typeof target === 'string' ? { types: target, 'zfx-source': target } : target;
      const name = fromSource ? (source ?? types) : (types ?? source);
      if (!name || !/\.tsx?$/.test(name) || subpath.includes('*')) return [];
      const file = join(root, folder, name);
      const isPublic = !manifest.private && !UNLISTED.includes(subpath);
      if (isPublic && !existsSync(file))
        throw new Error(`${manifest.name} is not built. Run \`npm run build\`.`);
      return [
        { specifier: manifest.name + subpath.slice(1), file, isMain: subpath === '.', isPublic },
      ];
    });
  });
}
