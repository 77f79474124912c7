import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { collisionMesh, describeLevel, entityValue, meshLevel } from '../src/index.js';
import { readMap, writeMap } from '../src/map/index.js';
import {
  box,
  boxPlanes,
  brush,
  entity,
  failure,
  mixedMap,
  patch,
  read,
  volume,
  withoutLines,
  world,
} from './maps.js';

const firstFace = (document) => document.entities[0].brushes[0].faces[0];

describe('dialects', () => {
  it('reads them all from one file', () => {
    const { document, warnings } = readMap(mixedMap);
    const { brushes, patches } = document.entities[0];
    const [standard, valve, quake2, both, hexen, primitive] = brushes.map(({ faces }) => faces[5]);
    expect(warnings).toEqual([]);
    expect(standard).toEqual({
      points: [
        [32, 0, 0],
        [32, 0, 1],
        [32, 1, 0],
      ],
      texture: 'a',
      projection: { type: 'standard', offset: [1, 2], rotation: 30, scale: [0.5, -2] },
    });
    expect(valve.projection).toEqual({
      type: 'valve',
      axes: [
        [1, 0, 0],
        [0, 0.5, -1],
      ],
      offset: [4, 8],
      rotation: 15,
      scale: [1, 2],
    });
    expect(quake2.flags).toEqual({ contents: 134217728, surface: 1, value: 300 });
    expect(both).toMatchObject({ projection: { type: 'valve' }, flags: { contents: 32 } });
    expect(hexen.extra).toEqual([-1]);
    expect(primitive).toMatchObject({ texture: 'base/wall', projection: { type: 'matrix' } });
    expect(patches[0].rows[1][2]).toEqual([32, 64, 64, 0.5, 1]);
    expect(brushes.map(({ line }) => line)).toEqual([5, 13, 21, 29, 37, 45]);
  });

  it('places brushDef3 planes relative to their entity, and reads patchDef3', () => {
    const planes = ['1 0 0 -32', '-1 0 0 0', '0 1 0 -32', '0 -1 0 0', '0 0 1 -32', '0 0 -1 0'];
    const faces = brush(
      planes.map((plane) => `( ${plane} )`),
      '( ( 1 0 0 ) ( 0 1 0 ) ) "textures/a" 0 0 0',
    );
    const curve = patch('"textures/b"').replace('Def2', 'Def3').replace('( 3 3 ', '( 3 3 5 2 ');
    const document = read(
      'Version 2\n',
      entity('func_static', { origin: '64 0 0' }, `{\nbrushDef3\n${faces}}\n`, curve),
    );
    const [arch, cube] = meshLevel(document).surfaces;
    expect(cube.bounds).toEqual({ min: [2, 0, -1], max: [3, 1, 0] });
    expect(arch.indices.length / 3).toBe(5 * 2 * 2);
    expect(withoutLines(read(writeMap(document)))).toEqual(withoutLines(document));
  });

  it.each([
    '{grate',
    '128',
    '4_tile',
    '"old brick"',
    '*04water',
    '#lava',
    '(x)',
    '[a]',
    '}',
    'a//b',
  ])('F29: the texture %s is read whole and survives a save', (name) => {
    const document = read(world(box(name, undefined, undefined, '3 4 5 6 7')));
    for (const face of [firstFace(document), firstFace(read(writeMap(document)))]) {
      expect(face.texture).toBe(name.replaceAll('"', ''));
      expect(face.projection).toMatchObject({ offset: [3, 4], rotation: 5, scale: [6, 7] });
    }
  });

  it('F30: numbers with exponents are read and the brush is built', () => {
    const document = read(world(box('a', ['-7.5e-06', '1.2E-16', '+0'], ['6.4e+1', '64.', 64])));
    const { faces } = document.entities[0].brushes[0];
    expect([faces[0].points[0][0], faces[1].points[0][1]]).toEqual([-7.5e-6, 1.2e-16]);
    expect(volume(collisionMesh(document))).toBeCloseTo(64 ** 3, 6);
  });

  it('reads every decimal exactly as the language does', () => {
    const decimal = fc.stringMatching(/^-?[0-9]{1,9}\.[0-9]{0,12}$/);
    fc.assert(
      fc.property(decimal, (text) => {
        const face = firstFace(read(world(box('a', undefined, undefined, `0 0 ${text} 1 1`))));
        expect(face.projection.rotation).toBe(Number(text) + 0);
      }),
      { seed: 1, numRuns: 500 },
    );
  });

  it('reads a Valve face with no texture name', () => {
    const document = read(world(brush(boxPlanes(), '[ 1 0 0 2 ] [ 0 1 0 3 ] 0 1 1')));
    expect(firstFace(document)).toMatchObject({ texture: '', projection: { offset: [2, 3] } });
  });
});

