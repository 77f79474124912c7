// A match in virtual time, drawn by a device that only checks its calls.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { createMatchClient, createMatchServer } from '@zfx/deathmatch-rules';
import { createLevelLights, createLevelView } from '@zfx/level-view';
import { readCompiledLevel } from '@zfx/level/compiled';
import { teleportCharacter } from '@zfx/movement';
import { createLocalTransport, createVirtualTimeline } from '@zfx/network';
import { createNullDevice } from '@zfx/render-device/testing';
import { createCamera, createRenderer, createScene } from '@zfx/renderer';
import { CASTERS, createEffects, loadEffectModels } from '../../src/effects/index.js';

const ARENA = createRequire(import.meta.url).resolve(
  '@zfx/deathmatch-content/arenas/orrery.zfxlevel',
);

export function place({ state }, position) {
  teleportCharacter(state, position);
  state.shieldUntil = 0;
}

/** The client stands in the court, near a door. Three rivals, who do as they are told, stand about it. */
export async function openMatch() {
  const level = readCompiledLevel(readFileSync(ARENA));
  const timeline = createVirtualTimeline();
  const server = createMatchServer({ levels: { level }, timeline, seed: 1 });
  const transport = createLocalTransport(server.network);
  const client = createMatchClient({ transport, timeline, loadLevel: () => level });
  for (let i = 0; i < 100 && !client.view; i++) {
    timeline.advance(1 / 60);
    await Promise.resolve();
    client.update();
  }
  const match = server.matches.get(client.match).current;
  const [me] = match.players;
  const rivals = [0, 1, 2].map(() => match.add());
  match.step();
  place(me, [9, 0.05, 0]);
  rivals.forEach((rival, i) => place(rival, [11, 0.05, 2 * i - 2]));
  return { level, timeline, server, client, match, me, rivals };
}

export async function drawMatch({ level, client }) {
  const errors = [];
  const device = await createNullDevice({ width: 640, height: 360 });
  const renderer = createRenderer(device, { onError: (error) => errors.push(error.message) });
  const scene = createScene(renderer);
  const camera = createCamera(scene);
  const levelView = createLevelView(scene, level);
  createLevelLights(levelView, { shadows: { sees: CASTERS } });
  const models = await loadEffectModels(renderer);
  const effects = createEffects({ scene, camera, models, levelView });
  await renderer.prepare(camera);
  client.on('event', (event) => effects.onEvent(event, client.view));
  return { device, renderer, scene, camera, effects, errors };
}
