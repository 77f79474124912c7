import { mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { publishedPackages, ROOT, tarballName } from './published.js';
import { run } from './run.js';

const PNPM = join(ROOT, 'node_modules/pnpm/bin/pnpm.cjs');
const LINK_HOOK = join(ROOT, 'tools/packaging/link-tarballs.cjs');

export interface PackOptions {
  /** Keeps version ranges between the packages, as a release does. Otherwise they name files. */
  readonly forRegistry?: boolean;
}

/** Packs every published package, which must be built, into `folder`. Returns the tarballs' paths. */
export async function packAll(folder: string, options: PackOptions = {}): Promise<string[]> {
  const packages = publishedPackages();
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
