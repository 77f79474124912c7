import { getHeapSpaceStatistics } from 'node:v8';
import { cellAt, createLevelTracer } from '@zfx/level';
import { createNullDevice } from '@zfx/render-device/testing';
import {
  boxGeometry,
  createCamera,
  createMesh,
  createNode,
  createPhongMaterial,
  createRenderer,
  createScene,
  screenToRay,
} from '@zfx/renderer';
import { createBvh, createTrace } from '@zfx/scene-management';
import { hasData } from '@zfx/test-browser/data';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createLevelView } from '../src/index.js';
import { BUTTON, DOOR, house, lit, onWall, polygonHouse, room } from './house.js';
import { randomViews, sampleLevel, seeded } from './samples.js';

const level = await house();

async function stage(shown = level, options = {}) {
  const device = await createNullDevice({ width: 160, height: 100 });
  const faults = [];
  const renderer = createRenderer(device, { onError: (error) => faults.push(error.message) });
  onTestFinished(() => {
    device.dispose();
    expect(faults).toEqual([]);
  });
  const scene = createScene(renderer);
  const camera = createCamera(scene, { position: room(0), fov: 1.3 });
  const view = createLevelView(scene, shown, options);
  const frame = (cameras = camera) => (renderer.render(cameras), { ...renderer.stats });
  /** Draws. @returns The rooms whose middles are in cells that are seen. */
  const rooms = () => (frame(), [0, 1, 2, 3].filter((i) => view.seesCell(cellAt(shown, room(i)))));
  return { device, scene, camera, view, frame, rooms };
}

test('a door hides what is behind it until it is moved, styled, overruled or stood in', async () => {
  const { view, camera, rooms } = await stage();
  const { node } = view.entities.get(DOOR);
  expect(rooms()).toEqual([0]);
  for (const [open, shut] of [
    [() => node.setPosition(0, 0.1, 0), () => node.setPosition(0, 0, 0)],
    [() => node.setEuler(0, 0.1, 0), () => node.setEuler(0, 0, 0)],
    [() => node.setStyle({ opacity: 0.5 }), () => node.setStyle({ opacity: undefined })],
    [() => (view.gates[0].shut = false), () => (view.gates[0].shut = undefined)],
    [() => camera.setPosition(0, 1.5, -0.2), () => camera.setPosition(...room(0))],
  ]) {
    open();
    expect(rooms(), String(open)).toContain(1);
    shut();
    expect(rooms(), String(shut)).toEqual([0]);
  }
  node.dispose();
  expect(rooms()).toContain(1);
});

test('each stage leaves less, and the counts are what the device drew', async () => {
  const { view, frame } = await stage();
  const stages = ['pvs', 'portals', 'frustum', 'backFaces'];
  const triangles = [0, 1, 2, 3, 4].map((count) => {
    stages.forEach((name, i) => (view.culling[name] = i < count));
    expect(frame().triangles).toBe(view.stats.triangles);
    return view.stats.triangles;
  });
  expect(triangles[0]).toBe(level.indices.length / 3);
  for (let i = 1; i < 5; i++) expect(triangles[i], stages[i - 1]).toBeLessThan(triangles[i - 1]);
  expect(view.stats.cell).toBe(cellAt(level, room(0)));
  expect(view.isInPvs(cellAt(level, room(3)))).toBe(false);
});

test('a material is one draw, with the entities that are at rest', async () => {
  const { view, frame } = await stage();
  Object.assign(view.culling, { pvs: false, portals: false, frustum: false, backFaces: false });
  const { draws, triangles } = frame();
  expect(draws).toBe(4);
  view.entities.get(DOOR).node.setPosition(0, 1, 0);
  expect(frame()).toMatchObject({ draws: 5, triangles });
  view.entities.get(BUTTON).node.setStyle({ visible: false });
  expect(frame().draws).toBe(4);
});

test('each camera gets its own faces, unless one is frozen', async () => {
  const { scene, camera, view, frame } = await stage();
  const other = createCamera(scene, { position: room(3), lookAt: room(2) });
  const [here, there] = [camera, other].map((each) => frame(each).triangles);
  expect(there).not.toBe(here);
  expect(frame([camera, other]).triangles).toBe(here + there);
  view.culling.from = camera;
  expect(frame(other).triangles).toBe(here);
});

