import { createMemorySource } from '@zfx/assets';
import { createTrace } from '@zfx/scene-management';
import { describe, expect, it } from 'vitest';
import { readBsp } from '../src/bsp/index.js';
import { triangulate } from '../src/bsp/quake/triangulate.js';
import { validateLevel } from '../src/compiled/index.js';
import { canSee, cellAt, Contents, createLevelTracer, describeLevel } from '../src/index.js';
import { levelLights, sampleLight, sampleLightCube, spawnPoints } from '../src/index.js';
import { cornerAt, lightAt, pack, PALETTE, quake3File, quakeFile } from './bsp-files.js';

const PLAYER = [0.5, 0.875, 0.5];
const out = createTrace();
const linear = (byte) => ((byte / 255 + 0.055) / 1.055) ** 2.4;
const codes = ({ warnings }) => warnings.map(({ code }) => code);
const tga = (width, height, [r, g, b, a = 255]) =>
  pack(
    ['u8', 0, 0, 2],
    ['', 9],
    ['i16', width, height],
    ['u8', 32, 0x28],
    [
      'u8',
      ...Array(width * height)
        .fill([b, g, r, a])
        .flat(),
    ],
  );

async function open(bytes, others = { 'gfx/palette.lmp': PALETTE }) {
  const read = await readBsp(bytes, { file: 'maps/Room.bsp', files: createMemorySource(others) });
  validateLevel(read.level);
  return read;
}
const quake = async (options?, others?) => (await open(quakeFile(options), others)).level;
const facesOf = ({ cells }, cell) => [
  ...cells.faces.subarray(cells.firstFace[cell], cells.firstFace[cell + 1]),
];

