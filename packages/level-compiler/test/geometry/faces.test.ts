import { Contents } from '@zfx/level';
import { describe, expect, it } from 'vitest';
import { patch } from '../../../level/test/maps.js';
import {
  box,
  brush,
  compile,
  compileGeometry,
  entity,
  moved,
  polygon,
  read,
  seeded,
  start,
  walls,
  world,
} from './build.js';
import {
  areaOf,
  badPortals,
  contentsAt,
  facesOfCell,
  facesOfModel,
  openEdges,
  textureOf,
  tJunctions,
  wrongRays,
} from './inspect.js';

const ROOM = 2 * 256 * 256 + 4 * 256 * 128;
const crate = (texture = 'crate', flags = '') =>
  box(texture, [96, 96, 0], [160, 160, 64], `0 0 0 1 1 ${flags}`);
const room = (...parts) => world(...walls(), ...parts) + start();
const inCrate = [4, 1, -4];
const image = (cutout = false) => ({ width: 32, height: 16, data: new Uint8Array(2048), cutout });

describe('hidden faces', () => {
  it('keeps six faces of a room', async () => {
    const { level, warnings } = await compile(room());
    expect(facesOfModel(level)).toHaveLength(6);
    expect(level.indices).toHaveLength(36);
    expect(areaOf(level)).toBe(ROOM);
    expect([...facesOfCell(level, 0)]).toEqual([0, 1, 2, 3, 4, 5]);
    expect(warnings).toEqual([]);
  });

  it('closes a sliver of caulk that rounding lays bare, and leaves a wider ledge undrawn', async () => {
    const overhang = async (by) => {
      const upper = box('wall', [96 - by, 96, 64], [160, 160, 128]).split('\n');
      const isUnderside = (line) => line.match(/ 64 \)/g)?.length === 3;
      const caulked = upper.map((line) =>
        isUnderside(line) ? line.replace('wall', 'common/caulk') : line,
      );
      return (await compile(room(crate(), caulked.join('\n')))).level;
    };
    expect(openEdges(await overhang(0.045))).toEqual([]);
    expect(openEdges(await overhang(1))).toHaveLength(4);
  });

  it('merges a floor of tiles into one face, unless their textures are shifted', async () => {
    const tiled = (offset) =>
      Array.from({ length: 16 }, (_, i) => {
        const [x, y] = [(i % 4) * 64, (i >> 2) * 64];
        return box('tile', [x, y, 0], [x + 64, y + 64, 8], `${offset * i} 0 0 1 1`);
      });
    for (const [offset, count] of [
      [64, 6],
      [3, 21],
    ]) {
      const { level } = await compile(room(...tiled(offset)));
      expect(facesOfModel(level)).toHaveLength(count);
      expect(openEdges(level)).toEqual([]);
    }
  });

  it('cuts long faces, with no cracks', async () => {
    const { level } = await compile(world(...walls([0, 0, 0], [3000, 700, 128])), start());
    const { firstVertex } = level.faces;
    for (const face of facesOfModel(level)) {
      const xs = level.vertices.positions
        .subarray(firstVertex[face] * 3, firstVertex[face + 1] * 3)
        .filter((_, i) => i % 3 === 0);
      expect(Math.max(...xs) - Math.min(...xs)).toBeLessThanOrEqual(8);
    }
    expect(openEdges(level)).toEqual([]);
  });

  it('draws the later of two faces in one plane', async () => {
    const { level } = await compile(room(box('rug', [64, 64, -8], [128, 128, 0])));
    expect([areaOf(level, 'rug'), areaOf(level)]).toEqual([64 * 64, ROOM]);
  });

  it.each([
    ['func_detail', 'crate', true, true],
    ['func_detail_wall', 'crate', true, true],
    ['func_detail_fence', 'crate', false, true],
    ['func_detail_illusionary', 'crate', false, false],
    ['func_detail', '{grate', false, true],
    ['func_group', '{grate', false, true],
  ])('%s of %s stays out of the tree', async (classname, texture, hidesFloor, blocks) => {
    const { level } = await compile(room(), entity(classname, {}, crate(texture)));
    expect(level.cells.sectors).toHaveLength(1);
    expect(level.entities).toHaveLength(2);
    expect(areaOf(level, texture)).toBe(5 * 64 * 64);
    expect(areaOf(level, 'wall')).toBe(ROOM - (hidesFloor ? 64 * 64 : 0));
    expect(contentsAt(level.models[0].collision, inCrate)).toBe(blocks ? Contents.solid : 0);
  });

  it('takes the detail flag of Quake 2 and 3', async () => {
    expect((await compile(room(crate()))).level.cells.sectors.length).toBeGreaterThan(1);
    expect((await compile(room(crate('crate', '134217728 0 0')))).level.cells.sectors).toHaveLength(
      1,
    );
  });

  it('drops detail that is in the void or in other detail', async () => {
    const hidden = [
      box('lost', [400, 0, 0], [464, 64, 64]),
      box('lost', [100, 100, 8], [120, 120, 32]),
    ];
    const { level } = await compile(room(), entity('func_detail', {}, crate(), ...hidden));
    expect([...level.textures.keys()]).toEqual(['wall', 'crate']);
  });

  it('hides nothing behind an invisible wall or a texture with holes', async () => {
    const document = read(room(crate('holes')), entity('func_detail_wall', {}, box('skip')));
    const { level } = await compileGeometry(document, {
      textures: new Map([['holes', image(true)]]),
    });
    expect(areaOf(level, 'wall')).toBe(ROOM);
    expect(level.materials.map(({ kind }) => kind)).toEqual(['solid', 'cutout']);
  });

  it('sees through a brush that is drawn on only some sides', async () => {
    const { level } = await compile(room(crate('common/nodraw').replace('common/nodraw', 'flame')));
    expect([level.cells.sectors.length, areaOf(level, 'wall')]).toEqual([1, ROOM]);
  });

  it('draws both sides of a brush with _mirrorinside', async () => {
    const bush = entity('func_detail_illusionary', { _mirrorinside: 1 }, crate());
    expect(areaOf((await compile(room(), bush)).level, 'crate')).toBe(10 * 64 * 64);
  });

  it('leaves a closed surface among brushes that are turned at random', async () => {
    const random = seeded(1);
    const turned = (text, [a, b], offset) =>
      moved(text, ([x, y, z]) => {
        [x, y] = [x * Math.cos(a) - y * Math.sin(a), x * Math.sin(a) + y * Math.cos(a)];
        [y, z] = [y * Math.cos(b) - z * Math.sin(b), y * Math.sin(b) + z * Math.cos(b)];
        return [x, y, z].map((value, i) => value + offset[i]);
      });
    for (let round = 0; round < 5; round++) {
      const rocks = Array.from({ length: 16 }, () => {
        const size = [0, 1, 2].map(() => 16 + random() * 64);
        const place = [100 + random() * 156, 100 + random() * 156, random() * 128];
        return turned(box('rock', [0, 0, 0], size), [random() * 6, random() * 6], place);
      });
      const document = read(
        world(...walls([-64, -64, 0]), ...rocks.slice(0, 8)),
        entity('func_detail', {}, ...rocks.slice(8)),
        start('-48 -48 32'),
      );
      const { level } = await compileGeometry(document);
      expect(level.sealed).toBe(true);
      expect(badPortals(level)).toEqual([]);
      expect(openEdges(level)).toEqual([]);
      expect(tJunctions(level)).toEqual([]);
      expect(wrongRays(document, level, 200)).toEqual([]);
    }
  });
});

