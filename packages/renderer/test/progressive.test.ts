import { describe, expect, it } from 'vitest';
import * as z from '../src/index.js';
import { fewestBytesPerCall } from './support/garbage.js';
import { headless, seeded } from './support/headless.js';

const material = z.createUnlitMaterial();
const ball = z.sphereGeometry(1, { segments: 32 });
const progressive = z.createProgressiveGeometry(ball);

const valueOf = ({ size, data }, vertex) => [...data.subarray(vertex * size, (vertex + 1) * size)];
const trianglesOf = ({ indices, indexCount, attributes }, name = 'position') =>
  Array.from({ length: indexCount / 3 }, (_, i) =>
    [0, 1, 2].map((k) => valueOf(attributes[name], indices[i * 3 + k])),
  );
const volumeOf = (geometry) =>
  trianglesOf(geometry).reduce(
    (sum, [a, b, c]) =>
      sum +
      [0, 1, 2].reduce(
        (det, i) =>
          det + a[i] * (b[(i + 1) % 3] * c[(i + 2) % 3] - b[(i + 2) % 3] * c[(i + 1) % 3]),
        0,
      ) /
        6,
    0,
  );
function openEdges(geometry) {
  const edges = trianglesOf(geometry).flatMap((t) =>
    t.map((a, i) => [`${a}`, `${t[(i + 1) % 3]}`]),
  );
  const all = new Set(edges.map((edge) => edge.join('|')));
  return edges.filter(([a, b]) => !all.has(`${b}|${a}`)).length;
}

async function stage(geometry = progressive) {
  const parts = await headless();
  const mesh = z.createProgressiveMesh(parts.scene, { geometry, material });
  const at = (triangles) => {
    mesh.triangles = triangles;
    parts.renderer.render(parts.camera);
    return mesh.geometry;
  };
  return { ...parts, mesh, at };
}

describe('a progressive mesh', () => {
  it('B8: draws any count, the same from whichever it comes, with no crack or torn seam', async () => {
    const { at, renderer, faults } = await stage();
    const { maxTriangles, minTriangles } = progressive;
    const random = seeded(5);
    expect(minTriangles).toBeLessThan(20);
    for (const count of [40, 101, 333.3, 700]) {
      const shape = trianglesOf(at(count));
      expect(renderer.stats.triangles).toBe(Math.ceil(count / 2) * 2);
      for (let i = 0; i < 5; i++) at(random() * maxTriangles);
      expect(trianglesOf(at(count))).toEqual(shape);
      expect(openEdges(at(count))).toBe(0);
      for (const corners of trianglesOf(at(count), 'uv')) {
        const us = corners.map(([u]) => u);
        expect(Math.max(...us) - Math.min(...us)).toBeLessThan(0.6);
      }
    }
    expect(at(-1).indexCount).toBe(minTriangles * 3);
    expect(trianglesOf(at(Infinity)).sort().join()).toBe(trianglesOf(ball).sort().join());
    expect(faults).toEqual([]);
  });

  it('B8: does not pop when an edge collapses, as fixed levels do', async () => {
    const { at } = await stage();
    for (const count of [30, 60, 200]) {
      const [, more, fewer] = progressive.bake([count + 2, count]);
      const pop = Math.abs(volumeOf(more.geometry) - volumeOf(fewer.geometry));
      expect(at(count + 1e-4).indexCount - at(count).indexCount).toBe(6);
      expect(Math.abs(volumeOf(at(count + 1e-4)) - volumeOf(at(count)))).toBeLessThan(pop / 100);
    }
  });

  it('follows its size on the screen, for the camera that needs most', async () => {
    const { renderer, scene, camera, mesh } = await stage();
    const from = (distance, ...others) => {
      for (let i = 0; i < 2; i++) renderer.render([...others, camera.setPosition(0, 0, distance)]);
      return mesh.geometry.indexCount / 3;
    };
    const counts = Array.from({ length: 150 }, (_, i) => from(1 + 0.1 * 1.06 ** i));
    expect(counts[0]).toBe(progressive.maxTriangles);
    expect(counts.at(-1)).toBeLessThan(30);
    counts.slice(1).forEach((count, i) => {
      expect(count).toBeLessThanOrEqual(counts[i]);
      expect(count).toBeGreaterThanOrEqual(counts[i] / 1.06 ** 2 - 2);
    });
    expect(from(500, z.createCamera(scene, { position: [0, 0, 1.1] }))).toBe(counts[0]);
  });

  it('makes no garbage as it changes, and gives all back', async () => {
    const { renderer, scene, camera, mesh, faults } = await stage();
    renderer.render(camera);
    const [extension] = scene.extensions;
    const counts = new Set();
    const frame = (i) => {
      camera.viewpoint.position[2] = 2 + i;
      extension.beforeView(camera);
      extension.afterFrame();
    };
    for (let i = 0; i < 200; i++) counts.add((frame(i), mesh.geometry.indexCount));
    expect(counts.size).toBeGreaterThan(10);
    expect(fewestBytesPerCall(frame)).toBeLessThan(4);
    mesh.dispose();
    renderer.render(camera);
    expect([mesh.geometry.disposed, renderer.stats.draws, faults]).toEqual([true, 0, []]);
  });
});

