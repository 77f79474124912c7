import { pushCharacter } from '@zfx/movement';
import { vec3 } from '@zfx/zfx3d';
import { beforeAll, describe, expect, it } from 'vitest';
import { block, Course, course, documentOf, slab } from './support.js';

/** A walkway, with a yard below its side from which stairs lead back up. */
const BRUSHES = [
  slab(0, 20),
  block([0, -9, 2], [20, -3, 9]),
  ...[0, 1, 2, 3, 4, 5].map((i) => block([0, -3, 2], [2, -i / 2, 3 + i])),
];
let navigation;
beforeAll(async () => ({ navigation } = await course(BRUSHES)));
const begin = () => new Course(documentOf(BRUSHES), navigation);

it('finds its way back after being knocked off', () => {
  const game = begin();
  const { follower, state } = game.send([19, 0, 0]);
  game.run(0.7);
  pushCharacter(state, [-8, 5, 8]);
  let lowest = 0;
  game.run(8, () => (lowest = Math.min(lowest, state.position[1])));
  expect(lowest).toBeLessThan(-2.9);
  expect(follower.status).toBe('arrived');
  expect(vec3.distance(state.position, [19, 0, 0])).toBeLessThan(0.5);
});

it('steps around one who stands in its way, and past one who comes head on', () => {
  const game = begin();
  game.send(undefined, [6, 0.01, 0]);
  const pair = [game.send([19, 0, 0]), game.send([1, 0, 0], [19, 0.01, 0])];
  game.finish(6);
  expect(pair.map(({ follower }) => follower.status)).toEqual(['arrived', 'arrived']);
});

describe('in a passage that is too narrow for two', () => {
  const passage = [
    block([-4, -1, -4], [15, 0, 4]),
    block([3, 0, -4], [8, 4, -0.75]),
    block([3, 0, 0.75], [8, 4, 4]),
  ];
  let own;
  beforeAll(async () => ({ navigation: own } = await course(passage)));

  it('gives way to those who come head on', () => {
    const game = new Course(documentOf(passage), own);
    for (const z of [0, 2.5]) {
      game.send([14, 0, z], [-1, 0.01, z]);
      game.send([-3, 0, z], [12, 0.01, z]);
    }
    game.finish(12);
    expect(game.actors.map(({ follower }) => follower.status)).toEqual(Array(4).fill('arrived'));
  });

  it('goes on counting as stuck while it backs away from one who never moves', () => {
    const game = new Course(documentOf(passage), own);
    game.send(undefined, [4, 0.01, 0]);
    const { follower } = game.send([-3, 0, 0], [12, 0.01, 0]);
    game.run(8);
    expect(follower.stuckTime).toBeGreaterThan(6);
  });
});

it('follows a goal that moves, and stands still when stopped', () => {
  const game = begin();
  const { follower, state } = game.send();
  const goal = [4, 0, 0];
  game.run(3, () => follower.goTo(vec3.add(goal, goal, [0.07, 0, 0])));
  expect(vec3.distance(state.position, goal)).toBeLessThan(3);
  follower.stop();
  game.run(0.5);
  expect(vec3.length(state.velocity)).toBe(0);
  expect(follower.status).toBe('idle');
});

it('moves a crowd the same way each time', () => {
  const play = () => {
    const game = begin();
    for (let i = 0; i < 6; i++) game.send([19 - 3 * i, 0, 0], [1 + 3 * i, 0.01, 0]);
    return game.run(3).actors.map(({ state }) => state.position);
  };
  expect(play()).toEqual(play());
});
