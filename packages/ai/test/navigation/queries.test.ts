import { REALISTIC_TUNING } from '@zfx/movement';
import { collisionMesh } from '@zfx/level';
import { vec3 } from '@zfx/zfx3d';
import { beforeAll, expect, it } from 'vitest';
import { buildNavMesh, createNavigation } from '../../src/navigation/index.js';
import { block, documentOf, slab, START } from './support.js';

/** A yard with a wall to go round, which has a slit; and an island. */
const triangles = collisionMesh(
  documentOf([
    block([0, -1, -4], [12, 0, 4]),
    block([5, 0, -4], [6, 5, -0.4]),
    block([5, 0, 0.4], [6, 5, 2]),
    slab(40, 44),
  ]),
);
const GOAL = [11, 0, 0];
let navigation;
beforeAll(async () => (navigation = createNavigation(await buildNavMesh(triangles))));

it('leads each body by the shortest way that it fits through', async () => {
  const { length, seconds, complete } = navigation.findPath(START, GOAL);
  expect(complete).toBe(true);
  expect(length).toBeGreaterThan(10.6);
  expect(length).toBeLessThan(12.2);
  expect(seconds).toBeCloseTo(length / 10);
  const slim = createNavigation(
    await buildNavMesh(triangles, { tuning: REALISTIC_TUNING, seeds: [START] }),
  );
  expect(slim.findPath(START, GOAL).length).toBeCloseTo(10, 1);
});

it('marks a path to an island as partial, and gives none from nowhere', () => {
  const { complete, waypoints } = navigation.findPath(START, [42, 0, 0]);
  expect(complete).toBe(false);
  expect(waypoints.at(-1).position[0]).toBeCloseTo(12, 0);
  expect(navigation.findPath([25, 0, 0], GOAL)).toMatchObject({ complete: false, waypoints: [] });
});

it('times several goals at once', () => {
  const [near, far, island] = navigation.travelTimes([], START, [[3, 0, 0], GOAL, [42, 0, 0]]);
  expect(near).toBeCloseTo(0.2, 1);
  expect(far).toBeGreaterThan(1.05);
  expect(far).toBeLessThan(1.5);
  expect(island).toBe(Infinity);
});

it('tells a safe step from one into a wall or over an edge', () => {
  const end = vec3.create();
  expect(navigation.canWalk(START, [3, 0, 3])).toBe(true);
  expect(navigation.canWalk([1, 0, 3.25], [11, 0, 3.25])).toBe(true);
  expect(navigation.canWalk(START, [-2, 0, 0])).toBe(false);
  expect(navigation.canWalk(START, GOAL, end)).toBe(false);
  expect(end[0]).toBeCloseTo(4.5, 0);
});

it('gives the nearest point, and random ones that can be reached', () => {
  const point = vec3.create();
  expect(navigation.nearestPoint(point, [2, 3, 1])).toBe(true);
  expect(vec3.distance(point, [2, 0, 1])).toBeLessThan(0.05);
  expect(navigation.nearestPoint(point, [25, 0, 0])).toBe(false);
  const draw = (seed) => navigation.randomPoint(point, START, seed) && [...point];
  const points = Array.from({ length: 100 }, (_, seed) => draw(seed));
  expect(draw(7)).toEqual(points[7]);
  expect(points.every((each) => navigation.findPath(START, each).complete)).toBe(true);
  expect(points.filter(([x]) => x > 6).length).toBeGreaterThan(40);
  expect(points.filter(([x]) => x < 5).length).toBeGreaterThan(25);
});

it('names the cause of bad input, and can be cancelled', async () => {
  const fails = (source, options, error) =>
    expect(buildNavMesh(source, options)).rejects.toMatchObject(error);
  await fails({ positions: [] }, {}, { code: 'ai/no-floor' });
  await fails(triangles, { cellSize: 2 }, { code: 'ai/bad-option' });
  await fails(triangles, { signal: AbortSignal.abort() }, { name: 'AbortError' });
  expect(() => navigation.findPath([NaN, 0, 0], GOAL)).toThrow(/three finite numbers/);
});