describe('a progressive geometry', () => {
  it('B8: bakes levels over the same vertices, with a fair error', () => {
    const levels = progressive.bake([100, 400, 1e9]);
    expect(levels.map(({ geometry }) => geometry.indexCount / 3).slice(1)).toEqual([400, 100]);
    for (const { geometry, error } of levels.slice(1)) {
      const sags = trianglesOf(geometry).map(
        ([a, b, c]) => 1 - Math.hypot(...a.map((v, i) => (v + b[i] + c[i]) / 3)),
      );
      expect(geometry.positions).toBe(ball.positions);
      expect(Math.max(...sags) / error).toBeGreaterThan(0.4);
      expect(Math.max(...sags) / error).toBeLessThan(1.5);
    }
    expect(progressive.bake().length).toBeGreaterThan(5);
  });

  it('takes a flat-shaded soup, and keeps a border when asked', () => {
    const corners = trianglesOf(ball);
    const soup = z.createGeometry({
      positions: corners.flat(2),
      normals: corners.flatMap(([a]) => [a, a, a]).flat(),
    });
    const { geometry } = z.createProgressiveGeometry(soup).bake([100])[1];
    expect([geometry.indexCount, openEdges(geometry)]).toEqual([300, 0]);
    const sheet = z.planeGeometry(1, 1, { columns: 8, rows: 8 });
    const coarsest = (options) => z.createProgressiveGeometry(sheet, options).bake([0])[1];
    expect(coarsest({}).error).toBeLessThan(1e-6);
    expect(openEdges(coarsest({}).geometry)).toBe(4);
    expect(openEdges(coarsest({ lockBorder: true }).geometry)).toBe(32);
  });

  it('survives tangles of triangles, and refuses what is none', async () => {
    const random = seeded(9);
    for (const size of [0, 3, 30, 300]) {
      const tangle = z.createGeometry({
        positions: Array.from({ length: 120 }, () => Math.floor(random() * 4)),
        indices: Array.from({ length: size }, () => Math.floor(random() * 40)),
      });
      const { at, faults } = await stage(z.createProgressiveGeometry(tangle));
      for (const count of [0, 50, 7, NaN]) {
        const { indices, indexCount, vertexCount, positions } = at(count);
        expect(indices.subarray(0, indexCount).every((i) => i < vertexCount)).toBe(true);
        expect(positions.every(Number.isFinite)).toBe(true);
      }
      expect(faults).toEqual([]);
    }
    const lines = ball.withIndices([0, 1], 'lines');
    expect(() => z.createProgressiveGeometry(lines)).toThrow(/needs triangles/);
    expect(() => progressive.bake([NaN])).toThrow(/counts are NaN/);
    const { scene } = await headless();
    expect(() => z.createProgressiveMesh(scene, { geometry: ball })).toThrow(/createProgressiveG/);
  });
});
