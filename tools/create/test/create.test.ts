import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync } from 'node:fs';
import { realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { beforeEach, expect, test } from 'vitest';
import { applyEdit, readEdits } from '../scripts/tutorial.js';
import { writeProject } from '../src/project.js';
import { findTarget } from '../src/target.js';

const root = fileURLToPath(new URL('../../..', import.meta.url));
const starter = join(root, 'apps/starter');
const read = (...path) => readFileSync(join(...path), 'utf8');
const failure = (code, words) =>
  expect.objectContaining({ code, message: expect.stringContaining(words) });

let home, repository, packages;
beforeEach(() => {
  home = realpathSync(mkdtempSync(join(tmpdir(), 'zfx-create-')));
  [repository, packages] = [join(home, 'zfx'), join(home, 'tarballs')];
  for (const folder of ['zfx/apps', 'zfx/packages/core', 'tarballs']) {
    mkdirSync(join(home, folder), { recursive: true });
  }
  for (const name of [...readdirSync(join(root, 'packages')), 'vite', 'cli']) {
    writeFileSync(join(packages, `zfx-${name}.tgz`), name);
  }
  return () => rmSync(home, { recursive: true });
});

const inRepository = (given) => findTarget(given, { cwd: repository, repository });

test('in the repository a bare name is an app, and a path leads outside', () => {
  const app = { folder: join(repository, 'apps/maze'), name: 'maze', isApp: true };
  expect(inRepository('maze')).toEqual(app);
  expect(inRepository('apps/maze/')).toEqual(app);
  const outside = { folder: join(home, 'maze'), name: 'maze', isApp: false };
  expect(inRepository('../maze')).toEqual(outside);
  expect(findTarget('maze', { cwd: home })).toEqual(outside);
  symlinkSync(repository, join(home, 'link'));
  expect(inRepository('../link/apps/maze').isApp).toBe(true);
});

test('a bad name is refused, with one that would do', () => {
  const bad = (example) => failure('create/bad-name', example);
  expect(() => inRepository('Café Rush!')).toThrow(bad('as in cafe-rush.'));
  expect(() => inRepository('../My_Game')).toThrow(bad('as in my-game.'));
  for (const name of ['', '.hidden', 'a--b', '<b>', 'x'.repeat(65)]) {
    expect(() => inRepository(name)).toThrow(bad('cannot name a project'));
  }
  expect(() => inRepository('core')).toThrow(bad('packages/core'));
  expect(() => inRepository('docs/maze')).toThrow(failure('create/bad-place', '../my-game'));
});

test('only a new or empty folder is written to', () => {
  const folder = join(home, 'maze');
  mkdirSync(join(folder, '.git'), { recursive: true });
  const target = findTarget('.', { cwd: folder });
  writeFileSync(join(folder, 'index.html'), 'mine');
  expect(() => inRepository(folder)).toThrow(failure('create/not-empty', 'holds index.html'));
  writeFileSync(join(home, 'notes'), '');
  expect(() => inRepository('../notes')).toThrow(failure('create/not-empty', 'is a file'));
  // Not even a file that came after the check is lost.
  expect(() => writeProject({ ...target, starter })).toThrow(/EEXIST/);
  expect(read(folder, 'index.html')).toBe('mine');
});

test('an app is the starter under its own name', () => {
  const { folder } = inRepository('maze');
  writeProject({ folder, name: 'maze', starter });
  expect(JSON.parse(read(folder, 'package.json'))).toMatchObject({
    name: '@zfx/maze',
    private: true,
    dependencies: { '@zfx/world': 'workspace:^' },
  });
  expect(read(folder, 'index.html')).toContain('<title>maze</title>');
  expect(read(folder, 'README.md')).toMatch(/^# maze\n/);
  expect(read(folder, 'levels/textures/sky.png')).toBe(read(starter, 'levels/textures/sky.png'));
  expect(existsSync(join(folder, 'node_modules'))).toBe(false);
});

test('a project outside holds every ZFX package that it names, and nothing of the repository', () => {
  const { folder } = inRepository('../maze');
  writeProject({ folder, name: 'maze', starter, packages });
  const { name, dependencies, devDependencies } = JSON.parse(read(folder, 'package.json'));
  expect(name).toBe('maze');
  const ours = Object.entries({ ...dependencies, ...devDependencies }).filter(([each]) =>
    each.startsWith('@zfx/'),
  );
  expect(ours.length).toBeGreaterThan(10);
  for (const [each, range] of ours) {
    expect(read(folder, range.replace(/^file:/, ''))).toBe(each.slice('@zfx/'.length));
  }
  expect(readdirSync(join(folder, 'vendor'))).toContain('zfx-audio.tgz');
  expect(readdirSync(join(folder, 'vendor'))).not.toContain('zfx-cli.tgz');
  expect(read(folder, '.npmrc')).toMatch(/^@zfx:registry=[a-z-]+$/m);
  expect(read(folder, '.gitignore')).toContain('node_modules');
  for (const file of ['package.json', 'tsconfig.json', 'vite.config.js']) {
    expect(read(folder, file)).not.toMatch(/workspace:|zfx-source|\.\.\//);
  }
});

test('with a tarball missing, nothing is written', () => {
  rmSync(join(packages, 'zfx-world.tgz'));
  const target = inRepository('../maze');
  expect(() => writeProject({ ...target, starter, packages })).toThrow(
    failure('create/no-packages', 'zfx-world.tgz'),
  );
  expect(existsSync(target.folder)).toBe(false);
});

test("the tutorial's edits fit a new project", () => {
  const target = inRepository('maze');
  writeProject({ ...target, starter });
  const edits = readEdits(read(root, 'docs/first-game.md'));
  for (const edit of edits) applyEdit(target.folder, edit);
  expect(read(target.folder, 'src/rules.ts')).toContain('speed: 8');
  expect(read(target.folder, 'src/game.ts')).toContain('joinWorld');
  const diff = edits.find(({ how }) => how === 'In');
  expect(() => applyEdit(target.folder, diff)).toThrow(/does not hold this once/);
});
