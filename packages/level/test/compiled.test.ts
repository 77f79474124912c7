import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { inflateRawSync } from 'node:zlib';
import { createFolderSource } from '@zfx/assets/node';
import { createTrace } from '@zfx/scene-management';
import { dataPath, hasData } from '@zfx/test-browser/data';
import { describe, expect, it } from 'vitest';
import { createRandom, fuzz } from '../../assets/test/fuzz.js';
import { Deflater } from '../src/compiled/deflate.js';
import { readCompiledLevel, validateLevel, writeCompiledLevel } from '../src/compiled/index.js';
import { levelSections } from '../src/compiled/schema.js';
import * as queries from '../src/index.js';
import { readLevel } from '../src/read/index.js';
import { missingFields } from './fields.js';
import { fullLevel } from './full-level.js';
import { failure } from './maps.js';
import { chunk, fileOf, section, sectionsOf, words } from './zfxlevel-files.js';

const VERSION_1 = readFileSync(new URL('fixtures/version-1.zfxlevel', import.meta.url));
const sections = sectionsOf(VERSION_1);
const packed = Object.fromEntries(
  Object.entries(sections).map(([id, bytes]) => [id, section(id, bytes)]),
);
const withChunks = (changes) => fileOf(...Object.values({ ...packed, ...changes }));
const reload = (level) => readCompiledLevel(writeCompiledLevel(level));
const isSame = (a, b) => Buffer.compare(a, b) === 0;

