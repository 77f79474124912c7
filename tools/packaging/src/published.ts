import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../../..', import.meta.url));

type Dependencies = Readonly<Record<string, string>>;

export interface Manifest {
  readonly name: string;
  readonly version: string;
  readonly private?: boolean;
  readonly description?: string;
  readonly license?: string;
  readonly bin?: unknown;
  readonly exports?: Readonly<Record<string, unknown>>;
  readonly dependencies?: Dependencies;
  readonly optionalDependencies?: Dependencies;
  readonly peerDependencies?: Dependencies;
}

export function readManifest(folder: string): Manifest {
  return JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')) as Manifest;
}

/** The manifests of the packages and tools that are not private. */
export function publishedPackages(): Manifest[] {
  return ['packages', 'tools']
    .flatMap((home) => readdirSync(join(ROOT, home)).map((name) => join(ROOT, home, name)))
    .filter((folder) => existsSync(join(folder, 'package.json')))
    .map(readManifest)
    .filter((manifest) => !manifest.private);
}

/** It holds no version, so that an install line stays right from one release to the next. */
export function tarballName(name: string): string {
  return `${name.replace('@zfx/', 'zfx-')}.tgz`;
}
