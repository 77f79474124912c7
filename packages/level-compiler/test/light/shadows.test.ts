import { createLevelTracer, sampleLight, toEngineSpace } from '@zfx/level';
import { describe, expect, it } from 'vitest';
import { patch } from '../../../level/test/maps.js';
import { prism } from '../support/open-map.js';
import { box, entity, moved, read, sectorPolygons, start, walls } from '../geometry/build.js';
import { greatestStep, lamp, light, plainWorld, steps, UP } from './rooms.js';

const room = walls([0, 0, 0], [256, 256, 128]);
const EVEN = { delay: 3, light: 200, _anglescale: 0 };
const draft = (...entities) => light(entities, { quality: 'draft' });
const turned = ([x, y, z]) => [0.8 * x - 0.6 * y, 0.6 * x + 0.8 * y, z];

describe('a wall', () => {
  it.each([
    ['16 thick', 120, 136, (point) => point],
    ['1 thick, between texels', 123, 124, (point) => point],
    ['2 thick and turned', 123, 125, turned],
  ])('%s lets no light by, and is not dark at its foot', async (_, from, to, move) => {
    const brushes = [...room, box('wall', [from, 0, 0], [to, 256, 128])].map((text) =>
      moved(text, move),
    );
    const origin = (point) => move(point).join(' ');
    const { at, level } = await light(
      read(
        plainWorld({ _bounce: 1 }, ...brushes),
        lamp(origin([from - 2, 128, 64]), { ...EVEN, _deviance: 32 }),
        start(origin([32, 32, 32])),
        start(origin([200, 32, 32])),
      ),
      { quality: 'draft' },
    );
    for (const y of steps(1, 255, 2)) {
      expect(at(move([to + 0.1, y, 1]))).toBe(0);
      expect(at(move([to + 0.1, y, 127]), UP)).toBe(0);
      expect(at(move([from - 0.1, y, 1]))).toBeGreaterThan(190);
    }
    expect(sampleLight([], level.light, toEngineSpace(move([220, 128, 64])))).toEqual([0, 0, 0]);
    const tracer = createLevelTracer(level);
    const probed = (x, y) =>
      sampleLight([], level.light, toEngineSpace(move([x, y, 40])), undefined, tracer)[1];
    for (const y of steps(4, 252, 8)) {
      expect(probed(to + 1, y), 'a thing right behind it').toBe(0);
      expect(probed(from - 1, y)).toBeGreaterThan(0.4);
    }
    const inside = toEngineSpace(move([(from + to) / 2, 128, 40]));
    expect(probed((from + to) / 2, 128)).toBe(sampleLight([], level.light, inside)[1]);
    tracer.dispose();
  });

  it('of no thickness parts the light and the ambient of two sectors', async () => {
    const plan = (x) => [
      [x, 0],
      [x + 125, 0],
      [x + 125, 128],
      [x, 128],
    ];
    const document = read(plainWorld({}), lamp('100 64 64', EVEN), start());
    document.entities[0].polygons = [
      ...sectorPolygons('a', plan(0)),
      ...sectorPolygons('b', plan(125)),
    ];
    document.sectors = [{ name: 'a' }, { name: 'b', ambient: [1, 0, 0] }];
    const { colorAt, level } = await light(document, { quality: 'draft' });
    expect(colorAt([124.9, 64, 1]).map(Math.round)).toEqual([200, 200, 200]);
    expect(colorAt([125.1, 64, 1]).map(Math.round)).toEqual([256, 0, 0]);
    expect(sampleLight([], level.light, toEngineSpace([200, 64, 64]))[0]).toBeGreaterThan(0.9);
    const tracer = createLevelTracer(level);
    expect(sampleLight([], level.light, toEngineSpace([126, 64, 64]), undefined, tracer)[1]).toBe(
      0,
    );
    tracer.dispose();
  });
});

