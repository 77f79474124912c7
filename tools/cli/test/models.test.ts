import { readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createHttpSource } from '@zfx/assets';
import { readModel } from '@zfx/assets/model';
import { dataPath, hasData } from '@zfx/test-browser/data';
import { describe, expect, onTestFinished, test } from 'vitest';
import { findNeighbourhood } from '../src/neighbourhood.js';
import { collectModelFiles } from '../src/play/model-files.js';
import { startPlayServer } from '../src/play/server.js';
import { readInput } from '../src/read-input.js';
import { replaceFile } from '../src/write-file.js';
import { folderWith, mapText, zfx } from './helpers.js';

const SIGN =
  'mtllib sign.mtl\nusemtl m\nv 0 0 0\nv 3 0 0\nv 3 2 0\nv 0 2 0\nvt 0 0\nf 1/1 2/1 3/1 4/1\n';
/** One white pixel. */
const TGA = Buffer.from([0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 24, 0, 255, 255, 255]);

const signWith = (texture, files = {}) =>
  folderWith({ 'art/sign.obj': SIGN, 'art/sign.mtl': `newmtl m\nmap_Kd ${texture}`, ...files });
const open = (folder, file) => readModel(readFileSync(join(folder, file)), { file });

describe('zfx info', () => {
  test('counts a model, and names files as the user would', async () => {
    const folder = signWith('gone.png\nNs high');
    const json = await zfx(['info', 'art/sign.obj', '--json'], folder);
    expect(JSON.parse(json.stdout)).toMatchObject({
      format: 'obj',
      triangles: 2,
      joints: 0,
      animations: 0,
      surfaceArea: 6,
      materials: 1,
      warnings: [
        { code: 'obj/bad-value', file: join('art', 'sign.mtl'), line: 3 },
        { code: 'model/missing-image', file: 'art/sign.obj' },
      ],
    });
    const text = await zfx(['info', 'art/sign.obj'], folder);
    expect(text.stdout).toMatch(/^ {2}surface area +6$.*^ {2}size +3 x 2 x 0$/ms);
    expect(text.stderr).toContain('warning: art/sign.obj: the image "gone.png" was not found');
  });
});

describe('zfx convert', () => {
  test('writes CBF, and GLB from that, with the texture inside', async () => {
    const folder = signWith('..\\skins\\paint.tga', { 'skins/paint.tga': TGA });
    const args = ['convert', 'art/sign.obj', '-o', 'out/sign.cbf', '--height', '4', '--flip-v'];
    expect(await zfx(args, folder)).toMatchObject({ status: 0, stderr: '' });
    expect([...(await open(folder, 'out/sign.cbf')).images[0].bytes]).toEqual([...TGA]);

    const again = await zfx(['convert', 'out/sign.cbf', '-o', 'sign.GLB'], folder);
    expect(again).toMatchObject({ status: 0, stderr: '' });
    const { meshes, images } = await open(folder, 'sign.GLB');
    expect(Math.max(...meshes[0].parts[0].positions)).toBe(6);
    expect(Math.max(...meshes[0].parts[0].uvs)).toBe(0);
    expect(Buffer.from(images[0].bytes).toString('latin1', 1, 4)).toBe('PNG');
  });

  test('writes a map again', async () => {
    const folder = folderWith({ 'a.map': mapText().replaceAll('\n', '\r\n') });
    expect((await zfx(['convert', 'a.map', '-o', 'b.map'], folder)).status).toBe(0);
    const { document } = await readInput(join(folder, 'b.map'));
    expect(document.entities.map(({ brushes }) => brushes.length)).toEqual([1, 0]);
  });

  test.skipIf(!hasData('zfx convert --clips'))('cuts a MilkShape model into clips', async () => {
    const folder = folderWith({ 'list.txt': '1 14 Walk\n32 44 Punch\n' });
    const ninja = dataPath('ms3d/ninja/ninja.ms3d');
    await zfx(['convert', ninja, '-o', 'ninja.cbf', '--clips', 'list.txt'], folder);
    const { clips, images } = await open(folder, 'ninja.cbf');
    expect(clips).toMatchObject([
      { name: 'Walk', frames: [1, 14] },
      { name: 'Punch', frames: [32, 44] },
    ]);
    expect(images[0].bytes.length).toBeGreaterThan(0);
  });

  test.each([
    ['cut.obj -o old.cbf', /^error: cut\.obj:2: vertex 3 is used, but the file has only 1\n$/],
    ['a.map -o old.cbf', /^error: old\.cbf: a map can be written as/],
    ['old.cbf -o ./old.cbf', /name another/],
    ['good.obj -o old.cbf --clips a.map', /only for \.ms3d/],
  ])('%s fails, and leaves the earlier output', async (args, words) => {
    const good = 'v 0 0 0\np 1\n';
    const files = {
      'a.map': mapText(),
      'cut.obj': 'v 0 0 0\nf 1 2 3\n',
      'good.obj': good,
      'old.cbf': 'old',
    };
    const folder = folderWith(files);
    const result = await zfx(['convert', ...args.split(' ')], folder);
    expect(result).toEqual({ status: 1, stdout: '', stderr: expect.stringMatching(words) });
    expect(readFileSync(join(folder, 'old.cbf'), 'utf8')).toBe('old');
    expect(readdirSync(folder).sort()).toEqual(Object.keys(files));
  });

  test('a write that fails half way leaves the earlier file, and a link is written through', async () => {
    const folder = folderWith({ old: 'old' });
    const [old, link] = [join(folder, 'old'), join(folder, 'link')];
    function* failing() {
      yield 'half';
      throw Object.assign(new Error(), { code: 'ENOSPC' });
    }
    await expect(replaceFile(old, failing())).rejects.toThrow('the disk is full');
    await expect(replaceFile(join(old, 'below'), '')).rejects.toThrow('not a folder');
    await expect(replaceFile(folder, '')).rejects.toThrow('this is a folder');
    expect([readdirSync(folder), readFileSync(old, 'utf8')]).toEqual([['old'], 'old']);

    symlinkSync(old, link);
    await replaceFile(link, 'new');
    expect(readFileSync(old, 'utf8')).toBe('new');
  });
});

