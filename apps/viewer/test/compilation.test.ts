import { readMap } from '@zfx/level/map';
import { expect, test } from 'vitest';
import { Compilation, workerCount } from '../src/level/compilation.js';
import { buildLevel } from '../src/level/load.js';
import { hall } from './maps.js';

test('editions arrive in order, a cancel keeps the last, and going back needs no compile', async () => {
  const source = buildLevel(readMap(hall('Hall')).document, new Map(), []).content;
  const shown = [];
  const compilation = new Compilation(source, {
    show: async (edition) => void (shown.push(edition) === 2 && compilation.cancel()),
    changed() {},
  });
  await compilation.aimAt('full', 0);
  expect(compilation.state.stage).toBe('cancelled');
  expect(shown.map(({ light }) => light !== undefined)).toEqual([false, true]);

  const [unlit, draft] = shown;
  for (const [target, edition] of Object.entries({ unlit, none: source, draft })) {
    await compilation.aimAt(target, 0);
    expect(shown.at(-1)).toBe(edition);
  }
  expect(compilation.state.stage).toBe('done');
});

test('without a GPU, the compile leaves a core for the picture', () => {
  const threads = (cores, isSoftware) => 1 + workerCount(cores, isSoftware);
  expect([1, 2, 8].map((cores) => threads(cores, true))).toEqual([1, 1, 7]);
  expect([1, 2, 8].map((cores) => threads(cores, false))).toEqual([1, 2, 8]);
});
