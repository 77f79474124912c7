import { aabb, quat } from '@zfx/zfx3d';
import { describe, expect, it } from 'vitest';
import {
  boxGeometry,
  createMesh,
  createNode,
  createScene,
  createUnlitMaterial,
  findNode,
  pickRay,
} from '../src/index.js';
import {
  createModel,
  createModelCameras,
  createModelLights,
  createModelPool,
  prepareModel,
} from '../src/model/index.js';
import { Gaps } from '../src/skinning/gaps.js';
import { headless, seeded } from './support/headless.js';
import { channel, each, modelData, node, partOf, slider } from './support/model-data.js';

const box = boxGeometry();
const close = (values) => values.map((value) => expect.closeTo(value, 4));
const placeOf = (target) => target.getWorldPosition([]);
const codeOf = (code) => expect.objectContaining({ code });

async function stage(data = slider(box, [4, 0, 0]), options = {}) {
  const parts = await headless(options);
  const asset = await prepareModel(parts.renderer, data);
  return { ...parts, asset, model: createModel(parts.scene, asset) };
}

const rigid = (more = {}) =>
  modelData({
    nodes: [
      node('arm', -1, { scale: [2, 1, 1] }),
      node('hand', 0, { translation: [1, 0, 0], mesh: 0, ...more }),
    ],
    meshes: [{ name: 'box', parts: [partOf(box)] }],
    clips: [
      {
        name: 'reach',
        duration: 1,
        channels: [channel(0, 'translation', [0, 1], [0, 0, 0, 0, 3, 0])],
      },
    ],
  });

it("gives a copy's material to its meshes, but for one that has another", async () => {
  const { scene, asset, model } = await stage(rigid());
  const [red, blue] = ['#f00', '#00f'].map((color) => createUnlitMaterial({ color }));
  const copy = createModel(scene, asset, { material: red });
  const drawnWith = ({ meshes }) => (scene.settle(), meshes[0].resolved.material);
  const usual = drawnWith(model);
  expect(asset.materials).toContain(usual);
  expect(drawnWith(copy)).toBe(red);
  expect(drawnWith(copy.setStyle({ material: blue }))).toBe(blue);
  expect(drawnWith(copy.setStyle({ material: undefined }))).toBe(usual);
  copy.meshes[0].setStyle({ material: red });
  expect(drawnWith(copy.setStyle({ material: blue }))).toBe(red);
});

describe.each([true, false])('with SIMD %s', (simd) => {
  it('F13: draws a mesh that its clip has carried 500 units away, and culls it where it was', async () => {
    const { scene, camera, model, drawn } = await stage(slider(box, [500, 0, 0]), { simd });
    expect(drawn()).toEqual(model.meshes);
    model.play('slide', { loop: false });
    scene.update(1);
    expect(drawn()).toEqual([]);
    camera.setPosition(500, 0, 20);
    expect(drawn()).toEqual(model.meshes);
  });

  it('gives copies their own transforms, styles and playback, in one draw', async () => {
    const { scene, renderer, camera, asset, faults } = await stage(undefined, { simd });
    // More than the store and the pose texture first hold.
    const copies = Array.from({ length: 400 }, (_, i) =>
      createModel(scene, asset, { position: [0, i / 100, 0] }),
    );
    copies.forEach((copy, i) => copy.play('slide', { speed: i / 400 }));
    copies[0].setStyle({ visible: false });
    scene.update(0.5);
    renderer.render(camera);
    expect(renderer.stats).toMatchObject({ meshes: 400, draws: 1 });
    expect(placeOf(copies[100].node('slider'))).toEqual(close([0.5, 1, 0]));
    expect(placeOf(copies[300].node('slider'))).toEqual(close([1.5, 3, 0]));
    expect(copies[1].meshes[0].geometry).toBe(copies[2].meshes[0].geometry);
    expect(faults).toEqual([]);
  });
});

