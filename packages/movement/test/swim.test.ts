import { Contents } from '@zfx/scene-management';
import { describe, expect, test } from 'vitest';
import { block, filled, floor, heights, pace, player, PRESETS, prism } from './course.js';
import { spread, stairs, standing, worldOf } from './course.js';

const SURFACE = 6;
const pool = (...solids) =>
  filled(worldOf(floor, ...solids), [Contents.water, -50, 50, 0, SURFACE]);

describe.for(PRESETS)('%s', ([, tuning]) => {
  const swimmer = (world, y) => player(world, [0, y, 0], { tuning });

  test('swims where it looks, and sinks slowly when idle', () => {
    const { state, run } = swimmer(pool(), 3);
    run(45);
    expect(state).toMatchObject({ liquid: Contents.water, liquidDepth: 3 });
    expect(state.velocity[1]).toBeCloseTo(-tuning.sinkSpeed, 0);
    run(150, { forward: 1, pitch: 0.1 });
    expect(Math.hypot(...state.velocity)).toBeCloseTo(tuning.swimSpeed, 1);
    expect(state.velocity[1] / state.velocity[0]).toBeCloseTo(Math.tan(0.1), 2);
  });

  test('rises with jump, floats still with its head out, and dives with crouch', () => {
    const { state, run } = swimmer(pool(), 2);
    run(180, { jump: true });
    const afloat = [...run(60, { jump: true }), ...run(60)];
    expect(spread(heights(afloat))).toBeLessThan(0.02);
    expect(afloat.every(({ liquidDepth }) => liquidDepth === 2)).toBe(true);
    run(240, { crouch: true });
    expect(state).toMatchObject({ liquidDepth: 3, grounded: true });
  });

  test.for([
    [0, true],
    [0.3, true],
    [0.65, true],
    [1.5, false],
  ])('gets out onto a bank %f m above the water: %s', ([bank, getsOut]) => {
    const { state, run } = swimmer(pool(block(2, 50, 0, SURFACE + bank)), 4);
    run(120, { jump: true });
    run(200, { forward: 1, right: 0.3 });
    expect(state.grounded && state.position[1] > SURFACE + bank - 0.01).toBe(getsOut);
    expect(state.liquidDepth).toBe(getsOut ? 0 : 2);
  });

  test('walks out by stairs, and by a beach', () => {
    // prettier-ignore
    const beach = prism([[1, 0], [50, 0], [50, 6.5], [12, 6.5]]);
    for (const shore of [stairs(1, 0.25, 0.4, 26), beach]) {
      const { state, run } = swimmer(pool(shore), 0.01);
      for (let i = 0; i < 60 && state.position[0] < 14; i++) run(10, { forward: 1 });
      expect(state).toMatchObject({ liquidDepth: 0, grounded: true });
    }
  });
});

test('water breaks a fall', () => {
  const path = player(pool(), [0, 12, 0]).run(400);
  expect(Math.max(...path.map(({ landingSpeed }) => landingSpeed))).toBeLessThan(3);
  expect(path.at(-1).grounded).toBe(true);
});

test('wades through shallow lava at a run, and says what it is in', () => {
  const { state, run } = standing(filled(worldOf(floor), [Contents.lava, -50, 50, 0, 0.5]));
  run(60, { forward: 1 });
  expect(state).toMatchObject({ liquid: Contents.lava, liquidDepth: 1 });
  expect(pace(state)).toBeCloseTo(10, 6);
});