test('from the void and without perspective, only the frustum and the facing cull', async () => {
  const { camera, view, rooms } = await stage();
  camera.setPosition(0, 60, -9).lookAt([0, 0, -9.1]);
  expect([rooms(), view.stats.cell]).toEqual([[0, 1, 2, 3], -1]);
  camera.setPosition(...room(0)).setEuler(0, 0, 0).projection = 'orthographic';
  expect(rooms()).toEqual([0, 1, 2, 3]);
});

test('a level that is moved, turned and scaled is culled as before', async () => {
  const { camera, view, frame } = await stage();
  view.entities.get(DOOR).node.setPosition(0, 2, 0);
  const { triangles } = frame();
  view.node.setPosition(100, -7, 3).setEuler(0.3, 2, 1).setScale(-2, 2, 2);
  camera.setParent(view.node);
  expect(frame().triangles).toBe(triangles);
});

test('tracked things are hidden by walls and shut doors, and no others are', async () => {
  const { scene, view, frame } = await stage();
  const thing = createNode(scene, { position: room(1) });
  createMesh(thing, { geometry: boxGeometry(), material: createPhongMaterial() });
  const { node: door } = view.entities.get(DOOR);
  const isDrawn = () => frame().triangles - view.stats.triangles >= 12;
  expect(isDrawn()).toBe(true);
  view.track(thing);
  expect(isDrawn()).toBe(false);
  door.setStyle({ visible: false });
  expect(isDrawn()).toBe(true);
  thing.setPosition(3, 1.5, -2);
  expect(isDrawn(), 'in a room that is seen, but beside the doorway').toBe(false);
  view.node.setStyle({ visible: false });
  expect(frame().triangles).toBe(12);
  view.node.setStyle({ visible: true });
  frame();
  view.untrack(thing);
  expect(isDrawn()).toBe(true);
  view.track(thing);
  frame();
  view.dispose();
  expect(frame().triangles).toBe(12);
});

test('a mirror behind a shut door costs no pass', async () => {
  const { device, view, camera, frame } = await stage(
    await house([{ id: 1, corners: onWall(4, -7), mirror: true }]),
  );
  camera.setPosition(-0.9, 1.5, 0.5).lookAt([4, 1.5, -7]);
  frame();
  expect(device.passes).toHaveLength(1);
  view.entities.get(DOOR).node.setPosition(0, 3, 0);
  frame();
  expect(device.passes).toHaveLength(2);
});

test('a level of polygon sectors is culled by its hand-placed portals', async () => {
  const sectors = await polygonHouse();
  const { view, camera, frame } = await stage(sectors);
  const seen = (position, target) => {
    camera.setPosition(...position).lookAt(target);
    frame();
    return sectors.sectors
      .filter((_, i) => sectors.cells.sectors.some((own, cell) => own === i && view.seesCell(cell)))
      .map(({ name }) => name);
  };
  expect(seen([1, 1, -1], [9, 1, -1])).toEqual(['bend', 'closet']);
  expect(seen([1, 1, -1], [1, 1, -9])).toEqual(['bend']);
  expect(seen([7, 1, -1], [0, 1, -1])).toEqual(['bend', 'closet']);
  expect(seen([6, 1, -1], [0, 1, -1]), 'from within the portal').toContain('bend');
  for (const gate of view.gates) gate.shut = true;
  expect(seen([1, 1, -1], [9, 1, -1])).toEqual(['bend']);
});

test('compiled levels come and go without leaving anything behind', async () => {
  const { device, scene, camera, view, frame } = await stage();
  view.dispose();
  const counts = [1, 2, 3].map(() => {
    const again = createLevelView(scene, lit(level));
    expect(frame().draws).toBeGreaterThan(0);
    again.dispose();
    expect(frame().draws).toBe(0);
    return device.stats.resources;
  });
  expect(counts[2]).toBe(counts[0]);
  expect(scene.children).toEqual([camera]);
});

