import { readFileSync } from 'node:fs';
import { readMap } from '@zfx/level/map';
import { dataPath, hasData } from '@zfx/test-browser/data';
import { describe, expect, it } from 'vitest';
import { compileLevel } from '../src/compile-level.js';
import { culledLines } from './support/sight.js';

const isPresent = hasData('the visibility of the sample maps');
const facts = isPresent ? JSON.parse(readFileSync(dataPath('expected.json'), 'utf8')).files : {};
const maps = Object.keys(facts).filter((path) => path.endsWith('.map'));

/** The mean share of leaves that a leaf sees, by the usual compiler. */
const USUAL = { lqdm9: 0.37, dm4: 0.22, lqdm1: 0.63, lqdm7: 0.59, e2m2: 0.19, e2m4: 0.07 };

describe.skipIf(!isPresent)('B12: the PVS of a sample map', () => {
  it.each(maps)('culls none of 10,000 clear lines, and is tight: %s', async (path) => {
    const { document } = readMap(readFileSync(dataPath(path)));
    const { level, figures } = await compileLevel(document, { light: false, workers: 0 });
    expect(figures.fullVisibility).toBe(true);
    expect(culledLines(level, 10_000)).toEqual([]);
    const usual = USUAL[path.match(/(\w+)\.map/)[1]];
    if (usual) expect(figures.visibleShare).toBeLessThanOrEqual(usual * 1.25);
  });
});