it('carries what is attached to a joint, which findNode finds', async () => {
  const { scene, model } = await stage();
  model.setPosition(0, 10, 0).play('slide');
  scene.update(0.25);
  const sword = createNode(findNode(scene, 'slider'), { position: [0, 0, 1] });
  expect(placeOf(sword)).toEqual([1, 10, 1]);
  scene.update(0.25);
  expect(placeOf(sword)).toEqual([2, 10, 1]);
  expect(sword.parent).toBe(model.node(1));
  expect(model.node('body')).toBe(model.meshes[0].parent);
  expect(() => model.node('tail')).toThrow(/no joint "tail".*"slider"/);
});

it('picks the pose that a scrub left, with no update between', async () => {
  const { scene, model } = await stage();
  const hits = (x) => pickRay(scene, { origin: [x, 0.1, 5], direction: [0, 0, -1] }).length;
  const playback = model.play('slide');
  playback.paused = true;
  playback.time = 0.75;
  expect([hits(0), hits(3)]).toEqual([0, 1]);
  scene.update(0.2);
  expect(model.getBounds(aabb.create()).max[0]).toBeCloseTo(3.5);
  model.animator.stop();
  expect([hits(0), hits(3)]).toEqual([1, 0]);
});

it('bends the skin by what is set on a joint, where no clip has keys', async () => {
  const { scene, model } = await stage();
  model.node('slider').setScale(3).setPosition(0, 9, 0);
  expect([...model.getTightBounds(aabb.create()).max]).toEqual([1.5, 10.5, 1.5]);
  model.play('slide');
  scene.update(0.5);
  expect([...model.getTightBounds(aabb.create()).max]).toEqual([3.5, 1.5, 1.5]);
});

it('moves rigid parts by their nodes, with shear, and keeps what was set before a clip', async () => {
  const { scene, model, heap, asset } = await stage(
    rigid({ rotation: [...quat.setAxisAngle([], [0, 0, 1], Math.PI / 4)] }),
  );
  const before = heap.usedBytes;
  createModel(scene, asset);
  expect(heap.usedBytes, 'a still copy has no pose').toBe(before);

  model.node('hand').setPosition(2, 0, 0);
  model.play('reach');
  scene.update(0.5);
  const matrix = model.meshes[0].getWorldMatrix([]);
  const half = Math.SQRT1_2;
  expect([0, 1, 4, 5, 12, 13].map((i) => matrix[i])).toEqual(
    close([2 * half, half, -2 * half, half, 4, 1.5]),
  );
});

it('morphs by name, and grows the box to match', async () => {
  const data = rigid();
  data.meshes = [
    {
      name: '',
      morphs: [{ name: 'away', weight: 0 }],
      parts: [partOf(box, { morphTargets: [{ positions: each(box, [0, 100, 0]) }] })],
    },
  ];
  const { model, camera, drawn } = await stage(data);
  camera.setPosition(0, 100, 20);
  expect(drawn()).toEqual([]);
  model.setMorph('away', 1);
  expect(drawn()).toEqual(model.meshes);
  expect(model.meshes[0].posedGeometry.bounds[1]).toBe(99.5);
  expect(() => model.setMorph('smile', 1)).toThrow(/no morph "smile".*"away"/);
});

it('keeps a skin under a mirrored joint facing outward', async () => {
  const data = slider(box, [0, 0, 0]);
  data.nodes[0] = node('root', -1, { scale: [-1, 1, 1] });
  const { scene } = await stage(data);
  const [hit] = pickRay(scene, { origin: [0.1, 0.2, 5], direction: [0, 0, -1] });
  expect(hit.distance).toBeCloseTo(4.5);
});

it('hides what the file hides, skinned or not', async () => {
  const data = slider(box, [0, 0, 0]);
  data.nodes = [
    node('root', -1, { hidden: true }),
    ...data.nodes.slice(1),
    node('prop', 0, { mesh: 0 }),
    node('shown', -1, { mesh: 0 }),
  ];
  const { drawn } = await stage(data);
  expect(drawn().map(({ parent }) => parent.name)).toEqual(['shown']);
});

