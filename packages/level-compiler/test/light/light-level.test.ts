import { readFileSync } from 'node:fs';
import { createFolderSource } from '@zfx/assets/node';
import { spawnPoints } from '@zfx/level';
import { readBsp } from '@zfx/level/bsp';
import { validateLevel, writeCompiledLevel } from '@zfx/level/compiled';
import { readMap } from '@zfx/level/map';
import { loadLevelTextures } from '@zfx/level/textures';
import { dataPath, hasData } from '@zfx/test-browser/data';
import { describe, expect, it } from 'vitest';
import { compileLevel } from '../../src/compile-level.js';
import { compileGeometry } from '../../src/geometry/compile-geometry.js';
import { runSteps } from '../../src/geometry/steps.js';
import { lightLevel } from '../../src/light/light-level.js';
import { prepare } from '../../src/light/prepare.js';
import { effortOf } from '../../src/light/quality.js';
import { createWorkerPool } from '../../src/workers/pool.js';
import { box, entity, polygon, read, start, twoRooms, walls, world } from '../geometry/build.js';
import { brightnesses, correlation, createEye, mean } from './look.js';
import { lamp, light, plainWorld } from './rooms.js';

const rooms = () =>
  compileGeometry(
    read(
      entity('worldspawn', { _bouncestyled: 1 }, ...twoRooms),
      lamp('64 64 64'),
      lamp('400 200 32', { style: 1 }),
      start(),
    ),
  );

it('gives the same bytes on workers, and leaves its input alone', async () => {
  const { level } = await rooms();
  const before = writeCompiledLevel(level);
  const alone = await lightLevel(level, { workers: 0, quality: 'draft' });
  const warnings = [];
  const pool = createWorkerPool({
    workers: 2,
    callerWorks: false,
    onWarning: (each) => warnings.push(each),
  });
  const shared = await lightLevel(level, { pool, quality: 'draft' }).finally(() => pool.dispose());
  expect(warnings).toEqual([]);
  expect(Buffer.compare(writeCompiledLevel(shared), writeCompiledLevel(alone))).toBe(0);
  expect(Buffer.compare(writeCompiledLevel(level), before)).toBe(0);
});

it('lights alike whether or not visibility rules lights out', async () => {
  const baffles = [1, 2, 3, 4].map((i) =>
    box('wall', [i * 96, (i % 2) * 64, 0], [i * 96 + 16, 192 + (i % 2) * 64, 64]),
  );
  const lamps = [48, 250, 450].map((x) => lamp(`${x} 128 32`, { delay: 1 }));
  const document = read(world(...walls([0, 0, 0], [496, 256, 64]), ...baffles), ...lamps, start());
  const { level, figures } = await compileLevel(document, { light: 'draft', workers: 0 });
  expect(figures.visibleShare).toBeLessThan(0.8);
  const blind = { ...level, cells: { ...level.cells, visibility: undefined } };
  const { lightmap, probes } = (await lightLevel(blind, { quality: 'draft', workers: 0 })).light;
  expect(Buffer.compare(lightmap.data, level.light.lightmap.data)).toBe(0);
  expect(Buffer.compare(probes.data, level.light.probes.data)).toBe(0);
});

it('tells its progress, and stops wherever it is cancelled', async () => {
  const { level } = await rooms();
  const told = [];
  await lightLevel(level, {
    workers: 0,
    quality: 'draft',
    onProgress: ({ fraction }) => told.push(fraction),
  });
  expect(told).toEqual(told.toSorted((a, b) => a - b));
  expect([told[0], told.at(-1)]).toEqual([0, 1]);
  for (const when of [0, 0.3, 0.9]) {
    const control = new AbortController();
    const onProgress = ({ fraction }) => fraction >= when && control.abort('stop');
    const lit = lightLevel(level, {
      workers: 0,
      quality: 'draft',
      signal: control.signal,
      onProgress,
    });
    await expect(lit).rejects.toBe('stop');
  }
  await expect(lightLevel(level, { quality: 'best' })).rejects.toMatchObject({
    code: 'compile/bad-option',
  });
});

