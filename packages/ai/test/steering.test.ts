import { createBvh, createTrace } from '@zfx/scene-management';
import { vec3 } from '@zfx/zfx3d';
import { expect, it } from 'vitest';
import { createFlock, createSpatialHash, steering } from '../src/index.js';
import { randomOf } from '../src/random.js';

let seed = 0;
const spread = (sizes) => sizes.map((size) => Math.fround((randomOf(++seed) - 0.5) * size));
const bodyAt = (position, velocity = [0, 0, 0], maxSpeed = 4) => ({ position, velocity, maxSpeed });
function advance(body, change) {
  vec3.scaleAndAdd(body.velocity, body.velocity, change, 8 / 60);
  vec3.scaleAndAdd(body.position, body.position, body.velocity, 1 / 60);
}
const cloud = (sizes, count = 200) => Array.from({ length: count }, () => spread(sizes));
const CLOUDS = [
  ['a cube', cloud([12, 12, 12])],
  ['a floor', cloud([30, 0, 30])],
  ['a box of two and three cells', cloud([3.9, 5, 3.9], 60)],
  [
    'a cube with far strays, which fold the grid',
    [...cloud([14, 14, 14]), [1e30, -900, 4e4], [1e30, -901, 4e4]],
  ],
];

it.each(CLOUDS)('finds what brute force does in %s', (_, points) => {
  const hash = createSpatialHash({ cellSize: 2 });
  hash.build([...points.flat(), NaN, 0, 0]);
  for (const radius of [0, 1, 2, 7, Infinity]) {
    for (const centre of points.slice(-10)) {
      const found = [];
      hash.query(found, centre, radius);
      const near = points.flatMap((point, i) =>
        vec3.distance(point, centre) <= radius ? [i] : [],
      );
      expect(found.sort((a, b) => a - b)).toEqual(near);
    }
  }
});

it.each(CLOUDS)('pushes each agent from just its neighbours in %s', (_, points) => {
  const free = { maxSpeed: 1e9, maxAcceleration: 1e9, alignment: 0, cohesion: 0 };
  const flock = createFlock({ capacity: points.length, ...free });
  points.forEach((point) => flock.add(point));
  flock.step(1);
  points.forEach((point, i) => {
    const push = [0, 0, 0];
    for (const other of points) {
      const distance = vec3.distance(point, other);
      if (other !== point && distance <= 2)
        vec3.scaleAndAdd(push, push, vec3.subtract([], point, other), distance ** -2);
    }
    expect(vec3.distance(flock.agent(i).velocity, push)).toBeLessThan(1e-4);
  });
});

it('lines a flock up, parts agents on one spot, and is not poisoned by one', () => {
  const flock = createFlock({
    capacity: 41,
    radius: 6,
    alignment: 6,
    separation: 0.3,
    minSpeed: 1,
  });
  for (let i = 0; i < 40; i++) flock.add(i < 2 ? [0, 0, 0] : spread([5, 5, 5]), spread([2, 2, 2]));
  flock.add([0, 1, 0], [NaN, 0, 0]);
  expect(() => flock.add([0, 0, 0])).toThrow(/capacity is 41/);
  for (let i = 0; i < 600; i++) flock.step(1 / 60);
  flock.remove(40);
  const sum = [0, 0, 0];
  for (let i = 0; i < flock.count; i++)
    vec3.add(sum, sum, vec3.normalize([], flock.agent(i).velocity));
  expect(vec3.length(sum) / 40).toBeGreaterThan(0.95);
  expect(vec3.distance(flock.positions, flock.positions.subarray(3))).toBeGreaterThan(0.2);
});

it('seeks, flees and arrives', () => {
  const body = bodyAt([0, 0, 0], [0, 1, 0]);
  expect(steering.seek([], body, [9, 0, 0])).toEqual([4, -1, 0]);
  expect(steering.flee([], body, [9, 0, 0])).toEqual([-4, -1, 0]);
  expect(steering.flee([], body, [9, 0, 0], 8)).toEqual([0, 0, 0]);
  for (let i = 0; i < 400; i++) advance(body, steering.arrive([], body, [9, 0, 0], 2));
  expect(vec3.distance(body.position, [9, 0, 0]) + vec3.length(body.velocity)).toBeLessThan(0.01);
});

it('pursues on the course that meets the quarry, and after one that is too fast', () => {
  const hunter = bodyAt([0, 0, 0], [0, 0, 0], 5);
  expect(steering.pursue([], hunter, bodyAt([4, 0, 0], [0, 0, 3]))).toEqual([4, 0, 3]);
  expect(steering.pursue([], hunter, bodyAt([4, 0, 0], [9, 0, 0]))).toEqual([5, 0, 0]);
});

it('wanders by its seed, on the level', () => {
  const walk = (from) => {
    const [body, wanderer] = [bodyAt([0, 0, 0]), { heading: [1, 0, 0], seed: from }];
    for (let i = 0; i < 300; i++) advance(body, steering.wander([], body, wanderer, 1 / 60));
    return body.position;
  };
  expect(walk(1)).toEqual(walk(1));
  expect(vec3.distance(walk(1), walk(2))).toBeGreaterThan(1);
  expect(walk(1)[1]).toBe(0);
});

it('lets two pass head on, and turns one from a wall', () => {
  const pair = [bodyAt([-6, 0, 0], [4, 0, 0]), bodyAt([6, 0, 0], [-4, 0, 0])];
  let gap = Infinity;
  for (let i = 0; i < 200; i++) {
    const changes = pair.map((body, k) => steering.avoid([], body, pair[1 - k], 1));
    pair.forEach((body, k) => advance(body, changes[k]));
    gap = Math.min(gap, vec3.distance(pair[0].position, pair[1].position));
  }
  expect(gap).toBeGreaterThan(0.95);
  expect(pair[0].position[0]).toBeGreaterThan(5);

  const wall = createBvh({ positions: [5, -99, -99, 5, 99, -99, 5, 0, 99] });
  const body = bodyAt([0, 0, 0], [4, 0, 1]);
  for (let i = 0; i < 300; i++) advance(body, steering.avoidWalls([], body, wall, createTrace()));
  expect(body.position[0]).toBeLessThan(5);
});
