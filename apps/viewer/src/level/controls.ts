import { createInput } from '@zfx/input';
import { turnView } from '@zfx/movement';
import { OVERLAYS, type Overlay } from './overlays/index.js';
import type { Player } from './player.js';

const ACTIONS = {
  forward: ['KeyW', 'ArrowUp'],
  back: ['KeyS', 'ArrowDown'],
  left: ['KeyA'],
  right: ['KeyD'],
  turnLeft: ['ArrowLeft'],
  turnRight: ['ArrowRight'],
  up: ['Space'],
  down: ['KeyC'],
  use: ['KeyE'],
  fly: ['KeyF'],
  respawn: ['KeyR'],
  panels: ['KeyH'],
  cells: ['Digit1'],
  portals: ['Digit2'],
  pvs: ['Digit3'],
  octree: ['Digit4'],
  wires: ['Digit5'],
  freeze: ['Digit6'],
};

/** Radians a second, for turning by key. */
const TURN_SPEED = 2.2;

export interface Controls {
  /** Once a tick, before the player's step. */
  steer(player: Player): void;
  /** Once a frame, so that looking never waits for a tick. */
  look(player: Player, seconds: number): void;
  dispose(): void;
}

/** Turns keys and the mouse over `view` into a player's commands. */
export function createControls(view: HTMLElement, toggle: (name: Overlay) => void): Controls {
  const input = createInput({ element: view, pointerLock: true, actions: ACTIONS });
  const { classList } = document.body;
  input.on('pointerLock', (locked) => {
    classList.toggle('locked', locked);
    // Otherwise Space would press the button that was clicked last.
    if (locked) view.focus();
  });
  // The mouse must be free to answer a dialog.
  const listening = new AbortController();
  for (const dialog of document.querySelectorAll('dialog')) {
    dialog.addEventListener('focusin', () => input.unlockPointer(), { signal: listening.signal });
  }

  return {
    steer(player) {
      const { command } = player;
      input.poll();
      command.forward = input.axis('back', 'forward');
      command.right = input.axis('left', 'right');
      command.up = input.axis('down', 'up');
      command.jump = input.held('up');
      command.crouch = input.held('down');
      if (input.pressed('use')) player.use();
      if (input.pressed('fly')) player.toggleFlight();
      if (input.pressed('respawn')) player.goToNextSpawn();
      if (input.pressed('panels')) classList.toggle('bare');
      for (const name of OVERLAYS) if (input.pressed(name)) toggle(name);
    },
    look({ command }, seconds) {
      const { x, y } = input.takeMotion();
      turnView(command, x, y);
      turnView(command, input.axis('turnLeft', 'turnRight') * seconds, 0, TURN_SPEED);
    },
    dispose() {
      listening.abort();
      input.dispose();
      classList.remove('locked');
    },
  };
}