describe('a compiled level', () => {
  it('keeps every field', () => {
    const level = fullLevel();
    level.models[0].meshes = Uint32Array.of(0, 1);
    const missing = [
      ...missingFields('level.ts', level),
      ...missingFields('textures/texture.ts', level, /^LevelTexture$/),
    ];
    expect(missing, 'add to full-level.ts').toEqual([]);
    expect(reload(level)).toStrictEqual(level);
  });

  it('is specified field by field, in order', () => {
    const page = readFileSync(
      new URL('../../../docs/formats/zfxlevel.md', import.meta.url),
      'utf8',
    );
    const specified = {};
    let id;
    for (const [, record, field, optional] of page
      .split('## Contents')[1]
      .matchAll(/^\| (?:`(\w{4})`)? +\| `(\w+)`( \?)?/gm)) {
      (specified[(id = record ?? id)] ??= []).push(field + (optional ?? ''));
    }
    const entries = ({ id, fields, required }) => [
      [
        words(id).toString(),
        fields.map(({ name }, bit) => name + ((required >> bit) & 1 ? '' : ' ?')),
      ],
      ...fields.flatMap(({ of }) => (of ? entries(of) : [])),
    ];
    expect(specified).toEqual(Object.fromEntries(levelSections(undefined).flatMap(entries)));
  });

  it('leaves out what is missing', () => {
    const level = fullLevel();
    const [[, texture]] = level.textures;
    texture.path = undefined;
    delete level.light;
    delete level.cells.visibility;
    delete level.models[0].collision.hulls;
    level.chunks.clear();
    expect(reload(level)).toStrictEqual(level);
  });

  it.each([
    ['version', (level) => (level.chunks.get('navigation').version = -1)],
    ['indices', (level) => (level.indices = Uint16Array.from(level.indices))],
    [
      'chunks',
      (level) =>
        [...'\ud801\ud802'].forEach((key) =>
          level.chunks.set(key, { version: 1, bytes: Uint8Array.of() }),
        ),
    ],
  ])('is not written with a "%s" that would read differently', (field, spoil) => {
    const level = fullLevel();
    spoil(level);
    expect(failure(() => writeCompiledLevel(level))).toMatchObject({
      code: 'zfxlevel/unwritable',
      message: expect.stringContaining(`"${field}"`),
    });
  });

  it('of version 1 stays readable', () => {
    const level = fullLevel();
    // The fixture's textures have none of these.
    for (const texture of level.textures.values())
      for (const map of ['normalMap', 'glossMap', 'glowMap']) delete texture[map];
    expect(level).toMatchObject(readCompiledLevel(VERSION_1));
    expect(readCompiledLevel(VERSION_1).models[0]).not.toHaveProperty('meshes');
  });

  it('of version 1 with meshes stays readable', () => {
    const bytes = readFileSync(new URL('fixtures/version-1-meshes.zfxlevel', import.meta.url));
    const level = readCompiledLevel(VERSION_1);
    level.models[0].meshes = Uint32Array.of(0, 1);
    expect(readCompiledLevel(bytes)).toStrictEqual(level);
  });

  it('has the same bytes, whatever its name and wherever its arrays lie', () => {
    const moved = { ...fullLevel(), file: 'elsewhere.map' };
    for (const image of [moved.light.lightmap, ...moved.textures.values()]) {
      image.data = Buffer.concat([Buffer.of(9), image.data]).subarray(1);
    }
    moved.portals.planes = Float32Array.of(7, ...moved.portals.planes).subarray(1);
    const bytes = writeCompiledLevel(fullLevel());
    expect(isSame(writeCompiledLevel(moved), bytes)).toBe(true);
    expect(isSame(writeCompiledLevel(readCompiledLevel(bytes)), bytes)).toBe(true);
  });

  it('keeps pictures of any shape and colours, and chunks that span pieces', () => {
    const random = createRandom(1);
    const level = fullLevel();
    for (const [width, height, colours] of [
      [1, 1, 1],
      [1, 900, 900],
      [900, 1, 900],
      [64, 64, 256],
      [64, 64, 257],
    ]) {
      const palette = Array.from({ length: colours }, () => random(2 ** 32));
      const data = new Uint8Array(
        Uint32Array.from({ length: width * height }, (_, i) => palette[i % colours]).buffer,
      );
      level.textures.set(`${width} ${colours}`, {
        width,
        height,
        data,
        path: '',
        cutout: true,
        fullbright: false,
      });
    }
    const bytes = Uint8Array.from({ length: 600_000 }, (_, i) => random(i < 300_000 ? 256 : 4));
    level.chunks.set('noise', { version: 1, bytes });
    const file = writeCompiledLevel(level);
    const copy = readCompiledLevel(file);
    for (const [name, { data }] of level.textures)
      expect(isSame(copy.textures.get(name).data, data), name).toBe(true);
    expect(isSame(copy.chunks.get('noise').bytes, bytes)).toBe(true);
    expect(sectionsOf(file).XTRA.includes(bytes)).toBe(true);
  });

  it
    .skipIf(!hasData('the compiled sample levels'))
    .each(['librequake/lqdm9', 'openarena/oacmpdm5'])(
    'holds %s.bsp, in under half of its bytes',
    async (name) => {
      const [files, file] = [createFolderSource(dataPath('maps')), `${name}.bsp`];
      const { format, level } = await readLevel(await files.read(file), { file, files });
      const bytes = writeCompiledLevel(level);
      let unpacked = 0;
      const digest = (each) =>
        JSON.stringify(each, (_, value) => {
          if (value instanceof Map) return [...value];
          if (!ArrayBuffer.isView(value))
            return value?.constructor === Object
              ? Object.entries(value)
                  .filter(([, v]) => v !== undefined)
                  .sort(([a], [b]) => (a < b ? -1 : 1))
              : value;
          if (each === level) unpacked += value.byteLength;
          return value.constructor.name + createHash('sha1').update(value).digest('hex');
        });
      expect(format).toBe('bsp');
      expect(digest(readCompiledLevel(bytes, { file }))).toBe(digest(level));
      expect(bytes.length).toBeLessThan(unpacked / 2);
    },
  );
});

describe('Deflater', () => {
  const random = createRandom(2);
  const noise = (length, next = () => random(256)) => Uint8Array.from({ length }, next);
  const again = (gap) => {
    const bytes = new Uint8Array(gap + 40);
    for (const at of [0, gap]) bytes.set(Buffer.from('the quick brown fox jumps'), at);
    return bytes;
  };
  const deflater = new Deflater(2 ** 18);
  const isReadByZlib = (bytes) => isSame(inflateRawSync(deflater.pack(bytes)), bytes);

  it.each([
    ['noise', [noise(2 ** 18)]],
    ['runs of any length', Array.from({ length: 300 }, (_, length) => new Uint8Array(length))],
    [
      'counts that would want very long codes',
      [noise(50_000, () => Math.clz32(random(2 ** 32)) * 8 + (random(64) ? 0 : random(8)))],
    ],
    ['repeats at the edge of the window', [32_767, 32_768, 32_769].map(again)],
  ])('writes %s so that zlib reads them', (_, samples) => {
    expect(samples.every(isReadByZlib)).toBe(true);
  });

  it('finds repeats of all lengths and distances', () => {
    const bytes = noise(2 ** 18);
    for (let at = 500; at < bytes.length; at += random(4)) {
      const distance = 1 + random(Math.min(at, 2 ** (1 + random(15))));
      for (let left = random(300); left > 0 && at < bytes.length; left--)
        bytes[at] = bytes[at++ - distance];
    }
    expect(isReadByZlib(bytes)).toBe(true);
    expect(deflater.pack(bytes).length).toBeLessThan(bytes.length / 5);
  });
});

