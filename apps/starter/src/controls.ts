// Turns the keyboard and the mouse into a command.
import { createInput } from '@zfx/input';
import { turnView, type CharacterCommand } from '@zfx/movement';

export interface Controls {
  /** Once a tick, so that each press counts once. */
  readKeys(command: CharacterCommand): void;
  /** Once a frame, so that looking around never waits for a tick. */
  readMouse(command: CharacterCommand): void;
  dispose(): void;
}

export function createControls(canvas: HTMLCanvasElement): Controls {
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
    },
  });
  input.on('pointerLock', (isLocked) => canvas.classList.toggle('playing', isLocked));

  return {
    readKeys(command) {
      input.poll();
      command.forward = input.axis('back', 'forward');
      command.right = input.axis('left', 'right');
      command.jump = input.held('jump');
      command.crouch = input.held('crouch');
    },
    readMouse(command) {
      const { x, y } = input.takeMotion();
      turnView(command, x, y);
    },
    dispose() {
      input.dispose();
      canvas.classList.remove('playing');
    },
  };
}
