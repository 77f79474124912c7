import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeAll, expect, test } from 'vitest';
import { ROOT } from '../src/published.js';
import { provePlay } from './support/play.js';
import { createProject } from './support/project.js';

let project, checkout;

/** The working tree as CI services check a repository out: one commit deep, and on no branch. */
async function shallowCheckout() {
  const { folder, exec } = createProject('git-source');
  const git = (...args) =>
    exec('git', ['-c', 'user.name=ZFX', '-c', 'user.email=zfx@localhost', ...args]);
  const snapshot = ['--git-dir=whole.git', `--work-tree=${ROOT}`];
  await git('init', '--bare', '--initial-branch=main', 'whole.git');
  const commit = ['commit', '--allow-empty', '--no-gpg-sign', '--no-verify', '--message=Snapshot'];
  await git(...snapshot, ...commit);
  await git(...snapshot, 'add', '--all');
  await git(...snapshot, ...commit);
  await git('clone', '--depth=1', pathToFileURL(join(folder, 'whole.git')).href, 'zfx');
  await git('-C', 'zfx', 'checkout', '--detach');
  await git('-C', 'zfx', 'branch', '--delete', '--force', 'main');
  return join(folder, 'zfx');
}

beforeAll(async () => {
  checkout = await shallowCheckout();
  project = createProject('git');
  // The checkout's build cache saves minutes. Name an empty folder to build everything.
  const { TURBO_CACHE_DIR = join(ROOT, '.turbo/cache') } = process.env;
  await project.npm(['install', `git+${pathToFileURL(checkout).href}`], { TURBO_CACHE_DIR });
});

provePlay('git', () => ({ project, zfx: project.bin('zfx') }));

test('it holds the command and what that needs, and none of the tools that built it', () => {
  const installed = readdirSync(join(project.folder, 'node_modules'));
  expect(installed.filter((name) => !name.startsWith('.'))).toEqual(['zfx-monorepo']);
  const inner = readdirSync(join(project.folder, 'node_modules/zfx-monorepo/dist/node_modules'));
  expect(inner.filter((name) => ['typescript', 'vite', 'turbo'].includes(name))).toEqual([]);
});

test('an install inside a checkout builds nothing', async () => {
  await project.exec('npm', ['run', 'prepare'], undefined, checkout);
  expect(['dist', 'node_modules'].filter((name) => existsSync(join(checkout, name)))).toEqual([]);
});
