import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { createMemorySource } from '@zfx/assets';
import { decodeImage } from '@zfx/assets/image';
import { describeModel, readModel } from '@zfx/assets/model';
import { createFolderSource } from '@zfx/assets/node';
import { encodePng } from '@zfx/assets/png';
import { readStoredNavMesh } from '@zfx/ai/navigation';
import { ARENAS } from '@zfx/deathmatch-content/arenas';
import { compileLevel } from '@zfx/level-compiler';
import { readCompiledLevel } from '@zfx/level/compiled';
import { writeLevelDocument } from '@zfx/level/document';
import { readMap, writeMap } from '@zfx/level/map';
import { loadLevelTextures } from '@zfx/level/textures';
import { dataPath, hasData } from '@zfx/test-browser/data';
import validator from 'gltf-validator';
import { describe, expect, it } from 'vitest';
import { ARENA_SOURCES } from '../src/files/arenas.js';
import { exportGlb } from '../src/files/export-glb.js';
import { exportLevel } from '../src/files/export-level.js';
import { importModel } from '../src/files/import-model.js';
import { Packer } from '../src/files/packer.js';
import { parseLevel, withTextures } from '../src/files/read-level.js';
import { sortFiles } from '../src/files/sort-files.js';
import { createEditor } from '../src/model/index.js';
import { createTextureLibrary } from '../src/textures/index.js';
import { block, flatImage, levelOf, point, room } from './rooms.js';

const arenas = new Map();
async function readArena(url) {
  const name = /\w+\.zfxlevel/.exec(url)[0];
  const file = new URL(`../../../packages/deathmatch-content/dist/arenas/${name}`, import.meta.url);
  if (!arenas.has(name)) arenas.set(name, readCompiledLevel(readFileSync(file)).textures);
  return arenas.get(name);
}
const createLibrary = () => createTextureLibrary({ readArena });
const png = (...args) => encodePng(flatImage(...args));
const encode = (text) => new TextEncoder().encode(text);
const isSame = (a, b) => Buffer.compare(a.data, b.data) === 0;

describe('the texture library', () => {
  it("knows the size of each of the game's textures before it has loaded any", async () => {
    const library = createLibrary();
    const game = library.entries.value.filter(({ origin }) => origin === 'game');
    const sizes = (textures) =>
      new Map([...textures].map(([name, t]) => [name, [t.width, t.height]]));
    const promised = sizes(game.map(({ name }) => [name, library.size(name)]));
    expect(library.get('STONE').path).toBeUndefined();
    await library.load(promised.keys());
    expect(library.get('STONE')).toMatchObject({ path: 'stone', normalMap: { width: 256 } });
    const built = await Promise.all(ARENAS.map(({ name }) => readArena(`${name}.zfxlevel`)));
    expect(promised).toEqual(sizes(built.flatMap((textures) => [...textures])));
    expect([...ARENA_SOURCES.keys()].sort()).toEqual(ARENAS.map(({ name }) => name).sort());
  });

  it('takes images with their maps, fills what was missing, and names the damaged', async () => {
    const library = createLibrary();
    const standIn = library.get('Castle/Brick');
    expect(library.get('castle\\brick')).toBe(standIn);
    const { names, warnings } = await library.add(
      createMemorySource({
        'art/Brick.PNG': png(8, 4, 200, 0, 0),
        'art/brick_norm.png': png(2, 2, 128, 128, 255),
        'art/star_oil.png': png(2, 2),
        'art/cut.png': png(9, 9).subarray(0, 40),
        'art/cut.wad': 'WAD2',
        'art/._brick.png': 'x',
      }),
    );
    expect(names).toEqual(['brick', '*oil']);
    expect(warnings.map(({ message }) => message.split(/[,:]/)[0])).toEqual([
      'art/cut.wad',
      'art/cut.png',
    ]);
    expect(library.get('Castle/Brick')).toMatchObject({ width: 8, normalMap: { width: 2 } });
    const thumbnail = Buffer.from(library.thumbnail('brick').split(',')[1], 'base64');
    expect(await decodeImage(thumbnail)).toMatchObject(flatImage(8, 4, 200, 0, 0));
  });

  it.runIf(hasData('WAD files in the editor'))("waits for a Quake WAD's palette", async () => {
    const library = createLibrary();
    const one = (path) => createMemorySource({ [path]: readFileSync(dataPath('maps', path)) });
    expect(await library.add(one('wad/lq_utility.wad'))).toMatchObject({
      names: [],
      warnings: [{ code: 'wad/missing-palette' }],
    });
    const { names } = await library.add(one('librequake/palette.lmp'));
    expect(names).toContain('clip');
    expect(library.get('clip').path).toBe('wad/lq_utility.wad');
  });
});

