import { describe, expect, test } from 'vitest';
import { ARENA_TUNING, createBodyWorld, createCharacterCommand } from '../src/index.js';
import { createCharacterState, quantizeCharacterState, shoveCharacter } from '../src/index.js';
import { stepCharacter } from '../src/index.js';
import { block, EAST, floor, heights, player, ramp, seededRandom, spread } from './course.js';
import { standing, TICK, UNIT, worldOf } from './course.js';

const PLATFORM = 7;
const slab = worldOf(block(-2, 2, -0.25, 0, -2, 2));

/** A character and one platform, in the order of a tick that the manual gives. */
function ride(ground, start, offset) {
  const world = createBodyWorld(ground);
  world.placePlatform(PLATFORM, slab, offset, [0, 0, 0]);
  const { state, run } = standing(world, start);
  function tick(velocity, wishes) {
    velocity.forEach((speed, i) => (offset[i] += speed * TICK));
    world.placePlatform(PLATFORM, slab, offset, velocity);
    const hasRoom = world.carry(state, ARENA_TUNING, TICK);
    run(1, wishes);
    return hasRoom;
  }
  return { state, offset, tick };
}

describe('platforms', () => {
  test.for([false, true])('F20 feet keep their distance to a lift (quantised: %s)', (rounds) => {
    const { state, offset, tick } = ride(worldOf(floor), [0, 2, 0], [0, 1, 0]);
    const gaps = Array.from({ length: 600 }, (_, i) => {
      tick([0, (i % 120 < 60 ? 100 : -100) * UNIT, 0]);
      if (rounds) quantizeCharacterState(state);
      expect(state.grounded && state.groundBody === PLATFORM && state.eyeOffset === 0).toBe(true);
      return state.position[1] - offset[1];
    });
    expect(spread(gaps)).toBeLessThan(rounds ? 0.003 : 1e-9);
    expect(Math.abs(gaps[0])).toBeLessThan(0.002);
  });

  test('a jump on a moving platform lands on the same spot, at rest', () => {
    const { state, offset, tick } = ride(worldOf(), [0, 1, 0], [0, 0, 0]);
    for (let i = 0; i < 90; i++) tick([4, 0, 0], { jump: i === 10 });
    expect(state.groundBody).toBe(PLATFORM);
    expect(Math.abs(state.position[0] - offset[0])).toBeLessThan(0.1);
  });

  test('a rising lift catches a faller, and adds its speed to a jump', () => {
    const { state, offset, tick } = ride(worldOf(), [0, 1, 0], [0, 0, 0]);
    tick([0, 5, 0], { jump: true });
    expect(state.velocity[1]).toBeCloseTo(5 + 8.4375 - 25 * TICK, 6);
    for (let i = 0; i < 60; i++) {
      tick([0, 5, 0]);
      expect(state.position[1]).toBeGreaterThan(offset[1]);
    }
    expect(state.groundBody).toBe(PLATFORM);
  });

  test('one that comes from the side pushes, and says when it squeezes', () => {
    const { state, offset, tick } = ride(worldOf(floor, block(3, 9, 0, 9)), [0, 0, 0], [-4, 1, 0]);
    for (let i = 0; i < 200 && tick([3, 0, 0]); i++) {
      expect(state.position[0] - 0.5).toBeGreaterThan(offset[0] + 2);
    }
    expect(offset[0] + 2).toBeCloseTo(2, 0.9);
  });

  test('a wall wipes a rider off, but only a ceiling squeezes it', () => {
    const wiped = ride(worldOf(floor, block(3, 4, 2.1, 9)), [0, 3, 0], [0, 2, 0]);
    for (let i = 0; i < 150; i++) expect(wiped.tick([3, 0, 0])).toBe(true);
    expect(wiped.state.position[1]).toBeCloseTo(0, 2);
    const { offset, tick } = ride(worldOf(block(-9, 9, 4, 5)), [0, 1, 0], [0, 0, 0]);
    for (let i = 0; i < 200 && tick([0, 3, 0]);) i++;
    expect(Math.abs(offset[1] - 2.25)).toBeLessThan(0.06);
  });

  test('a shove goes its whole way up a ramp, and stops at a wall', () => {
    const state = createCharacterState({ position: [0, 0.001, 0] });
    expect(shoveCharacter(state, state, [3, 0, 0], worldOf(ramp(1, 30)), ARENA_TUNING)).toBe(true);
    expect(state.position[0]).toBeCloseTo(3, 9);
    const walled = worldOf(block(5, 6, 0, 9));
    expect(shoveCharacter(state, state, [3, 0, 0], walled, ARENA_TUNING)).toBe(false);
    expect(state.position[0]).toBeCloseTo(4.5, 2);
  });
});