describe('contents', () => {
  it.each([
    ['*water', Contents.water],
    ['*slime', Contents.slime],
    ['*lava1', Contents.lava],
  ])('draws only the surface of %s, over the floor', async (texture, contents) => {
    const halves = [
      box(texture, [0, 0, 0], [128, 256, 40]),
      box(texture, [128, 0, -8], [256, 256, 40]),
    ];
    const { level } = await compile(room(...halves));
    expect([areaOf(level, texture), areaOf(level, 'wall')]).toEqual([256 * 256, ROOM]);
    expect(contentsAt(level.models[0].collision, [1, 1, -1])).toBe(contents);
  });

  it('blocks with clip, and draws none of it', async () => {
    const { level } = await compile(room(crate('clip')));
    expect(areaOf(level)).toBe(ROOM);
    expect(contentsAt(level.models[0].collision, inCrate)).toBe(Contents.clip);
  });

  it('marks a ladder, and draws none of it', async () => {
    const { level } = await compile(room(crate('common/ladder')));
    expect(areaOf(level)).toBe(ROOM);
    expect(contentsAt(level.models[0].collision, inCrate)).toBe(Contents.ladder);
  });

  it.each(['sky1', 'skip', 'common/caulk'])('is sealed by %s', async (texture) => {
    const roof = walls(undefined, undefined, texture)[5];
    const { level } = await compile(world(...walls().slice(0, 5), roof), start());
    expect(level.sealed).toBe(true);
    expect(areaOf(level, texture)).toBe(texture === 'sky1' ? 256 * 256 : 0);
    const contents = texture === 'sky1' ? Contents.sky : Contents.solid;
    expect(contentsAt(level.models[0].collision, [4, 4.2, -4])).toBe(contents);
  });

  it('gives a wedge the planes that a box meets at its edges', async () => {
    const wedge = brush([
      '( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 )',
      '( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 )',
      '( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 )',
      '( 64 0 0 ) ( 0 0 64 ) ( 0 64 0 )',
    ]);
    const { planes } = (await compile(world(wedge))).level.models[0].collision.brushes;
    // Four faces, three bounds, and one plane for each edge of the sloping face.
    expect(planes).toHaveLength(10 * 4);
    for (let i = 0; i < planes.length; i += 4) {
      const [x, y, z, d] = planes.subarray(i, i + 4);
      expect(Math.max(0, 2 * x, 2 * y, -2 * z) + d).toBeCloseTo(0, 5);
    }
  });
});

