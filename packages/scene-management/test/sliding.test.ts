import fc from 'fast-check';
import { afterAll, describe, expect, it } from 'vitest';
import { BOX_SKIN, createTrace } from '../src/index.js';
import { reachOf } from './brute-force.js';
import { add, blockFloor, build, cross, cuboid, dot, rounded, scale, sphere } from './scenes.js';
import { randomSoup, seeded, sub, unit } from './scenes.js';

const HALF = [0.5, 0.875, 0.5];
const out = createTrace();

/** Where a floor's x, y and z axes go. Ramps are sheared, so that their hidden faces stay upright. */
// prettier-ignore
const SURFACES = {
  floor: [[1, 0, 0], [0, 1, 0], [0, 0, 1]],
  'turned floor': [[0.8, 0, 0.6], [0, 1, 0], [-0.6, 0, 0.8]],
  wall: [[0, 1, 0], [-1, 0, 0], [0, 0, 1]],
  'diagonal wall': [[0.8, 0, 0.6], [0.6, 0, -0.8], [0, 1, 0]],
  ramp: [[1, 0.37, 0], [0, 1, 0], [0, 0, 1]],
  'skew ramp': [[0.9, 0.41, 0.3], [0, 1, 0], [-0.3, -0.23, 0.9]],
  overhang: [[0.6, 0, 0.8], [0.2, -0.9, -0.2], [0.7, 0.3, -0.6]],
};

/** Every check meets the same versions of a surface, so each is built once. */
const built = new Map();
afterAll(() => built.forEach((bvh) => bvh.dispose()));

/** Runs a check on many versions of a surface, near the origin and 500 m from it. */
function onSurface([x, y, z], check) {
  const property = fc.property(fc.integer(), (seed) => {
    const random = seeded(seed);
    const isFar = random.pick([false, true]);
    const offset = isFar ? add([490, -490, 490], random.point(2)) : [0, 0, 0];
    const place = (p) => [scale(x, p[0]), scale(y, p[1]), scale(z, p[2])].reduce(add, offset);
    const [key, blocks] = [String([x, y, z, seed]), blockFloor(random)];
    if (!built.has(key)) built.set(key, build(rounded(blocks.map((it) => it.map(place)))));
    const bvh = built.get(key);
    const normal = unit(cross(z, x));
    expect(dot(normal, y)).toBeGreaterThan(0);
    const corner = HALF.map((extent, i) => extent * Math.sign(normal[i]));
    // Half of these put the box's nearest corner close to a seam, where a snag is likeliest.
    const spot = (gap) => {
      const seam = random.pick([-4, -2, 0, 2, 4]) + random.range(-2, 2) * BOX_SKIN;
      const point = place([random.range(-5, 5), 0, random.pick([seam, random.range(-5, 5)])]);
      return add(add(point, corner), scale(normal, gap));
    };
    const gapAt = (centre) => dot(normal, sub(centre, offset)) - reachOf(HALF, normal);
    for (let i = 0; i < 100; i++) check({ bvh, random, normal, spot, gapAt, isFar });
  });
  fc.assert(property, { seed: 8, numRuns: 8, endOnFailure: true });
}