test.each([
  ['C:\\work\\PAINT.TGA', 'Textures/paint.tga', true],
  ['paint.tga', 'art/deep/er/paint.tga', true],
  ['..\\..\\Skins\\PAINT.TGA', '../skins/paint.tga', true],
  ['../../../paint.tga', '../../paint.tga', false],
  ['../notes.txt', 'notes.txt', false],
  ['.env', 'art/.env', false],
])('whether the name %s reaches %s is %s', async (name, place, isFound) => {
  const { model } = await readInput(join(signWith(name, { [place]: TGA }), 'art/sign.obj'));
  expect(model.images[0].bytes !== undefined).toBe(isFound);
});

test("a LightWave scene's whole content folder is searched", async () => {
  const folder = folderWith({ 'Scenes/day/a.lws': '', 'Props/chair.lwo': '' });
  const { files } = await findNeighbourhood(join(folder, 'Scenes/day/a.lws'));
  expect(await files.list()).toEqual(['Props/chair.lwo', 'Scenes/day/a.lws']);
});

describe('zfx play', () => {
  async function serve(folder) {
    const { neighbourhood } = await readInput(join(folder, 'art/sign.obj'));
    const server = await startPlayServer({
      appsFolder: folderWith({ 'viewer/index.html': '' }),
      opened: { ...collectModelFiles(neighbourhood), kind: 'model' },
      host: '127.0.0.1',
      port: 0,
    });
    onTestFinished(() => server.dispose());
    const url = new URL(server.url);
    return {
      url,
      file: url.searchParams.get('open'),
      files: createHttpSource(new URL('/files/', url)),
    };
  }
  const others = { 'art/notes.txt': '', 'art/data.bin': '', 'textures/photo.png': '' };

  test('serves a model and the parts under its folder, as they were last saved', async () => {
    const folder = signWith('paint.tga', { ...others, 'art/paint.tga': TGA });
    const { url, file, files } = await serve(folder);
    writeFileSync(join(folder, 'art/new.png'), '');
    expect([file, await files.list()]).toEqual([
      'sign.obj',
      ['new.png', 'paint.tga', 'sign.mtl', 'sign.obj'],
    ]);
    for (const path of ['notes.txt', 'data.bin', '..%2Ftextures%2Fphoto.png']) {
      expect((await fetch(new URL(`/files/${path}`, url))).status, path).toBe(404);
    }
  });

  test('of the folders around it, serves only what the model uses', async () => {
    const { file, files } = await serve(
      signWith('D:\\paint.tga', { ...others, 'textures/paint.tga': TGA }),
    );
    expect(await files.list()).toEqual(['art/sign.mtl', 'art/sign.obj', 'textures/paint.tga']);
    const model = await readModel(await files.read(file), { file, files });
    expect([model.warnings, model.images[0].bytes.length]).toEqual([[], TGA.length]);
  });
});