describe('entities', () => {
  it('keeps order, repeats and any key', () => {
    const [first] = read('{ "b" "1" "__proto__" "x" "b" "2" "" "" "n" 300 }').entities;
    expect(first.properties).toEqual([
      ['b', '1'],
      ['__proto__', 'x'],
      ['b', '2'],
      ['', ''],
      ['n', '300'],
    ]);
    expect(entityValue(first, 'b')).toBe('2');
    expect(entityValue(first, 'constructor')).toBeUndefined();
  });

  it.each([
    [String.raw`"c:\quake\new\"`, 'c:\\quake\\new\\'],
    [String.raw`"c:\dir\" // the "old" one`, 'c:\\dir\\'],
    [String.raw`"c:\dir\" "other" "x"`, 'c:\\dir\\'],
    [String.raw`"say \"hi\""`, 'say "hi"'],
    [String.raw`"a \" // b"`, 'a " // b'],
    [String.raw`"\\server\share"`, '\\\\server\\share'],
    ['"{ } // /* ;"', '{ } // /* ;'],
    ['"two\nlines"', 'two\nlines'],
  ])('reads and saves the value %s', (source, value) => {
    const document = read(`{\n"key" ${source}\n"last" "1"\n}`);
    for (const { entities } of [document, read(writeMap(document))]) {
      expect(entities[0].properties[0]).toEqual(['key', value]);
      expect(entityValue(entities[0], 'last')).toBe('1');
    }
  });
});

