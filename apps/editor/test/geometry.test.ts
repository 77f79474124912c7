import { readMap, writeMap } from '@zfx/level/map';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import * as g from '../src/geometry/index.js';
import { gridCloud, gridPoint, holds, labelledBox, projected, PROJECTIONS } from './solids.js';
import { SIZE, solid, sortedVertices, unlessRefused } from './solids.js';

const volumeOf = (brushes) => brushes.reduce((sum, brush) => sum + g.brushVolume(brush), 0);
const build = (id, box, options = {}) =>
  g.PRIMITIVES.find((each) => each.id === id).build(box, { texture: 'a', ...options });
const boundsOf = (brushes) => {
  const points = brushes.flatMap(g.brushVertices);
  const on = (pick) => [0, 1, 2].map((axis) => pick(...points.map((point) => point[axis])));
  return [...on(Math.min), ...on(Math.max)];
};
const overlap = (a, b) => volumeOf([unlessRefused(() => g.intersectBrushes([a, b])) ?? []].flat());

/** Welding moves corners by a hundredth of a unit, over surfaces of some ten thousand. */
const expectVolume = (actual, expected) => expect(Math.abs(actual - expected)).toBeLessThan(40);

function expectApart(brushes) {
  brushes.forEach((a, i) => brushes.slice(0, i).forEach((b) => expectVolume(overlap(a, b), 0)));
}

function expectSameUv(a, b) {
  expect(a[0]).toBeCloseTo(b[0], 5);
  expect(a[1]).toBeCloseTo(b[1], 5);
}

const axis = fc.constantFrom(0, 1, 2);
const factor = fc.constantFrom(-2, -1, 0.5, 1, 3);
const transform = fc.oneof(
  gridPoint.map(g.translation),
  fc
    .tuple(axis, fc.constantFrom(15, 45, 90, 180, -90, 77.7), gridPoint)
    .map((a) => g.rotation(...a)),
  fc.tuple(fc.tuple(factor, factor, factor), gridPoint).map((a) => g.scaling(...a)),
  fc.tuple(axis, gridPoint).map((a) => g.mirroring(...a)),
);

describe('transforms', () => {
  test.each(Object.keys(PROJECTIONS))('a %s texture stays locked to every corner', (kind) => {
    holds(solid, transform, (plain, by) => {
      const brush = projected(plain, PROJECTIONS[kind]);
      const moved = g.transformBrush(brush, by, true);
      expect(g.brushProblem(moved)).toBeUndefined();
      brush.faces.forEach((face, i) => {
        expect(moved.faces[i].projection.type === 'matrix').toBe(kind === 'matrix');
        for (const corner of face.points) {
          const after = g.faceUv(moved.faces[i], g.transformPoint(by, corner), SIZE);
          expectSameUv(after, g.faceUv(face, corner, SIZE));
        }
      });
    });
  });

  test('F31 a wedge turned four times, saved and reloaded, 100 times over, is exact', () => {
    const [original] = build('wedge', [16, -48, 0, 97, 32, 40]);
    let brush = original;
    for (let round = 0; round < 100; round++) {
      const by = g.rotation(round % 3, 90, [56.5, -8, 20]);
      for (let turn = 0; turn < 4; turn++) brush = g.transformBrush(brush, by, true);
      const world = { properties: [['classname', 'worldspawn']], brushes: [brush], patches: [] };
      [brush] = readMap(writeMap({ entities: [world] })).document.entities[0].brushes;
    }
    expect(brush.faces.map((face) => face.points)).toEqual(original.faces.map((f) => f.points));
    expect(sortedVertices(brush)).toEqual(sortedVertices(original));
    brush.faces.forEach((face, i) => {
      for (const point of face.points) {
        expect(g.faceUv(face, point, SIZE)).toEqual(g.faceUv(original.faces[i], point, SIZE));
      }
    });
  });

  test.each(Object.keys(PROJECTIONS))(
    'moving there and back leaves a %s brush as it was',
    (kind) => {
      const brush = projected(labelledBox(), PROJECTIONS[kind]);
      const there = g.transformBrush(brush, g.translation([48, -16, 7]), true);
      expect(g.transformBrush(there, g.translation([-48, 16, -7]), true)).toEqual(brush);
    },
  );

  test('without the lock the mapping stays, but free axes do not end up edge-on', () => {
    const brush = { faces: labelledBox().faces.map((face) => g.resetFaceMapping(face, 'face')) };
    const moved = g.transformBrush(brush, g.translation([8, 8, 8]), false);
    expect(moved.faces.map((f) => f.projection)).toEqual(brush.faces.map((f) => f.projection));
    const axes = [
      [0, 1, 0],
      [0, 0, -1],
    ];
    const free = projected(brush, { ...PROJECTIONS.valve, axes });
    const turned = g.transformBrush(free, g.rotation(2, 90, [0, 0, 0]), false);
    expect(turned.faces[1].projection).toEqual({
      ...PROJECTIONS.valve,
      axes: [[-1, 0, 0], axes[1]],
    });
  });

  test('X9 a mirrored polygon is rewound, and so faces the same side', () => {
    const corners = [0, 1, 2].map((i) => [64 * (i & 1), 32 * (i & 2), 0]);
    const polygon = g.createPolygon(corners, 'a', SIZE);
    expect(g.transformPolygon(polygon, g.mirroring(0, [0, 0, 0])).corners).toEqual([
      [0, 64, 0, 0, -2],
      [-64, 0, 0, 0.5, 0],
      [0, 0, 0, 0, 0],
    ]);
  });

  test('what would flatten a brush or send it out of the world is refused', () => {
    const by = (how) => () => g.transformBrush(labelledBox(), how, true);
    expect(by(g.scaling([1, 0, 1], [0, 0, 0]))).toThrow('no volume');
    expect(by(g.translation([2e6, 0, 0]))).toThrow('reaches past');
    expect(by(g.translation([NaN, 0, 0]))).toThrow('not a number');
  });
});

