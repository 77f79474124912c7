import { Contents } from '@zfx/scene-management';
import { describe, expect, test } from 'vitest';
import { block, EAST, filled, floor, heights, pace, PRESETS, spread } from './course.js';
import { standing, worldOf } from './course.js';

const tower = worldOf(floor, block(2, 50, 0, 5));
const world = filled(tower, [Contents.ladder, 1.9, 2, 0, 5, -0.5, 0.5]);

describe.for(PRESETS)('%s', ([, tuning]) => {
  function halfwayUp() {
    const climber = standing(world, [0, 0, 0], { tuning });
    for (let i = 0; i < 200 && climber.state.position[1] < 2.5; i++) climber.run(1, { forward: 1 });
    expect(climber.state.climbing).toBe(true);
    return climber;
  }

  test.for([0, 0.6])('climbs over the top, looking %f rad askew', (askew) => {
    const { state, run } = halfwayUp();
    run(5, { forward: 1, yaw: EAST + askew });
    expect(state.velocity[1]).toBe(tuning.climbSpeed);
    run(120, { forward: 1 });
    expect(state).toMatchObject({ grounded: true, climbing: false });
    expect(state.position[1]).toBeCloseTo(5, 2);
  });

  test('hangs still, whichever way it looks', () => {
    const { run } = halfwayUp();
    expect(spread(heights([...run(30), ...run(30, { yaw: -EAST })]))).toBe(0);
  });

  test.for([{ forward: -1 }, { forward: 1, pitch: -1 }])('goes down with %o', (wishes) => {
    const { state, run } = halfwayUp();
    const path = run(100, wishes);
    expect(Math.min(...path.map(({ velocity }) => velocity[1]))).toBe(-tuning.climbSpeed);
    expect(state).toMatchObject({ grounded: true, climbing: false });
  });

  test('leaps off backward with jump, and falls off the side', () => {
    const leaper = halfwayUp();
    expect(leaper.run(1, { jump: true })[0].jumped).toBe(true);
    leaper.run(90);
    expect(leaper.state.position[0]).toBeLessThan(0);
    const { state, run } = halfwayUp();
    run(150, { right: 1 });
    expect(state.position[1]).toBeCloseTo(0, 2);
  });

  test('is caught by the ladder when it backs slowly over the edge', () => {
    const { state, run } = standing(world, [2.5, 5.01, 0], { tuning });
    const path = run(400, { forward: -0.3 });
    expect(path.some(({ climbing }) => climbing)).toBe(true);
    expect(Math.min(...path.map(({ velocity }) => velocity[1]))).toBeGreaterThan(-3);
    expect(state.position[1]).toBeLessThan(2);
  });

  test('runs past one along the wall', () => {
    const { state, run } = standing(world, [1.99 - tuning.width / 2, 0, 5], { tuning });
    expect(run(120, { forward: 1, yaw: 0 }).every(({ grounded }) => grounded)).toBe(true);
    expect(pace(state)).toBeCloseTo(tuning.speed, 6);
  });
});
