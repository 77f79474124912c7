import { createInput } from '@zfx/input';
import {
  copyCharacterState,
  createCharacterCommand,
  createCharacterState,
  eyePosition,
  REALISTIC_TUNING,
  stepCharacter,
  teleportCharacter,
  turnView,
  viewRotation,
  type CharacterState,
} from '@zfx/movement';
import { createBvh } from '@zfx/scene-management';
import { quat, vec3 } from '@zfx/zfx3d';
import type { Camera, Object3D } from 'three';
import { trianglesOf } from './triangles.js';

const TICK = 1 / 60;
/** Seconds. A longer frame, as after a hidden tab, is not caught up on. */
const MAX_FRAME = 0.25;
const START = { position: [0, 0.01, 9] };
/** Metres. Below this it is in the sea, and starts again. */
const DROWNED = -2.8;
const SPRINT = { ...REALISTIC_TUNING, speed: 7 };

/** Walks a camera over solids. Call what it returns once a frame, with the seconds since the last. */
export function walk(
  camera: Camera,
  solids: Object3D,
  canvas: HTMLCanvasElement,
): (seconds: number) => Readonly<CharacterState> {
  const world = createBvh(trianglesOf(solids));
  const input = createInput({
    element: canvas,
    pointerLock: true,
    actions: {
      forward: ['KeyW', 'ArrowUp'],
      back: ['KeyS', 'ArrowDown'],
      left: ['KeyA', 'ArrowLeft'],
      right: ['KeyD', 'ArrowRight'],
      jump: ['Space'],
      crouch: ['KeyC'],
      sprint: ['ShiftLeft'],
    },
  });
  const state = createCharacterState(START);
  const previous = createCharacterState(START);
  const command = createCharacterCommand();
  const eye = vec3.create();
  const rotation = quat.create();
  let owed = 0;

  function tick(): void {
    input.poll();
    command.forward = input.axis('back', 'forward');
    command.right = input.axis('left', 'right');
    command.jump = input.held('jump');
    command.crouch = input.held('crouch');
    if (state.position[1] < DROWNED) teleportCharacter(state, START.position);
    copyCharacterState(previous, state);
    const tuning = input.held('sprint') ? SPRINT : REALISTIC_TUNING;
    stepCharacter(state, previous, command, world, tuning, TICK);
  }

  return (seconds) => {
    const { x, y } = input.takeMotion();
    turnView(command, x, y);
    for (owed += Math.min(seconds, MAX_FRAME); owed >= TICK; owed -= TICK) tick();
    camera.position.fromArray(eyePosition(eye, previous, state, owed / TICK, REALISTIC_TUNING));
    camera.quaternion.fromArray(viewRotation(rotation, command));
    return state;
  };
}