describe('reshaping', () => {
  test('a hull holds all its points, and has no others', () => {
    holds(gridCloud, (points) => {
      let brush;
      try {
        brush = g.brushAround(points, 'a');
      } catch (error) {
        expect(error.message).toMatch('no volume');
        return;
      }
      for (const vertex of g.brushVertices(brush)) expect(points).toContainEqual(vertex);
      for (const { x, y, z, distance } of brush.faces.map(g.facePlane)) {
        for (const p of points)
          expect(p[0] * x + p[1] * y + p[2] * z).toBeLessThan(distance + 1e-9);
      }
      const corners = g.brushVertices(brush).length;
      expect(corners - g.brushEdges(brush).length + brush.faces.length).toBe(2);
    });
  });

  test('a moved vertex lands exactly, also on a turned brush, or the move is refused', () => {
    holds(solid, fc.nat(), gridPoint, fc.constantFrom(0, 33), (plain, n, by, degrees) => {
      const brush = g.transformBrush(plain, g.rotation(2, degrees, [0, 0, 0]), true);
      const before = g.brushVertices(brush);
      const vertex = before[n % before.length];
      const moved = unlessRefused(() => g.moveVertices(brush, [vertex], by));
      if (!moved) return;
      const allowed = before.map((p) => (p === vertex ? p.map((v, i) => v + by[i]) : p));
      for (const corner of g.brushVertices(moved)) {
        const miss = Math.min(...allowed.map((p) => Math.hypot(...p.map((v, i) => v - corner[i]))));
        expect(miss).toBeLessThanOrEqual(degrees ? 0.05 : 0);
      }
    });
  });

  test('a raised corner splits the top, and the other faces stay the same objects', () => {
    const box = labelledBox();
    const raised = g.moveVertices(box, [[64, 64, 64]], [0, 0, 16]);
    expect(raised.faces.map((face) => face.texture).join()).toBe('x-,x+,y-,y+,z-,z+,z+');
    expect(raised.faces.filter((face) => box.faces.includes(face))).toHaveLength(5);
    expect(g.moveVertices(raised, [[64, 64, 80]], [0, 0, -16]).faces).toHaveLength(6);
  });

  test('an edge dropped onto another makes a wedge; dents and inversions are refused', () => {
    const box = labelledBox();
    const edge = [0, 64].map((y) => [64, y, 64]);
    expect(g.brushVolume(g.moveVertices(box, edge, [0, 0, -64]))).toBe(64 ** 3 / 2);
    expect(() => g.moveVertices(box, [[64, 64, 64]], [-40, -40, -40])).toThrow('convex');
    const top = g.faceCorners(box, 5);
    expect(() => g.moveVertices(box, top, [0, 0, -64])).toThrow('no volume');
    expect(() => g.moveVertices(box, top, [0, 0, -80])).toThrow('inside out');
    expect(g.brushVolume(g.deleteVertices(box, edge))).toBe(64 ** 3 / 2);
    expect(() => g.deleteVertices(box, top)).toThrow('no volume');
  });

  test('faces are pushed and extruded, and corners snapped', () => {
    const box = labelledBox();
    expect(boundsOf([g.pushFace(box, 0, 16)])).toEqual([-16, 0, 0, 64, 64, 64]);
    expect(() => g.pushFace(box, 0, -64)).toThrow('no volume');
    const cap = g.extrudeFace(box, 5, 8);
    expect(boundsOf([cap])).toEqual([0, 0, 64, 64, 64, 72]);
    for (const face of cap.faces) {
      const { x, y, z } = g.facePlane(face);
      expect(face.texture).toBe((x ? 'x' : y ? 'y' : 'z') + (x + y + z > 0 ? '+' : '-'));
    }
    const off = g.transformBrush(box, g.rotation(2, 2, [0, 0, 0]), true);
    expect(sortedVertices(g.snapBrush(off, 16))).toEqual(sortedVertices(box));
  });
});

