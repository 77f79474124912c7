import type { Audio } from '@zfx/audio';
import { createInput } from '@zfx/input';
import {
  createCharacterCommand,
  createCharacterState,
  REALISTIC_TUNING,
  stepCharacter,
  turnView,
} from '@zfx/movement';
import {
  createMesh,
  createNode,
  createPhongMaterial,
  roundedBoxGeometry,
  sphereGeometry,
  type Camera,
  type Scene,
} from '@zfx/renderer';
import type { Bvh } from '@zfx/scene-management';
import { vec3 } from '@zfx/zfx3d';
import { SHOT, STEP } from './synth.js';

const TICK = 1 / 120;
/** Metres between footsteps. */
const STRIDE = 1.5;
const EAR_HEIGHT = 1.6;

/** The listener: a figure in headphones, with the camera above and behind. */
export function createWalker(
  scene: Scene,
  audio: Audio,
  walls: Bvh,
  canvas: HTMLCanvasElement,
): { update(seconds: number, camera: Camera): void; dispose(): void } {
  const input = createInput({
    element: canvas,
    actions: {
      forward: ['KeyW', 'ArrowUp'],
      back: ['KeyS', 'ArrowDown'],
      left: ['KeyA', 'ArrowLeft'],
      right: ['KeyD', 'ArrowRight'],
      fire: ['KeyF'],
    },
  });
  const start = { position: [0, 0.01, 3.2], yaw: 0 };
  const state = createCharacterState(start);
  const command = createCharacterCommand(start);
  const step = audio.createSound(STEP, { pitchVariation: 0.15, volumeVariation: 0.3 });
  const shot = audio.createSound(SHOT, { bus: 'shots', pitchVariation: 0.06, maxInstances: 3 });

  const figure = createNode(scene, { material: createPhongMaterial() });
  const body = roundedBoxGeometry(0.6, 1.3, 0.4, { radius: 0.18 });
  const ball = sphereGeometry(0.28);
  createMesh(figure, { geometry: body, color: '#3878f0', position: [0, 0.65, 0] });
  createMesh(figure, { geometry: ball, color: '#ffffff', position: [0, EAR_HEIGHT, 0] });
  for (const x of [-0.28, 0.28]) {
    createMesh(figure, {
      geometry: ball,
      color: '#202430',
      position: [x, EAR_HEIGHT, 0],
      scale: 0.55,
    });
  }

  const { listener } = audio;
  let unspent = 0;
  let walked = 0;
  return {
    update(seconds, camera) {
      input.poll();
      turnView(command, input.takeMotion().x, 0);
      command.forward = input.axis('back', 'forward');
      command.right = input.axis('left', 'right');
      if (input.pressed('fire')) audio.play(shot);
      for (unspent = Math.min(unspent + seconds, 0.25); unspent >= TICK; unspent -= TICK) {
        stepCharacter(state, state, command, walls, REALISTIC_TUNING, TICK);
        walked += vec3.length(state.velocity) * TICK;
      }
      if (walked > STRIDE) audio.play(step);
      walked %= STRIDE;

      const [x, y, z] = state.position;
      const [sin, cos] = [Math.sin(command.yaw), Math.cos(command.yaw)];
      vec3.set(listener.position, x, y + EAR_HEIGHT, z);
      vec3.set(listener.forward, -sin, 0, -cos);
      vec3.copy(listener.velocity, state.velocity);
      figure.setPosition(x, y, z).setEuler(0, command.yaw, 0);
      camera.setPosition(x + 7 * sin, 20, z + 7 * cos).lookAt([x - 3.6 * sin, 0, z - 3.6 * cos]);
    },
    dispose: () => input.dispose(),
  };
}