describe('a brush with no drawn face', () => {
  it.each([
    ['common/caulk', 'func_group', {}, 0],
    ['common/caulk', 'func_group', { _shadow: -1 }, 200],
    ['common/caulk', 'func_detail', {}, 200],
    ['common/caulkshadow', 'func_detail', {}, 0],
    ['skip', 'func_group', {}, 200],
    ['skip', 'func_wall', { _shadow: 1 }, 0],
    ['clip', 'func_wall', { _shadow: 1 }, 200],
  ])('of %s in a %s with %o leaves a light of %i behind it', async (texture, name, keys, left) => {
    const { floor } = await draft(
      plainWorld({}, ...room),
      entity(name, keys, box(texture, [120, 64, 0], [136, 192, 128])),
      lamp('64 128 64', EVEN),
    );
    expect([180, 96].map((x) => Math.round(floor(x, 128)))).toEqual([left, 200]);
  });
});

describe('a shadow', () => {
  const roof = box('wall', [0, 0, 60], [128, 256, 64]);
  const penumbra = async (keys) => {
    const { floor } = await light([
      plainWorld({}, ...room, roof),
      lamp('128 128 120', { ...EVEN, ...keys }),
    ]);
    const across = steps(64, 192, 4).map((x) => floor(x, 128));
    expect(across.every((value, i) => i === 0 || value >= across[i - 1] - 4)).toBe(true);
    expect([across[0], Math.round(across.at(-1))]).toEqual([0, 200]);
    expect(Math.abs(floor(128, 128) - 100)).toBeLessThan(25);
    return 4 * across.filter((value) => value > 10 && value < 190).length;
  };

  it('is soft, and softer from a larger light', async () => {
    const small = await penumbra({});
    expect(small).toBeGreaterThanOrEqual(8);
    expect(await penumbra({ _deviance: 40 })).toBeGreaterThan(2 * small);
  });

  const shade = (texture?) => box(texture, [64, 64, 60], [192, 192, 64]);
  it.each([
    ['a detail', entity('func_detail', {}, shade()), 0],
    ['a detail with _shadow -1', entity('func_detail', { _shadow: -1 }, shade()), 200],
    ['an illusionary detail', entity('func_detail_illusionary', {}, shade()), 200],
    ['a door', entity('func_door', {}, shade()), 200],
    ['a door with _shadow 1', entity('func_door', { _shadow: 1 }, shade()), 0],
    ['water', entity('func_group', {}, shade('*water')), 200],
  ])('of %s', async (_, caster, expected) => {
    const { floor, at } = await draft(plainWorld({}, ...room), caster, lamp('128 128 120', EVEN));
    expect(Math.round(floor(128, 128))).toBe(expected);
    expect(at([128, 128, 70])).toBeGreaterThan(195);
  });

  it('of a cut-out has its holes', async () => {
    // Across 128 units: solid, then a fine mesh, then nothing.
    const data = new Uint8Array(128 * 128 * 4).map((_, i) => {
      const x = (i >> 2) % 128;
      return x < 48 || (x < 80 && x % 2) ? 255 : 0;
    });
    const textures = new Map([['{grate', { width: 128, height: 128, data, cutout: true }]]);
    const grate = box('{grate', [0, 0, 1.5], [128, 256, 2]);
    const { floor } = await light([plainWorld({}, ...room, grate), lamp('64 128 120', EVEN)], {
      textures,
      quality: 'draft',
    });
    expect([16, 64, 112].map((x) => Math.round(floor(x, 128) / 10))).toEqual([0, 10, 20]);
  });

  it('falls on its own caster alone with _shadowself', async () => {
    const table = entity(
      'func_wall',
      { _shadowself: 1 },
      shade(),
      box('wall', [112, 112, 20], [144, 144, 24]),
    );
    const { at, floor } = await draft(plainWorld({}, ...room), table, lamp('128 128 120', EVEN));
    expect([at([128, 128, 30]), Math.round(floor(128, 128))]).toEqual([0, 200]);
  });

  it('is filled by a bounce, in the colour of the light, and darkest in corners', async () => {
    const bounced = async (worldKeys, keys = {}) => {
      const world = entity('worldspawn', { _bouncecolorscale: 0, ...worldKeys }, ...room, shade());
      return draft(world, lamp('128 128 120', { ...EVEN, _color: '0 1 0', ...keys }));
    };
    const { colorAt, floor } = await bounced({});
    const clean = await bounced({ _dirt: -1 });
    expect(colorAt([128, 128, 1])).toEqual([0, expect.toSatisfy((green) => green > 20), 0]);
    expect(floor(1, 1)).toBeLessThan(0.7 * clean.floor(1, 1));
    expect((await bounced({ _bounce: 3 })).floor(128, 128)).toBeGreaterThan(floor(128, 128));
    expect((await bounced({}, { _bounce: -1 })).floor(128, 128)).toBe(0);
    expect((await bounced({}, { style: 1 })).floor(128, 128)).toBe(0);
    expect((await bounced({ _bouncestyled: 1 }, { style: 1 })).floor(128, 128)).toBeCloseTo(
      floor(128, 128),
      -1,
    );
  });
});

