import { RULES } from '@zfx/deathmatch-rules';
import { findNode } from '@zfx/renderer';
import { createTrace } from '@zfx/scene-management';
import { vec3 } from '@zfx/zfx3d';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { CASTERS } from '../../src/effects/index.js';
import { drawMatch, openMatch, place } from './play.js';

let game;
let picture;
beforeAll(async () => {
  game = await openMatch();
  picture = await drawMatch(game);
}, 60_000);
afterAll(() => game.server.dispose());

function run(frames) {
  for (let i = 0; i < frames; i++) {
    game.timeline.advance(1 / 20);
    game.client.update();
    picture.effects.update(game.client.view, 1 / 20);
    picture.scene.update(1 / 20);
  }
  picture.renderer.render(picture.camera);
}
const below = (node) => [node, ...node.children.flatMap(below)];
const shown = (node) =>
  node.style.visible === false ? [] : [node, ...node.children.flatMap(shown)];
const named = (name) => shown(picture.scene).filter((node) => node.name === name);
const casters = () =>
  named('player')
    .flatMap(shown)
    .filter(({ style }) => style.layers === CASTERS);

const models = (name) => named(name).filter(({ asset }) => asset).length;

test('each other player has a body, the nearest cast shadows, and a body is used again', () => {
  const { client, match, rivals } = game;
  picture.effects.quality = 'low';
  run(10);
  const places = named('player').map((node) => node.getWorldPosition([]).map(Math.round));
  expect(places.map(([x, , z]) => [x, z + 0]).sort()).toEqual([
    [11, -2],
    [11, 0],
    [11, 2],
  ]);
  expect(casters()).toHaveLength(2);

  rivals.pop().remove();
  run(6);
  expect(named('player')).toHaveLength(2);
  place(match.add(), [11, 0.05, 2]);
  run(6);
  expect(client.view.players).toHaveLength(4);
  expect(named('player')).toHaveLength(3);
  expect(below(picture.scene).filter(({ name }) => name === 'player')).toHaveLength(3);
}, 60_000);

test('a bolt lights its way and leaves its victim in ice, which goes at the thaw', () => {
  const { client, match, rivals } = game;
  const lit = () =>
    below(findNode(picture.scene, 'effects')).filter(({ intensity }) => intensity > 0);
  picture.effects.quality = 'high';
  match.progress.phaseEndsAt = match.tick;
  client.input.yaw = -Math.PI / 2;
  run(4);
  const before = lit().length;
  rivals[1].state.energy = 1;
  client.input.fire = true;
  run(1);
  client.input.fire = false;
  expect(lit().length).toBeGreaterThan(before);
  run(6);
  expect(models('ice-block')).toBe(1);
  rivals[1].state.thawAt = 0;
  run(6);
  expect(models('ice-block')).toBe(0);
  expect(picture.errors).toEqual([]);
}, 60_000);

test('a shot flashes on the floor, and not on the sky', () => {
  const { view } = game.client;
  const flashes = (way) => {
    const trace = createTrace();
    expect(view.arena.world.tracer.raycast(trace, [9, 1, 5], way)).toBe(true);
    const sparks = findNode(picture.scene, 'iceSparks').clear();
    const { position, normal: direction } = trace;
    picture.effects.onEvent(
      { type: 'impact', player: -1, hasPosition: true, position, direction },
      view,
    );
    return sparks.count > 0;
  };
  expect([flashes([0, -1, 0]), flashes([0, 1, 0])]).toEqual([true, false]);
});

test('an item that is taken is not drawn', () => {
  const plates = game.client.view.arena.pickups.filter(({ item }) => item === 'plate');
  expect(models('plate')).toBe(plates.length);
  place(game.rivals[0], plates[0].position);
  run(6);
  expect(models('plate')).toBe(plates.length - 1);
});

test.each([0.7, 1.2, 2])(
  'at a field of view of %s the weapon stays within the box of its holder',
  (fov) => {
    const { client, me } = game;
    const { height, eyeHeight } = RULES.movement;
    picture.camera.fov = fov;
    Object.assign(me.state, {
      status: 'active',
      energy: 100,
      shieldUntil: 1e6,
      hasBeam: true,
      cells: 9,
    });
    // Straight up is where the box leaves the least room.
    Object.assign(client.input, { pitch: Math.PI / 2, weapon: 'beam' });
    run(9);
    const meshes = shown(findNode(picture.camera, 'hands')).filter((node) => node.posedGeometry);
    expect(meshes).toHaveLength(3);
    for (const mesh of meshes) {
      const { positions } = mesh.posedGeometry;
      const matrix = mesh.getWorldMatrix(new Float64Array(16));
      let top = -Infinity;
      for (let i = 0; i < positions.length; i += 3)
        top = Math.max(top, vec3.transformMat4([], positions.subarray(i, i + 3), matrix)[1]);
      expect(top - client.view.eye.position[1]).toBeLessThan(height - eyeHeight);
    }
  },
);

test('a blow rolls the camera and never turns it; frozen, it draws back to show the ice', () => {
  const { client, me } = game;
  const { camera, effects } = picture;
  const { view } = client;
  client.input.pitch = 0;
  run(4);
  const before = camera.getWorldMatrix([]);
  effects.onEvent({ type: 'hit', player: me.id, amount: 70, direction: [1, 0, 0] }, view);
  effects.update(view, 0.02);
  const after = camera.getWorldMatrix([]);
  expect(Math.abs(after[1] - before[1])).toBeGreaterThan(0.02);
  expect(vec3.distance(after.slice(8, 11), before.slice(8, 11))).toBeLessThan(1e-5);

  Object.assign(me.state, { status: 'frozen', thawAt: 1e6 });
  client.input.yaw = 0;
  run(10);
  const eye = camera.getWorldPosition([]);
  expect(vec3.distance(eye, view.eye.position)).toBeGreaterThan(1);
  expect(view.arena.world.tracer.lineOfSight(view.eye.position, eye)).toBe(true);
  expect(named('player')).toHaveLength(view.players.length);
  expect(shown(findNode(camera, 'hands')).some((node) => node.geometry)).toBe(false);
});

test('disposing leaves nothing in the scene', () => {
  picture.effects.dispose();
  expect(picture.scene.children.map(({ name }) => name)).not.toContain('effects');
  expect(picture.camera.children).toEqual([]);
  picture.renderer.render(picture.camera);
  expect(picture.errors).toEqual([]);
});
