import { meshLevel } from '@zfx/level';
import { compileLevel } from '@zfx/level-compiler';
import { createNullDevice } from '@zfx/render-device/testing';
import { createCamera, createRenderer, createScene } from '@zfx/renderer';
import { createWorld } from '@zfx/world';
import { expect, onTestFinished, test } from 'vitest';
import { box, documentOf, entity } from '../../world/test/play.js';
import { createLevelView, createWorldView } from '../src/index.js';

/** Two rooms, and a door between them that the camera faces. */
const document = documentOf(
  [
    entity(
      'func_door',
      { targetname: 'door', angle: -1, wait: 1 },
      box([-64, 96, 0], [64, 112, 96]),
    ),
    entity('light', { targetname: 'lamp', origin: '0 200 48', spawnflags: 1 }),
    entity('trigger_relay', { killtarget: 'door' }),
    entity('info_player_start', { origin: '0 0 24' }),
  ],
  [
    box([-80, -80, 96], [80, 272, 112]),
    box([-80, -80, 0], [-64, 272, 96]),
    box([64, -80, 0], [80, 272, 96]),
    box([-64, -80, 0], [64, -64, 96]),
    box([-64, 256, 0], [64, 272, 96]),
  ],
);

async function show(level) {
  const device = await createNullDevice();
  onTestFinished(() => device.dispose());
  const renderer = createRenderer(device);
  const scene = createScene(renderer);
  const camera = createCamera(scene, { position: [0, 1.5, 0] });
  const view = createLevelView(scene, level);
  const world = createWorld(document);
  const shown = createWorldView(view, level, world);
  const after = (ticks, alpha) => {
    for (let i = 0; i < ticks; i++) world.step();
    shown.update(alpha);
    renderer.render(camera);
    return { ...renderer.stats, ...view.stats };
  };
  return { view, world, after };
}

test('P5 P6 a door opens its portal while it is open or gone, and a light is switched', async () => {
  const { level } = await compileLevel(document, { light: 'draft', workers: 0 });
  const { world, after } = await show(level);
  const start = world.save();
  const shut = after(0);
  world.activate(1);
  expect(after(10).cells).toBeGreaterThan(shut.cells);
  expect(after(200)).toMatchObject({ cells: shut.cells, draws: shut.draws });
  world.activate(3);
  expect(after(1).cells).toBeGreaterThan(shut.cells);
  world.restore(start);
  expect(after(0)).toMatchObject({ cells: shut.cells, draws: shut.draws });

  expect(level.light.patterns.get(32)).toBe('a');
  world.activate(2);
  after(1);
  expect(level.light.patterns.get(32)).toBe('m');
});

test('before any compile a door moves, between ticks too, and vanishes', async () => {
  const mesh = meshLevel(document, { splitEntities: true });
  const { view, world, after } = await show({ mesh, textures: new Map() });
  const { triangles } = after(0);
  world.activate(1);
  after(10, 0.5);
  expect(view.node.children.at(-1).getPosition([])[1] * 32).toBeCloseTo((88 * 9.5) / 53);
  world.activate(3);
  expect(after(1).triangles).toBe(triangles - 12);
});
