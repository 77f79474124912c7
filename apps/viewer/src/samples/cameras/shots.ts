import { createPath } from '@zfx/animation';
import type { Input, Motion } from '@zfx/input';
import { turnView } from '@zfx/movement';
import {
  createFirstPersonCamera,
  createFixedCamera,
  createFreeCamera,
  createOrbitCamera,
  createPathCamera,
  createSpringCamera,
  createThirdPersonCamera,
  type CameraController,
} from '@zfx/movement/cameras';
import type { Court } from './court.js';
import type { Game } from './game.js';

export const ACTIONS = {
  forward: ['KeyW', 'PadLeftStickUp'],
  back: ['KeyS', 'PadLeftStickDown'],
  left: ['KeyA', 'PadLeftStickLeft'],
  right: ['KeyD', 'PadLeftStickRight'],
  up: ['KeyR', 'PadRightTrigger'],
  down: ['KeyF', 'PadLeftTrigger'],
  tiltLeft: ['KeyQ', 'PadLeftBumper'],
  tiltRight: ['KeyE', 'PadRightBumper'],
  pan: ['MouseRight'],
  // Bound only so that the wheel does not scroll the page.
  zoom: ['WheelUp', 'WheelDown'],
};

export interface Shot {
  readonly name: string;
  readonly hint: string;
  readonly camera: CameraController;
  /** Called when it is chosen, with the view that it takes over from. */
  readonly enter?: (from: CameraController) => void;
  readonly steer?: (motion: Motion, pictureHeight: number) => void;
}

/** Radians for each pixel that is dragged. */
const SENSITIVITY = 0.004;

export function createShots({ world, sculptures }: Court, game: Game, input: Input): Shot[] {
  const [runner] = game.players;
  const orbit = createOrbitCamera({
    distance: 25,
    yaw: 0.5,
    pitch: -0.5,
    maxPitch: -0.05,
    minDistance: 3,
    maxDistance: 60,
    fov: 0.8,
  });
  const free = createFreeCamera({ world, speed: 9, lag: 0.35 });
  const walker = createFirstPersonCamera({ world, position: [0, 1.6, 13], speed: 4 });
  const spring = createSpringCamera({
    world,
    target: game.holder(),
    offset: [1, 1.6, 5],
    stiffness: 14,
    situations: { pass: { stiffness: 5, offset: [0, 3, 9], height: 0, fov: 0.75 } },
    interests: sculptures,
    scanRange: 6,
  });
  game.on('throw', () => spring.handOver(game.ball, 'pass'));
  game.on('catch', (receiver) => spring.handOver(receiver));
  const tour = Array.from({ length: 7 }, (_, i) => {
    const [angle, isLow] = [(i / 3) * Math.PI, i % 2 === 1];
    const radius = isLow ? 8 : 13;
    const position = [radius * Math.sin(angle), isLow ? 2.6 : 7, radius * Math.cos(angle)];
    return { time: i * 4, position, lookAt: [0, 1.8, 0], fov: isLow ? 1.1 : 0.75 };
  });

  function push({ thrust }: typeof free | typeof walker, canRise: boolean): void {
    thrust.forward = input.axis('back', 'forward');
    thrust.right = input.axis('left', 'right');
    thrust.up = canRise ? input.axis('down', 'up') : 0;
  }

  return [
    {
      name: 'Orbit',
      hint: 'Drag to turn, drag with the right button to pan, and scroll to zoom.',
      camera: orbit,
      steer({ x, y, wheel }, height) {
        orbit[input.held('pan') ? 'pan' : 'turn'](x / height, y / height);
        orbit.zoom(0.85 ** wheel);
      },
    },
    {
      name: 'Free',
      hint: 'Fly with W, A, S, D, R and F, roll with Q and E, and drag to turn. Walls stop you.',
      camera: free,
      enter: (from) => free.setPose(from),
      steer({ x, y }) {
        push(free, true);
        free.turn(-x * SENSITIVITY, -y * SENSITIVITY);
        free.turnRate.roll = 1.5 * input.axis('tiltRight', 'tiltLeft');
      },
    },
    {
      name: 'First person',
      hint: 'Walk with W, A, S and D, lean with Q and E, and drag to look.',
      camera: walker,
      steer({ x, y }) {
        push(walker, false);
        turnView(walker.view, x, y, SENSITIVITY);
        walker.lean = input.axis('tiltLeft', 'tiltRight');
      },
    },
    {
      name: 'Third person',
      hint: 'It trails the red runner, and draws in when a pillar comes between them.',
      camera: createThirdPersonCamera({ world, target: runner, distance: 5, turnLag: 1.2 }),
    },
    {
      name: 'Fixed',
      hint: 'Its place is locked, and it pans after the ball.',
      camera: createFixedCamera({ position: [0, 8, 11], target: game.ball, lag: 0.4, fov: 0.7 }),
    },
    {
      name: 'Isometric',
      hint: 'Its angle is locked, and it follows the red runner.',
      camera: createFixedCamera({
        view: { yaw: Math.PI / 4, pitch: -0.62 },
        target: runner,
        distance: 45,
        fov: 0.3,
      }),
    },
    {
      name: 'Spring',
      hint: 'It is handed from thrower to ball to catcher, and glances at the sculptures.',
      camera: spring,
    },
    {
      name: 'Path',
      hint: 'It rides a spline whose keys also change the lens.',
      camera: createPathCamera({ path: createPath(tour, { loop: true }) }),
    },
  ];
}
