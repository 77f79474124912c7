import { effect } from '@preact/signals';

/** `overlay` leaves the GPU's picture as it is. */
export type Redraw = 'overlay' | 'all';

/** Draws once in the browser's next frame, however often it is asked, and never unasked. */
export class Frames {
  readonly #before: () => void;
  readonly #draw: (what: Redraw) => void;
  #wanted: Redraw | undefined;
  #request = 0;
  #waiting: (() => void)[] = [];
  #isStopped = false;

  /** @param before May make changes. They are drawn in the same frame. */
  constructor(before: () => void, draw: (what: Redraw) => void) {
    this.#before = before;
    this.#draw = draw;
  }

  request(what: Redraw): void {
    if (this.#wanted !== 'all') this.#wanted = what;
    if (!this.#isStopped) this.#request ||= requestAnimationFrame(() => this.drawNow());
  }

  /** Draws what has been asked for, without waiting for the next frame. */
  drawNow(): void {
    cancelAnimationFrame(this.#request);
    try {
      this.#before();
    } finally {
      cancelAnimationFrame(this.#request);
      this.#request = 0;
    }
    const what = this.#wanted;
    this.#wanted = undefined;
    try {
      if (what) this.#draw(what);
    } finally {
      for (const resolve of this.#waiting.splice(0)) resolve();
    }
  }

  /** Resolves once all that has been asked for is drawn. */
  drawn(): Promise<void> {
    if (!this.#request) return Promise.resolve();
    return new Promise((resolve) => this.#waiting.push(resolve));
  }

  stop(): void {
    this.#isStopped = true;
    cancelAnimationFrame(this.#request);
    this.#request = 0;
    for (const resolve of this.#waiting.splice(0)) resolve();
  }
}

/** Runs `read` now, and calls `onChange` when a signal that it read changes. @returns What ends that. */
export function watchOnce(read: () => void, onChange: () => void): () => void {
  let hasRead = false;
  return effect(() => {
    if (hasRead) return onChange();
    hasRead = true;
    read();
  });
}