describe('no seam shows', () => {
  it('between the faces of a floor, with shadows, dirt and bounce on them', async () => {
    const tiles = [0, 61, 131, 200].map((x, i, all) =>
      box(`tile${i}`, [x, 0, -16], [all[i + 1] ?? 256, 256, 0]),
    );
    const world = entity(
      'worldspawn',
      {},
      ...room.toSpliced(2, 1),
      ...tiles,
      box('wall', [90, 100, 40], [150, 140, 48]),
    );
    const { floor } = await draft(world, lamp('100 90 100'));
    for (const x of [61, 131, 200]) {
      const jumps = steps(1, 255, 3).map((y) =>
        Math.abs(floor(x - 0.005, y) - floor(x + 0.005, y)),
      );
      expect(Math.max(...jumps)).toBeLessThan(0.3);
    }
  });

  const around = (lit) =>
    steps(0, 360, 0.25).map((degrees) => {
      const [x, y] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
      return lit.at([128 + 70 * x, 128 + 70 * y, 50], [-x, -y, 0]);
    });

  it('around a column with _phong', async () => {
    const outline = steps(0, 11, 1).map((i) =>
      [Math.cos, Math.sin].map((f) => Math.round(128 + 48 * f((i * Math.PI) / 6 + 0.2))),
    );
    const column = (keys) =>
      light([
        plainWorld({}, ...room),
        entity('func_detail', keys, `${prism(outline, 0, 128)}\n`),
        lamp('20 40 64'),
      ]);
    expect(greatestStep(around(await column({})))).toBeGreaterThan(40);
    expect(greatestStep(around(await column({ _phong: 1 })))).toBeLessThan(8);
  });

  it('at the foot of a patch, under which the floor is dark', async () => {
    const arch = patch('wall').replace(/\( (\d+) (\d+) (\d+) /g, (all, x, y, z) =>
      x === '3' ? all : `( ${+x + 99} ${+y + 96} ${z} `,
    );
    const { at, floor } = await light([plainWorld({}, ...room, arch), lamp('131 128 120', EVEN)]);
    const over = steps(90, 172, 0.5).map((x) => at([x, 128, 100]));
    expect(Math.min(...over)).toBeGreaterThan(150);
    expect(floor(131, 128)).toBe(0);
  });
});

it('lights the part of a door that starts inside a wall', async () => {
  const door = entity('func_door', {}, box('wall', [100, 100, -100], [164, 108, 40]));
  const { at } = await draft(plainWorld({}, ...room), door, lamp('128 20 64', EVEN));
  expect(at([128, 90, -80], [0, 1, 0])).toBeGreaterThan(190);
});

it('lights moving things as the surfaces beside them', async () => {
  const world = entity('worldspawn', { _dirt: -1 }, ...room, box('wall', [0, 0, 0], [64, 64, 128]));
  const document = read(
    world,
    lamp('200 128 120', { ...EVEN, _anglescale: 1, _color: '1 1 0' }),
    start('128 128 32'),
  );
  const { level, brightnessOf, floor } = await light(document);
  const facing = (point, normal) =>
    sampleLight([], level.light, toEngineSpace(point), toEngineSpace(normal)).map(brightnessOf);
  expect(facing([160, 128, 30], UP)[1] / floor(160, 128)).toBeCloseTo(1, 0);
  expect(facing([160, 128, 30], UP)[2]).toBe(0);
  expect(facing([94, 160, 90], [1, 0, 0])[1]).toBeGreaterThan(
    1.3 * facing([94, 160, 90], [-1, 0, 0])[1],
  );
  // The nearest probes are in the pillar.
  expect(facing([66, 34, 30], UP)[1]).toBeGreaterThan(150);
});
