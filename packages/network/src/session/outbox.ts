import type { Frame } from '../transport/types.js';
import { Queue } from './queue.js';
import { badFrame } from './wire.js';

export interface Amount {
  readonly packets: number;
  readonly bytes: number;
}

/** Reliable frames, kept until the other end confirms them, so that a new link can repeat them. */
export class Outbox {
  /** Of all that is kept, sent or not. */
  bytes = 0;
  readonly #frames = new Queue<Frame>();
  readonly #window: Amount;
  /** Frames confirmed so far, modulo 2^32. */
  #confirmed = 0;
  #sent = 0;
  #sentBytes = 0;

  constructor(window: Amount) {
    this.#window = window;
  }

  get length(): number {
    return this.#frames.length;
  }

  push(frame: Frame): void {
    this.#frames.push(frame);
    this.bytes += frame.length;
  }

  /** The next frame to send, if there is one and the window has room. */
  take(): Frame | undefined {
    const isFull = this.#sent >= this.#window.packets || this.#sentBytes >= this.#window.bytes;
    const frame = isFull ? undefined : this.#frames.at(this.#sent);
    if (!frame) return undefined;
    this.#sent++;
    this.#sentBytes += frame.length;
    return frame;
  }

  canConfirm(count: number): boolean {
    return (count - this.#confirmed) >>> 0 <= this.#sent;
  }

  /** @param count How many frames the other end has had in all. */
  confirm(count: number): void {
    if (!this.canConfirm(count)) throw badFrame('it confirmed packets that were never sent');
    for (let left = (count - this.#confirmed) >>> 0; left > 0; left--) {
      const { length } = this.#frames.shift()!;
      this.#sent--;
      this.#sentBytes -= length;
      this.bytes -= length;
    }
    this.#confirmed = count >>> 0;
  }

  /** Makes all that is unconfirmed due again. */
  rewind(): void {
    this.#sent = this.#sentBytes = 0;
  }

  clear(): void {
    this.#frames.clear();
    this.rewind();
    this.bytes = this.#confirmed = 0;
  }
}
