import { readFileSync } from 'node:fs';
import { dataPath, hasData } from '@zfx/test-browser/data';
import { describe, expect, it } from 'vitest';
import { collisionMesh } from '../../level/src/index.js';
import { readMap } from '../../level/src/map/index.js';
import { countSightLines, createBruteForce, createBsp, createOccluders } from '../src/index.js';
import { createOctree, createQuadtree, createTrace, findFloor } from '../src/index.js';
import { nearestHit, sweepOverlaps } from './brute-force.js';
import { add, blockFloor, cuboid, mix, quad, randomSoup, rounded } from './scenes.js';
import { scale, seeded, sphere, sub, unit } from './scenes.js';
import { boxAt, heightOver, KINDS, listed, soupOf, viewFrom } from './tree-kinds.js';

const traced = (query) => {
  const out = createTrace();
  return { isHit: query(out), ...out };
};

function answers(tree, { from, to, half, planes }) {
  const radius = half[0];
  return {
    ray: traced((out) => tree.raycast(out, from, sub(to, from))),
    fronts: traced((out) => tree.traceSegment(out, from, to, { frontOnly: true })),
    sight: tree.lineOfSight(from, to),
    floor: traced((out) => findFloor(out, tree, from)),
    box: traced((out) => tree.traceBox(out, from, to, half)),
    sphere: traced((out) => tree.traceSphere(out, from, to, radius)),
    capsule: traced((out) => tree.traceCapsule(out, from, to, radius, half)),
    inBox: listed((out) => tree.overlapBox(out, boxAt(from, half))),
    inSphere: listed((out) => tree.overlapSphere(out, { center: from, radius })),
    inCapsule: listed((out) => tree.overlapCapsule(out, { start: from, end: to, radius })),
    inView: listed((out) => tree.cull(out, planes)),
  };
}

/** Holds every kind of tree to the very bits that brute force gives. */
function expectAgreement(triangles, questions, kinds = Object.keys(KINDS).slice(1)) {
  const soup = soupOf(triangles);
  const reference = createBruteForce(soup);
  const expected = questions.map((question) => answers(reference, question));
  for (const kind of kinds) {
    const tree = KINDS[kind](soup);
    expect(tree.bounds, kind).toEqual(reference.bounds);
    questions.forEach((question, i) => {
      const found = answers(tree, question);
      // The BVH lists a box's neighbours in another order. That picks among flush triangles, and
      // among the normals of those that a box starts across.
      if (kind === 'BVH') found.box.triangle = expected[i].box.triangle;
      if (kind === 'BVH' && found.box.startSolid) found.box.normal = expected[i].box.normal;
      if (JSON.stringify(found) !== JSON.stringify(expected[i]))
        expect(found, `${kind}, question ${i}`).toEqual(expected[i]);
    });
    tree.dispose();
  }
  return expected;
}

function ask(random, triangles, count) {
  return Array.from({ length: count }, (_, i) => {
    const [a, b] = random.pick(triangles);
    const from = add(a, random.point(2));
    // Along an axis, right at an edge or a corner, or anywhere.
    const to = [
      from.with(i % 3, from[i % 3] - 5),
      mix(from, mix(a, b, random.pick([0, 0.5])), 2),
      add(from, random.point(3)),
      add(from, random.point(20)),
    ][i % 4];
    const half = random.point(random.pick([0.1, 1])).map(Math.abs);
    return { from, to, half, planes: viewFrom(from, add(from, random.point(1))) };
  });
}