describe('how the file was saved', () => {
  const utf16 = Buffer.from(`\ufeff${mixedMap}`, 'utf16le');
  it.each([
    ['UTF-8', Buffer.from(mixedMap)],
    ['CRLF', mixedMap.replaceAll('\n', '\r\n')],
    ['CR', mixedMap.replaceAll('\n', '\r')],
    ['a byte-order mark', Buffer.from(`\ufeff${mixedMap}`)],
    ['a byte-order mark in a string', `\ufeff${mixedMap}`],
    ['UTF-16', utf16],
    ['UTF-16 with no mark', utf16.subarray(2)],
    ['big-endian UTF-16', Buffer.from(utf16).swap16()],
    ['Windows-1252', Buffer.from(mixedMap.replace('“', '\x93').replace('”', '\x94'), 'latin1')],
    ['tabs', mixedMap.replace(/^[^"].*$/gm, (line) => `\t${line.replaceAll(' ', '\t')}\t`)],
    ['tight brackets', mixedMap.replace(/([([]) /g, '$1').replace(/ ([)\]])/g, '$1')],
    ['NUL and Ctrl-Z at the end', Buffer.from(`${mixedMap}\x1a\0\0`)],
  ])('%s changes nothing, not even line numbers', (_, source) => {
    expect(readMap(source)).toEqual(readMap(mixedMap));
  });
});

describe('bad input', () => {
  const good = world(box());
  it.each([
    ['', 'map/empty', 1, /no entities/],
    [good.replace('( 0 0 64 )', '( 0 0,5 64 )'), 'map/bad-number', 7, /number.*'0,5/],
    [good.replace('( 0 0 64 )', '( 0 0x10 64 )'), 'map/bad-number', 7, /0x10/],
    [good.replace('( 0 0 64 )', '( 0 64 )'), 'map/bad-number', 7, /plane point/],
    [good.replace('( 0 0 64 )', '( 0 0 64 1 )'), 'map/unexpected-token', 7, /3 numbers/],
    [good.replace('0 1 1\n', '0 1\n'), 'map/bad-face', 4, /before the texture scale/],
    [good.replace('0 1 1\n', '0 1 1 0 0\n'), 'map/bad-face', 4, /2 extra numbers/],
    ['{\n"a" "b\n"c" "d"\n}', 'map/unclosed-quote', 2, /no closing quote/],
    ['{\n"a"\n"c" "d"\n}', 'map/missing-value', 2, /"a" has no value/],
    ['{\n"a" "b"\n{\n"c" "d"\n}', 'map/unexpected-token', 4, /entity of line 1 .* lacks/],
    [`${good}}`, 'map/unexpected-token', 12, /to open an entity/],
    [world(patch().replace('( 3 3', '( 1e9 3')), 'map/bad-patch', 7, /has 3 rows/],
    [world(patch().replace('( 3 3', '( 3 5')), 'map/bad-patch', 9, /has 3 points/],
    [good.slice(0, 80), 'map/unexpected-end', 5, /brush that starts on line 3/],
    ['<!doctype html>', 'map/not-a-map', 1, /doctype/],
    ['{"version":3,"sources":[]}', 'map/not-a-map', 1, /JSON/],
    [Buffer.from('IBSP.\0\0\0'), 'map/not-a-map', undefined, /compiled level/],
    [Buffer.from([0x89, 1, 2, 3, 0, 0, 200]), 'map/not-a-map', undefined, /binary/],
  ])('case %# gives its line and cause', (source, code, line, message) => {
    const error = failure(() => readMap(source, { file: 'a.map' }));
    expect(error).toMatchObject({ code, line, file: 'a.map' });
    expect(error.message).toMatch(message);
  });

  it('says so wherever the file is cut off', () => {
    const text = mixedMap.slice(0, mixedMap.lastIndexOf('}\n{'));
    for (let length = 1; length < text.length; length++) {
      const cut = text.slice(0, length);
      const { code, line } = failure(() => readMap(cut));
      expect([cut, code, line]).toEqual([
        cut,
        'map/unexpected-end',
        cut.trimEnd().split('\n').length,
      ]);
    }
  });

  it('works around NaN, infinity and unknown kinds of brush, and says so', () => {
    const { document, warnings } = readMap(
      world(
        box('a', ['-1.#IND00', 0, 0]),
        box('b').replace('b 0 0', 'b -nan(ind) 1e999'),
        '{\nterrainDef\n{\n{ 1 2 }\n}\n}\n',
      ),
    );
    expect(warnings.map(({ code, line }) => [code, line])).toEqual([
      ['map/not-finite', 3],
      ['map/not-finite', 12],
      ['map/unknown-primitive', 19],
    ]);
    expect(document.entities[0].brushes).toHaveLength(1);
    expect(firstFace(document).projection.offset).toEqual([0, 0]);
  });

  it('gives a map error, or finite meshes and a lossless save, for any damage', () => {
    const junk = fc.constantFrom(
      ...['', '{', '}', '(', ')', '[', '"', '\\"', '\n', '//', '/*', '\0', '//TX1', 'brushDef'],
      ...['0', '-', '7', '1e308', '1e-320', '-1e9', '.001', 'nan', ' 3 '],
    );
    const edit = fc.tuple(fc.nat(mixedMap.length), fc.nat(3), junk);
    let accepted = 0;
    fc.assert(
      fc.property(fc.array(fc.noBias(edit), { minLength: 1, maxLength: 3 }), (edits) => {
        let text = mixedMap;
        for (const [at, cut, put] of edits) text = text.slice(0, at) + put + text.slice(at + cut);
        let document;
        try {
          document = read(text);
        } catch (error) {
          expect(error.code).toMatch(/^map\//);
          return;
        }
        accepted++;
        for (const { positions, normals, uvs } of meshLevel(document).surfaces) {
          expect([...positions, ...normals, ...uvs].every(Number.isFinite)).toBe(true);
        }
        expect(collisionMesh(document).positions.every(Number.isFinite)).toBe(true);
        if (/[\0\\]/.test(edits.join())) return;
        const saved = read(writeMap(document));
        expect(withoutLines(saved)).toEqual(withoutLines(document));
        expect(describeLevel(saved).triangles).toBe(describeLevel(document).triangles);
      }),
      { seed: 2, numRuns: 3000 },
    );
    expect(accepted).toBeGreaterThan(100);
  });
});

describe('writeMap', () => {
  it("keeps every dialect, and TrenchBroom's header", () => {
    const document = read('// Game: Quake 2\n// Format: Quake2 (Valve)\n', mixedMap);
    const text = writeMap(document);
    expect(text).toMatch(/^\/\/ Game: Quake 2\n\/\/ Format: Quake2 \(Valve\)\n/);
    expect(withoutLines(read(text))).toEqual(withoutLines(document));
  });

  it('saves any text faithfully, or refuses', () => {
    const text = fc.string({ unit: fc.constantFrom(...'a "\\/*[{}\n;é'), maxLength: 6 });
    let saved = 0;
    fc.assert(
      fc.property(text, text, text, (key, value, texture) => {
        const document = read(world(box(), patch()));
        document.entities[0].properties.unshift([key, value]);
        firstFace(document).texture = document.entities[0].patches[0].texture = texture;
        let written;
        try {
          written = writeMap(document);
        } catch (error) {
          expect(error.code).toBe('map/unwritable');
          expect(key + value + texture).toMatch(/["\\\n]/);
          return;
        }
        saved++;
        expect(withoutLines(read(written))).toEqual(withoutLines(document));
      }),
      { seed: 3, numRuns: 3000 },
    );
    expect(saved).toBeGreaterThan(1500);
  });

  it('refuses numbers that are not finite', () => {
    const document = read(world(box()));
    firstFace(document).points[0][0] = NaN;
    expect(failure(() => writeMap(document)).code).toBe('map/unwritable');
  });
});
