import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { packAll } from './pack.js';
import { ROOT, tarballName } from './published.js';
import { run } from './run.js';

const CLI = '@zfx/cli';

/**
 * Installs the packed @zfx/cli into the root's dist folder, which is all that an install from git
 * keeps. Unlike a bundle, it is the very files that the tarballs give, workers included.
 */
export async function embedCli(): Promise<void> {
  const dist = join(ROOT, 'dist');
  rmSync(dist, { recursive: true, force: true });
  mkdirSync(dist);
  writeFileSync(join(dist, 'package.json'), '{ "private": true }\n');
  const tarballs = mkdtempSync(join(tmpdir(), 'zfx-tarballs-'));
  try {
    await packAll(tarballs, { only: CLI });
    const flags = [`--prefix=${dist}`, '--no-save', '--no-package-lock', '--no-audit', '--no-fund'];
    await run('npm', ['install', ...flags, join(tarballs, tarballName(CLI))], { cwd: dist });
  } finally {
    rmSync(tarballs, { recursive: true });
  }
}