describe('a saved level', () => {
  it('E3 holds the textures that it draws, and opens whole with no other file', async () => {
    const library = createLibrary();
    await library.add(
      createMemorySource({ 'brick.png': png(8, 4, 200, 0, 0), 'unused.png': png(1, 1) }),
    );
    const names = ['Castle/Brick', 'brass', 'clip', 'lost'];
    const document = levelOf(names.map((name, i) => block([0, 0, i * 8, 8, 8, i * 8 + 8], name)));
    const { text, missing } = await new Packer(library).file(document);
    expect(missing).toEqual(['lost']);

    const saved = parseLevel(encode(text), 'a.zfxmap').document;
    expect(saved.textures.map(({ name }) => name)).toEqual(['brass', 'castle/brick']);
    const { textures } = await loadLevelTextures(saved, createMemorySource({}));
    expect(isSame(textures.get('castle/brick'), library.get('brick'))).toBe(true);
    expect(isSame(textures.get('brass').normalMap, library.get('brass').normalMap)).toBe(true);

    const elsewhere = createTextureLibrary({
      readArena: () => Promise.reject(new Error('offline')),
    });
    const level = await withTextures(saved);
    elsewhere.setLevel(level.sources);
    expect((await new Packer(elsewhere).file(level.document)).text).toBe(text);
  });

  it.each([
    ['a.zfxmap', 'zfxmap 9\nend', /version 9/],
    ['a.zfxmap', writeLevelDocument(levelOf(room())).slice(0, 200), /cut off/],
    ['a.map', '{\n"classname" "worldspawn"\n{', /a\.map:\d/],
    ['a.bsp', 'IBSP', /no brushes left/],
    ['a.txt', 'Notes', /nothing here to use/],
  ])('is refused with the cause: %s', async (file, text, cause) => {
    const files = createMemorySource({ [file]: text });
    const opening = sortFiles(files, ['level', 'textures']).then(() =>
      parseLevel(encode(text), file),
    );
    await expect(opening).rejects.toThrow(cause);
  });
});

