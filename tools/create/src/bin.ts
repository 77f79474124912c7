#!/usr/bin/env node
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { messageOf, ZfxError } from '@zfx/core';
import { Command, Option } from 'commander';
import { writeProject } from './project.js';
import { findTarget, type Target } from './target.js';

const starter = fileURLToPath(new URL('starter', import.meta.url));

interface Flags {
  readonly packages?: string;
  readonly repository?: string;
  readonly install: boolean;
}

/** @returns Whether it succeeded. */
function run(cwd: string, program: string, ...args: string[]): boolean {
  // On Windows, npm and pnpm are .cmd files, which only a shell can start.
  const shell = process.platform === 'win32';
  const words = shell ? args.map((each) => `"${each}"`) : args;
  return spawnSync(program, words, { cwd, shell, stdio: ['inherit', 2, 2] }).status === 0;
}

function install(cwd: string, program: string, ...flags: string[]): void {
  if (run(cwd, program, 'install', ...flags)) return;
  const message = `the project is written, but \`${program} install\` failed here. Run it again.`;
  throw new ZfxError('create/install-failed', message, { file: cwd });
}

function createApp(target: Target, repository: string, flags: Flags): string[] {
  writeProject({ ...target, starter });
  if (flags.install) install(repository, 'pnpm', '--no-frozen-lockfile');
  const first = flags.install ? [] : ['npx pnpm install'];
  return [...first, `npm run dev    # and open /${target.name}/`];
}

function createOutside(target: Target, flags: Flags): string[] {
  const { packages, repository } = flags;
  if (packages !== undefined) writeProject({ ...target, starter, packages: resolve(packages) });
  else if (repository !== undefined) {
    const packed = mkdtempSync(join(tmpdir(), 'zfx-packages-'));
    try {
      if (!run(repository, 'npm', 'run', '--silent', 'pack', '--', packed)) {
        throw new ZfxError('create/no-packages', 'The engine could not be packed.');
      }
      writeProject({ ...target, starter, packages: packed });
    } finally {
      rmSync(packed, { recursive: true });
    }
  } else {
    const message = 'ZFX is on no registry. Name the folder of its tarballs with --packages.';
    throw new ZfxError('create/no-packages', message);
  }
  if (flags.install) install(target.folder, 'npm', '--no-audit', '--no-fund');
  const way = relative(process.cwd(), target.folder);
  const move = way === '' ? [] : [`cd ${/^[\w./\\:-]+$/.test(way) ? way : `"${way}"`}`];
  return [...move, ...(flags.install ? [] : ['npm install']), 'npm run dev'];
}

function create(given: string, flags: Flags): void {
  const { repository } = flags;
  const target = findTarget(given, { cwd: process.cwd(), repository });
  const steps = target.isApp ? createApp(target, repository!, flags) : createOutside(target, flags);
  console.log(`\nYour game is in ${target.folder}. Next:\n\n  ${steps.join('\n  ')}\n`);
}

try {
  new Command('create-zfx')
    .description('Start a first-person game with the ZFX engine.')
    .argument('<folder>', "new or empty; in ZFX's repository, a bare name makes apps/NAME")
    .option('--packages <folder>', 'the tarballs that `npm run pack` wrote')
    .option('--no-install', 'only write the files')
    .addOption(new Option('--repository <folder>').hideHelp())
    .showHelpAfterError('Add --help for usage.')
    .action(create)
    .parse();
} catch (error) {
  console.error(`error: ${messageOf(error)}`);
  process.exitCode = 1;
}
