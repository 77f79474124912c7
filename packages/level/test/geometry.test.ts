import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { collisionMesh, describeLevel, meshLevel } from '../src/index.js';
import { readMap } from '../src/map/index.js';
import {
  box,
  boxPlanes,
  brush,
  brushDef,
  cross,
  dot,
  patch,
  read,
  triangles,
  volume,
  world,
} from './maps.js';

/** Plane points for the plane with this normal that touches a sphere about the origin. */
function tangent(direction, radius) {
  const normal = direction.map((value) => value / Math.hypot(...direction));
  const u = cross(normal, Math.abs(normal[2]) < 0.9 ? [0, 0, 1] : [1, 0, 0]);
  const point = (step) => `( ${normal.map((n, i) => n * radius + step[i] * 64).join(' ')} )`;
  return `${point(u)} ${point([0, 0, 0])} ${point(cross(normal, u))}`;
}

const prism = (sides) => [
  tangent([0, 0, 1], 64),
  tangent([0, 0, -1], 64),
  ...Array.from({ length: sides }, (_, i) => (i / sides) * 2 * Math.PI).map((angle) =>
    tangent([Math.cos(angle), Math.sin(angle), 0], 512),
  ),
];

describe('brushes', () => {
  it('come out in metres, Y up, with counter-clockwise fronts', () => {
    const { surfaces, bounds } = meshLevel(read(world(box('a', [0, 32, 64], [16, 96, 160]))));
    expect(bounds).toEqual({ min: [0, 2, -3], max: [0.5, 5, -1] });
    expect(volume(surfaces[0])).toBe(16 * 64 * 96);
    for (const { across, normals } of triangles(surfaces[0])) {
      expect(dot(across, normals[0])).toBe(Math.hypot(...across));
    }
  });

  it('snap corners that are nearly whole, and no others', () => {
    const { bounds } = meshLevel(read(world(box('a', [0.0001, 0, 0], [63.9999, 64, 0.125]))));
    expect(bounds).toEqual({ min: [0, 0, -2], max: [2, 0.125 / 32, 0] });
  });

  it('are watertight for any planes', () => {
    const direction = fc
      .array(fc.integer({ min: -9, max: 9 }), { minLength: 3, maxLength: 3 })
      .filter((vector) => vector.some(Boolean));
    fc.assert(
      fc.property(fc.array(direction, { maxLength: 24 }), (directions) => {
        const cube = boxPlanes([-64, -64, -64], [64, 64, 64]);
        const planes = [...cube, ...directions.map((normal) => tangent(normal, 64))];
        const mesh = collisionMesh(read(world(brush(planes))));
        const edges = (step) =>
          triangles(mesh)
            .flatMap(({ points }) => points.map((from, i) => `${from} ${points[(i + step) % 3]}`))
            .sort();
        expect(edges(1)).toEqual(edges(2));
        expect(volume(mesh)).toBeGreaterThan((4 / 3) * Math.PI * 64 ** 3);
      }),
      { seed: 4, numRuns: 200 },
    );
  });

  it('ignore repeated and needless planes', () => {
    const planes = [...boxPlanes(), ...boxPlanes(), tangent([1, 1, 1], 500)];
    expect(describeLevel(read(world(brush(planes))))).toMatchObject({
      triangles: 12,
      warnings: [],
    });
  });

  it('may have 1,024 faces', () => {
    expect(describeLevel(read(world(brush(prism(1022))))).triangles).toBe(1022 * 2 + 1020 * 2);
  });

  const onOneLine = '( 0 0 0 ) ( 1 1 1 ) ( 2 2 2 )';
  it.each([
    ['empty', '{\n}\n', /0 faces/],
    ['open', brush(boxPlanes().slice(1)), /open/],
    ['flat', box('a', [0, 0, 0], [64, 64, 0]), /no volume/],
    ['too thin', box('a', [0, 0, 0], [64, 64, 0.001]), /no volume/],
    ['inside out', box('a', [64, 64, 64], [0, 0, 0]), /no volume/],
    ['too large', box('a', [0, 0, 0], [3e6, 64, 64]), /reaches past/],
    ['short of a plane', brush([...boxPlanes().slice(1), onOneLine]), /one line/],
    ['over the face limit', brush(prism(1023)), /1025 faces, over the limit of 1024/],
    [
      'a patch with no area',
      patch().replace(/\( (?!3 3)\d+ \d+ \d+ ([\d.]+ [\d.]+ \))/g, '( 1 1 1 $1'),
      /area/,
    ],
    [
      'an even patch',
      patch()
        .replace('3 3', '2 3')
        .replace(/.*64 0 0 1 0.*\n/, ''),
      /odd/,
    ],
  ])('one that is %s is skipped with a warning', (_, bad, message) => {
    const { document } = readMap(world(bad, box()), { file: 'a.map' });
    const { surfaces, warnings } = meshLevel(document);
    expect(warnings).toMatchObject([{ file: 'a.map', line: 3 }]);
    expect(warnings[0].message).toMatch(message);
    expect(describeLevel(document)).toMatchObject({ triangles: 12, warnings });
    expect(surfaces.map(volume)).toEqual([64 ** 3]);
    expect(volume(collisionMesh(document))).toBe(64 ** 3);
  });

  it('survive a spare face that has no plane', () => {
    expect(describeLevel(read(world(brush([...boxPlanes(), onOneLine]))))).toMatchObject({
      triangles: 12,
      warnings: [{ code: 'level/degenerate-face', line: 3 }],
    });
  });
});

