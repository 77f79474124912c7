import { messageOf } from '@zfx/core';
import { inRange } from '../errors.js';
import type { Hub } from '../hub.js';
import { PAD_BUTTONS } from '../mapping/names.js';
import type { Signal } from '../mapping/signal.js';
import type { GamepadInfo, GamepadOptions } from '../types.js';
import { deadZoneScale } from './dead-zone.js';

export interface RumbleOptions {
  /** The heavy motor, from 0 to 1. Default 1. */
  readonly strong?: number;
  /** The light one. Default: as `strong`. */
  readonly weak?: number;
  /** At most 5. Default 0.15. */
  readonly seconds?: number;
}

const BUTTONS = 32;
const AXES = 10;
/** Where the controls of the two sticks start, and then those of further axes. */
const STICKS = BUTTONS;
const OTHER_AXES = STICKS + 8;
/** A worn trigger does not come all the way back. */
const TRIGGER_SLACK = 0.04;
const NONE: readonly (Gamepad | null)[] = [];

function controlNames(): string[] {
  const names = Array.from({ length: BUTTONS }, (_, i) => PAD_BUTTONS[i] ?? `PadButton${i}`);
  for (const stick of ['Left', 'Right']) {
    for (const way of ['Left', 'Right', 'Up', 'Down']) names.push(`Pad${stick}Stick${way}`);
  }
  for (let i = 2; i < AXES; i++) names.push(`PadAxis${i}Minus`, `PadAxis${i}Plus`);
  return names;
}

/** The gamepads, read at each poll. All of them drive the same controls. */
export class Gamepads {
  /** @internal While the page does not have the focus. */
  muted = false;
  readonly #hub: Hub;
  readonly #controls: Signal[];
  readonly #levels: Float64Array;
  readonly #reported: Float64Array;
  readonly #index: number | undefined;
  #connected: readonly GamepadInfo[] = [];
  #enabled: boolean;
  #deadZone = 0;
  #wasMuted = false;
  /** The index of the one that was used last. */
  #inHand = -1;

  /** @internal */
  constructor(hub: Hub, options: GamepadOptions | false) {
    const { deadZone = 0.15, index } = options || {};
    this.#hub = hub;
    this.#enabled = options !== false;
    this.#index = index;
    this.deadZone = deadZone;
    this.#controls = controlNames().map((name) => hub.mapper.declare(name));
    this.#levels = new Float64Array(this.#controls.length);
    this.#reported = new Float64Array(this.#controls.length);
  }

  /** As of the last poll. Browsers hide a gamepad until one of its buttons has been pressed. */
  get connected(): readonly GamepadInfo[] {
    return this.#connected;
  }

  get deadZone(): number {
    return this.#deadZone;
  }

  set deadZone(radius: number) {
    this.#deadZone = inRange('deadZone', radius, 0, 0.9);
  }

  /**
   * Shakes the gamepad that was used last, in place of any shaking that is under way.
   * @returns Whether there is one that can.
   */
  rumble({ strong = 1, weak = strong, seconds = 0.15 }: RumbleOptions = {}): boolean {
    const info = this.#connected.find(({ index }) => index === this.#inHand) ?? this.#connected[0];
    const motors = info?.canRumble && this.#read()[info.index]?.vibrationActuator;
    if (!motors) return false;
    const upTo = (max: number, value: number): number => (value > 0 ? Math.min(max, value) : 0);
    const effect = {
      strongMagnitude: upTo(1, strong),
      weakMagnitude: upTo(1, weak),
      duration: upTo(5, seconds) * 1000,
    };
    // It rejects in a hidden tab, and if the gamepad has just gone.
    motors.playEffect('dual-rumble', effect).catch(() => undefined);
    return true;
  }

