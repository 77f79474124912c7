import type { Emitter } from '@zfx/core';
import type { CaptureOptions } from './capture.js';
import type { CursorBounds } from './devices/cursor.js';
import { Devices } from './devices/devices.js';
import type { Gamepads } from './devices/gamepads.js';
import { find, inRange } from './errors.js';
import { Hub } from './hub.js';
import { Bindings, type AssignOptions } from './mapping/bindings.js';
import { Contexts } from './mapping/contexts.js';
import { Mapper } from './mapping/mapper.js';
import { Watchers } from './mapping/watchers.js';
import type { ControlEvent, InputEvents, InputOptions, InputSource } from './types.js';
import type { Motion, Queries } from './types.js';

/** Sees, and may change, what the game is about to be told. */
export interface Tap {
  poll(): void;
  motion(motion: { x: number; y: number; wheel: number }): void;
}

/** Named actions over every device. Queries answer as of the last `poll`. */
export class Input<
  Action extends string = string,
  Context extends string = string,
  Axis extends string = string,
> implements Queries<Action> {
  readonly bindings: Bindings<Action>;
  readonly contexts: Contexts<Context>;
  readonly gamepads: Gamepads;
  /** The same questions about any control, bound or not, whatever the context. */
  readonly controls: Queries;
  readonly on: Emitter<InputEvents>['on'];
  /** @internal */
  readonly mapper: Mapper;
  /** @internal */
  taps: readonly Tap[] = [];
  readonly #hub: Hub;
  readonly #devices: Devices;
  readonly #watchers: Watchers;
  readonly #axes: ReadonlyMap<string, readonly [Action, Action]>;
  readonly #motion = { x: 0, y: 0, wheel: 0 };

  /** @internal */
  constructor(options: InputOptions<Action, Context, Axis>) {
    const { actions, sources = [] } = options;
    const gap = inRange('sequenceGap', options.sequenceGap ?? 0.3, 0, Infinity);
    const mapper = (this.mapper = new Mapper(Object.keys(actions), gap));
    const hub = (this.#hub = new Hub(mapper, options.log));
    for (const source of sources) for (const name of source.controls ?? []) mapper.declare(name);
    this.#axes = new Map(Object.entries(options.axes ?? {}));
    for (const name of [...this.#axes.values()].flat()) mapper.action(name);
    this.bindings = new Bindings(mapper, actions, (name) => hub.emitter.emit('bindings', name));
    this.contexts = new Contexts(mapper, options.contexts ?? {});
    this.controls = {
      held: (name) => mapper.control(name).held,
      pressed: (name) => mapper.control(name).pressed,
      released: (name) => mapper.control(name).released,
      value: (name) => mapper.control(name).value,
    };
    this.on = hub.emitter.on;
    this.#watchers = new Watchers(mapper);
    this.#devices = new Devices(hub, options);
    this.gamepads = this.#devices.gamepads;
    try {
      for (const source of sources) this.attach(source);
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  /** Takes in what happened since the last call. Call it at the start of each tick. */
  poll(): void {
    const { taps } = this;
    this.#devices.poll();
    this.#hub.latch();
    for (let i = 0; i < taps.length; i++) taps[i].poll();
    this.#watchers.notify();
  }

  held(action: Action): boolean {
    return this.mapper.action(action).held;
  }

  pressed(action: Action): boolean {
    return this.mapper.action(action).pressed;
  }

  released(action: Action): boolean {
    return this.mapper.action(action).released;
  }

  value(action: Action): number {
    return this.mapper.action(action).value;
  }

  /** From -1 to 1: the value of the positive action, less that of the negative. */
  axis(name: Axis): number;
  axis(negative: Action, positive: Action): number;
  axis(first: string, positive?: Action): number {
    if (positive !== undefined) return this.value(positive) - this.value(first as Action);
    const pair = find('axis', this.#axes, first);
    return this.value(pair[1]) - this.value(pair[0]);
  }

  /**
   * The motion since the last call, whatever `poll` did. Call it once a frame. The mouse counts
   * while it is locked, or dragged from `element`. The result is reused.
   */
  takeMotion(): Motion {
    const { taps } = this;
    const motion = this.#motion;
    const sum = this.#hub.motion;
    this.#devices.mouse?.flush();
    motion.x = sum.x;
    motion.y = sum.y;
    motion.wheel = sum.wheel;
    sum.x = sum.y = sum.wheel = 0;
    for (let i = 0; i < taps.length; i++) taps[i].motion(motion);
    return motion;
  }

  /** What went down or up between the last two polls, in order. The list is reused. */
  get events(): readonly ControlEvent[] {
    return this.#hub.events;
  }

  /** What was used last: `keyboard`, `mouse`, `gamepad`, `touch` or a source's own `device`. */
  get device(): string | undefined {
    return this.#hub.device;
  }

  /** CSS pixels from the element's top left. Under a lock, it moves on by the mouse's motion. */
  get cursor(): { readonly x: number; readonly y: number } {
    return this.#hub.cursor;
  }

  /** Keeps `cursor` within a rectangle. With none, that is the element. */
  confineCursor(bounds?: CursorBounds): void {
    const cursor = this.#devices.mouse?.cursor;
    if (!cursor) return;
    cursor.bounds = bounds;
    cursor.moveBy(0, 0);
  }

  get pointerLocked(): boolean {
    return !!this.#devices.lock?.locked && !this.#devices.isDisposed;
  }

  /**
   * Asks for the pointer. Browsers grant it only during a click or a key press.
   * @returns Whether it is now locked. Never rejects.
   */
  lockPointer(): Promise<boolean> {
    return this.#devices.lock?.request() ?? Promise.resolve(false);
  }

  unlockPointer(): void {
    this.#devices.lock?.exit();
  }

  /**
   * Calls `listener` during a poll: with true when the binding goes down, then with false.
   * @returns A function that stops it.
   */
  watch(binding: string, listener: (down: boolean) => void, context?: Context): () => void {
    if (context !== undefined) this.contexts.check(context);
    return this.#watchers.add(binding, listener, context);
  }

  /**
   * Waits for the next press, which the game and the page do not see. Keep polling meanwhile.
   * @returns Its name, or nothing if the player gave up.
   */
  capture(options: CaptureOptions = {}): Promise<string | undefined> {
    return this.#devices.isDisposed ? Promise.resolve(undefined) : this.#hub.startCapture(options);
  }

  /** "Press a key": `capture`, then `bindings.assign`. */
  async rebind(
    action: Action,
    options: CaptureOptions & AssignOptions = {},
  ): Promise<{ binding: string; conflicts: Action[] } | undefined> {
    this.mapper.action(action);
    const binding = await this.capture(options);
    if (binding === undefined) return undefined;
    return { binding, conflicts: this.bindings.assign(action, binding, options) };
  }

  /** @returns A function that takes the source away again. */
  attach(source: InputSource<Action>): () => void {
    return this.#devices.attach(source);
  }

  /** Stops listening, and lets go of the pointer and of every action. */
  dispose(): void {
    if (!this.#devices.isDisposed) this.#devices.dispose();
  }
}

/** Starts listening to the keyboard, the mouse, gamepads and any further sources. */
export function createInput<
  Action extends string,
  Context extends string = never,
  Axis extends string = never,
>(options: InputOptions<Action, Context, Axis>): Input<Action, Context, Axis> {
  return new Input(options);
}
