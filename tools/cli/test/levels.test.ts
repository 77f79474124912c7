import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { dataPath, hasData } from '@zfx/test-browser/data';
import { describe, expect, test } from 'vitest';
import { folderWith, installedWith, mapText, start, zfx } from './helpers.js';

const fixture = (name) =>
  readFileSync(new URL(`../../../packages/level/test/fixtures/${name}`, import.meta.url));
const [DOCUMENT, COMPILED] = [fixture('version-1.zfxmap'), fixture('version-1.zfxlevel')];
const info = async (file, folder) =>
  JSON.parse((await zfx(['info', file, '--json'], folder)).stdout);

/** The paths that `zfx play` serves, with their content, and its start page. */
async function served(file, contents) {
  const { child, done } = start(['play', file, '--port', '0'], ...installedWith(contents));
  const failed = done.then(({ stderr }) => Promise.reject(new Error(stderr)));
  const [line] = await Promise.race([once(child.stdout, 'data'), failed]);
  const get = (path) => fetch(new URL(path, line.trim()));
  const { files } = await (await get('/files/index.json')).json();
  return { files, page: await (await get('/')).text() };
}

describe('our own level files', () => {
  test('are counted, whatever they are named', async () => {
    const folder = folderWith({ 'a.dat': COMPILED, 'b.map': DOCUMENT });
    expect(await Promise.all([info('a.dat', folder), info('b.map', folder)])).toMatchObject([
      {
        format: 'zfxlevel',
        entities: 2,
        triangles: 3,
        leaves: expect.any(Number),
        visibleShare: 0.75,
        lit: true,
        warnings: [],
      },
      { format: 'zfxmap', entities: 1, brushes: 1, polygons: 3, sectors: 2 },
    ]);
  });

  test('take a .map there and back', async () => {
    const folder = folderWith({ 'a.map': mapText() });
    await zfx(['convert', 'a.map', '-o', 'b.zfxmap'], folder);
    const { status, stderr } = await zfx(['convert', 'b.zfxmap', '-o', 'c.map'], folder);
    const text = (name) => readFileSync(join(folder, name), 'utf8');
    expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
    expect(text('b.zfxmap')).toMatch(/^zfxmap 1\n/);
    expect(text('c.map').replace(/^\/\/.*\n/gm, '')).toBe(mapText());
  });

  test('take their textures with them', async () => {
    const held = String(fixture('version-2.zfxmap'));
    const folder = folderWith({
      'a/a.zfxmap': held.replace(/^texture [^]*?^\}/m, ''),
      'a/textures/lamp.png': Buffer.from(/color "(.*)"/.exec(held)[1], 'base64'),
    });
    await zfx(['convert', 'a/a.zfxmap', '-o', 'b/b.zfxmap', '--with-textures'], folder);
    expect(readFileSync(join(folder, 'b/b.zfxmap'), 'utf8')).toContain('texture "hall/lamp" {');
    const args = ['compile', 'b/b.zfxmap', '-o', 'b/b.zfxlevel', '--no-light', '--json'];
    const { warnings } = JSON.parse((await zfx(args, folder)).stdout);
    expect(warnings.filter(({ code }) => code.includes('texture'))).toEqual([]);
  });

  test('say what a .map leaves out', async () => {
    const text = 'zfxmap 1\nsector "a"\nentity {\n"classname" "worldspawn"\n}\nend';
    const result = await zfx(
      ['convert', 'a.zfxmap', '-o', 'a.map'],
      folderWith({ 'a.zfxmap': text }),
    );
    expect(result).toMatchObject({
      status: 0,
      stderr: expect.stringMatching(/^warning: a\.zfxmap:2: 1 sector is left out/),
    });
  });

  test.each([
    ['a.zfxlevel', 'out.map', /^error: out\.map: .*no longer has the brushes/],
    ['a.zfxmap', 'out.zfxlevel', /zfx compile/],
    ['cut.zfxlevel', 'out.zfxlevel', /^error: cut\.zfxlevel, byte 99: the file ends/],
    ['maps/cut.bsp', 'out.zfxlevel', /^error: maps\/cut\.bsp, byte \d+: the file ends/],
  ])('%s to %s is refused', async (file, output, words) => {
    const folder = folderWith({
      'a.zfxlevel': COMPILED,
      'a.zfxmap': DOCUMENT,
      'cut.zfxlevel': COMPILED.subarray(0, 99),
      'maps/cut.bsp': 'BSP2....',
    });
    const result = await zfx(['convert', file, '-o', output], folder);
    expect(result).toEqual({ status: 1, stdout: '', stderr: expect.stringMatching(words) });
    expect(existsSync(join(folder, output))).toBe(false);
  });

  test('are served with just what they need', async () => {
    const all = {
      'a.zfxlevel': COMPILED,
      'a.zfxmap': DOCUMENT,
      'wall.png': '',
      'notes.txt': '',
    };
    const page = expect.stringContaining('Walk through this level');
    expect(await Promise.all([served('a.zfxlevel', all), served('a.zfxmap', all)])).toEqual([
      { files: ['a.zfxlevel'], page },
      { files: ['a.zfxmap', 'wall.png'], page },
    ]);
  });
});

describe.skipIf(!hasData('the commands on a .bsp file'))('a .bsp file', () => {
  const game = () => {
    const sample = (name) => readFileSync(dataPath(`maps/librequake/${name}`));
    return {
      'id1/maps/dm.bsp': sample('lqdm9.bsp'),
      'id1/gfx/palette.lmp': sample('palette.lmp'),
      'id1/maps/DM.LIT': 'no light',
      'id1/maps/other.lit': '',
    };
  };

  test('is converted with its palette and light file, to the same level', async () => {
    const folder = folderWith(game());
    await zfx(['convert', 'id1/maps/dm.bsp', '-o', 'dm.zfxlevel'], folder);
    const [bsp, own] = await Promise.all([
      info('id1/maps/dm.bsp', folder),
      info('dm.zfxlevel', folder),
    ]);
    expect(bsp).toMatchObject({
      format: 'bsp',
      lit: true,
      warnings: [{ file: expect.stringMatching(/DM\.LIT$/) }],
    });
    expect(bsp.visibleShare).toBeLessThan(0.6);
    expect(own).toEqual({ ...bsp, file: 'dm.zfxlevel', format: 'zfxlevel', warnings: [] });
  });

  test('is served with them', async () => {
    const { files } = await served('id1/maps/dm.bsp', game());
    expect(files).toEqual(['gfx/palette.lmp', 'maps/DM.LIT', 'maps/dm.bsp']);
  });
});
