import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createHttpSource } from '@zfx/assets';
import { dataPath, hasData } from '@zfx/test-browser/data';
import { describe, expect, test } from 'vitest';
import {
  busyPort,
  CUBE,
  folderWith,
  installedWith,
  mapText,
  PACKAGE,
  start,
  zfx,
} from './helpers.js';

const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));

function expectFailure({ status, stdout, stderr }, words) {
  expect({ status, stdout }).toEqual({ status: 1, stdout: '' });
  expect(stderr).toMatch(words);
  expect(stderr).not.toMatch(/^\s+at /m);
}

test('--help and --version', async () => {
  const { version } = readJson(join(PACKAGE, 'package.json'));
  expect(await zfx(['--version'])).toMatchObject({ status: 0, stdout: `${version}\n` });
  const help = expect.stringMatching(/play.*info/s);
  expect(await zfx(['--help'])).toMatchObject({ status: 0, stdout: help });
});

test.each([
  [[], /Usage: zfx/],
  [['inof'], /unknown command 'inof'.*Did you mean info/s],
  [['info'], /missing required argument/],
  [['play', '--port', '65536'], /from 0 to 65535/],
  [['play', '--port', '80x'], /from 0 to 65535/],
  [['play', '--host', ''], /Give an address/],
])('zfx %j is refused', async (args, words) => expectFailure(await zfx(args), words));

describe.each(['info', 'play'])('zfx %s', (command) => {
  test.each([
    ['none.map', /^error: none\.map: there is no such file\n$/],
    ['folder', /folder: this is a folder/],
    ['folder/notes.txt', /\.txt files are not supported/],
    ['cut.map', /^error: cut\.map:6: .+\n$/],
  ])('refuses %s', async (file, words) => {
    const folder = folderWith({ 'folder/notes.txt': '', 'cut.map': mapText().slice(0, 100) });
    expectFailure(await zfx([command, file], folder), words);
  });
});

describe('zfx info', () => {
  const brushes = `${CUBE}\n${CUBE.replaceAll('64', '-64')}`;

  test('counts, and lists warnings, as JSON', async () => {
    const folder = folderWith({ 'A B.MAP': mapText({ brushes }) });
    const { status, stdout, stderr } = await zfx(['info', 'A B.MAP', '--json'], folder);
    expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
    const warnings = [{ file: 'A B.MAP', line: 12 }];
    expect(JSON.parse(stdout)).toMatchObject({
      entities: 2,
      brushes: 2,
      lights: 1,
      triangles: 12,
      warnings,
    });
  });

  test("prints text, without a name's control characters", async () => {
    const name = 'a\x1b[2J.map';
    const folder = folderWith({ [name]: mapText({ brushes }) });
    const { status, stdout, stderr } = await zfx(['info', name], folder);
    expect(status).toBe(0);
    expect(stdout).toMatch(/^ {2}triangles +12$/m);
    expect(stderr).toMatch(/^warning: a.*\.map:12: /);
    expect(stdout + stderr).not.toContain('\x1b');
  });

  test('ends quietly when its reader has gone', async () => {
    const { child, done } = start(['info', 'a.map'], folderWith({ 'a.map': mapText() }));
    child.stdout.destroy();
    expect(await done).toMatchObject({ status: 0, stderr: '' });
  });

  test.skipIf(!hasData('zfx info on the sample maps'))('agrees with every sample map', async () => {
    const { files } = readJson(dataPath('expected.json'));
    const maps = Object.keys(files).filter((path) => path.endsWith('.map'));
    expect(maps.length).toBeGreaterThanOrEqual(13);
    for (const path of maps) {
      const { entities, brushes, lights, patches, brushFaces: faces } = files[path];
      const info = JSON.parse((await zfx(['info', dataPath(path), '--json'])).stdout);
      expect(info, path).toMatchObject({ entities, brushes, lights, patches, faces });
      expect(info.triangles, path).toBeGreaterThan(faces);
    }
  });
});

describe('zfx play', () => {
  const install = () => installedWith({ 'my maps/a&b.map': mapText() });

  test.each(['SIGINT', 'SIGTERM'])('prints the URL, serves, and ends on %s', async (signal) => {
    const { child, done } = start(['play', 'my maps/a&b.map', '--port', '0'], ...install());
    const [line] = await once(child.stdout, 'data');
    expect(line).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/\n$/);
    const viewer = await fetch(new URL('viewer/', line));
    const url = new URL(viewer.url);
    expect([url.search, await viewer.text()]).toEqual(['?open=a%26b.map', 'viewer']);
    const map = await createHttpSource(new URL('/files/', url)).read(url.searchParams.get('open'));
    expect(Buffer.from(map).toString()).toBe(mapText());
    child.kill(signal);
    expect(await done).toMatchObject({ status: 0, stdout: line });
  });

  test('says when the port that was asked for is busy', async () => {
    const port = await busyPort();
    expectFailure(await zfx(['play', '--port', `${port}`], ...install()), `port ${port} is in use`);
  });
});

test('the build copies the apps that are dev dependencies, and fails on one that is not built', () => {
  const devDependencies = { '@zfx/viewer': '*', '@zfx/test-browser': '*', vite: '*' };
  const files = {
    'tools/cli/package.json': JSON.stringify({ devDependencies }),
    'tools/cli/src/bin.ts': '',
    'apps/viewer/src/samples/guard.vocabulary.json': '{}',
    'apps/other/dist/index.html': '',
  };
  const copyIn = (root) => {
    const cwd = join(root, 'tools/cli');
    execFileSync(process.execPath, [join(PACKAGE, 'scripts/copy-apps.js')], { cwd, stdio: 'pipe' });
    return ['apps', 'vocabularies'].flatMap((folder) =>
      readdirSync(join(cwd, 'dist', folder), { recursive: true }),
    );
  };
  const built = folderWith({ ...files, 'apps/viewer/dist/index.html': '' });
  expect(copyIn(built)).toEqual(['viewer', join('viewer', 'index.html'), 'guard.vocabulary.json']);
  expect(() => copyIn(folderWith(files))).toThrow('@zfx/viewer is not built');
});