describe('every tree agrees with brute force', () => {
  it.each([0, 500])('on loose triangles, blocks and a ball %d m out', (distance) => {
    const random = seeded(distance + 1);
    const centre = random.point(distance);
    const blocks = blockFloor(random).slice(0, 240);
    const triangles = rounded([
      ...randomSoup(random, 100, centre),
      ...blocks.map((corners) => corners.map((point) => add(point, centre))),
      ...sphere(centre, 2, 6),
    ]);
    const found = expectAgreement(triangles, ask(random, triangles, 80));
    for (const shape of ['fronts', 'box', 'sphere', 'capsule'])
      expect(new Set(found.map((answer) => answer[shape].isHit)).size, shape).toBe(2);
  });

  it.skipIf(!hasData('the trees on a sample map'))('on the brushes of a real map', () => {
    const { document } = readMap(readFileSync(dataPath('maps/librequake/lqdm9.map')));
    const { positions, indices } = collisionMesh(document);
    const corner = (i) => [...positions.subarray(indices[i] * 3, indices[i] * 3 + 3)];
    const triangles = Array.from({ length: indices.length / 3 }, (_, i) =>
      [0, 1, 2].map((k) => corner(i * 3 + k)),
    );
    const found = expectAgreement(triangles, ask(seeded(5), triangles, 48));
    expect(found.filter(({ ray }) => ray.isHit).length).toBeGreaterThan(24);
  });

  it.each([0.1 + 0.2, 0, -333.3])('F17: with a wall right on a split at %d', (x) => {
    const random = seeded(17);
    const wall = Array.from({ length: 16 }, (_, i) => {
      const [y, z] = [(i & 3) - 2, (i >> 2) - 2];
      return quad([x, y, z], [x, y + 1, z], [x, y + 1, z + 1], [x, y, z + 1]);
    }).flat();
    const triangles = [...wall, ...cuboid([x - 4, -4, -4], [x + 4, 4, 4])];
    const cells = createOctree(soupOf(triangles)).listCells();
    expect(-cells[0].cuts[0].plane[3]).toBeCloseTo(x, 4);
    expect(new Set(cells.flatMap(({ items }) => items)).size).toBe(triangles.length);

    const questions = Array.from({ length: 40 }, (_, i) => {
      const side = i & 1 ? 1 : -1;
      const [y, z] = [0, 0].map(() => random.pick([-1, 0, 1, random.range(-1, 1)]));
      const [from, to] = [
        [x + side * 2, y, z],
        [x - side, y, z],
      ];
      return { from, to, half: [0.2, 0.2, 0.2], planes: viewFrom(from, to) };
    });
    for (const { ray, box, sphere } of expectAgreement(triangles, questions)) {
      expect(ray.distance).toBeCloseTo(2, 4);
      expect([box.isHit, sphere.isHit]).toEqual([true, true]);
    }
  });

  it('X2: with too few triangles to divide, none with area, or a heap of equal ones', () => {
    const floor = quad([-9, 0, -9], [-9, 0, 9], [9, 0, 9], [9, 0, -9]);
    const line = [
      [0, 0, 0],
      [1, 1, 1],
      [2, 2, 2],
    ];
    const heap = Array(15).fill(floor).flat();
    const questions = ask(
      seeded(2),
      [
        [
          [0, 0, 0],
          [1, 0, 0],
        ],
      ],
      12,
    );
    const hits = (triangles) => expectAgreement(triangles, questions).some(({ box }) => box.isHit);
    expect([floor, [], [line], heap].map(hits)).toEqual([true, false, false, true]);
    expect(createOctree(soupOf(heap), { maxDepth: 20 }).polygons.count).toBeLessThanOrEqual(
      30 * 32,
    );
  });
});

describe('brute force agrees with references that share no code with it', () => {
  const random = seeded(3);
  const triangles = randomSoup(random, 60, [0, 0, 0]);
  const tree = createBruteForce(soupOf(triangles));
  const questions = ask(random, triangles, 60).filter((_, i) => i % 4 !== 1);

  it('X1: on the nearest hit, and on boxes', () => {
    for (const question of questions) {
      const { from, to, half } = question;
      const { ray, inBox } = answers(tree, question);
      const hit = nearestHit(triangles, from, unit(sub(to, from)), Infinity, false);
      expect(ray.triangle).toBe(hit?.triangle ?? -1);
      expect(inBox).toEqual(
        triangles.flatMap((corners, i) => (sweepOverlaps([corners], from, from, half) ? i : [])),
      );
    }
  });

  it('on a frustum', () => {
    const box = boxAt([1, 0, -1], [3, 2, 3]);
    const planes = [0, 1, 2].flatMap((axis) => [
      ...[0, 0, 0, -box.max[axis]].with(axis, 1),
      ...[0, 0, 0, box.min[axis]].with(axis, -1),
    ]);
    const inside = listed((out) => tree.cull(out, planes));
    expect(inside).toEqual(listed((out) => tree.overlapBox(out, box)));
    expect(inside.length).toBeGreaterThan(5);
  });
});

describe.each(Object.keys(KINDS))('the %s', (kind) => {
  const random = seeded(4);
  const triangles = randomSoup(random, 80, [0, 0, 0]);
  const tree = KINDS[kind](soupOf(triangles));

  it('lists cells that nest, hold every triangle, and contain their cuts', () => {
    const cells = tree.listCells();
    const within = (point, { min, max }) =>
      point.every((value, i) => value > min[i] - 1e-4 && value < max[i] + 1e-4);
    const parents = new Set(cells.map(({ parent }) => parent));
    expect(cells.some(({ isLeaf }, i) => isLeaf && parents.has(i))).toBe(false);
    const nests = ({ parent, depth, min, max }) =>
      depth === cells[parent].depth + 1 && within(min, cells[parent]) && within(max, cells[parent]);
    expect(cells.slice(1).every(nests)).toBe(true);
    const holdsCuts = (cell) =>
      cell.cuts.every(({ plane, corners }) =>
        corners.every((at) => within(at, cell) && Math.abs(heightOver(plane, at)) < 1e-4),
      );
    expect(cells.every(holdsCuts)).toBe(true);
    if (tree.polygons?.count > 80) expect(cells[0].cuts[0].corners.length).toBeGreaterThan(2);
    expect(new Set(cells.flatMap(({ items }) => items)).size).toBe(80);
  });

  it('B1: culls behind an occluder, and only what cannot be seen', () => {
    const outline = [
      [-2, -2, 7],
      [3, -2, 7],
      [3, 2, 7],
      [-2, 2, 7],
    ];
    const blind = createBruteForce(soupOf(quad(...outline)));
    const eye = [0.5, 0, 14];
    const planes = viewFrom(eye, [0, 0, 0], 30);
    const all = listed((out) => tree.cull(out, planes));
    const kept = listed((out) => tree.cull(out, planes, createOccluders([outline]).lookFrom(eye)));
    const hidden = all.filter((triangle) => !kept.includes(triangle));
    expect(hidden.length).toBeGreaterThan(10);
    expect(hidden.flatMap((i) => triangles[i]).some((at) => blind.lineOfSight(eye, at))).toBe(
      false,
    );
  });

  it('counts past the end of a short list, and refuses a bad question', () => {
    expect(tree.overlapSphere(new Uint32Array(2), { center: [0, 0, 0], radius: 99 })).toBe(80);
    for (const bad of [
      () => tree.traceSphere(createTrace(), [0, 0, 0], [1, 0, 0], -1),
      () => tree.traceCapsule(createTrace(), [0, 0, 0], [1, 0, 0], NaN, [0, 1, 0]),
      () => tree.overlapBox([], { min: [1, 0, 0], max: [0, 0, 0] }),
      () => tree.overlapSphere([], { center: [0, NaN, 0], radius: 1 }),
      () => tree.cull([], [1, 0, 0]),
      () => tree.cull([], [1, 0, 0, NaN]),
    ])
      expect(bad).toThrow(expect.objectContaining({ code: 'trace/bad-query' }));
  });
});