describe('cutting', () => {
  test('the two sides of a clip add up', () => {
    holds(solid, fc.tuple(gridPoint, gridPoint, gridPoint), (brush, points) => {
      fc.pre(unlessRefused(() => g.facePlane({ points })) !== undefined);
      const { front, back } = g.clipBrush(brush, points);
      expectVolume(volumeOf([front, back].filter(Boolean)), g.brushVolume(brush));
    });
  });

  test('what is subtracted and what is left add up, and do not overlap', () => {
    holds(solid, solid, (brush, cutter) => {
      const pieces = g.subtractBrushes(brush, [cutter]);
      expectVolume(volumeOf(pieces) + overlap(brush, cutter), g.brushVolume(brush));
      expectApart([...pieces, cutter]);
      if (overlap(brush, cutter) === 0) expect(pieces[0]).toBe(brush);
    });
  });

  test('a door leaves three pieces, a window four, and so do two halves of one', () => {
    const wall = g.boxBrush([0, 0, 0, 256, 16, 128], 'wall');
    const less = (...boxes) =>
      g.subtractBrushes(
        wall,
        boxes.map((box) => g.boxBrush(box, 'cut')),
      );
    expect(less([96, -8, 0, 160, 24, 96])).toHaveLength(3);
    expect(less([96, -8, 32, 160, 24, 96])).toHaveLength(4);
    expect(less([96, -8, 32, 128, 24, 96], [128, -8, 32, 160, 24, 96])).toHaveLength(4);
    expect(less([-8, -8, -8, 300, 24, 200])).toEqual([]);
  });

  test('a merge undoes a clip, and a hollow brush keeps its outline', () => {
    holds(solid, gridPoint, (brush, [x]) => {
      const cut = g.clipBrush(brush, [
        [x, 0, 0],
        [x, 1, 0],
        [x, 0, 1],
      ]);
      const merged = g.mergeBrushes([cut.front, cut.back].filter(Boolean));
      expect(sortedVertices(merged)).toEqual(sortedVertices(brush));
    });
    const walls = g.hollowBrush(labelledBox(), 8);
    expect([walls.length, volumeOf(walls)]).toEqual([6, 64 ** 3 - 48 ** 3]);
    expect(() => g.hollowBrush(labelledBox(), 32)).toThrow('too small');
  });
});

