import { MAX_VALUES, type Message } from '../vocabulary/entries.js';

export const MAX_WAITING = 32;

/** A ring of unread messages. */
export class Inbox {
  readonly #messages: Message[] = [];
  readonly #details = new Float64Array(MAX_WAITING * MAX_VALUES);
  #first = 0;
  count = 0;

  /** @returns Whether there was room. */
  add(message: Message, details: ArrayLike<number>, from: number): boolean {
    if (this.count === MAX_WAITING) return false;
    const slot = (this.#first + this.count++) % MAX_WAITING;
    this.#messages[slot] = message;
    for (let i = 0; i < message.details.length; i++)
      this.#details[slot * MAX_VALUES + i] = details[from + i];
    return true;
  }

  take(details: Float64Array): Message {
    const slot = this.#first;
    this.#first = (slot + 1) % MAX_WAITING;
    this.count--;
    for (let i = 0; i < MAX_VALUES; i++) details[i] = this.#details[slot * MAX_VALUES + i];
    return this.#messages[slot];
  }
}
