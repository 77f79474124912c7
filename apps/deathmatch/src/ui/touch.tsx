import { effect } from '@preact/signals';
import { createTouchControls, type TouchButton } from '@zfx/input/touch';
import { render } from 'preact';
import type { Action } from '../settings/index.js';
import type { Ui } from './context.js';
import { Icon, type IconName } from './parts/icons.js';

/** Lays a stick and buttons over the game. @returns A function that takes them away. */
export function addTouchControls({ input, settings, t }: Ui, canvas: HTMLElement): () => void {
  function button(action: Action, icon: IconName): TouchButton<Action> {
    const label = document.createElement('span');
    label.style.display = 'grid';
    render(<Icon name={icon} label={t(`action.${action}`)} />, label);
    return { action, label };
  }

  return effect(() =>
    input.attach(
      createTouchControls({
        element: canvas,
        leftHanded: settings.leftHanded.value,
        stick: { left: 'left', right: 'right', up: 'forward', down: 'back' },
        buttons: [
          { ...button('fire', 'frost'), looks: true },
          button('jump', 'jump'),
          button('switchWeapon', 'swap'),
          button('use', 'use'),
          { ...button('crouch', 'crouch'), toggle: true, at: [56, 228] },
        ],
      }),
    ),
  );
}
