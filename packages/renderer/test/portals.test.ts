import { vec3 } from '@zfx/zfx3d';
import { expect, test } from 'vitest';
import {
  boxGeometry,
  createDirectionalLight,
  createMesh,
  createMirror,
  createNode,
  createPhongMaterial,
  createPortal,
  createShadowMap,
  onView,
  setConcealed,
} from '../src/index.js';
import { headless } from './support/headless.js';

test('only a mirror that is in view, faced and not concealed costs a pass', async () => {
  const { device, renderer, scene, camera, faults } = await headless();
  const passes = () => (renderer.render(camera), device.passes.length);
  const mirror = createMirror(scene);
  await renderer.prepare(camera);
  expect(passes()).toBe(2);
  mirror.setPosition(99, 0, 0);
  expect(passes()).toBe(1);
  mirror.setPosition(0, 0, 0).setEuler(0, Math.PI, 0);
  expect(passes()).toBe(1);
  mirror.setEuler(0, 0, 0).setStyle({ layers: 2 });
  expect(passes()).toBe(1);
  mirror.setStyle({ layers: 1 });
  onView(mirror, () => setConcealed(mirror, true));
  expect(passes()).toBe(1);
  expect(faults).toEqual([]);
});

test('a hall of mirrors takes a bounded number of views, and gives its memory back', async () => {
  const { device, renderer, scene, camera, faults } = await headless();
  renderer.render(camera);
  const before = device.stats.resources;
  const hall = createNode(scene);
  for (let i = 0; i < 12; i++) {
    const position = [Math.sin((i * Math.PI) / 6) * 30, 0, Math.cos((i * Math.PI) / 6) * 30];
    const lookAt = position.map((value) => value * 2);
    createMirror(hall, { size: [16, 16], position, lookAt, maxDepth: Infinity });
  }
  renderer.render(camera);
  expect(device.passes.length).toBeGreaterThan(12);
  expect(device.passes.length).toBeLessThanOrEqual(25);
  hall.dispose();
  for (let frame = 0; frame < 1000; frame++) renderer.render(camera);
  expect(device.stats.resources).toBeLessThanOrEqual(before + 1);
  expect(scene.children).toEqual([camera]);
  expect(faults).toEqual([]);
});

test('targets cycle by the clock, and shuffle without repeats', async () => {
  const { scene, renderer, camera, faults } = await headless();
  const targets = [0, 1, 2, 3].map(() => createNode(scene));
  const cycling = createPortal(scene, { targets, period: 2 });
  const visits = Array.from(
    { length: 9 },
    () => (scene.update(1), targets.indexOf(cycling.target)),
  );
  expect(visits).toEqual([0, 1, 1, 2, 2, 3, 3, 0, 0]);

  const picks = (seed) => {
    const portal = createPortal(scene, { targets, sequence: 'shuffle', seed });
    return Array.from({ length: 60 }, () => targets.indexOf(portal.next().target)).join('');
  };
  expect(picks(1)).toBe(picks(1));
  expect(picks(1)).not.toBe(picks(2));
  expect(picks(1)).not.toMatch(/(.)\1/);
  expect(new Set(picks(1)).size).toBe(4);

  for (const target of targets) target.dispose();
  renderer.render(camera);
  expect(cycling.getTransform([])).toBeUndefined();
  expect(faults).toEqual([]);
});

test('its transform carries what goes in to where it comes out', async () => {
  const { scene } = await headless();
  const exit = createNode(scene, { position: [10, 0, 0] }).setEuler(0, Math.PI / 2, 0);
  const through = createPortal(scene, { position: [0, 1, 0], targets: [exit] }).getTransform([]);
  const out = vec3.transformMat4([0, 0, 0], [0.25, 1, -2], through);
  expect(out).toEqual([12, 0, 0.25].map((value) => expect.closeTo(value, 5)));
});

test('a bad outline or target is refused, and leaves nothing behind', async () => {
  const { scene, camera } = await headless();
  const corners = [0, 2, 1].map((i) => [i, i * i]);
  for (const options of [{ size: [0, 1] }, { size: [NaN, 1] }, { corners }])
    expect(() => createMirror(scene, options)).toThrow('counter-clockwise');
  const { camera: stranger } = await headless();
  expect(() => createPortal(scene, { targets: [stranger] })).toThrow('Target 0');
  expect(scene.children).toEqual([camera]);
});

test('a concealed mesh is passed over by cameras, however it is restyled, and casts its shadow', async () => {
  const { device, scene, drawn } = await headless();
  createShadowMap(createDirectionalLight(scene, { position: [1, 2, 3] }));
  const mesh = createMesh(scene, { geometry: boxGeometry(), material: createPhongMaterial() });
  setConcealed(mesh, true);
  expect(drawn()).toEqual([]);
  mesh.setStyle({ order: 1 });
  expect(drawn()).toEqual([]);
  expect(device.passes[0].draws.length).toBeGreaterThan(0);
  setConcealed(mesh, false);
  expect(drawn()).toEqual([mesh]);
});

test('a view listener that removes itself is not called again, and the next is not skipped', async () => {
  const { renderer, scene, camera } = await headless();
  const calls = [];
  const stop = onView(scene, () => (calls.push('once'), stop()));
  onView(scene, () => calls.push('always'));
  renderer.render(camera);
  renderer.render(camera);
  expect(calls).toEqual(['once', 'always', 'always']);
});
