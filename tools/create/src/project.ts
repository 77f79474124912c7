import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { ZfxError } from '@zfx/core';
import type { Target } from './target.js';

/** The files of a project that stands alone. npm packs no `.gitignore`, so a dot is spelled `_`. */
const STANDALONE = fileURLToPath(new URL('../template', import.meta.url));
const SOURCE = ['index.html', 'README.md', 'package.json', 'tsconfig.json', 'vite.config.js'];
const SOURCE_FOLDERS = ['src', 'levels'];
const TARBALL = /^zfx-.+\.tgz$/;
/** Large, and no part of another game. */
const UNWANTED_TARBALL = /^zfx-(cli|create|deathmatch-.+)\.tgz$/;
const SCOPE = '@zfx/';

type Files = Map<string, string | Buffer>;

interface Manifest {
  name: string;
  description?: string;
  license?: string;
  engines?: Record<string, string>;
  dependencies: Record<string, string>;
  devDependencies: Record<string, string>;
}

export interface ProjectOptions extends Target {
  /** The folder of the app that is copied. */
  readonly starter: string;
  /** The folder of the engine's tarballs. Without it, the project is an app of the repository. */
  readonly packages?: string | undefined;
}

/** The paths of the starter's source, without what has been installed or built beside it. */
export function starterFiles(starter: string): string[] {
  const within = (folder: string): string[] =>
    readdirSync(join(starter, folder), { recursive: true, encoding: 'utf8' })
      .map((path) => join(folder, path))
      .filter((path) => statSync(join(starter, path)).isFile());
  return [...SOURCE, ...SOURCE_FOLDERS.flatMap(within)];
}

/** All is read before anything is written, and no file is ever replaced. */
export function writeProject({ folder, name, starter, packages }: ProjectOptions): void {
  const files: Files = new Map(
    starterFiles(starter).map((path) => [path, readFileSync(join(starter, path))]),
  );
  const textOf = (path: string): string => String(files.get(path));
  files.set('index.html', textOf('index.html').replace(/(?<=<title>).*(?=<\/title>)/, name));
  files.set('README.md', textOf('README.md').replace(/(?<=^# ).*/, name));

  const manifest = JSON.parse(textOf('package.json')) as Manifest;
  manifest.name = packages === undefined ? SCOPE + name : name;
  delete manifest.description;
  if (packages !== undefined) standAlone(files, manifest, packages);
  files.set('package.json', `${JSON.stringify(manifest, null, 2)}\n`);

  for (const [path, content] of files) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content, { flag: 'wx' });
  }
}

/** The project keeps the tarballs, so that it installs anywhere, with no checkout of ZFX. */
function standAlone(files: Files, manifest: Manifest, packages: string): void {
  delete manifest.license;
  manifest.engines = { node: '>=20.19' };
  for (const ranges of [manifest.dependencies, manifest.devDependencies]) {
    for (const name of Object.keys(ranges).filter((each) => each.startsWith(SCOPE))) {
      const tarball = `zfx-${name.slice(SCOPE.length)}.tgz`;
      if (!existsSync(join(packages, tarball))) {
        const message = `it lacks ${tarball}; fill it with \`npm run pack -- FOLDER\` in ZFX's repository`;
        throw new ZfxError('create/no-packages', message, { file: packages });
      }
      ranges[name] = `file:vendor/${tarball}`;
    }
  }
  for (const name of readdirSync(packages)) {
    if (!TARBALL.test(name) || UNWANTED_TARBALL.test(name)) continue;
    files.set(join('vendor', name), readFileSync(join(packages, name)));
  }
  for (const name of readdirSync(STANDALONE)) {
    files.set(name.replace(/^_/, '.'), readFileSync(join(STANDALONE, name)));
  }
}
