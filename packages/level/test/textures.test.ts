import { createMemorySource } from '@zfx/assets';
import { describe, expect, it } from 'vitest';
import { meshLevel } from '../src/index.js';
import { loadLevelTextures } from '../src/textures/index.js';
import { box, entity, patch, read, world } from './maps.js';

/** A TGA of one pixel. */
const image = (alpha = 255) =>
  Uint8Array.of(0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 32, 8, 30, 20, 10, alpha);

/** A WAD2 of one 16 by 16 texture, all of one colour but for a last pixel of colour 255. */
function wad(name, colour) {
  const bytes = Buffer.alloc(12 + 380 + 32);
  const words = (at, ...values) =>
    values.forEach((value, i) => bytes.writeInt32LE(value, at + i * 4));
  bytes.write('WAD2');
  words(4, 1, 392);
  bytes.write(name, 12);
  words(28, 16, 16, 40, 296, 360, 376);
  bytes.fill(colour, 52, 392)[52 + 255] = 255;
  words(392, 12, 380, 380, 0x44);
  bytes.write(name, 408);
  return bytes;
}

/** Colour i is (i, green, 0). */
const palette = (green) => Uint8Array.from({ length: 768 }, (_, i) => [i / 3, green, 0][i % 3]);

const level = (names, keys = {}) =>
  read(entity('worldspawn', keys, ...names.map((name) => box(name))));
const load = (document, files, mapPath = 'game/maps/a.map') =>
  loadLevelTextures(document, createMemorySource(files), { mapPath });

it('loads the frames that no face names, and misses none that are absent', async () => {
  const files = ['+0lamp', 'plus_1lamp', '+alamp', '+1other'].map((name) => [
    `game/maps/${name}.tga`,
    image(),
  ]);
  files.push(['game/maps/damaged.wad', Uint8Array.of(1)]);
  const { textures, warnings } = await load(level(['+0lamp']), files);
  expect([[...textures.keys()], warnings]).toEqual([['+0lamp', '+1lamp', '+alamp'], []]);
});

it('loads the normal, gloss and glow images beside a texture, and names a damaged one', async () => {
  const files = ['a', 'a_norm', 'A_Gloss', 'a_luma', 'b', 'other/b_norm', 'b_glow'].map((name) => [
    `game/maps/${name}.tga`,
    name === 'b_glow' ? Uint8Array.of(1) : image(),
  ]);
  const { textures, warnings } = await load(level(['a', 'b']), files);
  const pixel = { width: 1, height: 1, data: Uint8Array.of(10, 20, 30, 255) };
  expect(textures.get('a')).toMatchObject({ normalMap: pixel, glossMap: pixel, glowMap: pixel });
  expect(Object.keys(textures.get('b')).filter((key) => key.endsWith('Map'))).toEqual([]);
  expect(warnings).toMatchObject([{ code: 'level/bad-texture', file: 'game/maps/b_glow.tga' }]);
});

describe('loose images', () => {
  it.each([
    ['Brick', ['game/maps/x/y/BRICK.TGA']],
    ['*lava', ['game/maps/star_lava_fbr.png']],
    ['*lava', ['game/maps/#lava.jpeg']],
    ['+0btn', ['game/maps/plus_0btn.jpg']],
    ['star_wall', ['game/maps/star_wall.png']],
    ['brick', ['game/maps/z/brick.png', 'game/maps/a/b/brick.png', 'game/textures/brick.png']],
    ['brick', ['game/maps/brick.tga', 'game/maps/brick.jpg', 'game/maps/brick_fbr.png']],
    ['brick', ['game/textures/set/brick.png', 'game/models/brick.png']],
    [
      'base/brick',
      ['game/textures/base/brick.jpg', 'game/maps/brick.png', 'game/textures/a/brick.png'],
    ],
    ['textures\\base\\brick.tga', ['game/textures/base/brick.jpg']],
    ['brick', ['game/maps/z/named/brick.png', 'game/maps/other/brick.png']],
  ])('%s is the first of %j', async (name, paths) => {
    const document = level([name], { wad: '../named.wad' });
    const { textures, warnings } = await load(
      document,
      paths.map((path) => [path, image()]),
    );
    expect(warnings).toEqual([]);
    expect(textures.get(meshLevel(document).surfaces[0].texture)).toEqual({
      width: 1,
      height: 1,
      data: Uint8Array.of(10, 20, 30, 255),
      path: paths[0],
      cutout: false,
      fullbright: paths[0].includes('_fbr'),
    });
  });

  it('reports holes', async () => {
    const { textures } = await load(level(['vine']), { 'vine.tga': image(127) }, 'a.map');
    expect(textures.get('vine').cutout).toBe(true);
  });

  it('reads several at once, with progress, and never a tool texture', async () => {
    const names = Array.from({ length: 20 }, (_, i) => `t${i}`);
    const document = read(
      world(...[...names, 'clip'].map((name) => box(name)), patch('common/caulk')),
      entity('trigger_once', {}, box('unseen')),
    );
    const progress = [];
    let open = 0;
    let mostOpen = 0;
    const files = {
      list: async () => names.map((name) => `${name}.tga`),
      async read() {
        mostOpen = Math.max(mostOpen, ++open);
        await new Promise(setImmediate);
        open--;
        return image();
      },
    };
    const onProgress = ({ fraction }) => progress.push(fraction);
    const { textures, warnings } = await loadLevelTextures(document, files, { onProgress });
    expect([[...textures.keys()], warnings, mostOpen]).toEqual([names, [], 8]);
    expect(progress).toEqual(Array.from({ length: 21 }, (_, done) => done / 20));
  });

  it('reads no more once its signal is aborted, and rejects with the reason', async () => {
    const names = Array.from({ length: 20 }, (_, i) => `wall${i}`);
    const control = new AbortController();
    let reads = 0;
    const files = {
      list: async () => names.map((name) => `${name}.tga`),
      async read() {
        if (++reads === 3) control.abort('enough');
        return image();
      },
    };
    const document = read(world(...names.map((name) => box(name))));
    const { signal } = control;
    await expect(loadLevelTextures(document, files, { signal })).rejects.toBe('enough');
    expect(reads).toBe(3);
  });
});

