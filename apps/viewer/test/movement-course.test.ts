import { ARENA_TUNING, createCharacterCommand, REALISTIC_TUNING } from '@zfx/movement';
import { expect, test } from 'vitest';
import { Autopilot } from '../src/samples/movement-course/autopilot.js';
import { Course } from '../src/samples/movement-course/course.js';

/** In the order of the course. */
const FEATS = {
  stairs: ({ position: [, y], grounded }) => grounded && y > 1.5,
  gap: ({ position: [, y, z], grounded }) => grounded && y > 1.5 && z < 0,
  tunnel: ({ position: [x], crouched }) => crouched && x > -4,
  pool: ({ liquidDepth }) => liquidDepth > 1,
  ladder: ({ climbing }) => climbing,
  ferry: ({ position: [, , z], groundBody }) => groundBody === 1 && z > 4,
  lift: ({ position: [, y], groundBody }) => groundBody === 2 && y < 1,
  pad: ({ position: [x, y] }) => x < 1 && y > 3,
  finish: ({ position: [x, , z] }) => x < -9 && z < 9,
};

test.for([
  ['arena', ARENA_TUNING],
  ['realistic', REALISTIC_TUNING],
])('the autopilot gets round the movement course with the %s preset', ([, tuning]) => {
  const course = Object.assign(new Course(), { tuning });
  const [autopilot, command] = [new Autopilot(), createCharacterCommand()];
  const left = Object.keys(FEATS);
  for (let tick = 0; tick < 90 * 60 && left.length > 0; tick++) {
    autopilot.steer(command, course);
    course.tick(command);
    if (FEATS[left[0]](course.state)) left.shift();
  }
  expect(left, `at ${course.state.position}`).toEqual([]);
});
