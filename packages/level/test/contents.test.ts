import { describe, expect, it } from 'vitest';
import { collisionMesh, levelLights, meshLevel, spawnPoints } from '../src/index.js';
import { area, box, entity, patch, read, world } from './maps.js';

const blocks = (document, options?) => collisionMesh(document, options).indices.length > 0;
const kinds = (document) => meshLevel(document).surfaces.map(({ kind }) => kind);
const areaOf = (document, texture) =>
  area(meshLevel(document).surfaces.filter((surface) => surface.texture === texture));

describe('what is drawn and what blocks', () => {
  it.each([
    ['wall', '', 'solid', true],
    ['eclipse', '', 'solid', true],
    ['base/skylight', '', 'solid', true],
    ['{grate', '', 'cutout', true],
    ['SKY4', '', 'sky', true],
    ['skies/blue', '', 'sky', true],
    ['*04water1', '', 'water', false],
    ['*lava1', '', 'lava', false],
    ['*slime', '', 'slime', false],
    ['*teleport', '', 'teleport', false],
    ['liquids/lavahell', '', 'lava', false],
    ['e1u1/water4', '', 'water', false],
    ['e3u1/tlava1_3', '', 'lava', false],
    ['e1u1/waterpipe', '', 'solid', true],
    ['*waterskip', '', undefined, false],
    ['CLIP', '', undefined, true],
    ['skip', '', undefined, true],
    ['trigger', '', undefined, false],
    ['hint', '', undefined, false],
    ['hintskip', '', undefined, false],
    ['origin', '', undefined, false],
    ['common/caulk', '', undefined, true],
    ['common/weapclip', '', undefined, true],
    ['common/botclip', '', undefined, false],
    ['common/nodraw', '', undefined, false],
    ['common/areaportal', '', undefined, false],
    ['sfx/hellfog', '', undefined, false],
    ['e1u1/floor', '134217728 1 300', 'solid', true],
    ['e1u1/floor', '32 8 0', 'water', false],
    ['e1u1/floor', '64 0 0', 'solid', false],
    ['e1u1/floor', '0 132 0', 'sky', true],
    ['e1u1/floor', '0 5 100', 'sky', true],
    ['e1u1/redsky', '0 4 0', 'sky', true],
    ['base/wall', '0 4 0', 'solid', true],
    ['common/caulk', '0 4 0', undefined, true],
    ['common/weapclip', '134217728 15 0', undefined, true],
    ['common/trigger', '0 7 0', undefined, false],
    ['common/hint', '0 4 0', undefined, false],
    ['liquids/water', '0 7 0', 'water', false],
    ['e1u1/floor', '0 128 0', undefined, true],
    ['e1u1/floor', '0 256 0', undefined, false],
    ['e1u1/clip', '196608 128 0', undefined, true],
    ['e1u1/clip', '131072 128 0', undefined, false],
  ])('%s with flags "%s" is drawn as %s; blocks: %s', (texture, flags, kind, isBlocking) => {
    const document = read(world(box(texture, undefined, undefined, `0 0 0 1 1 ${flags}`)));
    expect(kinds(document)).toEqual(kind ? [kind] : []);
    expect(blocks(document)).toBe(isBlocking);
  });

  it.each([
    ['skip', 'hint', false],
    ['common/caulk', 'liquids/water', false],
    ['common/nodraw', 'base/wall', true],
  ])('a brush of %s with one face of %s blocks: %s', (most, one, isBlocking) => {
    const source = box(most).replace(/\S+( 0 0 0 1 1\n\})/, `${one}$1`);
    expect(blocks(read(world(source)))).toBe(isBlocking);
  });

  it.each([
    ['trigger_once', false, false],
    ['func_areaportal', false, false],
    ['func_illusionary', true, false],
    ['func_detail_illusionary', true, false],
    ['func_detail', true, true],
    ['func_door', true, true],
  ])('%s is drawn: %s; blocks: %s', (classname, isDrawn, isBlocking) => {
    for (const part of [box(), patch()]) {
      const document = read(entity(classname, {}, part));
      expect([kinds(document).length > 0, blocks(document)]).toEqual([isDrawn, isBlocking]);
    }
  });

  it('can leave doors out of the collision', () => {
    expect(blocks(read(entity('func_door_secret', {}, box())), { doors: false })).toBe(false);
    expect(blocks(read(entity('func_plat', {}, box())), { doors: false })).toBe(true);
  });

  it('leaves out an omitted layer, with its nested groups and entities', () => {
    const omit = { _tb_layer_omit_from_export: 1 };
    const layers = (first, second) =>
      read(
        entity('worldspawn', first, box('world')),
        entity(
          'func_group',
          { _tb_type: '_tb_layer', _tb_id: 1, ...second },
          box('layer', [65, 0, 0], [66, 1, 1]),
        ),
        entity('func_group', { _tb_type: '_tb_group', _tb_id: 2, _tb_layer: 1 }),
        entity(
          'func_group',
          { _tb_type: '_tb_group', _tb_id: 3, _tb_group: 2 },
          box('group', [67, 0, 0], [68, 1, 1]),
        ),
        entity('func_group', { _tb_type: '_tb_group', _tb_id: 4, _tb_group: 4 }),
        entity('light', { _tb_group: 3 }),
        entity('info_player_start'),
      );
    const summary = (document) => [
      meshLevel(document).surfaces.map(({ texture }) => texture),
      collisionMesh(document).indices.length / 36,
      levelLights(document).length,
      spawnPoints(document).length,
    ];
    expect(summary(layers({}, omit))).toEqual([['world'], 1, 0, 1]);
    expect(summary(layers(omit, {}))).toEqual([['layer', 'group'], 2, 1, 0]);
  });
});

