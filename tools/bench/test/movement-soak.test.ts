import { REALISTIC_TUNING } from '@zfx/movement';
import { hasData } from '@zfx/test-browser/data';
import { beforeAll, describe, expect, test } from 'vitest';
import { frameRateRow } from '../src/suites/movement/frame-rates.js';
import { loadArena } from '../src/suites/movement/maps.js';
import { soak } from '../src/suites/movement/soak.js';

const steps = 3000;

describe.skipIf(!hasData('random play on real maps'))('random play', () => {
  let map;
  beforeAll(async () => void (map = await loadArena('quake/dm4.map')));

  test.for([
    ['a compiled level', {}],
    ['its triangles', { onTriangles: true }],
    ['quantised, realistic states', { quantised: true, tuning: REALISTIC_TUNING }],
  ])('finds no fault with %s', ([, options]) => {
    const { faults, meanSpeed } = soak(map, { steps, ...options });
    expect(faults).toEqual([]);
    expect(meanSpeed).toBeGreaterThan(1.5);
  });

  test("finds no fault in a Quake .bsp file's hulls", async () => {
    const bsp = await loadArena('librequake/lqdm9.bsp');
    expect(soak(bsp, { steps, quantised: true }).faults).toEqual([]);
  });

  test('takes the same path at 30, 60 and 240 frames a second', async () => {
    expect((await frameRateRow(map, 1)).ours).toBe(0);
  });

  test('does find the faults of a spoilt world', () => {
    const faultsWith = (change) => {
      const spoil = (world) => ({ traceBox: (...query) => change(world, ...query) });
      return soak(map, { steps: 600, spoil }).faults.join();
    };
    const thinner = (world, out, from, to, [x, y, z]) =>
      world.traceBox(out, from, to, [Math.max(0, x - 0.003), y, z]);
    const sticky = (world, out, from, to, half) => {
      if (from[0] === to[0] && from[2] === to[2]) return world.traceBox(out, from, to, half);
      const length = Math.hypot(to[0] - from[0], to[2] - from[2]);
      const normal = [(from[0] - to[0]) / length, 0, (from[2] - to[2]) / length];
      return Boolean(Object.assign(out, { fraction: 0, normal, startSolid: false }));
    };
    expect(faultsWith(thinner)).toContain('inside a solid');
    expect(faultsWith(sticky)).toContain('wedged');
  });
});
