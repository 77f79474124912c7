import { describe, expect, test } from 'vitest';
import { ARENA_TUNING, REALISTIC_TUNING } from '../src/index.js';
import { block, EAST, floor, heights, pace, player, prism, ramp, spread } from './course.js';
import { stairs, standing, TICK, turned, UNIT, worldOf } from './course.js';

const flat = worldOf(floor);
const isGrounded = ({ grounded }) => grounded;

describe('on a floor', () => {
  test('F19 walking to and fro over seams stays grounded and level, and never stalls', () => {
    const tiles = Array.from({ length: 80 }, (_, i) => block(i / 2 - 20, i / 2 - 19.5, -1, 0.3));
    const { run } = standing(worldOf(turned(tiles.flat(), 0.3)), [0, 1, 0]);
    const legs = [1, -1, 1, -1, 1, -1, 1, -1, 1, -1].map((forward) => run(60, { forward }));
    expect(legs.flat().every(isGrounded)).toBe(true);
    expect(spread(heights(legs.flat()))).toBeLessThan(1e-9);
    for (const leg of legs) {
      for (let i = 30; i < 60; i++) {
        expect(Math.abs(leg[i].position[0] - leg[i - 1].position[0])).toBeCloseTo(10 * TICK, 9);
      }
    }
  });

  test('X8 looking up neither lifts nor slows a walker', () => {
    const level = standing(flat).run(60, { forward: 1 });
    const gazing = standing(flat).run(60, { forward: 1, up: 1, pitch: 1.4 });
    expect(gazing.map((state) => state.position)).toEqual(level.map((state) => state.position));
  });

  test.for([20, 30, 60, 144, 240])('X8 speed and jump height are the same at %i Hz', (rate) => {
    const { state, run } = standing(flat);
    const from = run(rate, { forward: 1 }, 1 / rate).at(-1).position[0];
    run(rate, { forward: 1 }, 1 / rate);
    expect(state.position[0] - from).toBeCloseTo(10, 6);
    expect(Math.max(...heights(run(rate, { jump: true }, 1 / rate))) / UNIT).toBeCloseTo(45.5, 0);
  });

  test.for([
    [{ forward: 1, right: 1 }, 1],
    [{ forward: 0.5 }, 0.5],
    [{ right: 0.05 }, 0.05],
  ])('%o gives %f of full speed, and letting go stops dead', ([wishes, share]) => {
    for (const tuning of [ARENA_TUNING, REALISTIC_TUNING]) {
      const { state, run } = standing(flat, [0, 0, 0], { tuning });
      run(90, wishes);
      expect(pace(state)).toBeCloseTo(share * tuning.speed, 6);
      run(30);
      expect(pace(state)).toBe(0);
    }
  });

  test('one press is one jump, and a press in the air waits for the ground', () => {
    const takeOffs = (path) => path.filter((s, i) => !s.grounded && path[i - 1]?.grounded).length;
    const { run } = standing(flat);
    expect(takeOffs([...run(1), ...run(200, { jump: true })])).toBe(1);
    const twice = [run(1), run(5, { jump: true }), run(5), run(200, { jump: true })];
    expect(takeOffs(twice.flat())).toBe(2);
  });

  test('the air gives a tenth of the control, and no friction', () => {
    const { state, run } = player(flat, [0, 40, 0]);
    run(30, { forward: 1 });
    expect(state.velocity[0]).toBeCloseTo(5, 9);
    run(30);
    expect(state.velocity[0]).toBeCloseTo(5, 9);
    expect(state.position[1]).toBeCloseTo(40 - 25 / 2, 9);
  });

  test('an upward push leaves the ground, and a ceiling ends the rise', () => {
    const { state, run } = standing(worldOf(floor, block(-9, 9, 3, 4)));
    state.velocity[1] = 30;
    const path = run(40);
    expect(Math.max(...heights(path))).toBeCloseTo(1.25, 2);
    expect(state.grounded).toBe(true);
  });
});