describe.each(Object.entries(SURFACES))('a box on a %s made of blocks', (_name, axes) => {
  it('lands with the normal of the surface, even on a seam', () => {
    onSurface(axes, ({ bvh, random, normal, spot, gapAt }) => {
      const target = spot(0);
      const back = add(scale(normal, random.pick([0.9, 2])), random.point(0.5));
      expect(bvh.traceBox(out, add(target, back), sub(target, back), HALF)).toBe(true);
      expect(dot(out.normal, normal)).toBeCloseTo(1, 6);
      expect(gapAt(out.position)).toBeGreaterThan(0.9 * BOX_SKIN);
      expect(gapAt(out.position)).toBeLessThan(1.1 * BOX_SKIN);
    });
  });

  const alongOrAway = ({ bvh, random, spot }, gap) =>
    bvh.traceBox(out, spot(gap), spot(gap + random.pick([0, 0, 0.01, 1])), HALF);

  it.each([BOX_SKIN, 0.6 * BOX_SKIN])('moves along or away at a gap of %d', (gap) => {
    onSurface(axes, (scene) => {
      expect([alongOrAway(scene, gap), out.startSolid]).toEqual([false, false]);
    });
  });

  // Far out, float32 tilts small triangles enough that a box with no gap does run into them.
  it.each([0, -1e-4, -1e-3, -3e-3])(
    'meets nothing but the surface when put on it at a gap of %d',
    (gap) => {
      onSurface(axes, (scene) => {
        const isHit = alongOrAway(scene, gap);
        expect(out.startSolid).toBe(gap <= -1e-3);
        if (!scene.isFar) expect(isHit).toBe(false);
        if (isHit) expect(dot(out.normal, scene.normal)).toBeCloseTo(1, 6);
      });
    },
  );

  it('meets only the surface when it presses into it', () => {
    onSurface(axes, ({ bvh, random, normal, spot, gapAt }) => {
      const gap = random.pick([3, 1, 0.6, 0.5, 0.1, 0, -1]) * BOX_SKIN;
      const press = random.pick([1e-7, 1e-4, 1e-3, 1e-2, 0.3]);
      const isHit = bvh.traceBox(out, spot(gap), spot(gap - press), HALF);
      if (isHit) expect(dot(out.normal, normal)).toBeCloseTo(1, 6);
      expect(gapAt(out.position)).toBeGreaterThan(Math.min(gap, 0) - 0.0015);
    });
  });

  it('gets across in small steps, pressing and sliding as a mover does', () => {
    onSurface(axes, ({ bvh, random, normal, spot, gapAt }) => {
      let position = spot(BOX_SKIN);
      const step = scale(sub(spot(BOX_SKIN), position), 1 / 20);
      const goal = add(position, scale(step, 20));
      const press = scale(normal, -random.pick([1e-5, 1e-3, 0.01]));
      for (let frame = 0; frame < 20; frame++) {
        let move = add(step, press);
        for (let bump = 0; bump < 8; bump++) {
          const isHit = bvh.traceBox(out, position, add(position, move), HALF);
          position = [...out.position];
          if (!isHit) break;
          move = scale(sub(move, scale(out.normal, dot(move, out.normal))), 1 - out.fraction);
        }
      }
      expect(Math.hypot(...sub(position, goal))).toBeLessThan(0.002);
      expect(gapAt(position)).toBeGreaterThan(0);
    });
  });
});

it('slides along the sloping side edge of a ramp made of blocks', () => {
  const [x, y, z] = SURFACES['skew ramp'];
  const place = (p) => [scale(x, p[0]), scale(y, p[1]), scale(z, p[2])].reduce(add, [400, 9, 400]);
  const blocks = Array.from({ length: 16 }, (_, i) => cuboid([i - 8, -1, 0], [i - 7, 0, 3]));
  const bvh = build(blocks.flat().map((corners) => corners.map(place)));
  bvh.traceBox(out, place([-6, 5, -0.1]), place([-6, -5, -0.1]), HALF);
  const edgeNormal = [...out.normal];
  expect(dot(edgeNormal, unit(cross(z, x)))).toBeLessThan(0.999);
  const start = [...out.position];
  for (let along = 0; along < 11; along += 0.01) {
    const from = add(start, scale(x, along));
    const to = add(from, scale(x, 1.5));
    expect(bvh.traceBox(out, from, to, HALF)).toBe(false);
    expect(bvh.traceBox(out, from, sub(to, [0, 0.002, 0]), HALF)).toBe(true);
    expect(dot(out.normal, edgeNormal)).toBeCloseTo(1, 6);
  }
});

it('is stopped by a step of a centimetre, and by a wall while it rests on the floor', () => {
  const floor = blockFloor(seeded(9));
  for (const height of [0.01, 3]) {
    const bvh = build([...floor, ...cuboid([2, -1, -8], [3, height, 8])]);
    for (const gap of [BOX_SKIN, 0, -1e-3]) {
      expect(bvh.traceBox(out, [-5, 0.875 + gap, 0], [6, 0.875 + gap, 1], HALF)).toBe(true);
      expect(out.normal).toEqual([-1, 0, 0]);
      expect(out.position[0]).toBeCloseTo(1.5 - BOX_SKIN, 9);
    }
  }
});

it.each([0, 490])(
  'slides for ever in a cluttered bowl %d m out, and stays free and inside',
  (offset) => {
    const random = seeded(12);
    const centre = [offset, -offset, offset];
    const bvh = build([
      ...sphere(centre, 7, 12),
      ...randomSoup(random, 25, add(centre, [0, -8, 0])),
    ]);
    let position = add(centre, [0, 3, 0]);
    let wish;
    let travelled = 0;
    for (let frame = 0; frame < 4000; frame++) {
      if (frame % 40 === 0) wish = add(random.point(random.pick([0.05, 0.5, 20])), [0, -0.05, 0]);
      let move = wish;
      for (let bump = 0; bump < 4; bump++) {
        const isHit = bvh.traceBox(out, position, add(position, move), HALF);
        if (out.startSolid || !bvh.lineOfSight(position, out.position))
          expect.fail(`In frame ${frame}`);
        position = [...out.position];
        travelled += out.distance;
        if (!isHit) break;
        move = scale(sub(move, scale(out.normal, dot(move, out.normal))), 1 - out.fraction);
      }
    }
    expect(Math.hypot(...sub(position, centre))).toBeLessThan(7);
    expect(travelled).toBeGreaterThan(300);
  },
);