describe('readCompiledLevel', () => {
  const changed = (at, bytes) =>
    Buffer.concat([VERSION_1.subarray(0, at), bytes, VERSION_1.subarray(at + bytes.length)]);

  it('skips chunks and fields that it does not know, at any alignment, and ignores padding', () => {
    const later = chunk('NEXT', words(1, 2));
    // One field more, as bit 1, and a chunk among the records.
    const XTRA = section(
      'XTRA',
      Buffer.concat([words(8, 3, 1, 77), later, sections.XTRA.subarray(12)]),
    );
    const file = withChunks({ later, XTRA });
    expect(readCompiledLevel(Buffer.concat([Buffer.of(0), file, words(0)]).subarray(1))).toEqual(
      readCompiledLevel(VERSION_1),
    );
  });

  it.each([
    ['bad-signature', /not a \.zfxlevel/, Buffer.from('IBSP and so on, and so forth')],
    [
      'bad-signature',
      /as if it were text/,
      Buffer.from(VERSION_1.toString('latin1').replaceAll('\r\n', '\n'), 'latin1'),
    ],
    ['unsupported-version', /version 2; update @zfx\/level/, changed(8, words(2))],
    ['unexpected-end', /should have/, VERSION_1.subarray(0, -1)],
    ['bad-checksum', /damaged/, changed(99, Buffer.of(VERSION_1[99] ^ 1))],
    ['missing-chunk', /TEXS/, withChunks({ TEXS: Buffer.of() })],
    ['bad-chunk', /WRLD comes twice/, withChunks({ more: packed.WRLD })],
    ['bad-data', /size/, withChunks({ XTRA: section('XTRA', Buffer.alloc(2 ** 22), 2 ** 18) })],
    ['bad-data', /size/, withChunks({ XTRA: section('XTRA', Buffer.alloc(999), 1000) })],
    ['bad-data', /size/, withChunks({ XTRA: section('XTRA', sections.XTRA, 2 ** 29) })],
    ['too-large', /1 GiB/, withChunks({ XTRA: section('XTRA', sections.XTRA, 2 ** 30) })],
    [
      'bad-record',
      /"chunks"/,
      withChunks({
        XTRA: section(
          'XTRA',
          Buffer.concat([words(4, 1, 2), sections.XTRA.subarray(12), sections.XTRA.subarray(12)]),
        ),
      }),
    ],
  ])('gives %s: %s', (code, text, bytes) => {
    const error = failure(() => readCompiledLevel(bytes, { file: 'a' }));
    expect(error).toMatchObject({
      code: `zfxlevel/${code}`,
      file: 'a',
      message: expect.stringMatching(text),
    });
  });

  it('refuses damage behind a good checksum, or gives a level that is safe to use', async () => {
    const trace = createTrace();
    const use = (bytes) => {
      const level = readCompiledLevel(bytes);
      const point = [1, 1, 1];
      const cell = queries.cellAt(level, point);
      expect(cell).toBeLessThan(level.cells.sectors.length);
      queries.canSee(level, cell, 0);
      queries.spawnPoints(level);
      expect(queries.describeLevel(level).visibleShare).toBeLessThanOrEqual(1);
      const styles = queries.evaluateStyles(
        new Float32Array(256),
        level.light ?? { patterns: new Map() },
        1,
      );
      const light = queries.sampleLight([0, 0, 0], level.light, point);
      const tracer = queries.createLevelTracer(level);
      tracer.traceBox(trace, [0, 5, 0], [0, -5, 0], [0.5, 0.9, 0.5]);
      tracer.dispose();
      expect([...styles, ...light, trace.fraction].some(Number.isNaN)).toBe(false);
    };
    const outcomes = [
      await fuzz(VERSION_1.subarray(16, -4), (body) => use(fileOf(body)), { runs: 300 }),
    ];
    for (const [id, runs] of Object.entries({ WRLD: 1200, TEXS: 200, LITE: 400, XTRA: 100 })) {
      outcomes.push(
        await fuzz(sections[id], (bytes) => use(withChunks({ [id]: section(id, bytes) })), {
          runs,
        }),
      );
    }
    expect(outcomes.every(({ refused }) => refused > 50)).toBe(true);
    expect(outcomes[1].read).toBeGreaterThan(50);
  });
});

