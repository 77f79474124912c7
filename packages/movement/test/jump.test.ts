import { expect, test } from 'vitest';
import { ARENA_TUNING, pushCharacter, teleportCharacter } from '../src/index.js';
import { block, floor, heights, pace, player, prism, standing, UNIT, worldOf } from './course.js';

const flat = worldOf(floor);
const cliff = worldOf(block(-9, 1, -4, 0));
const jumps = (path) => path.filter(({ jumped }) => jumped).length;

test.for([
  [0, 1],
  [5, 1],
  [7, 0],
])('a press %i ticks after running off an edge makes %i jumps', ([late, count]) => {
  const { state, run } = standing(cliff);
  while (state.grounded) run(1, { forward: 1 });
  run(late, { forward: 1 });
  expect(jumps([...run(1, { jump: true }), ...run(1), ...run(20, { jump: true })])).toBe(count);
});

test('neither a jump nor an upward push leaves grace for a second one', () => {
  const { state, run } = standing(flat);
  expect(jumps([run(1, { jump: true }), run(1), run(1, { jump: true }), run(60)].flat())).toBe(1);
  state.velocity[1] = 5;
  expect(jumps([...run(1), ...run(1, { jump: true })])).toBe(0);
});

test.for([
  [1, 1],
  [5, 1],
  [8, 0],
])('a tap %i ticks before landing makes %i jumps', ([early, count]) => {
  const fall =
    player(flat, [0, 3, 0])
      .run(60)
      .findIndex(({ grounded }) => grounded) + 1;
  const { run } = player(flat, [0, 3, 0]);
  run(fall - early);
  expect(jumps([...run(1, { jump: true }), ...run(90)])).toBe(count);
});

test('a jump into a leaning wall comes down again', () => {
  // prettier-ignore
  const { state, run } = standing(worldOf(floor, prism([[3, 0], [9, 0], [9, 3], [0, 3]])));
  run(60, { forward: 1 });
  const path = run(40, { forward: 1, jump: true });
  expect(Math.max(...heights(path))).toBeGreaterThan(0.1);
  expect(state.grounded).toBe(true);
});

test('a landing is told once, with its speed', () => {
  const path = player(flat, [0, 8, 0]).run(90);
  const landings = path.map(({ landingSpeed }) => landingSpeed).filter(Boolean);
  expect(landings).toHaveLength(1);
  expect(Math.abs(landings[0] - Math.sqrt(2 * 25 * 8))).toBeLessThan(0.5);
});

test('with no air step, as in Quake, a ledge of 48 units is too high', () => {
  const tuning = { ...ARENA_TUNING, airStepHeight: 0 };
  const { state, run } = standing(worldOf(floor, block(1, 50, 0, 48 * UNIT)), [0, 0, 0], {
    tuning,
  });
  run(30, { forward: 1 });
  run(90, { forward: 1, jump: true });
  expect(state.position[1]).toBeCloseTo(0, 2);
});

test('turning while strafing in the air gains speed, as arena players expect', () => {
  const { state, run } = standing(flat);
  run(60, { forward: 1 });
  for (let tick = 0; tick < 38; tick++) {
    const course = Math.atan2(-state.velocity[0], -state.velocity[2]);
    run(1, { forward: 1, jump: true, yaw: course + Math.acos(9.8 / pace(state)) });
  }
  expect(pace(state)).toBeGreaterThan(14);
});

test('a push slides free of friction for its time, and a pad reaches the height aimed at', () => {
  const { state, run } = standing(flat);
  pushCharacter(state, [12, 0, 0], 0.25);
  expect(run(15).map(pace)).toEqual(Array(15).fill(12));
  expect(pace(run(1)[0])).toBeLessThan(12);
  run(60);
  pushCharacter(state, [0, Math.sqrt(2 * 25 * 6), 0]);
  expect(Math.max(...heights(run(90)))).toBeCloseTo(6, 2);
});

test('a teleport leaves nothing of the old place, and bad vectors change nothing', () => {
  const { state, run } = standing(flat);
  run(30, { forward: 1 });
  teleportCharacter(state, [5, 9, 5], 1);
  const expected = { position: [5, 9, 5], velocity: [0, 0, 0], yaw: 1, grounded: false };
  for (const act of [teleportCharacter, pushCharacter]) {
    expect(() => act(state, [0, NaN, 0])).toThrow(
      expect.objectContaining({ code: 'movement/bad-vector' }),
    );
  }
  expect(state).toMatchObject(expected);
  expect(jumps(run(3, { jump: true }))).toBe(0);
});
