import { compileLevel } from '@zfx/level-compiler';
import { readCompiledLevel, writeCompiledLevel } from '@zfx/level/compiled';
import { createNullDevice } from '@zfx/render-device/testing';
import { createCamera, createRenderer, createScene, getWorldBounds } from '@zfx/renderer';
import { expect, onTestFinished, test } from 'vitest';
import { box, documentOf, entity } from '../../world/test/play.js';
import { createLevelLights, createLevelView } from '../src/index.js';

const CASTERS = 2;
const DYNAMIC = { dynamic: 1, shadows: 1 };
/** The draws that clear the stencil and darken. */
const COVERS = 2;

function pyramid(x, y) {
  const at = (right, ahead, z) => [x + right, y + ahead, z, 0, 0];
  const foot = [at(-8, -8, 8), at(8, -8, 8), at(8, 8, 8), at(-8, 8, 8)];
  const sides = foot.map((corner, i) => [corner, foot[(i + 1) % 4], at(0, 0, 32)]);
  const polygons = [...sides, [...foot].reverse()].map((corners) => ({ texture: 'wood', corners }));
  return { name: 'pyramid', polygons };
}

/** Two rooms along -Z. The first has the camera, and a source of shadows that reaches 3 m. */
async function show({ source = DYNAMIC, entities = [], meshes = [], light = false }) {
  const document = documentOf(
    [
      ...entities,
      entity('info_player_start', { origin: '0 0 24' }),
      entity('light', { origin: '0 40 64', radius: 96, ...source }),
    ],
    [
      box([-80, -80, 96], [80, 272, 112]),
      box([-80, -80, 0], [-64, 272, 96]),
      box([64, -80, 0], [80, 272, 96]),
      box([-64, -80, 0], [64, -64, 96]),
      box([-64, 256, 0], [64, 272, 96]),
    ],
  );
  for (const [owner, mesh] of meshes) (document.entities[owner].meshes ??= []).push(mesh);
  const compiled = await compileLevel(document, { light, workers: 0 });
  const level = readCompiledLevel(writeCompiledLevel(compiled.level));
  const device = await createNullDevice();
  onTestFinished(() => device.dispose());
  const faults = [];
  const renderer = createRenderer(device, { onError: (error) => faults.push(error) });
  const scene = createScene(renderer);
  const camera = createCamera(scene, { position: [0, 1.5, 1.5] });
  const view = createLevelView(scene, level);
  const lights = createLevelLights(view, { shadows: { sees: CASTERS } });
  const draws = (limit) => {
    lights.shadowLimit = limit;
    renderer.render(camera);
    expect(faults).toEqual([]);
    return renderer.stats.draws;
  };
  const volumes = () => Math.max(0, draws(1) - draws(0) - COVERS);
  return { level, view, lights, camera, volumes, thing: view.entities.get(1)?.node };
}

test('P10 each placed mesh in range casts one volume, until the lights are disposed of', async () => {
  const meshes = [pyramid(-24, 48), pyramid(24, 48), pyramid(0, 230)].map((mesh) => [0, mesh]);
  const { level, view, lights, volumes } = await show({ meshes });
  const standIns = () => view.node.children.filter(({ name }) => name === 'volume caster');
  expect(level.models[0].meshes).toHaveLength(3 * 2);
  expect([volumes(), standIns().length]).toEqual([2, 2]);
  lights.dispose();
  expect([volumes(), standIns().length]).toEqual([0, 0]);
});

test('a stand-in paints nothing, though its lift is tracked', async () => {
  const { view, thing, volumes } = await show({
    entities: [entity('func_plat', {}, box([16, 40, 0], [32, 56, 8]))],
  });
  view.track(thing);
  expect(volumes()).toBe(1);
  const { material } = thing.children.find(({ name }) => name === 'volume caster').style;
  expect(material.options).toMatchObject({ colorWrite: false, depthWrite: false });
});

test('a mesh or an entity with _shadow -1 casts none', async () => {
  const entities = [
    entity('func_detail', { _shadow: -1 }),
    entity('func_wall', { _shadow: -1 }, box([16, 40, 0], [32, 56, 32])),
  ];
  expect((await show({ entities, meshes: [[1, pyramid(-24, 48)]] })).volumes()).toBe(0);
});

test('a shadow source beside a baked light leaves a mesh the shadow that is baked', async () => {
  const beside = async (origin) => {
    const { volumes } = await show({
      source: { _shadowsource: 1 },
      entities: [
        entity('light', { origin }),
        entity('func_plat', {}, box([16, 40, 0], [32, 56, 8])),
      ],
      meshes: [[0, pyramid(-24, 48)]],
      light: 'draft',
    });
    return volumes();
  };
  expect([await beside('0 48 64'), await beside('0 -40 64')]).toEqual([1, 2]);
});

test('P10 a lift casts from wherever it is, while it is in range and exists', async () => {
  const entities = [entity('func_plat', {}, box([-16, 40, 0], [16, 72, 8]))];
  const { thing, volumes } = await show({ entities });
  expect(volumes()).toBe(1);
  thing.setPosition(0, 0, -5);
  expect(volumes()).toBe(0);
  thing.setPosition(0, 1, 0);
  expect(volumes()).toBe(1);
  thing.setStyle({ visible: false });
  expect(volumes()).toBe(0);
});

test("P10 a door casts with what is in its doorway, as seen from the light's side", async () => {
  const entities = [entity('func_door', { angle: -1 }, box([-64, 96, 0], [64, 112, 96]))];
  const { thing, camera, volumes } = await show({ entities });
  const standIn = thing.children.find(({ name }) => name === 'volume caster');
  const raised = (metres) => thing.setPosition(0, metres, 0) && volumes();
  expect([0, 3.5, 1].map(raised)).toEqual([0, 0, 1]);
  expect(getWorldBounds([], standIn)).toEqual([-2, 1, -3.5, 2, 3, -3]);
  const { version } = standIn.geometry;
  expect([raised(1), standIn.geometry.version]).toEqual([1, version]);
  camera.setPosition(0, 0.5, -7).lookAt([0, 0.5, 0]);
  expect(volumes()).toBe(0);
});
