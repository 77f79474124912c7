import { deadZoneScale } from '../devices/dead-zone.js';
import type { InputPort } from '../types.js';
import type { Overlay } from './overlay.js';
import { STICK_TRAVEL } from './style.js';
import type { TouchOptions } from './types.js';

/** A resting thumb trembles by a few pixels. */
const DEAD_ZONE = 0.12;

interface Finger {
  /** The index of the button that it went down on, or -1. */
  readonly button: number;
  readonly isStick: boolean;
  readonly looks: boolean;
  /** Where it was last; for the stick, where the stick's middle is. */
  x: number;
  y: number;
}

/** Gives each finger a job when it lands, which it keeps until it lifts. */
export class Fingers {
  readonly #options: TouchOptions;
  readonly #port: InputPort;
  readonly #overlay: Overlay;
  readonly #all = new Map<number, Finger>();
  /** The indices of the toggles that are on. */
  readonly #latched = new Set<number>();
  #stickX = 0;
  #stickY = 0;

  constructor(options: TouchOptions, port: InputPort, overlay: Overlay) {
    this.#options = options;
    this.#port = port;
    this.#overlay = overlay;
  }

  land(event: PointerEvent): void {
    const { pointerId, clientX: x, clientY: y } = event;
    const overlay = this.#overlay;
    const path = event.composedPath();
    const button = overlay.buttons.findIndex((node) => path.includes(node));
    const options = this.#options.buttons?.[button];
    const isStickFree = !overlay.stick.hidden && ![...this.#all.values()].some((f) => f.isStick);
    const isStick = !options && isStickFree && overlay.isOnStickSide(x);
    this.#all.set(pointerId, {
      button,
      isStick,
      looks: options ? !!options.looks : !isStick,
      x,
      y,
    });
    if (options?.toggle && !this.#latched.delete(button)) this.#latched.add(button);
    this.move(event);
    this.#report();
  }

  move({ pointerId, clientX, clientY }: PointerEvent): void {
    const finger = this.#all.get(pointerId);
    if (!finger) return;
    const [across, down] = [clientX - finger.x, clientY - finger.y];
    if (finger.isStick) return this.#push(finger, across, down);
    const speed = finger.looks ? (this.#options.lookSpeed ?? 2) : 0;
    this.#port.move(across * speed, down * speed);
    finger.x = clientX;
    finger.y = clientY;
  }

  lift(pointerId: number): void {
    if (this.#all.get(pointerId)?.isStick) {
      this.#stickX = this.#stickY = 0;
      this.#overlay.restStick();
    }
    if (this.#all.delete(pointerId)) this.#report();
  }

  /** Lets go of a button that is about to be hidden, and so may never hear its finger lift. */
  drop(button: number): void {
    this.#latched.delete(button);
    for (const [id, finger] of this.#all) if (finger.button === button) this.#all.delete(id);
    this.#report();
  }

  reset(): void {
    this.#latched.clear();
    for (const id of this.#all.keys()) this.lift(id);
    this.#report();
  }

  /** Past its rim the stick is dragged along, so that turning back never takes longer. */
  #push(finger: Finger, across: number, down: number): void {
    const share = Math.min(1, STICK_TRAVEL / Math.hypot(across, down));
    finger.x += across * (1 - share);
    finger.y += down * (1 - share);
    this.#overlay.drawStick(finger.x, finger.y, across * share, down * share);
    const [x, y] = [(across * share) / STICK_TRAVEL, (down * share) / STICK_TRAVEL];
    const scale = deadZoneScale(x, y, DEAD_ZONE);
    this.#stickX = x * scale;
    this.#stickY = y * scale;
    this.#port.move(0, 0);
    this.#report();
  }

  #report(): void {
    const { stick, buttons = [] } = this.#options;
    // The stick and several buttons may share an action.
    const levels = new Map<string, number>();
    const raise = (action: string, level: number): void =>
      void levels.set(action, Math.max(levels.get(action) ?? 0, level));
    if (stick) {
      raise(stick.left, -this.#stickX);
      raise(stick.right, this.#stickX);
      raise(stick.up, -this.#stickY);
      raise(stick.down, this.#stickY);
    }
    const touched = [...this.#all.values()].map(({ button }) => button);
    buttons.forEach(({ action, toggle }, i) => {
      const isDown = toggle ? this.#latched.has(i) : touched.includes(i);
      this.#overlay.buttons[i].part.toggle('down', isDown);
      raise(action, Number(isDown));
    });
    for (const [action, level] of levels) this.#port.setAction(action, level);
  }
}
