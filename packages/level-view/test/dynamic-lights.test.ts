import { compileLevel } from '@zfx/level-compiler';
import { createNullDevice } from '@zfx/render-device/testing';
import {
  boxGeometry,
  createCamera,
  createMesh,
  createPhongMaterial,
  createRenderer,
  createScene,
} from '@zfx/renderer';
import { expect, onTestFinished, test } from 'vitest';
import { box, documentOf, entity } from '../../world/test/play.js';
import { createLevelLights, createLevelView } from '../src/index.js';

const CASTERS = 2;

/** Two rooms along -Z with a door between them, and a faint baked light in the first. */
async function compile(...lights) {
  const document = documentOf(
    [
      entity('func_door', { angle: -1 }, box([-64, 96, 0], [64, 112, 96])),
      entity('info_player_start', { origin: '0 0 24' }),
      entity('light', { origin: '0 0 48', light: 80 }),
      ...lights.map((keys) => entity('light', { origin: '0 40 48', dynamic: 1, ...keys })),
    ],
    [
      box([-80, -80, 96], [80, 272, 112]),
      box([-80, -80, 0], [-64, 272, 96]),
      box([64, -80, 0], [80, 272, 96]),
      box([-64, -80, 0], [64, -64, 96]),
      box([-64, 256, 0], [64, 272, 96]),
    ],
  );
  return (await compileLevel(document, { light: 'draft', workers: 0 })).level;
}

async function show(level, options?) {
  const device = await createNullDevice();
  onTestFinished(() => device.dispose());
  const renderer = createRenderer(device);
  const scene = createScene(renderer);
  const camera = createCamera(scene, { position: [0, 1.5, 0] });
  const view = createLevelView(scene, level);
  const made = createLevelLights(view, options);
  const at = (seconds) => {
    scene.time = seconds;
    renderer.render(camera);
    return made.lights.map(({ intensity }) => intensity);
  };
  return { scene, view, made, at, renderer, device };
}

test('a dynamic light is not baked', async () => {
  const [without, dynamic, baked] = await Promise.all([
    compile(),
    compile({}),
    compile({ dynamic: 0 }),
  ]);
  expect(dynamic.light.lightmap).toEqual(without.light.lightmap);
  expect(dynamic.light.probes).toEqual(without.light.probes);
  expect(baked.light.lightmap).not.toEqual(without.light.lightmap);
});

test('a light has the place, colour and reach of its entity, and follows its pattern', async () => {
  const { made, at } = await show(
    await compile({ light: 256, wait: 2, _color: '1 0 0', pattern: 'may' }),
  );
  expect(made.lights).toMatchObject([{ color: [1, 0, 0], range: 4 }]);
  expect([...made.lights[0].getWorldPosition([0, 0, 0])]).toEqual([0, 1.5, -1.25]);
  expect([0.05, 0.15, 0.25].flatMap(at)).toEqual([1, 0, 2]);
});

test('lights of a sector flicker together, or each in its own rhythm', async () => {
  const { at } = await show(await compile({ _flicker: 1 }, { _flicker: 1 }, { _flicker: 2 }));
  const times = Array.from({ length: 20 }, (_, i) => at(i / 10));
  const [first, second, own] = [0, 1, 2].map((light) => times.map((all) => all[light]));
  expect(new Set(first).size).toBeGreaterThan(2);
  expect(second).toEqual(first);
  expect(own).not.toEqual(first);
});

test('a light behind a shut door is dark until that opens, and all go with the view', async () => {
  const { view, made, at } = await show(await compile({ origin: '0 220 48', light: 256, wait: 4 }));
  expect(at(0)).toEqual([0]);
  [...view.entities.values()][0].node.setPosition(0, 3, 0);
  expect(at(0)).toEqual([1]);
  view.dispose();
  expect(made.lights[0].disposed).toBe(true);
  made.dispose();
});

test('only as many lights as the limit cast shadows, and only of the layers given', async () => {
  const level = await compile({ shadows: 1 }, { shadows: 1 }, { shadows: 1 }, {});
  const { scene, made, at, renderer } = await show(level, { shadows: { sees: CASTERS } });
  const draws = (limit) => {
    made.shadowLimit = limit;
    at(0);
    return renderer.stats.draws;
  };
  expect(draws(9)).toBe(draws(0));
  createMesh(scene, {
    geometry: boxGeometry(),
    material: createPhongMaterial(),
    position: [0, 0.5, -2.2],
    layers: 1 | CASTERS,
  });
  const [none, one, two, three, all] = [0, 1, 2, 3, 9].map(draws);
  expect(one).toBeGreaterThan(none);
  expect(two).toBeGreaterThan(one);
  expect(three).toBeGreaterThan(two);
  expect(all).toBe(three);
});

test('E15 a shadow source gives no light, and casts as far as its radius', async () => {
  const source = { dynamic: 0, _shadowsource: 1, radius: 64 };
  const { scene, made, at, renderer } = await show(await compile(source), {
    shadows: { sees: CASTERS },
  });
  expect(made.lights).toMatchObject([{ color: [0, 0, 0], range: 2 }]);
  const thing = createMesh(scene, { geometry: boxGeometry(), material: createPhongMaterial() });
  const draws = (z, layers) => {
    thing.setPosition(0, 0.5, z).setScale(0.1).setStyle({ layers });
    at(0);
    return renderer.stats.draws;
  };
  expect(draws(-2.5, 1 | CASTERS)).toBeGreaterThan(draws(-2.5, 1));
  made.lights[0].setPosition(0, 1.5, 1);
  expect(draws(-2.5, 1 | CASTERS)).toBe(draws(-2.5, 1));
});