  /** @internal */
  poll(): void {
    const pads = this.#read();
    if (pads.length === 0 && this.#connected.length === 0) return;
    const levels = this.#levels.fill(0);
    const known = this.#connected;
    let count = 0;
    let hasChanged = false;
    for (let i = 0; i < pads.length; i++) {
      const pad = pads[i];
      if (!this.#hears(pad)) continue;
      hasChanged ||= known[count]?.index !== pad.index || known[count].name !== pad.id;
      count++;
      if (!this.muted) this.#add(pad);
    }
    hasChanged ||= count !== known.length;
    for (let i = 0; i < levels.length; i++) {
      if (levels[i] === 0 && this.#reported[i] === 0) continue;
      // A throttle that rests at one end has not just been pushed there.
      const isNew = !this.#wasMuted && !(hasChanged && i >= OTHER_AXES);
      this.#hub.report('gamepad', this.#controls[i], (this.#reported[i] = levels[i]), isNew);
    }
    this.#wasMuted = this.muted;
    if (hasChanged) this.#list(pads);
  }

  /** @internal */
  mute(muted: boolean): void {
    this.muted = muted;
    this.#wasMuted ||= muted;
  }

  /** @internal */
  dispose(): void {
    this.#enabled = false;
    this.muted = true;
    this.#connected = [];
  }

  #read(): readonly (Gamepad | null)[] {
    if (!this.#enabled) return NONE;
    try {
      return navigator.getGamepads();
    } catch (error) {
      // The API is missing outside a page, and a frame may be forbidden to use it.
      this.#enabled = false;
      this.#hub.log?.warn(`Gamepads cannot be read: ${messageOf(error)}`, 'input/no-gamepads');
      return NONE;
    }
  }

  #hears(pad: Gamepad | null): pad is Gamepad {
    return !!pad?.connected && (this.#index ?? pad.index) === pad.index;
  }

  #add({ buttons, axes, mapping, index }: Gamepad): void {
    for (let i = 0; i < Math.min(BUTTONS, buttons.length); i++) {
      const level = buttons[i].value || Number(buttons[i].pressed);
      this.#raise(i, (level - TRIGGER_SLACK) / (1 - TRIGGER_SLACK), index);
    }
    // On an unknown layout, only the first two axes can be trusted to be a stick.
    const stickAxes = mapping === 'standard' ? 4 : 2;
    for (let i = 0; i < Math.min(AXES, axes.length); i++) {
      const isStick = i < stickAxes;
      const level = axes[i] * deadZoneScale(axes[i], (isStick && axes[i ^ 1]) || 0, this.#deadZone);
      const minus = isStick ? STICKS + 2 * i : OTHER_AXES + 2 * (i - 2);
      this.#raise(level < 0 ? minus : minus + 1, Math.abs(level), isStick ? index : this.#inHand);
    }
  }

  #raise(control: number, level: number, pad: number): void {
    if (!(level > this.#levels[control])) return;
    this.#levels[control] = level;
    if (this.#controls[control].isDownAt(level)) this.#inHand = pad;
  }

  #list(pads: readonly (Gamepad | null)[]): void {
    const before = this.#connected;
    const now = (this.#connected = [...pads]
      .filter((pad) => this.#hears(pad))
      .map(
        (pad) =>
          before.find(({ index, name }) => index === pad.index && name === pad.id) ?? describe(pad),
      ));
    const { emit } = this.#hub.emitter;
    for (const info of before.filter((each) => !now.includes(each))) {
      this.#hub.log?.info(`${info.name} has gone.`, 'input/gamepad-disconnected');
      emit('gamepadDisconnected', info);
    }
    for (const info of now.filter((each) => !before.includes(each))) {
      const layout = info.standard ? 'the standard' : 'an unknown';
      this.#hub.log?.info(
        `${info.name} has come, with ${layout} layout.`,
        'input/gamepad-connected',
      );
      emit('gamepadConnected', info);
    }
  }
}

function describe(pad: Gamepad): GamepadInfo {
  return {
    index: pad.index,
    name: pad.id,
    standard: pad.mapping === 'standard',
    buttons: pad.buttons.length,
    axes: pad.axes.length,
    canRumble: typeof pad.vibrationActuator?.playEffect === 'function',
  };
}