describe('at walls', () => {
  const walled = worldOf(floor, block(2, 2 + UNIT, 0, 30));

  test.for([8, 33, 250])('F16 2000 units/s stop at a wall 1 unit thick, at %i ms', (ms) => {
    for (const mode of ['walk', 'fly']) {
      for (const height of [0, 10]) {
        const { state, run } = player(walled, [0, height, 0], { mode });
        state.velocity[0] = 2000 * UNIT;
        const path = run(20, { forward: 1 }, ms / 1000);
        expect(Math.max(...path.map(({ position }) => position[0]))).toBeLessThan(1.5);
        expect(state.position[0]).toBeCloseTo(1.5, 2);
      }
    }
  });

  test('X8 a wall behind stops a walker who looks away from it', () => {
    const { state, run } = standing(walled);
    run(60, { forward: -1, yaw: -EAST });
    expect(state.position[0]).toBeCloseTo(1.5, 2);
  });

  test.for([0, 0.4, 1])('F18 a jump into a wall at %f rad lands when a free one does', (angle) => {
    const courses = Array.from({ length: 12 }, (_, i) => block(2, 3, i / 4, (i + 1) / 4));
    const { run } = standing(worldOf(floor, turned(courses.flat(), angle)));
    run(40, { forward: 1 });
    const pushing = run(60, { forward: 1, jump: true });
    const free = standing(flat).run(60, { jump: true });
    expect(pushing.map(isGrounded)).toEqual(free.map(isGrounded));
    heights(free).forEach((y, i) => expect(pushing[i].position[1]).toBeCloseTo(y, 5));
  });

  test('slides along a wall at the speed that it has along it', () => {
    const { state, run } = standing(walled);
    run(120, { forward: 1, yaw: EAST + Math.PI / 3 });
    expect(state.position[0]).toBeCloseTo(1.5, 2);
    expect(state.velocity[2]).toBeLessThan(-10 * Math.sin(Math.PI / 3));
  });

  test.for([0.2, 0.8, 1.3])('rests in a corner of twice %f rad, and walks out again', (half) => {
    const sides = [
      turned(block(-50, 50, 0, 5, 0, 1), half),
      turned(block(-50, 50, 0, 5, -1, 0), -half),
    ];
    const { state, run } = standing(worldOf(floor, ...sides), [-8, 0, 0]);
    run(120, { forward: 1 });
    const path = run(30, { forward: 1 });
    for (const i of [0, 1, 2]) expect(spread(path.map((s) => s.position[i]))).toBeLessThan(1e-9);
    expect(state.position[0]).toBeGreaterThan(-4);
    run(60, { forward: -1 });
    expect(state.position[0]).toBeLessThan(-8);
  });

  test('a ceiling that slopes down stops a walker like a wall', () => {
    // prettier-ignore
    const { state, run } = standing(worldOf(floor, prism([[0, 3], [12, 0], [12, 3]])));
    expect(run(90, { forward: 1 }).every(isGrounded)).toBe(true);
    expect(state.position[0]).toBeCloseTo(4.5, 1);
  });
});

