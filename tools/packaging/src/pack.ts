import { mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { publishedPackages, ROOT, tarballName, type Manifest } from './published.js';
import { run } from './run.js';

const PNPM = join(ROOT, 'node_modules/pnpm/bin/pnpm.cjs');
const LINK_HOOK = join(ROOT, 'tools/packaging/link-tarballs.cjs');

export interface PackOptions {
  /** Packs only this package and what it needs. */
  readonly only?: string;
  /** Keeps version ranges between the packages, as a release does. Otherwise they name files. */
  readonly forRegistry?: boolean;
}

/** Packs every published package, which must be built, into `folder`. Returns the tarballs' paths. */
export async function packAll(folder: string, options: PackOptions = {}): Promise<string[]> {
  const all = publishedPackages();
  const packages = options.only ? [...withDependencies(options.only, all)] : all;
  const destination = resolve(folder);
  mkdirSync(destination, { recursive: true });
  const args = [
    ...packages.map(({ name }) => `--filter=${name}`),
    'pack',
    `--out=${join(destination, '%s.tgz')}`,
    ...(options.forRegistry ? [] : [`--config.pnpmfile=${LINK_HOOK}`]),
  ];
  await run(process.execPath, [PNPM, ...args], { cwd: ROOT });
  return packages.map(({ name }) => join(destination, tarballName(name)));
}

function withDependencies(name: string, all: readonly Manifest[]): Set<Manifest> {
  const found = new Set(all.filter((manifest) => manifest.name === name));
  for (const { dependencies = {} } of found) {
    for (const other of all) if (other.name in dependencies) found.add(other);
  }
  return found;
}
