import { expect, it, vi } from 'vitest';
import * as z from '../src/index.js';
import { Hull } from '../src/volumes/hull.js';
import { Silhouette } from '../src/volumes/silhouette.js';
import { headless, seeded } from './support/headless.js';

function silhouetteOf(geometry, light, mirrored = false) {
  const [hull, silhouette] = [new Hull(geometry), new Silhouette()];
  hull.sync();
  silhouette.update(hull, light, mirrored);
  return { hull, silhouette };
}

/** Edges that are run along more often one way than the other. */
function openEdges({ indices, end }) {
  const tallies = new Map();
  for (let i = 0; i < end; i++) {
    const [from, to] = [indices[i], indices[i % 3 === 2 ? i - 2 : i + 1]];
    const key = String([Math.min(from, to), Math.max(from, to)]);
    tallies.set(key, (tallies.get(key) ?? 0) + Math.sign(to - from));
  }
  return [...tallies].filter(([, tally]) => tally !== 0);
}

it("welds a box's 24 vertices, so that only its outline is drawn out", () => {
  const { hull, silhouette } = silhouetteOf(z.boxGeometry(), [1, 2, 3, 0]);
  expect([hull.vertices.vertexCount, hull.closed]).toEqual([16, true]);
  // Six walls of two triangles, and two caps of six.
  expect(silhouette.end / 3).toBe(24);
  expect(silhouetteOf(z.sphereGeometry(), [0, 1, 0, 0]).hull.closed).toBe(true);
});

it('closes the volume of any heap of triangles', () => {
  const random = seeded(5);
  const numbers = (length, most) => Array.from({ length }, () => Math.floor(random() * most));
  let volumes = 0;
  for (let run = 0; run < 200; run++) {
    const geometry = z.createGeometry({ positions: numbers(24, 2), indices: numbers(36, 8) });
    const { silhouette } = silhouetteOf(geometry, [...numbers(3, 5), run % 2], run % 3 === 0);
    if (silhouette.end > 0) volumes++;
    expect(openEdges(silhouette)).toEqual([]);
  }
  expect(volumes).toBeGreaterThan(190);
});

it('welds again when a seam comes apart', () => {
  const geometry = z.boxGeometry();
  const { hull } = silhouetteOf(geometry, [1, 2, 3, 0]);
  geometry.update({ positions: geometry.positions.map((value) => value * 2) });
  hull.sync();
  expect([hull.revision, hull.closed]).toEqual([1, true]);
  geometry.positions[0] += 0.5;
  geometry.update();
  hull.sync();
  expect([hull.revision, hull.closed]).toEqual([2, false]);
});

async function yard(createLight = z.createPointLight, options = {}) {
  const stage = await headless();
  const { scene, renderer, camera, device } = stage;
  const light = createLight(scene, { position: [0, 5, 0], range: 6, ...options });
  const shadows = z.createShadowVolumes(light);
  const look = { geometry: z.boxGeometry(), material: z.createUnlitMaterial() };
  const box = (...position) => z.createMesh(scene, { ...look, position });
  /** Draws a frame. @returns The kind of each volume in it. */
  const volumes = () => {
    renderer.render(camera);
    const draws = device.passes.flatMap(({ draws }) => draws);
    return draws.flatMap(
      ({ descriptor }) => /volumes: depth-(\w+)/.exec(descriptor.label)?.[1] ?? [],
    );
  };
  return { ...stage, light, shadows, box, volumes };
}

it('casts from what is in range and in the cone', async () => {
  const { box, volumes, light } = await yard(z.createSpotLight, { lookAt: [0, 0, 0] });
  box(0, 1, 0);
  box(0, -3, 0);
  box(4, 5, 0);
  expect(volumes()).toHaveLength(1);
  light.range = 9;
  expect(volumes()).toHaveLength(2);
  light.setStyle({ visible: false });
  expect(volumes()).toEqual([]);
});

it('casts from out of view, but not from where the shadow cannot come into it', async () => {
  const { box, volumes } = await yard(z.createDirectionalLight);
  box(0, 500, 0);
  box(0, -500, 0);
  expect(volumes()).toHaveLength(1);
});