describe('WADs', () => {
  it('searches the named ones first, then others, with the nearest palette', async () => {
    const { textures, warnings } = await load(
      level(['Brick', '{bars'], { wad: 'gone.wad;C:\\Q\\Z.WAD' }),
      {
        'game/maps/a.wad': wad('brick', 1),
        'game/maps/b.wad': wad('{bars', 3),
        'game/maps/palette.lmp': palette(50),
        'wads/z.wad': wad('BRICK', 2),
        'wads/gfx/PALETTE.LMP': palette(60),
      },
    );
    expect(warnings).toEqual([]);
    const summary = ({ data, cutout }) => [...data.subarray(0, 3), data.at(-1), cutout];
    expect([...textures.values()].map(summary)).toEqual([
      [2, 60, 0, 255, false],
      [3, 50, 0, 0, true],
    ]);
  });

  it('says once that there is no palette', async () => {
    const { textures, warnings } = await load(level(['a', 'b']), {
      'a.wad': wad('a', 1),
      'b.wad': wad('b', 1),
    });
    expect(warnings).toMatchObject([{ code: 'level/missing-palette', file: 'a.wad' }]);
    expect(textures.get('b')).toMatchObject({ width: 64, path: undefined });
  });

  it('gets past a damaged WAD and a damaged palette', async () => {
    const { textures, warnings } = await load(level(['a']), {
      'a.wad': wad('a', 1).subarray(0, 99),
      'b.wad': wad('a', 2),
      'palette.lmp': 'short',
      'gfx/palette.lmp': palette(0),
    });
    expect(warnings.map(({ code, file }) => [code, file])).toEqual([
      ['level/bad-wad', 'a.wad'],
      ['level/bad-palette', 'palette.lmp'],
    ]);
    expect(textures.get('a').data[0]).toBe(2);
  });
});

describe('stand-ins', () => {
  it('come with one warning per name', async () => {
    const files = { 'game/maps/torn.png': 'not an image', 'elsewhere/gone.png': image() };
    const { textures, warnings } = await load(level(['gone', 'GONE', 'torn', '__proto__']), files);
    expect(warnings).toMatchObject([
      { code: 'level/missing-texture', line: 3, message: expect.stringContaining('"gone"') },
      {
        code: 'level/bad-texture',
        file: 'game/maps/torn.png',
        message: expect.stringMatching(/^the file is/),
      },
      { code: 'level/missing-texture', line: 27 },
    ]);
    expect(textures.get('torn')).toMatchObject({ width: 64, height: 64, path: undefined });
    expect(textures.get('torn').data).not.toEqual(textures.get('gone').data);
  });

  it('have a fitting colour, and holes where the name asks for them', async () => {
    const { textures } = await load(level(['*lava', '*slime', '*water', 'sky1', '{bars']), {});
    const strongest = ({ data }) => data.indexOf(Math.max(...data.subarray(0, 3)));
    expect([...textures.values()].slice(0, 4).map(strongest)).toEqual([0, 1, 2, 2]);
    expect(textures.get('{bars').cutout).toBe(true);
  });
});
