import type { Input } from '@zfx/input';

/** What a player may rebind, in the order of the menu, with the defaults. */
const PLAY = {
  forward: ['KeyW', 'ArrowUp', 'PadLeftStickUp'],
  back: ['KeyS', 'ArrowDown', 'PadLeftStickDown'],
  left: ['KeyA', 'PadLeftStickLeft'],
  right: ['KeyD', 'PadLeftStickRight'],
  jump: ['Space', 'PadSouth'],
  crouch: ['KeyC', 'ShiftLeft', 'PadEast'],
  fire: ['MouseLeft', 'PadRightTrigger'],
  use: ['KeyE', 'PadWest'],
  switchWeapon: ['KeyQ', 'MouseRight', 'PadNorth', 'WheelUp', 'WheelDown', 'PadRightBumper'],
  bolt: ['Digit1', 'PadLeft'],
  beam: ['Digit2', 'PadRight'],
  lookLeft: ['ArrowLeft', 'PadRightStickLeft'],
  lookRight: ['ArrowRight', 'PadRightStickRight'],
  lookUp: ['PadRightStickUp'],
  lookDown: ['PadRightStickDown'],
  scores: ['Tab', 'PadSelect'],
  chat: ['KeyT', 'Enter'],
  teamChat: ['KeyY'],
} as const;

/** Heard in play and in menus alike. */
const ANYWHERE = { console: ['Backquote', 'F2'], menu: ['PadStart'] } as const;

/** Menus hear the keyboard through the page's own events, so these are the gamepad's alone. */
const MENU = {
  menuUp: ['PadUp', 'PadLeftStickUp'],
  menuDown: ['PadDown', 'PadLeftStickDown'],
  menuLeft: ['PadLeft', 'PadLeftStickLeft'],
  menuRight: ['PadRight', 'PadLeftStickRight'],
  menuAccept: ['PadSouth'],
  menuBack: ['PadEast'],
} as const;

export type RebindableAction = keyof typeof PLAY | keyof typeof ANYWHERE;
export type Action = RebindableAction | keyof typeof MENU;
export type InputContext = 'menu' | 'play';
export type GameInput = Input<Action, InputContext>;

export const REBINDABLE_ACTIONS = Object.keys({ ...PLAY, ...ANYWHERE }) as RebindableAction[];

/**
 * For `createInput({ element, pointerLock: true, ...INPUT_LAYOUT })`. The game polls once a frame,
 * in menus too, and reads the actions from `forward` to `lookDown`. The interface does the rest: it
 * loads the saved bindings, sets the context, adds the touch controls and hears the other actions.
 */
export const INPUT_LAYOUT: {
  readonly actions: Readonly<Record<Action, readonly string[]>>;
  readonly contexts: Readonly<Record<InputContext, { readonly actions: readonly Action[] }>>;
} = {
  actions: { ...PLAY, ...ANYWHERE, ...MENU },
  contexts: {
    play: { actions: Object.keys(PLAY) as Action[] },
    menu: { actions: Object.keys(MENU) as Action[] },
  },
};
