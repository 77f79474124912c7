import { effect } from '@preact/signals';
import { createMemorySource } from '@zfx/assets';
import { encodePng } from '@zfx/assets/png';
import { compileLevel } from '@zfx/level-compiler';
import { describe, expect, it, onTestFinished } from 'vitest';
import { createCompiler } from '../src/compile/index.js';
import { createCompileJobs } from '../src/compile/jobs.js';
import { createEditor } from '../src/model/index.js';
import { findStart, spareSpawns } from '../src/play/start-place.js';
import { createTextureLibrary } from '../src/textures/index.js';
import { serve } from '../src/workers/calls.js';
import { block, flatImage, levelOf, point, room } from './rooms.js';

const LIGHT = point('light', '128 128 96');

/** The worker's jobs run on this thread, behind a real channel. */
function setUp(document) {
  const editor = createEditor({ document });
  const textures = createTextureLibrary({ readArena: async () => new Map() });
  const sent = [];
  const startWorker = () => {
    const { port1, port2 } = new MessageChannel();
    serve(createCompileJobs(), port2);
    port2.addEventListener('message', ({ data }) => sent.push(...(data.input?.added ?? [])));
    return Object.assign(port1, { terminate: () => port1.close() });
  };
  const compiler = createCompiler({ editor, textures, startWorker });
  onTestFinished(() => compiler.dispose());
  const results = [];
  effect(() => void (compiler.compiled.value && results.push(compiler.compiled.value)));
  return { editor, textures, compiler, results, sent };
}

describe('the background compiler', () => {
  it('follows an edit by itself with geometry, a draft and the light, and sends only what changed', async () => {
    const { editor, compiler, results, sent } = setUp(
      levelOf(room([0, 0, 0, 160, 160, 128]), LIGHT),
    );
    await compiler.require('unlit');
    results.length = sent.length = 0;
    editor.addBrushes([block([0, 0, 0, 32, 32, 32])]);
    expect(compiler.stage.value).toBe('waiting');
    await expect.poll(() => compiler.stage.value, { timeout: 100_000 }).toBe('done');
    expect(results.map(({ light }) => light)).toEqual(['unlit', 'draft', 'final']);
    expect(results.every(({ document }) => document === editor.document.value)).toBe(true);
    expect(results[2].level.light.lightmap.width).toBeGreaterThan(0);
    // The brush, the world and the document.
    expect(sent).toHaveLength(3);
  });

  it('gives the leak path in map space, and the object that a warning is about', async () => {
    const { editor, compiler } = setUp(levelOf(room().toSpliced(1, 1), LIGHT));
    await compiler.require('unlit');
    expect(compiler.leak.value[0]).toEqual([128, 128, 96]);
    expect(compiler.warnings.value.map(({ code, subject }) => [code, subject === LIGHT])).toEqual([
      ['compile/leak', true],
    ]);
    editor.addBrushes([room()[1]]);
    await compiler.require('unlit');
    expect([compiler.leak.value, compiler.warnings.value]).toEqual([undefined, []]);
  });

  it('waits out a drag, and compiles again for a texture that the level uses', async () => {
    const { editor, textures, compiler } = setUp(levelOf(room(), LIGHT));
    const first = await compiler.require('unlit');
    await textures.add(createMemorySource({ 'other.png': encodePng(flatImage(2, 2)) }));
    expect((await compiler.require('unlit')).level.vertices).toEqual(first.level.vertices);
    expect(compiler.stage.value).not.toBe('waiting');
    await textures.add(createMemorySource({ 'stone.png': encodePng(flatImage(2, 2)) }));
    expect((await compiler.require('unlit')).level.textures.get('stone')).toBe(
      textures.get('stone'),
    );

    const drag = editor.begin('Drag');
    drag.update(() => editor.addBrushes([block([0, 0, 0, 8, 8, 8])]));
    await new Promise((resolve) => setTimeout(resolve, 400));
    expect(compiler.stage.value).toBe('waiting');
    editor.open();
    expect([compiler.stage.value, compiler.compiled.value]).toEqual(['idle', undefined]);
  });
});

describe('a player is put down', () => {
  const SPAWN = point('info_player_start', '64 192 24');
  const slab = [block([0, 0, -16, 256, 256, 0])];
  const twoFloors = [...room([0, 0, 0, 256, 256, 256]), block([0, 0, 112, 256, 128, 128])];

  it.each([
    ['under the camera', levelOf(room(), SPAWN), [200, 100, 90], [200, 100, 0]],
    ['under a camera at the ceiling', levelOf(room(), SPAWN), [200, 100, 127], [200, 100, 0]],
    ['under a camera at the floor', levelOf(room(), SPAWN), [200, 100, 2], [200, 100, 0]],
    ['clear of a wall', levelOf(room(), SPAWN), [250, 100, 60], [232, 100, 0]],
    ['on the upper floor', levelOf(twoFloors, SPAWN), [100, 60, 200], [100, 60, 128]],
    ['in the room under a roof', levelOf(room(), SPAWN), [200, 100, 900], [200, 100, 0]],
    ['in it too with no entity', levelOf(room()), [200, 100, 900], [200, 100, 0]],
    ['at the spawn point from outside', levelOf(room(), SPAWN), [900, 900, 300], [64, 192, 0]],
    ['in a room, with no spawn point', levelOf(room()), [900, 900, 300], [128, 128, 0]],
    [
      'in a room that leaks',
      levelOf(room().toSpliced(1, 1), SPAWN),
      [200, 100, 300],
      [200, 100, 0],
    ],
    ['on a lone slab', levelOf(slab, SPAWN), [200, 100, 300], [200, 100, 0]],
    [
      'nowhere on a bare trigger',
      levelOf([block([0, 0, 0, 64, 64, 8], 'trigger')]),
      [32, 32, 90],
      undefined,
    ],
  ])('%s', async (_, document, position, feet) => {
    const { level } = await compileLevel(document, { light: false });
    const start = findStart(level, { position, forward: [-1, 0, 0] }, 'camera');
    const [x, y, z] = start?.position.map((value) => Math.round(value * 32) + 0) ?? [];
    expect(start && [x, 0 - z, y]).toEqual(feet);
    if (start && feet[0] === position[0]) expect(start.yaw).toBeCloseTo(Math.PI / 2);
  });
});

it.each([
  ['has a spawn point elsewhere', levelOf(room(), point('info_player_start', '200 200 24')), 0],
  ["has only the player's", levelOf(room(), point('info_player_start', '32 32 24')), 1],
  ['has none', levelOf(room()), 1],
  ['is a cupboard', levelOf(room([0, 0, 0, 64, 64, 128])), undefined],
])(
  'a bot gets a place apart from the player, or stays out, if the level %s',
  async (_, document, count) => {
    const { level } = await compileLevel(document, { light: false });
    expect(spareSpawns(level, { position: [1, 0, -1], yaw: 0 })?.length).toBe(count);
  },
);