describe('primitives', () => {
  const extent = fc.integer({ min: 3, max: 40 }).map((cells) => cells * 16);
  const direction = fc.constantFrom(undefined, '+x', '-x', '+y', '-y');

  test.each(g.PRIMITIVES.map(({ id }) => id))('a %s fills its box with valid brushes', (id) => {
    const sides = fc.integer({ min: 3, max: 24 });
    holds(
      gridPoint,
      fc.tuple(extent, extent, extent),
      sides,
      direction,
      (at, size, sides, direction) => {
        const box = [...at, ...at.map((value, i) => value + size[i])];
        const brushes = build(id, box, { sides, direction });
        expect(brushes.map(g.brushProblem).filter(Boolean)).toEqual([]);
        expect(boundsOf(brushes)).toEqual(box);
        if (id === 'cylinder') expect(brushes[0].faces).toHaveLength(sides + 2);
      },
    );
  });

  test('the parts of stairs, an arch and a room do not overlap', () => {
    expectApart(build('stairs', [0, 0, 0, 128, 64, 72]));
    expectApart(build('arch', [0, 0, 0, 128, 16, 128]));
    const textures = { floor: 'f', wall: 'w', ceiling: 'c' };
    const room = g.roomBrushes([0, 0, 0, 256, 128, 96], { thickness: 16, textures });
    expectApart(room);
    expect(volumeOf(room)).toBe(288 * 160 * 128 - 256 * 128 * 96);
  });
});

describe('texture mapping', () => {
  const kinds = Object.keys(PROJECTIONS);

  test.each(kinds)('a fitted %s texture spans its face', (kind) => {
    const brush = projected(labelledBox([8, 16, 0, 72, 48, 40]), PROJECTIONS[kind]);
    const face = g.fitFace(brush, 3, SIZE, [2, 0]);
    const uvs = g.faceCorners(brush, 3).map((corner) => g.faceUv(face, corner, SIZE));
    const ends = (pick) => [0, 1].map((i) => pick(...uvs.map((uv) => uv[i])));
    expectSameUv(ends(Math.min), [0, 0]);
    expectSameUv(ends(Math.max), [2, 1]);
  });

  test('the same edits give the same picture in every kind of projection', () => {
    const change = { offset: [7, -9], scale: [2, -0.5], rotation: 30 };
    const uvs = kinds.map((kind) => {
      const wall = projected(labelledBox(), PROJECTIONS[kind]).faces[1];
      const face = g.adjustFaceMapping(g.resetFaceMapping(wall, 'world', SIZE), change, SIZE);
      expect(g.faceMapping(face, SIZE)).toEqual(change);
      return g.faceUv(face, [64, 20, 50], SIZE);
    });
    expectSameUv(uvs[1], uvs[0]);
    expectSameUv(uvs[2], uvs[0]);
  });

  test.each(kinds)('a copied %s texture runs on around the edge', (kind) => {
    const { faces } = projected(labelledBox(), PROJECTIONS[kind]);
    const top = g.copyFaceStyle(faces[1], faces[5], SIZE);
    expect(top.texture).toBe('x+');
    expectSameUv(g.faceUv(top, [54, 20, 64], SIZE), g.faceUv(faces[1], [64, 20, 74], SIZE));
  });

  test('X10 flat bounds and a repeat of 0 give finite UVs; a crossed outline is refused', () => {
    const square = [0, 1, 3, 2].map((i) => [64 * (i & 1), 32 * (i & 2), 0]);
    const map = { axis: 1, bounds: [0, 0, 0, 64, 64, 0], repeat: [0, 0] };
    const { corners } = g.planarMapPolygon(g.createPolygon(square, 'a', SIZE), map);
    expect(corners.map((corner) => corner.slice(3).join())).toEqual(['0,0', '1,0', '1,0', '0,0']);
    const crossed = [0, 1, 3, 2].map((i) => square[i]);
    expect(() => g.createPolygon(crossed, 'a', SIZE)).toThrow('cross itself');
    expect(() => g.planarMapFace(labelledBox().faces[5], map, SIZE)).toThrow('edge-on');
  });
});