it('counts by depth fail only the volumes that the camera may be in', async () => {
  const { box, volumes, camera } = await yard();
  box(0, 2, 0);
  box(3, 5, 0);
  expect(volumes()).toEqual(['pass', 'pass']);
  camera.setPosition(0, -2, 0).lookAt([3, 5, 0]);
  expect(volumes()).toEqual(['pass', 'fail']);
});

it('builds a volume again only when other faces turn to the light', async () => {
  const { box, volumes } = await yard();
  const mesh = box(2, 2, 2);
  volumes();
  const update = vi.spyOn(Silhouette.prototype, 'update');
  mesh.setPosition(2.1, 2, 2);
  volumes();
  mesh.setPosition(-2, 2, 2);
  volumes();
  expect(update.mock.results.map(({ value }) => value)).toEqual([false, true]);
  update.mockRestore();
});

it('says so when the target has no stencil, and draws the rest', async () => {
  const { box, volumes, camera, device, faults, renderer } = await yard();
  const texture = device.createTexture({ width: 8, height: 8, renderable: true });
  camera.target = device.createRenderTarget({ colors: [{ texture }], depth: 'depth32float' });
  box(0, 1, 0);
  expect(volumes()).toEqual([]);
  expect(renderer.stats.draws).toBe(1);
  expect(faults).toEqual([expect.stringMatching(/no stencil buffer/)]);
});

it('lets go of the volumes of meshes that are gone', async () => {
  const { box, volumes, shadows } = await yard();
  box(0, 1, 0);
  const mesh = box(1, 1, 0);
  volumes();
  mesh.dispose();
  for (let frame = 0; frame < 600; frame++) volumes();
  expect(shadows.volumes.size).toBe(1);
  shadows.dispose();
  expect([volumes(), shadows.volumes.size]).toEqual([[], 0]);
});

it('draws all blob shadows at once, and picks no flat shadow', async () => {
  const { box, light, scene, renderer, camera, shadows } = await yard();
  shadows.dispose();
  const meshes = [0, 2, 4].map((x) => box(x, 1, 0));
  for (const mesh of meshes) z.createBlobShadow(mesh);
  renderer.render(camera);
  expect(renderer.stats.draws).toBe(2);
  z.createPlanarShadow(meshes[0], { light });
  const hits = z.pickRay(scene, { origin: [0.1, 1.2, 5], direction: [0, 0, -1] });
  expect(hits.map(({ node }) => meshes.indexOf(node))).toEqual([0]);
});

it('keeps flat shadows solid under the shade mode of a caster or a camera', async () => {
  const { renderer, scene, camera } = await headless();
  const light = z.createDirectionalLight(scene, { position: [0, 1, 1] });
  const mesh = z.createMesh(scene, {
    geometry: z.boxGeometry(),
    material: z.createUnlitMaterial(),
  });
  z.createPlanarShadow(mesh, { light });
  z.createBlobShadow(mesh);
  const triangles = () => (renderer.render(camera), renderer.stats.triangles);
  expect(triangles()).toBe(12 + 12 + 2);
  mesh.setStyle({ shadeMode: z.wireMode() });
  expect(triangles()).toBe(12 + 2);
  mesh.setStyle({ shadeMode: undefined });
  camera.shadeMode = z.wireMode();
  expect(triangles()).toBe(12 + 2);
});

it('refuses what is no light or no plane', async () => {
  const { box, light, scene } = await yard();
  const mesh = box(0, 0, 0);
  expect(() => z.createShadowVolumes(scene)).toThrow(/takes a directional, point or spot light/);
  expect(() => z.createPlanarShadow(mesh, { light, plane: [0, 0, 0, 1] })).toThrow(/plane needs/);
  expect(() => z.createBlobShadow(mesh, { plane: [0, 1, 0] })).toThrow(/plane needs/);
  expect(mesh.children).toEqual([]);
  light.dispose();
  expect(() => z.createShadowVolumes(light)).toThrow(/is disposed/);
});
