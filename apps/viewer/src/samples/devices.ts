import { createLoop } from '@zfx/core';
import { createInput } from '@zfx/input';
import { createTouchControls } from '@zfx/input/touch';
import { createCamera, createDirectionalLight, createScene, type Renderer } from '@zfx/renderer';
import { createDesk } from './devices/desk.js';
import { createPanel } from './devices/panel.js';
import { createPawn } from './devices/pawn.js';

const actions = {
  forward: ['KeyW', 'PadLeftStickUp'],
  back: ['KeyS', 'PadLeftStickDown'],
  left: ['KeyA', 'PadLeftStickLeft'],
  right: ['KeyD', 'PadLeftStickRight'],
  jump: ['Space', 'PadSouth'],
  paint: ['MouseLeft', 'PadRightTrigger'],
  // A chord, and sequences that follow whatever "left" and "right" are bound to.
  spin: ['ShiftLeft+Space', 'PadLeftBumper+PadSouth'],
  dash: ['@left @left', '@right @right'],
};

/** Devices: keys, mouse, gamepad and touch light up as you use them, and move a pawn by actions that you can rebind, record and replay. */
export default async function sample(
  renderer: Renderer,
  { canvas, panel, signal }: { canvas: HTMLCanvasElement; panel: HTMLElement; signal: AbortSignal },
): Promise<(seconds: number) => void> {
  const input = createInput({ element: canvas, actions });
  input.attach(
    createTouchControls({
      element: canvas,
      stick: { left: 'left', right: 'right', up: 'forward', down: 'back' },
      buttons: [{ action: 'jump' }, { action: 'paint', looks: true }, { action: 'spin' }],
    }),
  );
  signal.addEventListener('abort', () => input.dispose());

  const ambient = { sky: '#dfe8ff', ground: '#505868', intensity: 0.6 };
  const scene = createScene(renderer, { background: '#1b2230', ambient });
  createDirectionalLight(scene, { position: [-2, 5, 3], intensity: 0.7 });
  const camera = createCamera(scene, { position: [0, 32, 17], lookAt: [0, 0, -2.2], fov: 0.52 });
  const showDevices = createDesk(scene, input);
  const pawn = createPawn(scene, input);
  const showState = createPanel(panel, input, pawn.reset);

  const loop = createLoop({
    driver: 'manual',
    update(dt) {
      input.poll();
      pawn.step(dt);
      showDevices();
      showState();
    },
    render(alpha) {
      pawn.draw(alpha, input.takeMotion().x);
      scene.update(0);
      renderer.render(camera);
    },
  });
  await loop.start();
  return (seconds) => loop.advance(seconds);
}
