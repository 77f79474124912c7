import type { Logger } from '@zfx/core';

export interface InputOptions<
  Action extends string,
  Context extends string = string,
  Axis extends string = string,
> {
  /**
   * Takes the mouse and the pointer lock; usually the canvas. Keys are heard on its whole page.
   * Leave it out to hear only `gamepads` or `sources`.
   */
  readonly element?: HTMLElement;
  /**
   * The bindings of each action: controls (`KeyW`, `MouseLeft`, `PadSouth`), shortcuts by letter
   * (`Mod+z`), chords (`ShiftLeft+KeyE`) and sequences (`@forward @forward`).
   */
  readonly actions: Readonly<Record<Action, readonly string[]>>;
  /** Pairs of actions: the negative, then the positive. */
  readonly axes?: Readonly<Record<Axis, readonly [NoInfer<Action>, NoInfer<Action>]>>;
  /** Groups of actions. The first is on the stack at the start. An action in none is always heard. */
  readonly contexts?: Readonly<Record<Context, ContextOptions<NoInfer<Action>>>>;
  /** Whether a click on `element` locks the pointer. That click is no action. Default false. */
  readonly pointerLock?: boolean;
  /** `false` for none. Default: every gamepad, if there is an `element`. */
  readonly gamepads?: GamepadOptions | false;
  /** Further devices, such as touch controls. */
  readonly sources?: readonly InputSource<NoInfer<Action>>[];
  /** The most seconds between two steps of a sequence. Default 0.3. */
  readonly sequenceGap?: number;
  /** Hears why the browser refused the pointer lock or the gamepads, and of each gamepad. */
  readonly log?: Logger;
}

export interface ContextOptions<Action extends string> {
  readonly actions: readonly Action[];
  /** Whether the context below still gets the controls that this one has no use for. */
  readonly passThrough?: boolean;
}

export interface GamepadOptions {
  /** The radius of a stick's travel that counts as rest, from 0 to 0.9. Default 0.15. */
  readonly deadZone?: number;
  /** Hears only the gamepad with this index, for one of several players. */
  readonly index?: number;
}

/** `buttons` and `axes` say how many it has. */
export interface GamepadInfo {
  readonly index: number;
  /** As the browser gives it. */
  readonly name: string;
  /** Whether the browser knows its layout. If not, its buttons have their names by number. */
  readonly standard: boolean;
  readonly buttons: number;
  readonly axes: number;
  readonly canRumble: boolean;
}

/** How far the mouse or a looking finger moved, and the wheel. */
export interface Motion {
  /** Pixels to the right. */
  readonly x: number;
  /** Pixels down. */
  readonly y: number;
  /** Notches down, toward the user. A touchpad gives parts of one. */
  readonly wheel: number;
}

/** A control that went down or up. */
export interface ControlEvent {
  readonly control: string;
  readonly down: boolean;
  /** Seconds, on the clock of `performance.now()`. */
  readonly time: number;
  /** Where the cursor was. */
  readonly x: number;
  readonly y: number;
}

/** What `input.on` can hear, and what each listener is given. */
export interface InputEvents {
  /** The pointer was locked (true) or let go (false). */
  pointerLock: boolean;
  /** Another kind of device was used: see `Input.device`. */
  device: string;
  gamepadConnected: GamepadInfo;
  gamepadDisconnected: GamepadInfo;
  /** This action's bindings changed. */
  bindings: string;
}

/** The questions that can be asked of an action or a control. Answers are as of the last poll. */
export interface Queries<Name extends string = string> {
  /** Whether it is down. A tap between two polls counts for one. */
  held(name: Name): boolean;
  /** Whether it began since the poll before. Key repeat does not count. */
  pressed(name: Name): boolean;
  /** Whether it ended since the poll before. */
  released(name: Name): boolean;
  /** From 0 to 1. A stick or a trigger gives all between, and is held from 0.5. */
  value(name: Name): number;
}

/** A device of your own, or anything that stands in for one. */
export interface InputSource<Action extends string = string> {
  /** The kind of device, for `Input.device`. */
  readonly device: string;
  /** The names of its own controls, which bindings may then use. */
  readonly controls?: readonly string[];
  /** Starts it. It must stop when `port.signal` aborts. */
  connect(port: InputPort<Action>): void;
  /** Called at the start of each poll. */
  poll?(): void;
  /** Called when the page loses the focus, and all that the source held has been let go. */
  reset?(): void;
}

/** How a source reports. Levels are from 0 to 1. */
export interface InputPort<Action extends string = string> {
  readonly signal: AbortSignal;
  /** Sets one of the source's own controls, or a built-in one. */
  setControl(control: string, level: number): void;
  /** Drives an action, whatever its bindings are. Its context still counts. */
  setAction(action: Action, level: number): void;
  /** Adds to what `takeMotion` gives. */
  move(x: number, y: number): void;
  /** Whether the action's context is heard now. */
  isActive(action: Action): boolean;
  /** The kind of device that was used last. */
  readonly device: string | undefined;
}