test('a tracked thing gets no light from a probe behind a wall', async () => {
  const shown = lit(level);
  // A dark one in the first room, and a bright one in the second.
  const data = new Uint8Array(38).fill(255, 0, 19).with(37, 1);
  shown.light.probes = { origin: [3, 2, -2], spacing: [1, 1, 4], counts: [1, 1, 2], data };
  const { scene, camera, view, frame } = await stage(shown);
  const thing = createMesh(scene, { geometry: boxGeometry(0.2), material: createPhongMaterial() });
  camera
    .setParent(thing)
    .setPosition(0, 0.3, 0)
    .setEuler(-Math.PI / 2, 0, 0);
  view.track(thing.setPosition(3, 2, 1));
  frame();
  const ambients = scene.extensions.find(({ lighting }) => lighting?.resources.ambientCubes);
  const set = vi.spyOn(ambients, 'set');
  const lightAt = (z) => (thing.setPosition(3, 2, z), frame(), set.mock.lastCall[1][0]);
  expect([lightAt(0.2), lightAt(-1.2)]).toEqual([0, 0.25]);
  set.mockClear();
  camera.setEuler(Math.PI / 2, 0, 0);
  frame();
  expect(set, 'for a thing that is not seen').not.toHaveBeenCalled();
});

test('culling allocates nothing while the camera, a door and a tracked thing move', async () => {
  const { scene, camera, view } = await stage(lit(level));
  const material = createPhongMaterial();
  view.track(createMesh(camera, { geometry: boxGeometry(), material, position: [0, 0, -2] }));
  const { node: door } = view.entities.get(DOOR);
  // Whole numbers, as the test runner keeps calls between modules from being inlined.
  Object.assign(camera, { fov: 1, viewport: [0, 0, 0.625, 1] });
  const listeners = scene.extensions.find((extension) => extension.entries);
  const young = () =>
    getHeapSpaceStatistics().find((space) => space.space_name === 'new_space').space_used_size;
  let fewest = Infinity;
  for (let attempt = 0; attempt < 200 && fewest >= 16; attempt++) {
    const before = young();
    for (let i = 0; i < 400; i++) {
      camera.setEuler(0, i, 0);
      door.setPosition(0, i % 3, 0);
      scene.time = i;
      listeners.beforeView(camera);
    }
    const bytes = young() - before;
    if (bytes >= 0) fewest = Math.min(fewest, bytes / 400);
  }
  expect(fewest).toBeLessThan(16);
});

test.skipIf(!hasData('rays in sample levels')).each([
  ['librequake/lqdm9.map', { exactPortals: true }],
  ['ericw-tools/qbspfeatures.map', {}],
  ['librequake/lqdm9.bsp', {}],
  ['openarena/oacmpdm5.bsp', {}],
])(
  'in %s with %j, no ray from the eye first hits a face that was culled',
  async (path, options) => {
    const sample = await sampleLevel(path);
    const { camera, view, frame } = await stage(sample, options);
    const { faces, indices, vertices } = sample;
    const bvh = createBvh({ positions: vertices.positions, indices });
    const tracer = createLevelTracer(sample, { doors: true });
    onTestFinished(() => (bvh.dispose(), tracer.dispose()));
    const faceOf = new Uint32Array(indices.length / 3);
    faces.materials.forEach((_, face) => faceOf.fill(face, faces.firstIndex[face] / 3));

    const random = seeded(4);
    const ray = { origin: [0, 0, 0], direction: [0, 0, 0], maxDistance: 0 };
    const trace = createTrace();
    const isClear = (point) => (
      tracer.traceBox(trace, point, point, [0.2, 0.2, 0.2]),
      !trace.startSolid
    );
    const culled = [];
    let [hits, kept] = [0, 0];
    for (const { position, lookAt } of randomViews(sample, 100, isClear)) {
      camera.setPosition(...position).lookAt(lookAt);
      kept += frame().triangles / faceOf.length / 100;
      for (let i = 0; i < 150; i++) {
        screenToRay(ray, camera, random() * 160, random() * 100);
        // Backs count too: a ray that meets one first has gone through a wall that is not drawn.
        if (!bvh.raycast(trace, ray.origin, ray.direction) || trace.distance < 0.2) continue;
        const { distance } = trace;
        if (!bvh.raycast(trace, ray.origin, ray.direction, distance + 1e-4, { frontOnly: true }))
          continue;
        hits++;
        if (!view.seesFace(faceOf[trace.triangle])) culled.push([position, [...trace.position]]);
      }
    }
    expect(culled).toEqual([]);
    expect(hits).toBeGreaterThan(8000);
    expect(kept).toBeLessThan(0.25);
  },
);
