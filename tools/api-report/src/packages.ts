import { existsSync, readdirSync, readFileSync, realpathSync } from 'node:fs';
import { join, sep } from 'node:path';

/** One importable path of a package. */
export interface Entry {
  /** What a user writes after `from`. */
  specifier: string;
  /** Its published declarations. Absent if it serves plain files. */
  types?: string;
  needsNode: boolean;
}

export interface Package {
  name: string;
  folderName: string;
  /** Absolute, with forward slashes and one at the end, as the compiler's file names begin. */
  folder: string;
  entries: Entry[];
  /** What is installed with it. */
  dependencies: string[];
  /** True also of a tool, whose host's types, such as Vite's, may need them. */
  needsDom: boolean;
}

interface Manifest {
  name: string;
  private?: boolean;
  exports?: Record<string, string | { types?: string }>;
  dependencies?: Record<string, string>;
  peerDependencies?: Record<string, string>;
  optionalDependencies?: Record<string, string>;
}

function readPackage(home: string, folderName: string, isTool: boolean): Package[] {
  const folder = `${join(home, folderName).replaceAll(sep, '/')}/`;
  if (!existsSync(`${folder}package.json`)) return [];
  const manifest = JSON.parse(readFileSync(`${folder}package.json`, 'utf8')) as Manifest;
  if (manifest.private || Object.keys(manifest.exports ?? {}).length === 0) return [];
  const entries = Object.entries(manifest.exports ?? {}).map(([subpath, target]): Entry => {
    const specifier = manifest.name + subpath.slice(1);
    const needsNode = isTool || /^\.\/node(\/|$)/.test(subpath);
    if (typeof target === 'string' || !target.types) return { specifier, needsNode };
    const types = folder + target.types.slice('./'.length);
    if (!existsSync(types)) throw new Error(`${types} is missing. Run "npm run build" first.`);
    return { specifier, types, needsNode };
  });
  const { name, dependencies, peerDependencies, optionalDependencies } = manifest;
  return [
    {
      name,
      folderName,
      folder,
      entries: entries.sort((a, b) => byName(a.specifier, b.specifier)),
      dependencies: Object.keys({ ...dependencies, ...peerDependencies, ...optionalDependencies }),
      needsDom: isTool || /"dom"/i.test(readFileSync(`${folder}tsconfig.json`, 'utf8')),
    },
  ];
}

/** An order that is the same in every locale. */
export const byName = (a: string, b: string): number => Number(a > b) - Number(a < b);

/** The published packages of a repository that have something to import. */
export function readPackages(root: string): Package[] {
  return ['packages', 'tools'].flatMap((name) => {
    if (!existsSync(join(root, name))) return [];
    const home = realpathSync(join(root, name));
    return readdirSync(home)
      .sort(byName)
      .flatMap((folderName) => readPackage(home, folderName, name === 'tools'));
  });
}

/** The package that publishes a file, if it is one of ours. */
export function ownerOf(packages: Package[], fileName: string): Package | undefined {
  return packages.find(
    ({ folder }) =>
      fileName.startsWith(folder) && !fileName.includes('/node_modules/', folder.length - 1),
  );
}
