import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { fuzz } from '../../assets/test/fuzz.js';
import { collisionMesh, describeLevel, meshLevel } from '../src/index.js';
import { readMap, writeMap } from '../src/map/index.js';
import { readLevelDocument, writeLevelDocument } from '../src/zfxmap/index.js';
import { missingFields } from './fields.js';
import { fullDocument } from './full-document.js';
import {
  area,
  box,
  brush,
  failure,
  mixedMap,
  read,
  triangles,
  withoutLines,
  world,
} from './maps.js';

const VERSION_1 = readFileSync(new URL('fixtures/version-1.zfxmap', import.meta.url), 'utf8');
const VERSION_2 = readFileSync(new URL('fixtures/version-2.zfxmap', import.meta.url), 'utf8');
const VERSION_3 = readFileSync(new URL('fixtures/version-3.zfxmap', import.meta.url), 'utf8');
const parse = (source) => readLevelDocument(source, { file: 'a.zfxmap' }).document;
const reload = (document) => withoutLines(readLevelDocument(writeLevelDocument(document)).document);
const inWorld = (...lines) =>
  `zfxmap 1\nentity {\n"classname" "worldspawn"\n${lines.join('\n')}\n}\nend\n`;
const PLANE = '(0 0 0) (1 0 0) (0 1 0)';
const inBrush = (face) => inWorld('brush {', face, '}');

