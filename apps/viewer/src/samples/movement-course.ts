import { createInput } from '@zfx/input';
import {
  ARENA_TUNING,
  createCharacterCommand,
  eyePosition,
  REALISTIC_TUNING,
  turnView,
} from '@zfx/movement';
import {
  createCameraDirector,
  createFirstPersonCamera,
  createFixedCamera,
  createSpringCamera,
  createThirdPersonCamera,
  type CameraController,
} from '@zfx/movement/cameras';
import { createCamera, createScene, type Renderer } from '@zfx/renderer';
import { Contents } from '@zfx/scene-management';
import { vec3 } from '@zfx/zfx3d';
import { Autopilot } from './movement-course/autopilot.js';
import { Course, TICK } from './movement-course/course.js';
import { addChoice, describe } from './movement-course/panel.js';
import { createFigure, createScenery, HORIZON } from './movement-course/scenery.js';

const AIR = { color: HORIZON, density: 0.002 };
const UNDER_WATER = { color: '#1673a8', density: 0.18 };

/** Movement course: stairs, jumps, crouching, swimming, a ladder and lifts, in two presets. */
export default function sample(
  renderer: Renderer,
  { canvas, panel, signal }: { canvas: HTMLCanvasElement; panel: HTMLElement; signal: AbortSignal },
): (seconds: number) => void {
  const scene = createScene(renderer, { ambient: { sky: '#c4d8f4', intensity: 0.6 } });
  const camera = createCamera(scene, { near: 0.1 });
  const platforms = createScenery(scene);
  const figure = createFigure(scene, '#2f6fe8');

  const course = new Course();
  const { state, previous, solids: world } = course;
  const command = createCharacterCommand({ pitch: -0.1 });
  const autopilot = new Autopilot();
  let isPlayed = false;

  const eye = vec3.create();
  const target = { position: eye, yaw: 0 };
  const cameras: Record<string, CameraController> = {
    Overview: createFixedCamera({
      position: [-5, 17, 30],
      view: { yaw: -0.17, pitch: -0.56 },
      fov: 0.8,
    }),
    'Third person': createThirdPersonCamera({
      target,
      view: command,
      world,
      height: 0.6,
      distance: 5,
    }),
    'First person': createFirstPersonCamera({ eye, view: command, fov: 1.25 }),
    Spring: createSpringCamera({ target, world, height: 0, offset: [2, 2.5, 6] }),
    Isometric: createFixedCamera({
      target,
      view: { yaw: 0.7, pitch: -0.6 },
      distance: 18,
      fov: 0.7,
    }),
  };
  const director = createCameraDirector(cameras.Overview);

  const input = createInput({
    element: canvas,
    pointerLock: true,
    actions: {
      forward: ['KeyW'],
      back: ['KeyS'],
      left: ['KeyA'],
      right: ['KeyD'],
      jump: ['Space'],
      crouch: ['KeyC'],
    },
  });
  signal.addEventListener('abort', () => input.dispose());

  const row = Object.assign(document.createElement('div'), { className: 'row' });
  const cameraList = addChoice(row, 'Camera', cameras, (chosen) => director.switchTo(chosen, 0.6));
  const presets = { Arena: ARENA_TUNING, Realistic: REALISTIC_TUNING };
  addChoice(row, 'Preset', presets, (tuning) => (course.tuning = tuning));
  const watch = Object.assign(document.createElement('button'), { textContent: 'Watch a lap' });
  watch.onclick = () => {
    isPlayed = false;
    course.restart();
    autopilot.restart();
    watch.blur();
  };
  const readout = document.createElement('output');
  row.append(watch, readout);
  panel.append(row, 'Click the picture to take over: mouse, W A S D, Space to jump, C to crouch.');

  function takeOver(): void {
    isPlayed = true;
    if (director.current !== cameras.Overview) return;
    director.switchTo(cameras[(cameraList.value = 'First person')], 0.6);
  }

  function tick(): void {
    input.poll();
    command.forward = input.axis('back', 'forward');
    command.right = input.axis('left', 'right');
    command.jump = input.held('jump');
    command.crouch = input.held('crouch');
    if (!isPlayed && (input.pointerLocked || command.forward || command.right)) takeOver();
    if (!isPlayed) autopilot.steer(command, course);
    course.tick(command);
  }

  let owed = 0;
  return (seconds) => {
    const { x, y } = input.takeMotion();
    turnView(command, x, y);
    for (owed += Math.min(seconds, 1); owed >= TICK; owed -= TICK) tick();

    // All that moves is drawn between the last two ticks.
    const alpha = owed / TICK;
    course.platforms.forEach(({ offset, velocity }, i) => {
      const at = (axis: number): number => offset[axis] + velocity[axis] * (owed - TICK);
      platforms[i].setPosition(at(0), at(1), at(2));
    });
    const { tuning } = course;
    eyePosition(eye, previous, state, alpha, tuning);
    const soles = previous.position[1] + (state.position[1] - previous.position[1]) * alpha;
    const height = state.crouched ? tuning.crouchHeight : tuning.height;
    figure.setPosition(eye[0], soles + height / 2, eye[2]);
    figure.setEuler(0, (target.yaw = command.yaw), 0);
    figure.setScale(1, height / 1.75, 1);

    director.update(seconds).applyTo(camera);
    figure.setStyle({ visible: vec3.distance(director.position, eye) > 0.9 });
    scene.fog = world.contentsAt(director.position) & Contents.water ? UNDER_WATER : AIR;
    readout.value = describe(state);
    renderer.render(camera);
  };
}