it("makes the file's lights and cameras, which follow their nodes", async () => {
  const { scene, model } = await stage({
    ...rigid({ camera: 0, light: 0 }),
    cameras: [{ name: 'eye', projection: 'perspective', size: 0.5, near: 0.2 }],
    lights: [
      { name: 'torch', kind: 'spot', color: [1, 0, 0], intensity: Math.PI * 2, outerCone: 0.3 },
    ],
  });
  const [[light], [camera]] = [createModelLights(model), createModelCameras(model)];
  model.play('reach');
  scene.update(0.5);
  expect([light.intensity, light.range, light.outerAngle]).toEqual([2, Infinity, 0.3]);
  expect([camera.fov, camera.near, camera.far]).toEqual([0.5, 0.2, Infinity]);
  expect([placeOf(light), placeOf(camera)]).toEqual([
    [2, 1.5, 0],
    [2, 1.5, 0],
  ]);
});

it('stands still for a step below 0, as a first frame often has', async () => {
  const { scene, model, faults } = await stage();
  const playback = model.play('slide', { time: 0.5 });
  scene.update(-0.002);
  expect([scene.time, playback.time, faults]).toEqual([0, 0.5, []]);
});

it('lets a listener dispose its model', async () => {
  const { scene, model, drawn, faults } = await stage();
  model.animator.on('finish', () => model.dispose());
  model.play('slide', { loop: false });
  scene.update(2);
  expect([drawn(), faults]).toEqual([[], []]);
  expect(() => model.animator).toThrow(codeOf('renderer/disposed'));
});

it('gives back all that copies and assets hold', async () => {
  const { renderer, heap, device, asset: kept, camera, model } = await stage();
  model.play(0);
  renderer.render(camera);
  const before = [heap.usedBytes, device.stats.resources];
  const scene = createScene(renderer);
  const asset = await prepareModel(renderer, slider(box, [1, 0, 0]));
  const copy = createModel(scene, asset);
  copy.play(0);
  createMesh(copy.node('slider'), {
    geometry: copy.meshes[0].posedGeometry,
    material: asset.materials[0],
  });
  scene.update(0.1);
  asset.dispose();
  expect(copy.disposed).toBe(true);
  expect(() => createModel(scene, asset)).toThrow(codeOf('renderer/disposed'));
  scene.dispose();
  for (let i = 0; i < 1000; i++) createModel(model.scene, kept).dispose();
  renderer.render(camera);
  expect([heap.usedBytes, device.stats.resources]).toEqual(before);
  expect(() => createModel(model.scene, kept)).not.toThrow();
});

it("refuses another renderer's asset", async () => {
  const [{ asset }, { scene }] = [await stage(), await headless()];
  expect(() => createModel(scene, asset)).toThrow(codeOf('renderer/wrong-renderer'));
  expect(scene.children).toHaveLength(1);
});

it('pools: reads each name once, and again after a failure', async () => {
  const { renderer } = await headless();
  const reads = [];
  const pool = createModelPool(renderer, async (name) => {
    if (reads.push(name) === 1) throw new Error('offline');
    return rigid();
  });
  await expect(pool.load('a')).rejects.toThrow('offline');
  const [first, second] = await Promise.all([pool.load('a'), pool.load('a')]);
  expect(second).toBe(first);
  expect(reads).toEqual(['a', 'a']);
  const late = pool.load('b');
  pool.dispose();
  await expect(late).rejects.toThrow(codeOf('renderer/disposed'));
  expect(first.disposed).toBe(true);
});

it('never hands out a texel twice, and joins what is given back', () => {
  const random = seeded(7);
  const gaps = new Gaps(1);
  const owned = new Uint8Array(4000);
  const runs = [];
  for (let i = 0; i < 600; i++) {
    if (runs.length > 0 && random() < 0.45) {
      const [[start, length]] = runs.splice(Math.floor(random() * runs.length), 1);
      owned.fill(0, start, start + length);
      gaps.release(start, length);
    } else {
      const length = 1 + Math.floor(random() * 9);
      const start = gaps.take(length);
      expect(owned.subarray(start, start + length).includes(1)).toBe(false);
      owned.fill(1, start, start + length);
      runs.push([start, length]);
    }
  }
  for (const run of runs) gaps.release(...run);
  expect(gaps.take(1e6)).toBe(1);
});
