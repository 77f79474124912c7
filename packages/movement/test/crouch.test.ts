import { createLevelTracer } from '@zfx/level';
import { expect, test } from 'vitest';
import { ARENA_TUNING, characterBox, eyePosition, REALISTIC_TUNING } from '../src/index.js';
import { block, floor, heights, pace, PRESETS, standing, worldOf } from './course.js';

const flat = worldOf(floor);
const tunnel = worldOf(floor, block(2, 6, 1.3, 3));
const eyeOf = (state, tuning) => eyePosition([], state, state, 1, tuning)[1];

test.for(PRESETS)('%s: creeps through a tunnel, and stands up only beyond it', ([, tuning]) => {
  const { state, run } = standing(tunnel, [0, 0, 0], { tuning });
  run(60, { forward: 1 });
  expect(state.position[0]).toBeCloseTo(2 - tuning.width / 2, 2);
  const entering = run(40, { forward: 1, crouch: true });
  expect(pace(state)).toBeCloseTo(tuning.crouchSpeed, 6);
  expect(characterBox({ min: [], max: [] }, state, tuning).max[1]).toBeCloseTo(tuning.crouchHeight);
  for (const each of [...entering, ...run(200, { forward: 1 })]) {
    const isUnder = Math.abs(each.position[0] - 4) < 2 + tuning.width / 2;
    if (isUnder) expect(each.crouched && eyeOf(each, tuning) < 1.3).toBe(true);
  }
  expect(state).toMatchObject({ crouched: false, stuck: false });
  expect(state.position[0]).toBeGreaterThan(7);
});

test.for(PRESETS)('%s: the eye glides down and up again', ([, tuning]) => {
  const { run } = standing(flat, [0, 0, 0], { tuning });
  const eyes = [...run(1), ...run(40, { crouch: true }), ...run(40)].map((s) => eyeOf(s, tuning));
  expect(eyes[40]).toBeCloseTo(tuning.crouchEyeHeight, 2);
  expect(eyes[80]).toBeCloseTo(tuning.eyeHeight, 2);
  const jolts = eyes.slice(1).map((y, i) => Math.abs(y - eyes[i]));
  expect(Math.max(...jolts)).toBeLessThan((tuning.eyeHeight - tuning.crouchEyeHeight) / 4);
});

test('in the air the realistic preset draws up its legs, and so clears a higher ledge', () => {
  const ledge = worldOf(floor, block(1, 50, 0, 0.95));
  const reached = (crouch) => {
    const { state, run } = standing(ledge, [0, 0, 0], { tuning: REALISTIC_TUNING });
    run(30, { forward: 1 });
    run(5, { forward: 1, jump: true });
    run(60, { forward: 1, crouch });
    return state.position[1];
  };
  expect(reached(false)).toBeCloseTo(0, 2);
  expect(reached(true)).toBeCloseTo(0.95, 2);
});

test('crouching over and over in the air gains no height, and none at all in the arena', () => {
  for (const [, tuning] of PRESETS) {
    const plain = standing(flat, [0, 0, 0], { tuning }).run(36, { jump: true });
    const { run } = standing(flat, [0, 0, 0], { tuning });
    const path = plain.flatMap((_, i) => run(1, { jump: true, crouch: i % 2 === 1 }));
    const gains = heights(path).map((y, i) => y - plain[i].position[1]);
    gains.forEach((gain, i) => expect(gain).toBeCloseTo((i % 2) * tuning.tuckHeight, 6));
  }
  expect(ARENA_TUNING.tuckHeight).toBe(0);
});

test('in a Quake hull, which has one height, drawn-up legs push no head into the ceiling', () => {
  const brushes = (...bounds) => ({
    contents: Uint8Array.from(bounds, () => 1),
    bounds: Float32Array.from(bounds.flat()),
    firstPlane: new Uint32Array(bounds.length + 1),
    planes: new Float32Array(),
  });
  // A room 2.2 m high, grown by the hull's box.
  const grown = brushes([-9, -3, -9, 9, 0.875, 9], [-9, 1.325, -9, 9, 5, 9]);
  const collision = {
    brushes: brushes([-9, -3, -9, 9, 0, 9], [-9, 2.2, -9, 9, 5, 9]),
    hulls: [{ halfExtents: [0.5, 0.875, 0.5], brushes: grown }],
    positions: new Float32Array(),
    indices: new Uint32Array(),
  };
  const world = createLevelTracer({ entities: [], models: [{ collision }] });
  const { state, run } = standing(world, [0, 0.1, 0], { tuning: REALISTIC_TUNING });
  const path = [run(8, { jump: true }), run(8, { crouch: true }), run(60)].flat();
  expect(Math.max(...heights(path))).toBeCloseTo(0.45, 2);
  expect(Math.max(...heights(path))).toBeLessThan(0.45);
  expect(state).toMatchObject({ grounded: true, crouched: false, stuck: false });
});