describe('brushes that meet', () => {
  const square = 64 * 64;

  it('draw a liquid only where it meets the air', () => {
    const halves = [box('*water'), box('*water', [64, 0, 0], [128, 64, 64])];
    expect(areaOf(read(world(...halves)), '*water')).toBe(10 * square);
    const overlapping = [box('*water'), box('*water', [32, 0, 0], [128, 64, 64])];
    expect(areaOf(read(world(...overlapping)), '*water')).toBe(10 * square);
    const basin = box('wall', [-8, -8, -8], [72, 72, 32]);
    expect(areaOf(read(world(box('*water'), basin)), '*water')).toBe(3 * square);
  });

  it('keep the liquid behind what moves or can be seen through', () => {
    const around = (texture) => box(texture, [-8, -8, -8], [72, 72, 72]);
    for (const rest of [
      world(around('clip')),
      world(around('{grate')),
      entity('func_plat', {}, around('wall')),
    ]) {
      expect(areaOf(read(world(box('*water')), rest), '*water')).toBe(6 * square);
    }
  });

  it('draw only the later of two faces in one plane', () => {
    const document = read(world(box('floor'), box('inlay', [16, 16, 60], [48, 48, 64])));
    expect(areaOf(document, 'floor')).toBe(6 * square - 32 * 32);
    expect(areaOf(document, 'inlay')).toBe(2 * 32 * 32 + 4 * 32 * 4);
    expect(areaOf(read(world(box('floor'), box('clip'))), 'floor')).toBe(6 * square);
  });

  it('cope with thousands heaped in one place', () => {
    const { surfaces } = meshLevel(read(world(box().repeat(3000))));
    expect(area(surfaces)).toBe(6 * square);
  });
});

describe('surfaces', () => {
  it('group by texture whatever its case, and split where they lie far apart', () => {
    const row = (start, name) =>
      Array.from({ length: 9 }, (_, i) =>
        box(name, [start + i * 9, 0, 0], [start + i * 9 + 8, 8, 8]),
      );
    const { surfaces } = meshLevel(read(world(...row(0, 'A'), ...row(99, 'a'), ...row(8000, 'A'))));
    expect(surfaces.map(({ texture, indices }) => [texture, indices.length / 36])).toEqual([
      ['a', 18],
      ['a', 9],
    ]);
  });

  it('are none for an empty level', () => {
    const bounds = { min: [0, 0, 0], max: [0, 0, 0] };
    expect(meshLevel(read(world()))).toEqual({ surfaces: [], bounds, warnings: [] });
  });
});

describe('point entities', () => {
  it('give spawn points at the feet, the start first', () => {
    const points = spawnPoints(
      read(
        entity('info_player_coop', { angles: '0 180 0' }),
        entity('info_player_intermission'),
        entity('info_player_deathmatch', { origin: '1 x', angle: 'north' }),
        entity('info_player_start', { origin: ' 32  64 120', angle: 90 }),
      ),
    );
    expect(points).toEqual([
      { classname: 'info_player_start', position: [1, 3, -2], yaw: 0 },
      { classname: 'info_player_deathmatch', position: [0, -0.75, 0], yaw: -Math.PI / 2 },
      { classname: 'info_player_coop', position: [0, -0.75, 0], yaw: Math.PI / 2 },
    ]);
  });

  it('give lights from the usual keys', () => {
    const halfGrey = expect.closeTo(0.214, 2);
    const lights = levelLights(
      read(
        entity('light_torch', { origin: '32 64 96' }),
        entity('light', { light: 600, wait: 2, _color: '1 0.5 0' }),
        entity('light', { _light: '255 128 0 150' }),
        entity('light', { light: -100 }),
        entity('light', { _surface: 'lamp' }),
        entity('light', { _sun: 1 }),
      ),
    );
    expect(lights).toMatchObject([
      { position: [1, 3, -2], color: [1, 1, 1], strength: 1, range: 300 / 32 },
      { position: [0, 0, 0], color: [1, halfGrey, 0], strength: 2, range: 300 / 32 },
      { position: [0, 0, 0], color: [1, halfGrey, 0], strength: 0.5, range: 150 / 32 },
    ]);
  });

  it.each([
    ['a Quake spot', 'stone', {}, { target: 'a', radius: 96 }, 96],
    [
      'a Quake 3 spot, whose radius is its cone’s',
      'base/stone',
      {},
      { target: 'a', radius: 96 },
      300,
    ],
    [
      'a spot in a map that says whose it is',
      'base/stone',
      { _lighting: 'quake' },
      { target: 'a', radius: 96 },
      96,
    ],
    ['a light with an unset _falloff', 'stone', {}, { _falloff: 0, Radius: 64 }, 64],
    ['a light in a world with _dist', 'stone', { _dist: 2 }, { wait: 3 }, 50],
  ])('end %s by the compiler’s rule', (_, texture, worldKeys, keys, units) => {
    const document = read(entity('worldspawn', worldKeys, box(texture)), entity('light', keys));
    expect(levelLights(document)[0].range * 32).toBe(units);
  });

  it('tells which lights are dynamic, cast shadows and have a style', () => {
    const keys = [
      {},
      { dynamic: 1, style: 6 },
      { _dynamic: 1, _shadows: 1 },
      { dynamic: 0, style: 255 },
    ];
    expect(levelLights(read(...keys.map((each) => entity('light', each))))).toMatchObject([
      { dynamic: false, shadows: false, style: 0 },
      { dynamic: true, shadows: false, style: 6 },
      { dynamic: true, shadows: true, style: 0 },
      { dynamic: false, shadows: false, style: 0 },
    ]);
  });
});
