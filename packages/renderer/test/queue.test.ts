import { expect, it } from 'vitest';
import * as z from '../src/index.js';
import { headless } from './support/headless.js';

const geometry = z.boxGeometry();
const names = (meshes) => meshes.map((mesh) => mesh.name);

it('draws opaque meshes grouped by shader, then blended ones far to near, each by order', async () => {
  const { scene, drawn, device } = await headless();
  const add = (name, material, more) => z.createMesh(scene, { name, geometry, material, ...more });
  const glass = z.createUnlitMaterial({ opacity: 0.5 });
  add('near', glass, { position: [0, 0, 5] });
  add('over', glass, { position: [0, 0, -9], order: 1 });
  add('far', glass, { position: [0, 0, -5] });
  add('first', z.createUnlitMaterial(), { order: -1 });
  for (let i = 0; i < 6; i++) {
    const create = i % 2 ? z.createPhongMaterial : z.createStandardMaterial;
    add('opaque', create({ color: [i, 0, 0] }));
  }
  expect(names(drawn())).toEqual(['first', ...Array(6).fill('opaque'), 'far', 'near', 'over']);
  const pipelines = device.passes[0].draws.slice(1, 7).map((draw) => draw.pipeline);
  expect(pipelines.filter((pipeline, i) => pipeline !== pipelines[i - 1]).length).toBe(2);
});

it('follows a change of style, parent or geometry in the next frame', async () => {
  const { scene, drawn, renderer, camera } = await headless();
  scene.setStyle({ material: z.createUnlitMaterial() });
  const hidden = z.createNode(scene, { visible: false });
  const mesh = z.createMesh(z.createNode(scene), { geometry });
  expect(drawn()).toEqual([mesh]);
  mesh.parent.setParent(hidden);
  expect(drawn()).toEqual([]);
  hidden.setStyle({ visible: undefined, layers: 2 });
  expect(drawn()).toEqual([]);
  camera.sees = 3;
  expect(drawn()).toEqual([mesh]);
  mesh.setGeometry(geometry.withIndices([0, 1, 2]));
  renderer.render(camera);
  expect(renderer.stats).toMatchObject({ frames: 5, draws: 1, triangles: 1, vertices: 3 });
});

it('shows a canvas that had no pixels once it has some, and keeps drawing the others', async () => {
  const { device, scene, camera, renderer, faults } = await headless();
  z.createMesh(scene, { geometry, material: z.createUnlitMaterial() });
  const canvas = { width: 0, height: 0 };
  const target = device.createSurface(canvas);
  const second = z.createCamera(scene, { name: 'map', position: [0, 0, 5], target });
  renderer.render([second, camera]);
  renderer.render([second, camera]);
  expect(faults).toEqual([expect.stringMatching(/"map" draws nothing: its canvas has no width/)]);
  expect(renderer.stats.meshes).toBe(1);
  Object.assign(canvas, { width: 8, height: 8 });
  renderer.render([second, camera]);
  expect(renderer.stats.meshes).toBe(2);
});

it.each([
  [{ near: 0 }],
  [{ near: 5, far: 5 }],
  [{ fov: 75 }],
  [{ scale: 0 }],
  [{ projection: 'orthographic', height: 0 }],
])('says why a camera with %j sees nothing', async (options) => {
  const { scene, renderer, faults } = await headless();
  renderer.render(z.createCamera(scene, { name: 'blind', ...options }));
  expect(faults).toEqual([expect.stringMatching(/"blind" draws nothing: it needs/)]);
});

it('reports a camera of a disposed scene, and draws the others', async () => {
  const { renderer, scene, camera, faults } = await headless();
  z.createMesh(scene, { geometry, material: z.createUnlitMaterial() });
  const other = z.createScene(renderer);
  const orphan = z.createCamera(other, { name: 'orphan' });
  other.dispose();
  renderer.render([orphan, camera]);
  expect(faults).toEqual([expect.stringMatching(/"orphan" was used after dispose/)]);
  expect(renderer.stats.meshes).toBe(1);
});

it('P7 counts the lights that shine into the view', async () => {
  const { renderer, scene, camera } = await headless();
  z.createDirectionalLight(scene);
  const lamp = z.createPointLight(scene);
  for (const idle of [{ color: [0, 0, 0] }, { intensity: 0 }, { position: [0, 0, 40] }])
    z.createPointLight(scene, idle);
  renderer.render(camera);
  expect(renderer.stats.lights).toBe(2);
  lamp.setStyle({ visible: false });
  renderer.render(camera);
  expect(renderer.stats.lights).toBe(1);
});