describe('other characters', () => {
  function beside(position) {
    const world = createBodyWorld(worldOf(floor));
    world.placeCharacter(3, createCharacterState({ position }), ARENA_TUNING);
    return world;
  }

  test('stop a runner, who slides round them, until they are removed', () => {
    const world = beside([3, 0, 0]);
    const { state, run } = standing(world);
    run(60, { forward: 1 });
    expect(state.position[0]).toBeCloseTo(2, 2);
    world.remove(3);
    expect(run(30, { forward: 1 }).at(-1).position[0]).toBeGreaterThan(5);
    const glancing = standing(beside([3, 0, 0])).run(90, { forward: 1, yaw: EAST + 0.2 });
    expect(glancing.at(-1).position[0]).toBeGreaterThan(6);
  });

  test('can be stood on and jumped from', () => {
    const { state, run } = player(beside([0.3, 0, 0]), [0, 5, 0]);
    run(60);
    expect(state).toMatchObject({ grounded: true, groundBody: 3 });
    expect(Math.max(...heights(run(40, { jump: true })))).toBeCloseTo(1.75 + 1.42, 1);
  });

  test('one that is stood on cannot stand up', () => {
    const world = createBodyWorld(worldOf(floor));
    const { state, run } = standing(world);
    run(1, { crouch: true });
    world.placeCharacter(3, createCharacterState({ position: [0, 1.26, 0] }), ARENA_TUNING);
    expect(run(5).at(-1).crouched).toBe(true);
    run(30, { forward: 1 });
    expect(state.crouched).toBe(false);
  });

  test('two in one place are not stuck, and are solid again once apart', () => {
    const { state, run } = standing(beside([0.1, 0, 0]));
    expect(state).toMatchObject({ position: [0, 0, 0], stuck: false });
    run(20, { forward: 1 });
    run(60, { forward: -1 });
    expect(state.position[0]).toBeCloseTo(1.1, 2);
  });

  test('twenty who jostle in a pen, with quantised states, never come to overlap', () => {
    const walls = [block(-9, -4, 0, 30), block(4, 9, 0, 30), block(-9, 9, 0, 30, 4, 9)];
    const world = createBodyWorld(worldOf(floor, ...walls, block(-9, 9, 0, 30, -9, -4)));
    const random = seededRandom(5);
    const crowd = Array.from({ length: 20 }, (_, i) => ({
      state: createCharacterState({ position: [(i % 5) * 1.5 - 3, 0, ((i / 5) | 0) * 1.5 - 3] }),
      command: { ...createCharacterCommand(), forward: 1 },
    }));
    crowd.forEach(({ state }, i) => world.placeCharacter(i + 1, state, ARENA_TUNING));
    const top = ({ position, crouched }) => position[1] + (crouched ? 1.25 : 1.75);
    let deepest = -Infinity;
    let stackings = 0;
    for (let tick = 0; tick < 400; tick++) {
      crowd.forEach(({ state, command }, i) => {
        if (random() < 0.05) {
          Object.assign(command, {
            yaw: random() * 7,
            jump: random() < 0.4,
            crouch: random() < 0.3,
          });
        }
        world.self = i + 1;
        quantizeCharacterState(stepCharacter(state, state, command, world, ARENA_TUNING, TICK));
        world.placeCharacter(i + 1, state, ARENA_TUNING);
        if (state.groundBody > 0) stackings++;
        for (const { state: other } of crowd) {
          const [x, , z] = state.position.map(
            (value, k) => 1 - Math.abs(value - other.position[k]),
          );
          const y = Math.min(top(state) - other.position[1], top(other) - state.position[1]);
          if (other !== state) deepest = Math.max(deepest, Math.min(x, y, z));
        }
      });
    }
    expect(stackings).toBeGreaterThan(20);
    expect(deepest, 'a graze of 4 mm counts as a touch').toBeLessThan(0.004);
  });

  test('a body must be an integer above 0', () => {
    expect(() => beside([0, 0, 0]).placeCharacter(0, createCharacterState(), ARENA_TUNING)).toThrow(
      expect.objectContaining({ code: 'movement/bad-body' }),
    );
  });
});