describe('a Quake level', () => {
  it('reads alike as BSP29, BSP2 and 2PSB, from anywhere in a buffer', async () => {
    const { level, warnings } = await open(quakeFile());
    expect(warnings).toEqual([]);
    expect(describeLevel(level)).toMatchObject({
      entities: 3,
      faces: 4,
      triangles: 8,
      sealed: true,
    });
    expect(await quake({ format: 'BSP2' })).toEqual(level);
    const shifted = Buffer.concat([Buffer.alloc(1), quakeFile({ format: '2PSB' })]).subarray(1);
    expect((await open(shifted)).level).toEqual(level);
  });

  it('turns faces counter-clockwise, and puts a model back at its origin', async () => {
    const level = await quake();
    const { positions, normals, uvs } = level.vertices;
    const [a, b, c] = [...level.indices].map((i) => positions.subarray(i * 3));
    expect((b[2] - a[2]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[2] - a[2])).toBe(16);
    expect([normals[1], normals[level.faces.firstVertex[2] * 3 + 1]]).toEqual([1, -1]);
    expect([...uvs.subarray(cornerAt(level, 0, [4, 0, -4]) * 2)].slice(0, 2)).toEqual([8, 4]);
    expect(level.entities[1].model).toBe(1);
    expect(level.models[1].bounds).toEqual({ min: [2.75, 2.75, -3.25], max: [3.25, 3.25, -2.75] });
  });

  it('keeps one face of a liquid, in the cells on both sides, and sees through it', async () => {
    const level = await quake({ visibility: [0b01, 0b10] });
    const [air, water, wall] = [2, 0.5, -1].map((y) => cellAt(level, [2, y, -2]));
    expect([air, water, wall]).toEqual([0, 1, -1]);
    expect([facesOf(level, air), facesOf(level, water)]).toEqual([
      [1, 2],
      [0, 1],
    ]);
    expect([...level.cells.bounds.subarray(0, 6)]).toEqual([0, 1, -4, 4, 4, 0]);
    expect([canSee(level, air, water), canSee(level, water, air)]).toEqual([true, true]);

    const lava = await quake({ visibility: [0b01, 0b10], textures: ['a', '*lava', 'b'] });
    expect([canSee(lava, air, water), canSee(lava, wall, air)]).toEqual([false, true]);
    expect(describeLevel(lava).visibleShare).toBe(0.5);
    expect((await quake({ visibility: [] })).cells.visibility).toBeUndefined();
  });

  it('colours its textures by the palette, with their frames', async () => {
    const { textures, materials } = await quake();
    expect(materials).toEqual([
      { frames: ['floor'], kind: 'solid' },
      { frames: ['*water'], kind: 'water' },
      { frames: ['+0lamp', '+1lamp'], switchedFrames: ['+alamp'], kind: 'solid' },
    ]);
    expect(textures.get('floor')).toMatchObject({ width: 16, height: 32, fullbright: false });
    expect([...textures.get('+1lamp').data.subarray(0, 4)]).toEqual([233, 10, 20, 255]);
    expect(textures.get('+1lamp').fullbright).toBe(true);
  });

  it('has loose images or stand-ins, and one warning, with no palette', async () => {
    const read = await open(quakeFile(), { 'textures/floor.tga': tga(2, 2, [1, 2, 3]) });
    expect(codes(read)).toEqual(['level/missing-palette']);
    expect(read.warnings[0].message).toContain('4 in all');
    expect(read.level.textures.get('floor').path).toBe('textures/floor.tga');
    expect(read.level.textures.get('+0lamp').path).toBeUndefined();
    expect(codes(await readBsp(quakeFile()))).toEqual(['level/missing-palette']);
  });

  it('finds a texture with no pixels by its name', async () => {
    const files = { 'palette.lmp': PALETTE, 'textures/floor.tga': tga(2, 2, [1, 2, 3]) };
    const read = await open(quakeFile({ absent: ['Floor', '*water'] }), files);
    expect(read.level.textures.get('floor').width).toBe(2);
    expect(codes(read)).toEqual(['level/missing-texture']);
  });

  it('keeps its light: sampled, even on liquids, and dark elsewhere', async () => {
    const level = await quake();
    expect(lightAt(level, 0, cornerAt(level, 0, [0, 0, -4]))).toEqual([40, 40, 40]);
    expect(lightAt(level, 0, cornerAt(level, 0, [4, 0, 0]))).toEqual([48, 48, 48]);
    expect(linear(lightAt(level, 1, 0)[0]) * level.light.range).toBeCloseTo(1, 6);
    expect(lightAt(level, 2, 0)).toEqual([0, 0, 0]);
    const [red] = sampleLight([], level.light, [2, 2, -2], [0, 1, 0]);
    expect(red / level.light.range).toBeCloseTo(linear(44), 2);
    expect((await quake({ styles: [] })).light).toBeUndefined();
  });

  it('has layers that add up to what the game shows, and their patterns', async () => {
    const entities = [{ classname: 'light', style: 32, spawnflags: 1, origin: '32 0 64' }];
    const level = await quake({ styles: [32, 0, 4], entities });
    expect([...level.light.styles.subarray(0, 4)]).toEqual([0, 4, 32, 255]);
    const corner = cornerAt(level, 0, [0, 0, 0]);
    const layers = [0, 1, 2].map((layer) => linear(lightAt(level, 0, corner, layer)[0]));
    expect(layers[0]).toBe(linear(80));
    expect(layers[0] + layers[1] + layers[2]).toBeCloseTo(linear(240), 1);
    expect(Object.fromEntries(level.light.patterns)).toEqual({ 4: 'am', 32: 'a' });
    expect(levelLights(level)).toMatchObject([{ position: [1, 2, 0] }]);
  });

  const colours = pack(['u8', ...Array.from({ length: 81 }, (_, i) => [i, 7, 9]).flat()]);
  const farCorner = (level) => lightAt(level, 0, cornerAt(level, 0, [4, 0, -4]));

  it('takes colour from a .lit file or from BSPX, unless it does not fit', async () => {
    const lit = Buffer.concat([pack(['QLIT', 4], ['i32', 1]), colours]);
    const beside = (bytes) => ({ 'palette.lmp': PALETTE, 'maps/room.LIT': bytes });
    expect(farCorner(await quake({}, beside(lit)))).toEqual([80, 7, 9]);
    expect(farCorner(await quake({ extras: { RGBLIGHTING: colours } }))).toEqual([80, 7, 9]);

    const extras = { RGBLIGHTING: colours.subarray(3), LMSHIFT: pack(['u8', 1]) };
    const stale = await open(quakeFile({ extras }), beside(lit.subarray(0, -3)));
    expect(codes(stale)).toEqual(['bsp/bad-light-file', 'bsp/bad-extension', 'bsp/bad-extension']);
    expect(farCorner(stale.level)).toEqual([48, 48, 48]);
  });

  it('follows the extensions that change the scale of light', async () => {
    const sampleAtFarCorner = async (extras, world?) =>
      farCorner(await quake({ world, extras: { RGBLIGHTING: colours, ...extras } }))[0];
    const LMSHIFT = pack(['u8', 5, 4, 4, 4, 4]);
    expect(await sampleAtFarCorner({ LMSHIFT })).toBe(24);
    expect(await sampleAtFarCorner({}, { _lightmap_scale: 64 })).toBe(8);
    const LMOFFSET = pack(['i32', 10, -1, -1, -1, -1]);
    expect(await sampleAtFarCorner({ LMSHIFT, LMOFFSET })).toBe(34);
    const own = (offset) => [
      ['i16', 3, 2],
      ['i32', offset],
      ['f32', 1 / 64, 0, 0, 0, 0, 1 / 128, 0, 0],
    ];
    const DECOUPLED_LM = pack(...[50, -1, -1, -1, -1].flatMap(own));
    expect(await sampleAtFarCorner({ DECOUPLED_LM })).toBe(55);
    const styled = await quake({ extras: { LMSTYLE16: pack(['i16', 3, -1, -1, -1, -1]) } });
    expect([...styled.light.styles.subarray(0, 2)]).toEqual([3, 255]);
  });

  it('stops boxes of any size, and rays', async () => {
    const level = await quake();
    const tracer = createLevelTracer(level);
    const feet = spawnPoints(level)[0].position;
    expect(feet).toEqual([1.5, 0, -1.5]);
    // It starts right on the floor.
    expect(tracer.traceBox(out, [1.5, 0.875, -1.5], [2, 0.875, -1], PLAYER)).toBe(false);
    expect(out).toMatchObject({ startSolid: false, position: [2, 0.875, -1] });
    for (const [half, room] of [
      [PLAYER, 0.5],
      [[0.1, 0.1, 0.1], 0.1],
      [[0.3, 0.8, 0.3], 0.5],
      [[0.9, 0.9, 0.9], 0.9],
      [[1, 1.375, 1], 1],
    ]) {
      const world = createLevelTracer(level, { models: [0] });
      world.traceBox(out, [2, 2, -2], [2, -9, -2], half);
      expect(out.position[1]).toBeCloseTo(half[1] + 1 / 1024, 6);
      world.traceBox(out, [2, 2, -2], [-9, 2, -2], half);
      expect(out.position[0]).toBeCloseTo(room, 2);
    }
    expect(tracer.raycast(out, [2, 3, -2], [0, -1, 0])).toBe(true);
    expect([out.distance, tracer.hitModel, tracer.hitContents]).toEqual([3, 0, Contents.solid]);
    tracer.raycast(out, [2, 3, -2], [0, -1, 0], 9, { contents: Contents.water });
    expect([out.distance, tracer.hitContents]).toEqual([2, Contents.water]);
    tracer.traceBox(out, [1, 3, -1], [1, 0, -1], PLAYER, 0xff);
    expect([out.position[1], tracer.hitContents]).toEqual([1.875 + 1 / 1024, Contents.water]);
    const found = [2, 0.5, -0.1].map((y) => tracer.contentsAt([2, y, -2]));
    expect(found).toEqual([0, Contents.water, Contents.solid]);
  });

  it('traces the chosen models, and makes of each what its class says', async () => {
    const meetsBlock = (level, options?) => {
      const tracer = createLevelTracer(level, options);
      tracer.traceBox(out, [1, 3, -3], [3.4, 3, -3], PLAYER);
      return [
        tracer.hitModel,
        tracer.lineOfSight([1, 3, -3], [3.5, 3, -3]),
        tracer.contentsAt([3, 3, -3]),
      ];
    };
    const level = await quake();
    expect(meetsBlock(level)).toEqual([1, false, Contents.solid]);
    expect(out.position[0]).toBeCloseTo(2.25, 2);
    expect(meetsBlock(level, { models: [1] })).toEqual([1, false, Contents.solid]);
    expect(meetsBlock(level, { doors: false })).toEqual([-1, true, 0]);
    expect(meetsBlock(await quake({ blockClass: 'func_illusionary' }))).toEqual([-1, true, 0]);
    const trigger = await quake({ blockClass: 'trigger_once' });
    expect(meetsBlock(trigger)).toEqual([-1, true, Contents.trigger]);
    expect(trigger.models[1].faceCount).toBe(0);
    expect(() => createLevelTracer(level, { models: [2] })).toThrow('there is no model 2');
  });

  it('uses every corner along the side of a face, in triangles that have an area', () => {
    const outline = [
      [0, 0],
      [1, 0],
      [2, 0],
      [3, 0],
      [3, 1],
      [3, 2],
      [0, 2],
    ];
    const indices = triangulate(outline.flatMap((point) => [...point, 0]));
    const areas = Array.from({ length: indices.length / 3 }, (_, i) => {
      const [a, b, c] = indices.slice(i * 3).map((index) => outline[index]);
      return ((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) / 2;
    });
    expect([areas.length, areas.reduce((a, b) => a + b)]).toEqual([5, 6]);
    expect(Math.min(...areas)).toBeGreaterThan(0);
  });
});

describe('a Quake 3 level', () => {
  const images = { 'textures/stone/floor.tga': tga(2, 2, [1, 2, 3, 9]) };

  it('has flat faces, patches and meshes, each with its light', async () => {
    const read = await open(quake3File(), images);
    const { level } = read;
    expect(codes(read)).toEqual(['level/missing-texture']);
    expect(level.materials).toEqual([
      { frames: ['stone/floor'], kind: 'solid' },
      { frames: ['sfx/beam'], kind: 'cutout' },
    ]);
    expect([...level.faces.gridWidths]).toEqual([0, 2, 0]);
    expect(lightAt(level, 0, cornerAt(level, 0, [4, 0, 0]))).toEqual([144, 16, 10]);
    const crown = cornerAt(level, 1, [1, 1, -2]);
    expect(lightAt(level, 1, crown)).toEqual([48, 80, 10]);
    expect(level.vertices.normals[(4 + crown) * 3 + 1]).toBeCloseTo(1, 5);
    const { colors } = level.light;
    expect(colors[0]).toBe(1);
    expect([...colors.subarray(-3)]).toEqual([1, expect.closeTo(linear(64) / linear(128), 5), 0]);
    expect([facesOf(level, 0), facesOf(level, 1)]).toEqual([[0, 1, 2], [0]]);
    const [left, right] = [1, 3].map((x) => cellAt(level, [x, 1, -1]));
    expect([canSee(level, left, right), canSee(level, right, left)]).toEqual([true, false]);
  });

  it('takes the image that a shader script shows most', async () => {
    const script = `// textures/stone/floor { }
      textures/stone/floor { /* two { */ qer_editorimage textures/a/editor.tga
        { map textures/a/shine.tga
          tcGen environment }
        { map $lightmap }
        { map textures/a/glow.tga
          blendFunc GL_ONE GL_ONE }
        { animMap 5 textures/A/one.tga "textures/a/two.jpg"
          alphaFunc GE128 } }
      textures/sfx/beam
      { qer_editorimage textures/a/one`;
    const image = tga(2, 2, [1, 2, 3, 9]);
    const files = { 'textures/a/one.tga': image, 'textures/a/two.tga': image };
    const read = await open(quake3File(), { ...files, 'scripts/a.shader': Buffer.from(script) });
    expect(read.warnings).toEqual([]);
    expect(read.level.materials).toEqual([
      { frames: ['a/one', 'a/two'], kind: 'cutout' },
      { frames: ['a/one'], kind: 'cutout' },
    ]);
  });

  it('takes lightmaps from a folder beside it, or else lights by vertex', async () => {
    const bytes = quake3File({ hasLightmap: false });
    const { level } = await open(bytes, { 'maps/room/lm_0000.tga': tga(4, 4, [200, 80, 0]) });
    expect(lightAt(level, 0, 0)).toEqual([255, 102, 0]);
    const bare = await open(bytes, images);
    expect(codes(bare)).toContain('bsp/missing-lightmap');
    expect(bare.level.light.colors[2]).toBe(0);
  });

  it('has its light grid as probes', async () => {
    const { light } = (await open(quake3File())).level;
    const reds = (point) =>
      sampleLightCube([], light, point).flatMap((value, i) => (i % 3 ? [] : value > 0.5));
    expect(reds([2, 0, -2])).toEqual([false, false, true, false, false, false]);
    expect(reds([0, 0, 0])).toEqual([false, false, false, false, false, true]);
    expect(light.probes.data.filter((_, i) => i % 19 === 18).indexOf(0)).toBe(5);
    expect(codes(await open(quake3File({ gridPoints: 5 })))).toContain('bsp/bad-light-grid');
  });

  it('collides with brushes and patches, and with clips only as a body', async () => {
    const tracer = createLevelTracer((await open(quake3File())).level);
    expect(tracer.raycast(out, [1, 9, -1], [0, -1, 0])).toBe(true);
    expect(out.position).toEqual([1, 1, -1]);
    tracer.traceBox(out, [1, 9, -1], [1, -9, -1], PLAYER);
    expect(out.position[1]).toBeCloseTo(1.876, 3);
    expect(tracer.lineOfSight([1, 2, -1], [1, 0.5, -1])).toBe(false);
    expect(tracer.lineOfSight([1, 3, -1], [9, 3, -1])).toBe(true);
    expect(tracer.traceBox(out, [1, 3, -1], [9, 3, -1], PLAYER)).toBe(true);
    expect(tracer.hitContents).toBe(Contents.clip);
    expect(tracer.contentsAt([1, 1.5, -3.5], PLAYER)).toBe(Contents.water);
    tracer.dispose();
  });

  it('makes a ladder of a brush with that flag on one side, which still stops a body', async () => {
    const tracer = createLevelTracer((await open(quake3File({ ladderSide: 6 }))).level);
    expect(tracer.contentsAt([3.75, 3, -1])).toBe(Contents.clip | Contents.ladder);
    expect(tracer.contentsAt([1, -0.25, -1])).toBe(Contents.solid);
    expect(tracer.traceBox(out, [1, 3, -1], [9, 3, -1], PLAYER)).toBe(true);
    tracer.dispose();
  });
});

describe('a file that cannot be read', () => {
  const failure = (bytes) => readBsp(bytes, { file: 'a.bsp' }).catch((error) => error);
  const lumpAt = (bytes, lump) => bytes.readInt32LE(4 + lump * 8);

  it.each([
    [
      pack(['i32', 30, 0]),
      'unsupported-version',
      'a.bsp, byte 0: this .bsp is of version 30, for Half-Life',
    ],
    [
      pack(['IBSP', 4], ['i32', 38]),
      'unsupported-version',
      'byte 4: this .bsp is of version IBSP 38, for Quake 2',
    ],
    [pack(['IBSP', 4], ['i32', 99]), 'unsupported-version', 'version IBSP 99;'],
    [pack(['VBSP', 8]), 'unsupported-version', 'Source'],
    [pack(['{\n"class', 8]), 'not-a-bsp', 'not a .bsp'],
    [pack(), 'cut-off', 'its header'],
  ])('is refused by its version: %#', async (bytes, code, words) => {
    const error = await failure(bytes);
    expect([error.code, error.message]).toEqual([`bsp/${code}`, expect.stringContaining(words)]);
  });

  it.each([
    ['bad-index', 12, 6, pack(['i16', 999]), 'it has 20 vertices, and refers to number 999'],
    ['bad-number', 3, 4, pack(['f32', NaN]), 'vertices has the coordinate NaN'],
    ['bad-tree', 5, 0, pack(['i32', 0], ['i16', 0]), 'in a circle'],
    ['bad-index', 7, 16, pack(['i32', 1]), 'the light of face 0'],
    ['bad-entities', 0, 2, pack(['}}', 2]), 'in its entities'],
  ])('names the byte of a %s', async (code, lump, offset, damage, words) => {
    const bytes = quakeFile();
    const byte = lumpAt(bytes, lump) + offset;
    bytes.set(damage, byte);
    expect(await failure(bytes)).toMatchObject({
      code: `bsp/${code}`,
      byte,
      message: expect.stringContaining(words),
    });
  });

  it('gives up on a small file that describes an endless level', async () => {
    // Both children of each node are the next, which doubles the paths through it.
    const chain = Array.from({ length: 9000 }, (_, i) =>
      pack(['i32', i % 40], ['i16', i + 1, i + 1]),
    );
    const room = quakeFile();
    const bytes = Buffer.concat([room, ...chain, pack(['i32', 0], ['i16', -2, -2])]);
    bytes.set(pack(['i32', room.length, bytes.length - room.length]), 4 + 9 * 8);
    expect((await failure(bytes)).code).toBe('bsp/too-complex');
  });

  it('stops when it is cancelled', async () => {
    const controller = new AbortController();
    const { signal } = controller;
    const options = {
      files: createMemorySource({}),
      signal,
      onProgress: () => controller.abort('no'),
    };
    await expect(readBsp(quake3File(), options)).rejects.toBe('no');
  });

  it.each([
    [
      'BSP29',
      () => quakeFile({ styles: [0, 1], extras: { LMSHIFT: pack(['u8', 4, 4, 4, 4, 4]) } }),
    ],
    ['BSP2', () => quakeFile({ format: 'BSP2', absent: ['+1lamp'], textures: ['a', '*b', 'c'] })],
    ['IBSP', () => quake3File({ hasLightmap: false })],
  ])(
    'gives a valid level or a named error, however a %s is damaged',
    async (_name, make) => {
      const whole = make();
      let seed = 5;
      const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
      const values = [0, 1, 2, 7, -1, -2, 0x7fff, 0x7fffffff, 0x7fc00000, 0x49800000, 0x4e000000];
      const seen = { read: 0, refused: 0 };
      for (let i = 0; i < Number(process.env.ZFX_FUZZ ?? 150); i++) {
        const bytes = Buffer.from(below(20) ? whole : whole.subarray(0, 8 + below(whole.length)));
        for (let changes = 1 + below(3); changes > 0; changes--) {
          const at = below(bytes.length - 4);
          if (below(2)) bytes[at] ^= 1 << below(8);
          else bytes.writeInt32LE(values[below(values.length)], at & ~3);
        }
        const result = await failure(bytes);
        seen[result.level ? 'read' : 'refused']++;
        if (!result.level) {
          expect(result).toMatchObject({
            code: expect.stringMatching(/^bsp\//),
            byte: expect.any(Number),
          });
          continue;
        }
        validateLevel(result.level);
        const tracer = createLevelTracer(result.level);
        tracer.traceBox(out, [2, 2, -2], [2, -9, -2], PLAYER);
        expect(out.position.every(Number.isFinite)).toBe(true);
        tracer.dispose();
      }
      expect(Math.min(seen.read, seen.refused)).toBeGreaterThan(15);
    },
    600_000,
  );
});