describe('entities', () => {
  it('gives each its own model, whole, and no cell lists its faces', async () => {
    const { level } = await compile(
      room(),
      entity('func_plat', {}, crate(), box('crate', [96, 96, 64], [160, 160, 96])),
      entity('trigger_once', {}, crate()),
      entity('func_illusionary', {}, crate()),
    );
    expect(level.entities.map(({ model }) => model)).toEqual([0, undefined, 1, 2, 3]);
    expect(level.models.map(({ faceCount }) => faceCount)).toEqual([6, 6, 0, 6]);
    expect(level.models[1].bounds).toEqual({ min: [3, 0, -5], max: [5, 3, -3] });
    expect(level.cells.faces).toHaveLength(6);
    const contents = level.models.map(({ collision }) => contentsAt(collision, inCrate));
    expect(contents).toEqual([0, Contents.solid, Contents.trigger, 0]);
  });

  it('turns an origin brush into an origin', async () => {
    const pivot = box('origin', [0, 0, 0], [16, 16, 32]);
    const { level } = await compile(
      room(),
      entity('func_rotating', { origin: '1 1 1' }, pivot, crate()),
    );
    expect(level.entities[2].properties).toEqual([
      ['classname', 'func_rotating'],
      ['origin', '8 8 16'],
    ]);
    expect(level.models[1].bounds.min).toEqual([3, 0, -5]);
  });

  it('tells which entity each face was written in', async () => {
    const { level, faceSources } = await compile(
      room(),
      entity('func_detail', { _minlight: 9 }, crate()),
    );
    const classes = faceSources.map(({ entity }) => entity.properties[0][1]);
    const textures = facesOfModel(level).map((face) => textureOf(level, face));
    expect(classes).toEqual(
      textures.map((name) => (name === 'crate' ? 'func_detail' : 'worldspawn')),
    );
  });
});

describe('surfaces', () => {
  const normalsOf = (level, texture) =>
    facesOfModel(level)
      .filter((face) => textureOf(level, face) === texture)
      .flatMap((face) => {
        const { firstVertex } = level.faces;
        return [
          ...level.vertices.normals.subarray(firstVertex[face] * 3, firstVertex[face + 1] * 3),
        ];
      });
  const isFlat = (normals) => normals.every(Number.isInteger);

  it('smooths brushes with _phong, up to their angle', async () => {
    const normals = async (keys) =>
      normalsOf((await compile(room(), entity('func_detail', keys, crate()))).level, 'crate');
    expect(isFlat(await normals({ _phong: 1 }))).toBe(true);
    expect(await normals({ _phong: 1, _phong_angle: 95 })).toContain(Math.fround(Math.sqrt(1 / 3)));
  });

  it('keeps a patch as a grid that blocks, and drops one in the void', async () => {
    const document = read(room(patch(), patch()));
    for (const point of document.entities[0].patches[1].rows.flat()) point[0] += 1000;
    const { level } = await compileGeometry(document);
    expect([...level.faces.gridWidths]).toEqual([0, 0, 0, 0, 0, 0, 2]);
    expect(facesOfCell(level, 0)).toContain(6);
    expect(level.models[0].collision.indices.length).toBeGreaterThan(0);
  });

  it.each([0, 100])(
    'draws concave polygons, and a mesh with a smoothing of %i',
    async (smoothing) => {
      const document = read(room());
      const ell = [
        [0, 0],
        [64, 0],
        [64, 32],
        [32, 32],
        [32, 64],
        [0, 64],
      ];
      document.entities[0].polygons = [
        polygon(
          ell.map(([x, y]) => [x, y, 8]),
          undefined,
          'ell',
        ),
      ];
      const step = [
        [
          [99, 99, 9],
          [120, 99, 9],
          [120, 120, 9],
          [99, 120, 9],
        ],
        [
          [99, 99, 0],
          [120, 99, 0],
          [120, 99, 9],
          [99, 99, 9],
        ],
      ];
      const polygons = step.map((points) => polygon(points, undefined, 'step'));
      document.entities[0].meshes = [{ name: 'step', polygons, smoothing }];
      const { level, convexCells } = await compileGeometry(document);
      expect(convexCells).toBe(true);
      expect(areaOf(level, 'ell')).toBe(3 * 32 * 32);
      expect(isFlat(normalsOf(level, 'step'))).toBe(smoothing === 0);
      expect(facesOfCell(level, 0)).toHaveLength(9);
      expect(level.models[0].collision.indices).toHaveLength(3 * 8);
    },
  );

  it('maps a texture by its size, and gives its material every frame', async () => {
    const names = ['+0lamp', '+1lamp', '+2lamp', '+alamp', 'unused'];
    const textures = new Map(names.map((name) => [name, image()]));
    const { level } = await compileGeometry(read(world(box('+1LAMP'))), { textures });
    expect(level.materials).toEqual([
      { frames: ['+0lamp', '+1lamp', '+2lamp'], switchedFrames: ['+alamp'], kind: 'solid' },
    ]);
    expect([...level.textures.keys()]).toEqual(names.slice(0, 4));
    const spans = [0, 1].map((axis) => {
      const values = level.vertices.uvs.subarray(0, 8).filter((_, i) => i % 2 === axis);
      return Math.max(...values) - Math.min(...values);
    });
    expect(spans).toEqual([2, 4]);
  });
});
