import { createLog } from '@zfx/core';
import { expect, it, vi } from 'vitest';
import { BufferPool } from '../src/gpu/buffer-pool.js';
import * as z from '../src/index.js';
import { headless, seeded } from './support/headless.js';

const texels = () => ({ width: 1, height: 1, data: new Uint8Array(4) });

function fill(scene, count = 20) {
  z.createDirectionalLight(scene);
  return Array.from({ length: count }, (_, i) =>
    z.createMesh(scene, {
      geometry: z.boxGeometry(1 + i / 100),
      material: z.createStandardMaterial({ map: z.createTexture(texels()), roughness: i / count }),
      opacity: i % 3 ? 1 : 0.5,
    }),
  );
}

it('leaves nothing behind when a scene is created and disposed 100 times', async () => {
  const { device, heap, renderer, camera, faults } = await headless();
  renderer.render(camera);
  const before = [device.stats.resources, heap.usedBytes];
  for (let i = 0; i < 100; i++) {
    const scene = z.createScene(renderer);
    fill(scene);
    renderer.render(z.createCamera(scene, { position: [0, 0, 9] }));
    expect(renderer.stats.meshes).toBe(20);
    scene.dispose();
    expect([device.stats.resources, heap.usedBytes]).toEqual(before);
  }
  expect(faults).toEqual([]);
});

it('frees what no mesh has used for a while, and sends it again when it is', async () => {
  const { device, renderer, scene, camera, faults } = await headless();
  renderer.render(camera);
  const before = device.stats.resources;
  const meshes = fill(scene);
  renderer.render(camera);
  for (const mesh of meshes) mesh.dispose();
  renderer.render(camera);
  expect(device.stats.resources).toBeGreaterThan(before);
  for (let frame = 0; frame < 1000; frame++) renderer.render(camera);
  expect(device.stats.resources).toBe(before);

  z.createMesh(scene, { geometry: meshes[0].geometry, material: meshes[0].style.material });
  renderer.render(camera);
  expect(renderer.stats.triangles).toBe(12);
  expect(faults).toEqual([]);
});

it('makes no resource in a steady frame, however much moves', async () => {
  const { device, renderer, scene, camera } = await headless();
  const meshes = fill(scene);
  const tinted = meshes[0].style.material.set({ color: [1, 0, 0] });
  await renderer.prepare(camera);
  for (const name of Object.keys(device).filter((name) => name.startsWith('create'))) {
    device[name] = () => expect.fail(`${name} was called`);
  }
  for (let frame = 0; frame < 3; frame++) {
    for (const mesh of meshes) mesh.setPosition(frame, 0, 0).setColor([frame, 1, 1]);
    tinted.set({ color: [0, frame, 0] });
    renderer.render(camera);
    expect(renderer.stats.meshes).toBe(20);
  }
});

it('sends only the records of what has moved', async () => {
  const { device, renderer, scene, camera } = await headless();
  let rows = 0;
  const createTexture = device.createTexture;
  device.createTexture = (descriptor) => {
    const texture = createTexture(descriptor);
    const { write } = texture;
    if (descriptor.label === 'node records') {
      texture.write = (source, region, first) => {
        rows += region.height;
        write(source, region, first);
      };
    }
    return texture;
  };
  const shared = { geometry: z.boxGeometry(), material: z.createUnlitMaterial() };
  const meshes = Array.from({ length: 5000 }, () => z.createMesh(scene, shared));
  renderer.render(camera);
  rows = 0;
  renderer.render(camera.setPosition(1, 0, 20));
  expect(rows).toBe(0);
  meshes[3000].setPosition(1, 0, 0);
  renderer.render(camera);
  expect(rows).toBe(1);
});

it('never hands out overlapping ranges of a pool, and gives every page back', async () => {
  const { device } = await headless();
  const before = device.stats.resources;
  const pool = new BufferPool(device, 'index', 4);
  const random = seeded(3);
  const live = [];
  for (let step = 0; step < 2000; step++) {
    if (live.length > 0 && random() < 0.45) {
      pool.free(live.splice(Math.floor(random() * live.length), 1)[0]);
      continue;
    }
    const range = pool.fit(undefined, Math.ceil(random() ** 4 * 30_000), false);
    const { buffer, start, count } = range;
    expect((start + count) * 4).toBeLessThanOrEqual(buffer.byteLength);
    const overlaps = (other) =>
      other.buffer === buffer && other.start < start + count && start < other.start + other.count;
    expect(live.some(overlaps)).toBe(false);
    live.push(range);
  }
  for (const range of live) pool.free(range);
  expect(device.stats.resources).toBe(before);
});

it('C5 gives faults to a log, and to the console only when nothing else hears', async () => {
  const [codes, onConsole] = [[], vi.spyOn(console, 'error').mockImplementation(() => {})];
  const log = createLog({ sinks: [([{ code }]) => codes.push(code)] });
  const { device } = await headless();
  async function slip(options) {
    const renderer = z.createRenderer(device, options);
    const scene = z.createScene(renderer);
    z.createMesh(scene, { geometry: z.boxGeometry() });
    renderer.render(z.createCamera(scene));
    renderer.dispose();
    await z.loadTexture(new Blob([]), options);
  }
  await slip({ log });
  expect(codes).toEqual(['renderer/no-material', 'renderer/bad-texture']);
  expect(onConsole).not.toHaveBeenCalled();
  await slip({});
  expect(onConsole.mock.calls.map(([{ code }]) => code)).toEqual(codes);
  onConsole.mockRestore();
});