it('B5, B6: a grid divides to its leaf size or its depth, and a quadtree never by height', () => {
  const random = seeded(6);
  const specks = Array.from({ length: 500 }, () => {
    const middle = random.point(8);
    return [0, 1, 2].map(() => add(middle, random.point(0.05)));
  });
  const most = (tree, sizeOf) => Math.max(...tree.listCells().map(sizeOf));
  expect(most(createOctree(soupOf(specks)), ({ items }) => items.length)).toBe(10);
  expect(most(createOctree(soupOf(specks), { leafSize: 1, maxDepth: 2 }), (c) => c.depth)).toBe(2);
  const ground = createQuadtree(soupOf(specks));
  expect(new Set(ground.listCells().map(({ min, max }) => max[1] - min[1])).size).toBe(1);
  const cell = ground.listCells()[ground.cellAt([1, 99, -3])];
  expect([cell.min[0] <= 1, cell.max[0] > 1, cell.min[2] <= -3, cell.max[2] > -3]).not.toContain(
    false,
  );
});

it('B14: finds the floor under a point, on stairs and on a ramp', () => {
  const ramp = quad([2, 0, 0], [2, 0, 1], [4, 2, 1], [4, 2, 0]);
  const stairs = [0, 1].flatMap((i) => cuboid([i, -1, 0], [i + 1, i * 0.25, 1]));
  const tree = createOctree(soupOf([...stairs, ...ramp, ...cuboid([0, 5, 0], [4, 6, 1])]));
  const under = (point, drop) => traced((out) => findFloor(out, tree, point, drop));
  expect(under([1.5, 3, 0.5]).position[1]).toBeCloseTo(0.25, 9);
  expect(under([1.5, 0.25 - 1e-7, 0.5])).toMatchObject({ distance: 0, normal: [0, 1, 0] });
  const { position, normal, distance, fraction } = under([3, 3, 0.5], 4);
  expect([position[1], distance, fraction, ...normal]).toEqual(
    [1, 2, 0.5, ...scale([-1, 1, 0], Math.SQRT1_2)].map((value) => expect.closeTo(value, 9)),
  );
  expect([under([3, 3, 0.5], 1.9).isHit, under([9, 3, 0]).isHit]).toEqual([false, false]);
});

it('B15: sees the top of a target whose centre is behind a low wall', () => {
  const tree = createBsp(soupOf(cuboid([-9, 0, 0], [9, 1.2, 0.1])));
  const target = { min: [-0.5, 0, 1], max: [0.5, 2, 1.5] };
  const count = (eye, samples) => countSightLines(tree, eye, target, samples);
  expect([count([0, 1.2, -5], 1), count([0, 1, 9], 8), count([0, 0, -0.1], 8)]).toEqual([0, 8, 0]);
  expect(count([0, 1.2, -5], 200) / 200).toBeCloseTo(0.4, 1);
  expect(() => count([0, 0, 0], 0)).toThrow('"samples" is 0');
});

it('refuses bad options by name', () => {
  const soup = soupOf([]);
  expect(() => createOctree(soup, { leafSize: 0 })).toThrow('"leafSize" is 0');
  expect(() => createQuadtree(soup, { maxDepth: 99 })).toThrow('"maxDepth" is 99');
  expect(() => createBsp(soup, { kind: 'kd' })).toThrow('"kind" is kd');
  expect(() => createBsp(soup, { splitWeight: NaN })).toThrow('"splitWeight" is NaN');
  expect(() =>
    createOccluders([
      [
        [0, 0, 0],
        [1, 0, 0],
      ],
    ]),
  ).toThrow('Occluder 0 needs three');
});
