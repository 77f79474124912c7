import { signal, type ReadonlySignal, type Signal } from '@preact/signals';
import type { Tool, ToolDrag, ToolPointer } from '../types.js';
import type { EditorView } from '../view.js';
import { Flight, startCameraDrag, turnWheel, type CameraDrag } from './navigation.js';

/** Pixels that a press may stray and still be a click. */
const CLICK_SLACK = 4;
export const BUTTON = { left: 0, middle: 1, right: 2 } as const;

export interface Pointer extends ToolPointer {
  readonly view: EditorView;
}

export interface GestureHost {
  readonly tool: ReadonlySignal<Tool | undefined>;
  /** A camera has moved. */
  readonly moved: () => void;
  readonly openMenu: (pointer: Pointer) => void;
}

interface Press {
  readonly button: number;
  readonly start: Pointer;
  /** Whether it is past being a click. */
  hasStrayed: boolean;
  toolDrag?: ToolDrag | undefined;
  cameraDrag?: CameraDrag;
}

/** Turns presses and moves into clicks, drags and camera moves. It knows nothing of the page. */
export class Gestures {
  readonly busy: Signal<boolean> = signal(false);
  /** Where it is, or during a press where it is in the view that the press began in. */
  pointer: Pointer | undefined;
  readonly #host: GestureHost;
  readonly #flight = new Flight();
  #press: Press | undefined;
  #hasUntoldMove = false;
  #wasClick = false;

  constructor(host: GestureHost) {
    this.#host = host;
  }

  get pressed(): Readonly<Press> | undefined {
    return this.#press;
  }

  get isFlying(): boolean {
    return this.#flight.isMoving;
  }

  get #isLooking(): boolean {
    return this.#press?.button === BUTTON.right && this.#press.start.view.axis === undefined;
  }

  down(button: number, pointer: Pointer): void {
    if (this.#press) {
      if (button === BUTTON.right && this.#press.toolDrag) this.cancel();
      return;
    }
    this.move(pointer);
    this.step();
    this.#wasClick = false;
    this.#press = { button, start: pointer, hasStrayed: false };
    this.busy.value = this.#isLooking;
  }

  /** The tool hears of it at the next `step`, as a mouse reports more often than a screen draws. */
  move(pointer: Pointer | undefined): void {
    let last = this.pointer;
    const press = this.#press;
    if (press && !pointer) return;
    this.pointer = pointer;
    this.#hasUntoldMove = true;
    if (!press || !pointer) return;
    const { start, button } = press;
    if (!press.hasStrayed) {
      if (Math.hypot(pointer.x - start.x, pointer.y - start.y) < CLICK_SLACK) return;
      press.hasStrayed = true;
      if (button === BUTTON.left) press.toolDrag = this.#host.tool.peek()?.drag?.(start);
      this.busy.value = true;
      last = start;
    }
    if (button === BUTTON.left) return;
    press.cameraDrag ??= startCameraDrag(start.view, start, button === BUTTON.middle);
    press.cameraDrag(pointer.x - last!.x, pointer.y - last!.y);
    this.#host.moved();
  }

  up(button: number, pointer: Pointer): void {
    const press = this.#press;
    if (press?.button !== button) return;
    this.move(pointer);
    this.step();
    this.#release();
    const tool = this.#host.tool.peek();
    if (press.hasStrayed) press.toolDrag?.end(pointer);
    else if (button === BUTTON.left) {
      this.#wasClick = true;
      tool?.click?.(press.start);
    } else if (button === BUTTON.right && !tool?.rightClick?.(pointer))
      this.#host.openMenu(pointer);
  }

  doubleClick(pointer: Pointer): void {
    if (this.#wasClick) this.#host.tool.peek()?.doubleClick?.(pointer);
  }

  wheel(pointer: Pointer, steps: number): void {
    if (this.#isLooking) {
      this.#press!.hasStrayed = true;
      return this.#flight.changeSpeed(steps);
    }
    if (!this.#host.tool.peek()?.wheel?.(pointer, steps)) {
      turnWheel(pointer.view, pointer, steps);
      this.#host.moved();
    }
    this.move(pointer);
  }

  /** @returns Whether the key flies the camera. */
  flyKey(code: string, isDown: boolean): boolean {
    if (!this.#isLooking) return false;
    // A tap between two frames still counts for as long as it was held.
    this.#fly();
    if (!this.#flight.key(code, isDown)) return false;
    this.#press!.hasStrayed = true;
    this.#host.moved();
    return true;
  }

  /** Ends a press with no click, and undoes its drag. @returns Whether there was one. */
  cancel(): boolean {
    const press = this.#press;
    this.#release();
    press?.toolDrag?.cancel();
    return press !== undefined;
  }

  /** Before each frame. */
  step(): void {
    this.#fly();
    if (!this.#hasUntoldMove) return;
    this.#hasUntoldMove = false;
    // The camera may have moved since the pointer did.
    const last = this.pointer;
    const pointer = (this.pointer = last && { ...last, ray: last.view.ray(last.x, last.y) });
    if (!this.#press) this.#host.tool.peek()?.hover?.(pointer);
    else this.#press.toolDrag?.move(pointer!);
  }

  #fly(): void {
    if (!this.isFlying) return;
    this.#flight.step(this.#press!.start.view, this.pointer?.shift ?? false);
    this.#host.moved();
  }

  #release(): void {
    this.#press = undefined;
    this.#flight.stop();
    this.#hasUntoldMove = true;
    this.busy.value = false;
  }
}