describe('a level document', () => {
  it('keeps every field, and every dialect of .map', () => {
    expect(
      missingFields('document.ts', { ...fullDocument(), textures: parse(VERSION_2).textures }),
      'add to full-document.ts',
    ).toEqual([]);
    expect(reload(fullDocument())).toEqual(fullDocument());
    expect(reload(read(mixedMap))).toEqual(withoutLines(read(mixedMap)));
    expect(reload({ entities: [] })).toEqual({ entities: [] });
  });

  it('can be written as a .map of one dialect, with the same UVs', () => {
    const mixed = { ...read(mixedMap), format: 'Standard' };
    const text = writeMap(mixed, { oneDialect: true });
    const faces = read(text).entities.flatMap(({ brushes }) => brushes.flatMap((b) => b.faces));
    expect(faces.filter(({ projection }) => projection.type === 'standard')).toEqual([]);
    expect(text).toMatch(/Format: Valve\n[^]*"mapversion" "220"/);
    expect(meshLevel(read(text)).surfaces).toEqual(meshLevel(mixed).surfaces);
  });

  it('of version 1 stays readable, and is written again to the letter', () => {
    const { document, warnings } = readLevelDocument(VERSION_1);
    expect(fullDocument()).toMatchObject(withoutLines(document));
    expect(writeLevelDocument(document)).toBe(VERSION_1);
    expect(warnings).toEqual([]);
  });

  it('of version 3 stays readable, and is that only while a brush or patch has a sector', () => {
    const document = parse(VERSION_3);
    const [{ brushes, patches }] = document.entities;
    expect([brushes[0].sector, patches[0].sector]).toEqual(['hall', 'yard']);
    expect(writeLevelDocument(document)).toBe(VERSION_3);
    expect(() => writeMap(document)).toThrow("2 sectors, 1 brush's sector, 1 patch's sector");

    const version = () => writeLevelDocument(document).split('\n')[0];
    delete brushes[0].sector;
    document.textures = parse(VERSION_2).textures;
    expect([version(), reload(document).textures.length]).toEqual(['zfxmap 3', 1]);
    delete patches[0].sector;
    expect(version()).toBe('zfxmap 2');
    delete document.textures;
    expect(version()).toBe('zfxmap 1');
  });

  it('is shown by a sound example in its specification', () => {
    const page = readFileSync(new URL('../../../docs/formats/zfxmap.md', import.meta.url), 'utf8');
    const document = parse(/```zfxmap\n([^`]*)/.exec(page)[1]);
    expect(describeLevel(document)).toMatchObject({
      triangles: 12,
      polygonTriangles: 2,
      portals: 1,
      spawnPoints: 1,
      warnings: [],
    });
  });

  it('knows the line of each thing', () => {
    const { sectors, portals, entities } = parse(VERSION_1);
    const [{ brushes, patches, polygons, meshes }] = entities;
    const things = [
      sectors,
      portals,
      entities,
      brushes,
      patches,
      polygons,
      meshes,
      meshes[0].polygons,
    ];
    const lines = VERSION_1.split('\n');
    expect(things.map((list) => lines[list.at(-1).line - 1].trim().split(' ')[0]).join()).toBe(
      'sector,portal,entity,brush,patch,polygon,mesh,polygon',
    );
  });

  it('keeps any text and any finite number, through its bytes', () => {
    const odd = fc.constantFrom(...'"\\\n\r\0\x1a/{}#n\ufeff\u2028\ufffd\ud800\u202e\u00a0é');
    const text = fc.string({ unit: fc.oneof(odd, fc.string({ unit: 'binary', maxLength: 1 })) });
    const number = fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0);
    fc.assert(
      fc.property(text, text, fc.tuple(number, number, number), (a, b, point) => {
        const document = fullDocument();
        const [entity] = document.entities;
        [document.game, document.sectors[0].name, entity.meshes[0].name] = [a, b, a];
        entity.properties.push([a, b]);
        Object.assign(entity.brushes[0].faces[0], {
          texture: b,
          points: [point, point, point],
          extra: point,
        });
        const bytes = Buffer.from(writeLevelDocument(document));
        expect(withoutLines(readLevelDocument(bytes).document)).toEqual(document);
      }),
      { seed: 1, numRuns: 300 },
    );
  });

  it('changes only the lines of what was changed', () => {
    const document = read(mixedMap);
    const before = writeLevelDocument(document).split('\n');
    document.entities[0].brushes.shift();
    const at = before.indexOf('  brush {');
    expect(writeLevelDocument(document).split('\n')).toEqual(before.toSpliced(at, 8));
  });

  it('F29: keeps odd texture names whole, and the numbers after them', () => {
    const names = ['{grate', '128', '4_tile', '"old brick"'];
    const document = reload(
      read(world(...names.map((name) => box(name, undefined, undefined, '1 2 3 4 5')))),
    );
    expect(document.entities[0].brushes.map(({ faces }) => faces[0])).toMatchObject(
      ['{grate', '128', '4_tile', 'old brick'].map((texture) => ({
        texture,
        projection: { offset: [1, 2], rotation: 3, scale: [4, 5] },
      })),
    );
  });

  it('F30: reads exponents, and builds the brush', () => {
    const text = writeLevelDocument(read(world(box())))
      .replace('(0 0 1)', '(1.2E-16 0 1)')
      .replace('"wall"', '"wall" offset -7.5e-06 +.5');
    const [face] = parse(text).entities[0].brushes[0].faces;
    expect([face.points[2][0], face.projection.offset]).toEqual([1.2e-16, [-7.5e-6, 0.5]]);
    expect(describeLevel(parse(text))).toMatchObject({ triangles: 12, warnings: [] });
  });

  it('F31: leaves a wedge on the grid after 100 full turns and saves', () => {
    const planes = [
      '( 16 0 0 ) ( 16 1 0 ) ( 16 0 1 )',
      '( 0 8 0 ) ( 0 8 1 ) ( 1 8 0 )',
      '( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 )',
      '( 0 40 0 ) ( 1 40 0 ) ( 0 40 1 )',
      '( 112 0 0 ) ( 16 0 56 ) ( 112 1 0 )',
    ];
    const original = withoutLines(read(world(brush(planes))));
    let document = structuredClone(original);
    for (let turn = 0; turn < 400; turn++) {
      for (const face of document.entities[0].brushes[0].faces)
        face.points = face.points.map(([x, y, z]) => [-y, x, z]);
      document = readLevelDocument(writeLevelDocument(document)).document;
    }
    expect(withoutLines(document)).toEqual(original);
    const corners = triangles(collisionMesh(document)).flatMap(({ points }) => points.map(String));
    expect([...new Set(corners)].sort()).toEqual([
      '112,40,0',
      '112,8,0',
      '16,40,0',
      '16,40,56',
      '16,8,0',
      '16,8,56',
    ]);
  });

  it('is not written with a number that could not be read', () => {
    const document = parse(VERSION_1);
    const [polygon] = document.entities[0].polygons;
    polygon.corners[1][2] = NaN;
    expect(failure(() => writeLevelDocument(document))).toMatchObject({
      code: 'zfxmap/unwritable',
      line: polygon.line,
    });
  });
});