it.each([
  ['nothing', [world()]],
  ['only sky', [world(...walls(undefined, undefined, 'sky1')), lamp('9 9 9')]],
  [
    'slivers',
    [
      world(box('wall', [0, 0, 0], [0.05, 0.05, 300]), box('wall', [9, 9, 9], [9.1, 9.1, 9.1])),
      lamp('9 9 9'),
    ],
  ],
  [
    'absurd keys',
    [
      entity(
        'worldspawn',
        {
          _range: 1e30,
          _gamma: 1e-9,
          _dirtgain: 1e30,
          _bounce: 1e9,
          _sunlight: -1e30,
          _dist: 1e-300,
        },
        ...walls(),
      ),
      lamp('0 0 0', {
        light: 1e38,
        delay: 2,
        wait: 1e-320,
        _deviance: 1e20,
        target: 'self',
        targetname: 'self',
      }),
      lamp('1e99 NaN', { light: -1e38, delay: 1, mangle: '1e99', angle: 1e9, _surface: 'wall' }),
    ],
  ],
])('makes a valid level of %s', async (_, entities) => {
  const { level } = await light(entities, { quality: 'draft' });
  expect(() => validateLevel(level)).not.toThrow();
});

it('uses larger texels for a very long face, and says so', async () => {
  const warnings = [];
  const vast = read(plainWorld({}), lamp('0 0 128', { delay: 3, _anglescale: 0 }));
  vast.entities[0].polygons = [
    polygon([
      [-3e4, -64, 0],
      [3e4, -64, 0],
      [3e4, 64, 0],
      [-3e4, 64, 0],
    ]),
  ];
  const options = { quality: 'draft', onWarning: ({ code }) => warnings.push(code) };
  const { level, floor } = await light(vast, options);
  expect(level.light.lightmap.width).toBeLessThanOrEqual(1024);
  expect(floor(20000, 0)).toBeCloseTo(300, -1);
  expect(warnings).toEqual(['light/coarse']);
});

it('keeps to a number of texels however vast the level', async () => {
  const { level } = await compileGeometry(
    read(world(...walls([-2048, -2048, -2048], [2048, 2048, 2048])), start()),
  );
  const effort = { ...effortOf('high'), maxTexels: 20_000 };
  const { stage } = await runSteps(prepare(level, effort, [], new Float32Array(), () => {}));
  expect(stage.samples.cells.length).toBeLessThanOrEqual(20_000);
  expect(stage.samples.cells.length).toBeGreaterThan(4_000);
});

describe.skipIf(!hasData('lighting the sample maps'))('beside its .bsp', () => {
  it.each(['lqdm7', 'lqdm9'])('a draft of %s is as bright in the same places', async (name) => {
    const files = await createFolderSource(dataPath('maps/librequake'));
    const { document } = readMap(readFileSync(dataPath(`maps/librequake/${name}.map`), 'latin1'));
    const { textures } = await loadLevelTextures(document, files);
    const { level, eye } = await light(document, { textures, quality: 'draft' });
    validateLevel(level);
    const bytes = readFileSync(dataPath(`maps/librequake/${name}.bsp`));
    const theirEye = createEye((await readBsp(bytes, { file: `${name}.bsp`, files })).level);
    for (const { position, yaw } of spawnPoints(document)) {
      const view = { position: position.with(1, position[1] + 1.45), yaw };
      // Without textures, which would agree by themselves.
      const [ours, theirs] = [eye, theirEye].map((each) =>
        brightnesses(each.picture(view, 40, 24, false)),
      );
      expect(correlation(ours, theirs)).toBeGreaterThan(0.85);
      expect(Math.abs(mean(ours) / mean(theirs) - 1)).toBeLessThan(0.25);
    }
  });
});
