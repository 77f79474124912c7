import { once } from 'node:events';
import { describeLevel } from '@zfx/level';
import { writeCompiledLevel } from '@zfx/level/compiled';
import { readMap } from '@zfx/level/map';
import { beforeAll, describe, expect, it } from 'vitest';
import { compileLevel, compileLevelInWorker } from '../src/index.js';
import { block, openMap, yard } from './support/open-map.js';

const walls = [0, 48, 0].map((y, i) => block(40 + i * 48, y, 0, 56 + i * 48, y + 144, 128));
const { document } = readMap(yard(192, 128, walls), { file: 'yard.map' });
const leaking = readMap(yard(192, 128, walls, { lid: false })).document;
const image = { width: 2, height: 2, data: new Uint8Array(16).fill(200) };
const textures = new Map([
  ['wall', { ...image, path: 'wall.png', cutout: false, fullbright: false }],
]);

async function watch(compile, options) {
  const progress = [];
  const previews = [];
  const result = await compile(document, {
    textures,
    workers: 0,
    onProgress: (step) => progress.push(step),
    onPreview: (preview) => previews.push(preview),
    ...options,
  });
  return {
    ...result,
    progress,
    previews,
    stages: [...new Set(progress.map(({ stage }) => stage))],
  };
}

let plain;
beforeAll(async () => void (plain = await compileLevel(document, { textures, workers: 0 })));

it('gives a lit level with visibility, and figures that describe it', () => {
  const { level, figures, warnings } = plain;
  const { sealed, leaves, portals, triangles, visibleShare } = describeLevel(level);
  expect(figures).toMatchObject({ sealed, leaves, portals, triangles, visibleShare });
  expect(figures).toMatchObject({ sealed: true, fullVisibility: true });
  expect(visibleShare).toBeLessThan(1);
  expect(Object.keys(figures.stageSeconds)).toEqual(['geometry', 'visibility', 'light']);
  expect(level.light).toBeDefined();
  expect(warnings).toEqual([]);
});

it('F32: compiles a level that leaks, with a warning and the way out', async () => {
  const { level, leak, warnings, figures } = await compileLevel(leaking, {
    light: false,
    workers: 0,
  });
  expect(figures.sealed).toBe(false);
  expect(warnings.map(({ code }) => code)).toEqual(['compile/leak']);
  expect(leak.at(-1)[1]).toBeGreaterThanOrEqual(4);
  expect(level.light).toBeUndefined();
});

it('says when visibility ran out of budget', async () => {
  const { figures, warnings } = await watch(compileLevel, { light: false, visibilityBudget: 0 });
  expect(figures).toMatchObject({ fullVisibility: false, visibleShare: 1 });
  expect(warnings).toMatchObject([{ code: 'compile/visibility-budget', file: 'yard.map' }]);
});

it('makes no draft before a final light that is one', async () => {
  const { stages, previews } = await watch(compileLevel, { light: 'draft' });
  expect(stages).toEqual(['geometry', 'visibility', 'light']);
  expect(previews.map(({ kind }) => kind)).toEqual(['unlit']);
});

it('compiles a document with nothing in it', async () => {
  const { level, figures } = await compileLevel({ entities: [] }, { workers: 0 });
  expect(figures).toMatchObject({ sealed: false, triangles: 0, visibleShare: 1 });
  expect(writeCompiledLevel(level).length).toBeGreaterThan(0);
});

it.each(['geometry', 'visibility', 'draft', 'light'])('can be cancelled in its %s', async (at) => {
  const control = new AbortController();
  let last;
  const onProgress = ({ stage }) => (last = stage) === at && control.abort('enough');
  await expect(watch(compileLevel, { signal: control.signal, onProgress })).rejects.toBe('enough');
  expect(last).toBe(at);
});

it('ends its worker when it is cancelled', async () => {
  const control = new AbortController();
  const exit = once(process, 'worker').then(([worker]) => once(worker, 'exit'));
  const options = { visibilityBudget: Infinity, workers: 0, signal: control.signal };
  const compile = compileLevelInWorker(readMap(openMap(40)).document, {
    ...options,
    onProgress: () => control.abort('enough'),
  });
  await expect(compile).rejects.toBe('enough');
  expect(await exit).toEqual([1]);
});

describe.each([
  ['on this thread', compileLevel],
  ['in a worker', compileLevelInWorker],
])('%s', (_, compile) => {
  it('reports each stage, and gives the level unlit, then as a draft, then finished', async () => {
    const { level, progress, stages, previews } = await watch(compile);
    expect(stages).toEqual(['geometry', 'visibility', 'draft', 'light']);
    for (const name of stages) {
      const steps = progress.filter(({ stage }) => stage === name).map(({ fraction }) => fraction);
      expect(steps).toEqual([...new Set([0, ...steps, 1])].sort((a, b) => a - b));
    }
    const [unlit, draft] = previews;
    expect(previews.map(({ kind }) => kind)).toEqual(['unlit', 'draft']);
    expect(unlit.level.light).toBeUndefined();
    expect(unlit.level.cells.visibility).toEqual(plain.level.cells.visibility);
    expect(draft.level.light).toBeDefined();
    expect(level.textures.get('wall')).toBe(textures.get('wall'));
    expect(Buffer.compare(writeCompiledLevel(level), writeCompiledLevel(plain.level))).toBe(0);
  });

  it('refuses a bad option, or a signal that has fired, before any work', async () => {
    const bad = [
      { light: true },
      { visibilityBudget: -1 },
      { visibilityBudget: NaN },
      { workers: 0.5 },
    ];
    for (const options of bad) {
      await expect(compile(document, options)).rejects.toMatchObject({
        code: 'compile/bad-option',
      });
    }
    await expect(compile(document, { signal: AbortSignal.abort('no') })).rejects.toBe('no');
  });

  it('ends with what a callback throws', async () => {
    const onPreview = () => {
      throw new RangeError('mine');
    };
    await expect(watch(compile, { onPreview })).rejects.toThrow('mine');
  });
});