describe.runIf(hasData("the editor's round trip of public maps"))('a public .map', () => {
  const folder = dataPath('maps');
  const maps = existsSync(folder)
    ? readdirSync(folder, { recursive: true }).filter((path) => path.endsWith('.map'))
    : [];
  const plain = ({ entities }) =>
    JSON.stringify(entities, (key, value) => (key === 'line' ? undefined : value));

  it.each(maps)(
    '%s comes through the editor and out again with the same geometry, UVs and entities',
    (file) => {
      const bytes = readFileSync(dataPath('maps', file));
      const { document } = parseLevel(bytes, file);
      const editor = createEditor();
      editor.open(document);
      editor.addBrushes([block([0, 0, 0, 8, 8, 8])]);
      editor.deleteSelection();
      const exported = writeMap(editor.document.value, { oneDialect: true });
      expect(plain(readMap(exported).document) === plain(document)).toBe(true);
      // Counted in the text, so that what the reader dropped would show too.
      const count = (text) =>
        [/^\s*\(/gm, /^\s*"/gm, /^\s*\{/gm].map((line) => text.match(line).length);
      expect(count(exported)).toEqual(count(String(bytes)));
    },
  );
});

describe('exports', () => {
  const door = {
    ...point('func_door', '0 0 0'),
    brushes: [block([8, 8, 0, 16, 64, 96], '{railing')],
  };
  const document = levelOf(
    [...room(), block([64, 64, 0, 96, 96, 16], '*water')],
    door,
    point('info_player_start', '200 200 24'),
  );

  it('give a valid GLB with textures and a node for the door', async () => {
    const textures = await createLibrary().load(['stone', '{railing', '*water']);
    const { bytes } = await exportGlb(document, textures, 'hall');
    const { issues } = await validator.validateBytes(bytes, { maxIssues: 0 });
    expect(issues.messages.filter(({ severity }) => severity < 2)).toEqual([]);
    const model = await readModel(bytes);
    expect(model.nodes.map(({ name }) => name)).toEqual(['hall', 'func_door']);
    expect(describeModel(model).bounds).toEqual({ min: [-0.5, -0.5, -8.5], max: [8.5, 4.5, 0.5] });
    expect(model.materials.find(({ name }) => name === '{railing')).toMatchObject({
      alphaMode: 'mask',
      maps: { color: {}, normal: {} },
    });
    // On a wall that faces the viewer, u runs right and the image is upright.
    const { normals, tangents } = model.meshes[0].parts.find(
      ({ material }) => model.materials[material].name === 'stone',
    );
    const vertex = (normals.findIndex((value, i) => i % 3 === 2 && value === 1) / 3) | 0;
    expect([...tangents.subarray(vertex * 4, vertex * 4 + 4)].map((value) => value + 0)).toEqual([
      1, 0, 0, 1,
    ]);
  });

  it('give a compiled level with navigation', async () => {
    const { level } = await compileLevel(document, { light: false });
    const { bytes, warnings } = await exportLevel(level);
    expect(warnings).toEqual([]);
    expect(readStoredNavMesh(readCompiledLevel(bytes)).areas.length).toBeGreaterThan(0);
  });
});

describe('a placed model', () => {
  it('gets a texture for each material, under a name that is free and is not a tool', async () => {
    const library = createLibrary();
    const files = (...color) =>
      createMemorySource({
        'weapon.obj':
          'mtllib a.mtl\nusemtl clip\nv 0 0 0\nv 900 0 0\nv 0 300 0\nvt 0 0\nf 1/1 2/1 3/1',
        'a.mtl': 'newmtl clip\nKd 1 1 1\nmap_Kd skin.png',
        'skin.png': png(4, 4, ...color),
      });
    const first = await importModel(files(9, 99, 199), 'weapon.obj', library);
    expect(first.model.parts).toMatchObject([{ texture: 'model_weapon_clip' }]);
    expect(Math.max(...first.model.parts[0].positions)).toBeCloseTo(2);
    expect(first.warnings).toMatchObject([{ code: 'editor/model-scaled' }]);
    library.extendLevel(first.sources);
    expect([...library.get('model_weapon_clip').data.subarray(0, 4)]).toEqual([9, 99, 199, 255]);
    expect((await importModel(files(9, 99, 199), 'weapon.obj', library)).sources).toEqual([]);
    expect((await importModel(files(1, 2, 3), 'weapon.obj', library)).model.parts[0].texture).toBe(
      'model_weapon_clip_2',
    );
  });

  it
    .runIf(hasData('placing public models'))
    .each(['gltf/BoxTextured.glb', '3ds/cube_with_diffuse_texture.3DS'])(
    '%s becomes a textured mesh',
    async (file) => {
      const [folder, name] = file.split('/');
      const { model, sources } = await importModel(
        createFolderSource(dataPath(folder)),
        name,
        createLibrary(),
      );
      const editor = createEditor();
      expect(editor.placeModel(model, [0, 0, 0])).toBe(true);
      const [mesh] = editor.world().node.meshes;
      expect(mesh.polygons[0].texture).toBe(sources[0].entry.name);
      expect(sources[0].texture.width).toBeGreaterThan(8);
    },
  );
});
