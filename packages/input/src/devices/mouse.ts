import type { Hub } from '../hub.js';
import { MOUSE_BUTTONS } from '../mapping/names.js';
import { Cursor } from './cursor.js';
import type { PointerLock } from './pointer-lock.js';
import { SpikeFilter } from './spike-filter.js';

/** Each button's bit in `MouseEvent.buttons`, which has another order than `button`. */
const BUTTON_BITS = [1, 4, 2, 8, 16];
/** One notch of a wheel in pixels, lines and pages: by `WheelEvent.deltaMode`. */
const NOTCH = [100, 3, 1];

/** Reports an element's mouse buttons and wheel, and sums their motion. */
export class Mouse {
  readonly cursor: Cursor;
  readonly #hub: Hub;
  readonly #lock: PointerLock;
  readonly #locksOnClick: boolean;
  readonly #filter = new SpikeFilter();
  /** Bits of the buttons that went down on the element. */
  #buttons = 0;
  /** Wheel motion since the last `WheelUp` or `WheelDown`. */
  #partNotch = 0;

  constructor(
    element: HTMLElement,
    locksOnClick: boolean,
    hub: Hub,
    lock: PointerLock,
    signal: AbortSignal,
  ) {
    this.cursor = new Cursor(element, hub.cursor);
    this.#hub = hub;
    this.#lock = lock;
    this.#locksOnClick = locksOnClick && lock.isSupported;
    const document = element.ownerDocument;
    const anywhere = { signal, capture: true };
    element.addEventListener('mousedown', (event) => this.#onDown(event), { signal });
    element.addEventListener('wheel', (event) => this.#onWheel(event), { signal, passive: false });
    element.addEventListener('contextmenu', (event) => this.#onMenu(event), { signal });
    document.addEventListener('mouseup', (event) => this.#onUp(event), anywhere);
    document.addEventListener('mousemove', (event) => this.#onMove(event), anywhere);
  }

  /** Hands over the motion that is no longer in doubt. */
  flush(): void {
    const filter = this.#filter;
    if (filter.isWaiting) filter.settle(performance.now());
    if (filter.x === 0 && filter.y === 0) return;
    this.#hub.motion.x += filter.x;
    this.#hub.motion.y += filter.y;
    if (this.#lock.locked) this.cursor.moveBy(filter.x, filter.y);
    filter.x = filter.y = 0;
    this.#hub.use('mouse');
  }

  /** Lets go of every button whose bit is not in `kept`. */
  releaseButtons(kept = 0): void {
    for (let i = 0; i < BUTTON_BITS.length; i++) {
      if (this.#buttons & ~kept & BUTTON_BITS[i]) this.#hub.release(MOUSE_BUTTONS[i]);
    }
    this.#buttons &= kept;
  }

  /** Whether the mouse is still the page's, in a game that is played with it locked. */
  get #awaitsLock(): boolean {
    return this.#locksOnClick && !this.#lock.locked;
  }

  #onDown(event: MouseEvent): void {
    const { mapper } = this.#hub;
    const control = MOUSE_BUTTONS[event.button];
    if (!control) return;
    if (!this.#lock.locked) this.cursor.follow(event);
    this.#buttons |= BUTTON_BITS[event.button];
    if (this.#awaitsLock) {
      if (event.button === 0) void this.#lock.request();
      return;
    }
    this.#hub.report('mouse', mapper.control(control), 1, true, event.timeStamp / 1000);
    // The left button's default takes the focus from a text field; the middle one's scrolls.
    if (event.button !== 0 && mapper.isBound(control)) event.preventDefault();
  }

  #onUp(event: MouseEvent): void {
    const bit = BUTTON_BITS[event.button];
    // The side buttons leave the page as they go up.
    if (this.#buttons & bit && this.#hub.mapper.isBound(MOUSE_BUTTONS[event.button])) {
      event.preventDefault();
    }
    this.releaseButtons(~bit);
  }

  #onMove(event: MouseEvent): void {
    if (this.#lock.locked) this.#filter.add(event.movementX, event.movementY, performance.now());
    else {
      this.cursor.follow(event);
      // A button can go up unseen, over a menu or another frame.
      this.releaseButtons(event.buttons);
      if (this.#buttons === 0) return;
      this.#filter.x += event.movementX;
      this.#filter.y += event.movementY;
    }
    this.flush();
  }

  #onWheel(event: WheelEvent): void {
    if (this.#awaitsLock) return;
    const notches = event.deltaY / NOTCH[event.deltaMode];
    const control = notches < 0 ? 'WheelUp' : 'WheelDown';
    if (this.#lock.locked || this.#hub.mapper.isBound(control)) event.preventDefault();
    this.#hub.motion.wheel += notches;
    this.#partNotch = notches * this.#partNotch < 0 ? notches : this.#partNotch + notches;
    // Half, because systems and zoom levels differ in how many pixels a notch is.
    if (Math.abs(this.#partNotch) < 0.5) return;
    this.#partNotch = 0;
    this.#hub.tap('mouse', control, event.timeStamp / 1000);
  }

  #onMenu(event: MouseEvent): void {
    if (this.#lock.locked || this.#hub.mapper.isBound('MouseRight')) event.preventDefault();
  }
}
