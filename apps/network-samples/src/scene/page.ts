import { messageOf } from '@zfx/core';
import { createInput } from '@zfx/input';
import { createClient, createReplica, createSimulator, joinReplication } from '@zfx/network';
import { createDevice, requestedBackend } from '@zfx/render-device';
import { webgl2 } from '@zfx/render-webgl2';
import { webgpu } from '@zfx/render-webgpu';
import { createRenderer, type SceneNode } from '@zfx/renderer';
import { sampleName, sampleTransport, showState } from '../connect.js';
import { byId } from '../dom.js';
import { PROTOCOL } from '../protocol.js';
import { game, glide } from './game.js';
import { createStage } from './stage.js';

async function start(): Promise<void> {
  const canvas = byId<HTMLCanvasElement>('rink');
  const prefer = requestedBackend();
  const device = await createDevice({ canvas, backends: [webgpu, webgl2], prefer });
  const stage = createStage(createRenderer(device));
  const input = createInput({
    element: canvas,
    actions: {
      left: ['ArrowLeft', 'KeyA', 'PadLeftStickLeft'],
      right: ['ArrowRight', 'KeyD', 'PadLeftStickRight'],
      up: ['ArrowUp', 'KeyW', 'PadLeftStickUp'],
      down: ['ArrowDown', 'KeyS', 'PadLeftStickDown'],
    },
  });

  // The simulator puts a bad line in front of the real one.
  const transport = createSimulator(sampleTransport());
  for (const name of ['delay', 'jitter', 'loss'] as const) {
    const slider = byId<HTMLInputElement>(name);
    const apply = (): void => {
      transport.conditions[name] = slider.valueAsNumber / (name === 'loss' ? 100 : 1000);
      byId(`${name}-value`).textContent = slider.value;
    };
    slider.addEventListener('input', apply);
    slider.addEventListener('pointerup', () => slider.blur()); // The arrows steer again.
    apply();
  }
  const client = createClient({ transport, protocol: PROTOCOL, room: 'scene', name: sampleName() });
  showState(client);

  const nodes = new Map<number, SceneNode>();
  const replica = createReplica(game, {
    step: glide,
    smooth: { x: 4, z: 4 },
    onEnter: ({ id, state }) => nodes.set(id, stage.addPuck(state)),
    onLeave({ id }) {
      nodes.get(id)!.dispose();
      nodes.delete(id);
    },
  });
  const link = joinReplication(replica, client);
  const predicts = byId<HTMLInputElement>('predict');

  requestAnimationFrame(function frame() {
    input.poll();
    replica.command.x = input.axis('left', 'right');
    replica.command.z = input.axis('up', 'down');
    link.update();
    for (const { id, state, owned } of replica.entities) {
      const { x, z } = (owned && predicts.checked && replica.avatar) || state;
      nodes.get(id)!.setPosition(x, 0, z);
    }
    const ghost = replica.confirmedAvatar;
    stage.ghost.setStyle({ visible: ghost !== undefined });
    if (ghost) stage.ghost.setPosition(ghost.x, 0.05, ghost.z);
    stage.draw();
    requestAnimationFrame(frame);
  });

  let bytes = 0;
  setInterval(() => {
    const { snapshotBytes, corrections, checks } = replica.counters;
    const ms = (ticks: number): string => `${Math.round((1000 * ticks) / game.tickRate)} ms`;
    byId('lag').textContent = ms(replica.time - replica.viewTick);
    byId('corrections').textContent = `${corrections} of ${checks}`;
    byId('rate').textContent = `${((4 * (snapshotBytes - bytes)) / 1000).toFixed(1)} kB/s`;
    bytes = snapshotBytes;
    const places = replica.entities.map(({ state }) => [state.player, [state.x, state.z]]);
    canvas.dataset.players = JSON.stringify(Object.fromEntries(places));
  }, 250);
}

start().catch((error: unknown) => {
  document.body.dataset.state = 'error';
  byId('help').textContent = messageOf(error);
});
