import { createBvh } from '@zfx/scene-management';
import { expect, it } from 'vitest';
import { createSenses } from '../src/index.js';

/** A wall 5 m ahead, to the right of x = 1. */
const world = createBvh({ positions: [1, -50, -5, 1, 50, -5, 90, 0, -5] });

it('sees within its cone and range, and not through a wall', () => {
  const senses = createSenses({ world, sightRange: 20, fieldOfView: Math.PI / 2, touchRange: 1 });
  const seen = [
    [0, 0, -19],
    [-3.9, 0, -4],
    [3, 0, -4],
    [0, 0, 0.9],
  ];
  const unseen = [
    [0, 0, -21],
    [-4.1, 0, -4],
    [0, 5, -4],
    [3, 0, -6],
    [0, 0, 1.1],
    [NaN, 0, 0],
  ];
  expect([...seen, ...unseen].filter((point) => senses.canSee(point))).toEqual(seen);
});

it('hears all round, and less far through a wall', () => {
  const senses = createSenses({ world });
  const sounds = [
    [0, 0, 9],
    [0, 0, 11],
    [3, 0, -6],
  ].map((at, id) => senses.hear(id, at, 10));
  expect([...sounds, senses.hear(3, [3, 0, -6], 20)]).toEqual([true, false, false, true]);
  expect(senses.recall(3)).toMatchObject({ sense: 'hearing', isVisible: false });
});

it('remembers where someone was, for a while', () => {
  const senses = createSenses({ world, memorySeconds: 2 });
  senses.look(7, [0, 0, -6], [3, 0, 0]);
  senses.step(1);
  expect(senses.look(7, [3, 0, -6])).toBe(false);
  const { position, velocity, ...rest } = senses.foremost();
  expect([...position, ...velocity]).toEqual([0, 0, -6, 3, 0, 0]);
  expect(rest).toEqual({ id: 7, age: 1, sense: 'sight', isVisible: false });
  senses.step(1.1);
  expect(senses.contacts).toEqual([]);
});

it('attends to the nearest in sight, and forgets the least of a crowd', () => {
  const senses = createSenses({ capacity: 2 });
  senses.hear(1, [0, 0, 1], 5);
  senses.look(2, [0, 0, -9]);
  senses.look(3, [0, 0, -4]);
  expect([senses.foremost().id, senses.recall(1)]).toEqual([3, undefined]);
  senses.forget(3);
  expect(senses.foremost().id).toBe(2);
});