describe('validateLevel', () => {
  const chain = (count) => ({
    planes: Float32Array.from({ length: count * 4 }, (_, i) => Number(i % 4 === 0)),
    children: Int32Array.from({ length: count * 2 }, (_, i) =>
      i % 2 || i === count * 2 - 2 ? -1 : i / 2 + 1,
    ),
    leafCells: Int32Array.of(0),
  });

  it.each([
    ['indices[2] is 3, not one of 0 to 2', (l) => (l.indices[2] = 3)],
    ['vertices.uvs[1] is NaN', (l) => (l.vertices.uvs[1] = NaN)],
    ['faces.materials[0] is 2', (l) => (l.faces.materials[0] = 2)],
    ['faces.firstVertex[2] is 2', (l) => (l.faces.firstVertex[2] = 2)],
    ['in rows of 3', (l) => (l.faces.gridWidths[1] = 3)],
    ['names "+0lamp"', (l) => l.textures.delete('+0lamp')],
    ['.data has 512 values', (l) => (l.textures.get('+0lamp').width = 17)],
    ['entities[1].model is 2', (l) => (l.entities[1].model = 2)],
    ['models[1].faceCount is 2', (l) => (l.models[1].faceCount = 2)],
    ['faces of other models', (l) => l.models.push(l.models[1])],
    ['models[0].meshes[1] is 2', (l) => (l.models[0].meshes = Uint32Array.of(0, 2))],
    ['models[0].meshes has 1 value', (l) => (l.models[0].meshes = Uint32Array.of(0))],
    ['meshes is not in order', (l) => (l.models[0].meshes = Uint32Array.of(0, 1, 0, 1))],
    ['collision.indices[0] is 3', (l) => (l.models[0].collision.indices[0] = 3)],
    [
      'hulls[0].brushes.firstPlane[1] is 7',
      (l) => (l.models[0].collision.hulls[0].brushes.firstPlane[1] = 7),
    ],
    ['no unit normal', (l) => (l.tree.planes[2] = 0)],
    ['reaches node 0 twice', (l) => (l.tree.children[2] = 0)],
    ['tree.children[3] is -4', (l) => (l.tree.children[3] = ~3)],
    ['tree.leafCells[0] is 2', (l) => (l.tree.leafCells[0] = 2)],
    ['2048 nodes deep', (l) => (l.tree = chain(2049))],
    ['cells.sectors[1] is 1', (l) => l.sectors.pop()],
    ['cells.faces[0] is 2', (l) => (l.cells.faces[0] = 2)],
    ['a cell past the last', (l) => (l.cells.visibility[1] = 4)],
    ['portals.cells[1] is -2', (l) => (l.portals.cells[1] = -2)],
    ['gates[0].portals[0] is 0.5', (l) => (l.portals.gates[0].portals[0] = 0.5)],
    ['gates[0].doors[0] is 2', (l) => (l.portals.gates[0].doors[0] = 2)],
    ['gates[0].targets[1] is 1', (l) => (l.portals.gates[0].targets[1] = 1)],
    ['light.styles has 4 values', (l) => (l.light.styles = new Uint8Array(4))],
    ['pattern of style 0', (l) => l.light.patterns.set(0, '')],
    ['light.probes.data has 38 values', (l) => (l.light.probes.counts[2] = 2)],
  ])('finds that %s, and such a level is not written', (text, spoil) => {
    const level = fullLevel();
    spoil(level);
    for (const work of [validateLevel, writeCompiledLevel]) {
      expect(failure(() => work(level))).toMatchObject({
        code: 'level/invalid',
        message: expect.stringContaining(text),
      });
    }
  });
});