describe('readLevelDocument', () => {
  it.each([
    ['CR LF', (text) => text.replaceAll('\n', '\r\n')],
    ['CR', (text) => text.replaceAll('\n', '\r')],
    ['a byte-order mark', (text) => Buffer.from(`\ufeff${text}`)],
    ['UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
    ['Latin-1', (text) => Buffer.from(text, 'latin1')],
    [
      'tabs and no-break spaces',
      (text) => text.replaceAll('  ', '\t').replaceAll(') (', ')\u00a0('),
    ],
    ['spaces in brackets', (text) => text.replaceAll('(', '( ').replaceAll(')', ' )')],
    ['braces on their own lines', (text) => text.replaceAll(' {\n', '\n\n{\n')],
    ['blocks on one line', (text) => text.replace(/\{\n *\(/g, '{(').replace(/\)\n *\}/g, ')}')],
    [
      'capitals',
      (text) => text.replace(/^ *[a-z]+|offset|shuffle/gm, (word) => word.toUpperCase()),
    ],
    ['options in another order', (text) => text.replace(/(rotation 15) (scale \S+ \S+)/, '$2 $1')],
  ])('reads a file with %s like a clean one', (_, resave) => {
    expect(resave(VERSION_1)).not.toEqual(VERSION_1);
    expect(withoutLines(parse(resave(VERSION_1)))).toEqual(withoutLines(parse(VERSION_1)));
  });

  it.each([
    ['empty', 1, /is empty/, ' \n'],
    ['not-a-document', 1, /Quake \.map/, world()],
    ['unsupported-version', 2, /version 4; update/, '\nzfxmap 4\nnew things'],
    ['unsupported-version', 1, /no such version/, 'zfxmap 1.5\nend'],
    ['unknown-word', 9, /"zfxmap 3"/, VERSION_3.replace('zfxmap 3', 'zfxmap 2')],
    ['unknown-word', 4, /"zfxmap 3"/, inWorld('patch "a" sector "hall" {', '}')],
    ['unexpected-end', 4, /without its last line/, inWorld().replace('\n\n}\nend', '\n}')],
    ['unexpected-token', 7, /nothing after "end"/, `${inWorld()}entity {}`],
    ['unknown-word', 2, /found 'room/, 'zfxmap 1\nroom "a"\nend'],
    ['repeated', 3, /"game" twice/, 'zfxmap 1\ngame "a"\ngame "b"\nend'],
    ['unexpected-token', 4, /value.*line ends/, inWorld('"key"', '"next" "1"')],
    ['unexpected-token', 4, /straight double quotes/, inWorld('"key" “value”')],
    ['unexpected-token', 4, /end of the line/, inWorld('"key" "a" "b"')],
    ['unexpected-token', 4, /close the entity of line 2/, inWorld('entity {')],
    ['unclosed-quote', 4, /no closing quote/, inWorld('"key" "value')],
    ['bad-escape', 4, /write it twice/, inWorld('"wad" "c:\\temp\\base.wad"')],
    ['merge-conflict', 5, /resolve/, inBrush('<<<<<<< HEAD')],
    ['bad-number', 5, /2 numbers, but needs 3/, inBrush('(0 0) (1 0 0) (0 1 0) "a"')],
    ['bad-number', 5, /0\.5/, inBrush(`${PLANE} "a" scale 0,5 1`)],
    ['bad-number', 5, /the scale, but the line ends/, inBrush(`${PLANE} "a" scale 2`)],
    ['bad-number', 5, /too large/, inBrush(`${PLANE} "a" rotation 1e999`)],
    ['bad-number', 5, /'0x10/, inBrush(`${PLANE} "a" rotation 0x10`)],
    ['unknown-word', 5, /rotation, scale.*'turn/, inBrush(`${PLANE} "a" turn 5`)],
    ['unknown-word', 5, /'constructor/, inBrush(`${PLANE} "a" constructor`)],
    ['repeated', 5, /"rotation" twice/, inBrush(`${PLANE} "a" rotation 1 rotation 2`)],
    ['bad-face', 5, /"scale" too/, inBrush(`${PLANE} "a" matrix (1 0 0) (0 1 0) scale 2 2`)],
  ])('gives %s at line %i: %s', (code, line, words, text) => {
    const message = expect.stringMatching(words);
    expect(failure(() => parse(text))).toMatchObject({
      code: `zfxmap/${code}`,
      file: 'a.zfxmap',
      line,
      message,
    });
  });

  it('refuses a file that is cut off anywhere', () => {
    for (let length = 0; length < VERSION_1.trimEnd().length; length++) {
      expect(failure(() => parse(VERSION_1.slice(0, length))).code).toMatch(/^zfxmap\//);
    }
  });

  it('reads a damaged file, or refuses it by line; what it reads can be saved and meshed', async () => {
    const { read, refused } = await fuzz(
      Buffer.from(VERSION_1),
      (bytes) => {
        let document;
        try {
          ({ document } = readLevelDocument(bytes));
        } catch (error) {
          expect(error.line).toBeGreaterThan(0);
          throw error;
        }
        expect(reload(document)).toEqual(withoutLines(document));
        for (const { positions } of [...meshLevel(document).surfaces, collisionMesh(document)]) {
          expect(positions.every(Number.isFinite)).toBe(true);
        }
      },
      { runs: 1200, text: true },
    );
    expect(Math.min(read, refused)).toBeGreaterThan(50);
  });
});

describe('polygons and meshes', () => {
  const document = parse(`zfxmap 1
    sector "hall"
    portal 1 sector "hall" { (0 0 0) (0 64 0) (0 0 64) }
    entity {
      "classname" "worldspawn"
      polygon "Floor" sector "hall" { (64 32 0 1 .5) (32 32 0 .5 .5) (32 64 0 .5 1) (0 64 0 0 1) (0 0 0 0 0) (64 0 0 1 0) }
      polygon "clip" { (0 0 8 0 0) (8 0 8 0 0) (0 8 8 0 0) }
      polygon "*water" { (0 0 4 0 0) (4 0 4 0 0) (0 4 4 0 0) }
      polygon "floor" { (0 0 0 0 0) (1 1 1 0 0) (2 2 2 0 0) }
      mesh "roof" smoothing 100 {
        polygon "tile" { (0 0 96 0 0) (-32 0 64 0 0) (0 -32 96 0 0) }
        polygon "tile" { (0 0 96 0 0) (0 -32 96 0 0) (32 0 64 0 0) }
      }
    }
    entity sector "hall" {
      "classname" "func_illusionary"
      polygon "vine" { (0 0 0 0 0) (2 0 0 0 0) (0 2 0 0 0) }
    }
    end`);
  const faulty = [{ code: 'level/degenerate-polygon', file: 'a.zfxmap', line: 9 }];

  it('are drawn: concave, with their own texture coordinates, and smoothed', () => {
    const { surfaces, warnings } = meshLevel(document);
    expect(surfaces.map(({ texture, kind }) => `${texture} ${kind}`)).toEqual([
      'floor solid',
      '*water water',
      'tile solid',
      'vine solid',
    ]);
    expect(area([surfaces[0]])).toBe(64 * 64 - 32 * 32);
    for (const { points, across, uvs } of triangles(surfaces[0])) {
      expect(across[2]).toBeGreaterThan(0);
      expect(uvs).toEqual(points.map(([x, y]) => [x / 64, y / 64]));
    }
    const [{ points, normals }] = triangles(surfaces[2]);
    expect(normals[points.findIndex(([x, y]) => x === 0 && y === 0)]).toEqual([0, 0, 1]);
    expect(warnings).toMatchObject(faulty);
  });

  it('block as their texture and entity say', () => {
    expect(area([collisionMesh(document)])).toBeCloseTo(3072 + 32 + 1024 * Math.SQRT2);
  });

  it('are counted', () => {
    const counts = {
      polygons: 7,
      meshes: 1,
      sectors: 1,
      portals: 1,
      polygonTriangles: 9,
      textures: 5,
      triangles: 0,
    };
    expect(describeLevel(document)).toMatchObject({ ...counts, warnings: faulty });
  });

  it('are never lost silently in a .map', () => {
    expect(failure(() => writeMap(document))).toMatchObject({
      code: 'map/unwritable',
      message: expect.stringMatching(
        /5 free polygons, 1 mesh, 1 sector, 1 portal, 1 entity's sector; .*\.zfxmap/,
      ),
    });
    const warnings = [];
    const text = writeMap(document, { onWarning: (warning) => warnings.push(warning) });
    expect(readMap(text).document.entities).toHaveLength(2);
    expect(warnings.map(({ code, line }) => [code, line])).toEqual(
      [6, 10, 2, 3, 15].map((line) => ['map/left-out', line]),
    );
  });

  it.each([
    [/extra numbers/, inBrush(`${PLANE} "a" extra (1 2 3)`)],
    [/rows differ/, inWorld('patch "a" {', 'row (0 0 0 0 0)', 'row', '}')],
    [/no entities/, 'zfxmap 1\nend'],
  ])('nor is a .map written that would read differently: %s', (words, text) => {
    expect(() => writeMap(parse(text))).toThrow(words);
  });
});