describe('on stairs', () => {
  test.for([
    [8, 16],
    [16, 16],
    [18, 32],
  ])('runs up and down %o units at full speed, with a smooth eye', ([rise, tread]) => {
    const { state, run } = standing(worldOf(floor, stairs(6, rise * UNIT, tread * UNIT, 8)));
    const up = run(120, { forward: 1 });
    expect(state.position[1]).toBeCloseTo(8 * rise * UNIT, 2);
    const down = run(140, { forward: -1 });
    expect(state.position[1]).toBeCloseTo(0, 2);
    for (const path of [up, down]) {
      expect(path.every(isGrounded)).toBe(true);
      expect(Math.min(...path.slice(30).map(pace))).toBeCloseTo(10, 6);
      const eyes = path.map(({ position, eyeOffset }) => position[1] + eyeOffset);
      const jolts = eyes.slice(1).map((y, i) => Math.abs(y - eyes[i]));
      expect(Math.max(...jolts)).toBeLessThan(0.45 * rise * UNIT);
    }
    run(60);
    expect(state.eyeOffset).toBe(0);
  });

  test.for([
    [18, false, true],
    [19, false, false],
    [44, true, true],
    [62, true, true],
    [64, true, false],
  ])('a ledge of %i units, jumping %s, is climbed: %s', ([height, jump, isClimbed]) => {
    const { state, run } = standing(worldOf(floor, block(1, 50, 0, height * UNIT)));
    run(30, { forward: 1 });
    run(90, { forward: 1, jump });
    expect(state.position[1]).toBeCloseTo(isClimbed ? height * UNIT : 0, 2);
  });

  test('creeps up a stair under a ceiling that leaves just enough room', () => {
    const { state, run } = standing(worldOf(floor, block(1, 50, 0, 0.25), block(-9, 9, 2.03, 3)));
    run(180, { forward: 0.05 });
    expect(state.position[1]).toBeCloseTo(0.25, 2);
  });

  test('a jump up a flight keeps its pace', () => {
    const { run } = standing(worldOf(floor, stairs(6, 0.25, 0.5, 30)));
    run(40, { forward: 1 });
    expect(Math.min(...run(50, { forward: 1, jump: true }).map(pace))).toBeCloseTo(10, 6);
  });

  test('falls off what is higher than a stair', () => {
    const { run } = standing(worldOf(floor, block(-9, 1, 0, 20 * UNIT)), [0, 1, 0]);
    const path = run(60, { forward: 1 });
    expect(path.filter((state) => !state.grounded).length).toBeGreaterThan(10);
    expect(path.every(({ eyeOffset }) => eyeOffset === 0)).toBe(true);
  });

  test('the lagging eye stays under a low ceiling', () => {
    const world = worldOf(floor, block(-9, 1, 0, 0.5), block(2.05, 9, 1.76, 5));
    const path = standing(world, [-8, 1, 0]).run(90, { forward: 1 });
    const under = path.filter(({ position }) => position[0] > 1.6 && position[0] < 9);
    expect(under.length).toBeGreaterThan(5);
    for (const { eyeOffset } of under)
      expect(ARENA_TUNING.eyeHeight + eyeOffset).toBeLessThan(1.62);
  });
});

describe('on slopes', () => {
  test.for([10, 30, 45])('%i degrees is walked at full speed, straight, and stood on', (angle) => {
    const { state, run } = standing(worldOf(floor, ramp(2, angle)));
    const yaw = EAST + 0.5;
    const up = run(120, { forward: 1, yaw });
    expect(state.position[2] / state.position[0]).toBeCloseTo(-Math.tan(0.5), 6);
    expect(state.position[1]).toBeCloseTo((state.position[0] - 1.5) * Math.tan(angle / 57.2958), 2);
    expect(pace(state)).toBeCloseTo(10, 6);
    expect(state.eyeOffset).toBe(0);
    run(40);
    expect(spread(heights(run(60)))).toBeLessThan(1e-9);
    expect([...up, ...run(160, { forward: -1, yaw })].every(isGrounded)).toBe(true);
  });

  test('landing on a slope does not slide down it', () => {
    const { state } = standing(worldOf(ramp(-5, 40)), [0, 9, 0]);
    expect([state.grounded, state.position[0]]).toEqual([true, 0]);
  });

  test.for([47, 60, 80])('%i degrees is not climbed, and is slipped off', (angle) => {
    const world = worldOf(floor, ramp(2, angle, 5));
    const path = standing(world).run(120, { forward: 1, right: 0.3 });
    expect(path.every(isGrounded)).toBe(true);
    expect(Math.max(...heights(path))).toBeLessThan(0.01);
    const { state, run } = player(world, [2.2, 5, 0]);
    run(180);
    expect(state.position[1]).toBeCloseTo(0, 2);
    expect(state.grounded).toBe(true);
  });

  test('the gully between two steep slopes can be walked along and jumped from', () => {
    const { state, run } = player(worldOf(ramp(0, 60), turned(ramp(0, 65), Math.PI)), [0.4, 4, 0]);
    run(120);
    const bottom = state.position[1];
    expect(run(60, { right: 1 }).every(isGrounded)).toBe(true);
    expect(state.position[2]).toBeGreaterThan(8);
    expect(Math.max(...heights(run(30, { jump: true }))) - bottom).toBeCloseTo(1.42, 1);
  });
});