describe('texture coordinates', () => {
  /** In texels of a 128 by 32 image, at a corner of the face with this normal. */
  function texelAt(source, normal, corner) {
    const textureSize = () => ({ width: 128, height: 32 });
    const [u, v] = meshLevel(read(world(source)), { textureSize })
      .surfaces.flatMap(triangles)
      .filter(({ normals }) => dot(normals[0], normal) > 0.999 * Math.hypot(...normal))
      .flatMap(({ points, uvs }) => uvs.filter((_, i) => `${points[i]}` === `${corner}`))[0];
    return [u * 128, v * 32].map((value) => Math.round(value * 1000) / 1000 + 0);
  }
  const corner = [16, 32, 64];
  const block = (numbers) => box('a', [0, 0, 0], corner, numbers);

  it.each([
    ['0 0 0 1 1', [0, 0, 1], [16, -32]],
    ['0 0 0 1 1', [1, 0, 0], [32, -64]],
    ['0 0 0 1 1', [0, 1, 0], [16, -64]],
    ['0 0 0 0 0', [0, 1, 0], [16, -64]],
    ['3 5 0 2 -4', [0, 0, 1], [11, 13]],
    ['3 5 90 2 4', [0, 0, 1], [19, 9]],
    ['[ 0 0 1 3 ] [ 2 0 0 5 ] 45 4 -1', [0, 1, 0], [19, -27]],
  ])('follow "%s" on the face %j', (numbers, normal, texel) => {
    expect(texelAt(block(numbers), normal, corner)).toEqual(texel);
  });

  it('prefer Z, then X, at 45 degrees', () => {
    const ramp = brush([...boxPlanes(), '( 0 0 64 ) ( 0 64 64 ) ( 64 0 0 )']);
    expect(texelAt(ramp, [1, 0, 1], [64, 64, 0])).toEqual([64, -64]);
    const bevel = brush([...boxPlanes(), '( 64 0 0 ) ( 64 0 64 ) ( 0 64 0 )']);
    expect(texelAt(bevel, [1, 1, 0], [64, 0, 64])).toEqual([0, -64]);
  });

  it("measure brush primitives in whole images, along the face's own axes", () => {
    const source = brushDef('( 0.015625 0 0.25 ) ( 0 0.03125 0.5 )');
    expect(texelAt(source, [1, 0, 0], [64, 64, 64])).toEqual([1.25 * 128, -1.5 * 32]);
    expect(texelAt(source, [0, 1, 0], [64, 64, 64])).toEqual([-0.75 * 128, -1.5 * 32]);
    expect(texelAt(source, [0, 0, 1], [64, 0, 64])).toEqual([0.25 * 128, 2.5 * 32]);
    expect(texelAt(source, [0, 0, -1], [64, 0, 0])).toEqual([0.25 * 128, -1.5 * 32]);
  });

  it("follow the plane points of QuArK's faces", () => {
    const quark = (mark) =>
      box().replace(/\( 0 0 64 .*/, `( 0 0 64 ) ( 0 64 64 ) ( 32 0 64 ) a 0 0 0 1 1 ${mark}`);
    expect(texelAt(quark('//TX1'), [0, 0, 1], [64, 64, 64])).toEqual([256, -128]);
    expect(texelAt(quark('//TX2'), [0, 0, 1], [64, 64, 64])).toEqual([128, -256]);
  });
});

describe('patches', () => {
  it('follow their curve, and are cut only where they bend', () => {
    const [surface] = meshLevel(read(world(patch()))).surfaces;
    const all = triangles(surface);
    expect(all).toHaveLength(8 * 2);
    for (const { points, normals, uvs, across } of all) {
      points.forEach(([x, y, z], i) => {
        const t = x / 64;
        expect(z).toBeCloseTo(128 * t * (1 - t), 4);
        expect(uvs[i]).toEqual([t, y / 64]);
        expect(normals[i][0] / normals[i][2]).toBeCloseTo(4 * t - 2, 2);
        expect(dot(across, normals[i])).toBeGreaterThan(0);
      });
    }
  });

  it('have a true normal where they pinch to a point', () => {
    const cone = patch().replace('( 0 32 0 0 0.5 ) ( 0 64 0', '( 0 0 0 0 0.5 ) ( 0 0 0');
    for (const { across, normals } of meshLevel(read(world(cone))).surfaces.flatMap(triangles)) {
      for (const normal of normals) {
        expect(dot(across, normal) / Math.hypot(...across)).toBeGreaterThan(0.8);
      }
    }
  });
});
