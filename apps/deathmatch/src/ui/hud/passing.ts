import { signal } from '@preact/signals';

export type Passed<Item> = Item & { readonly key: number; readonly until: number };

/** The latest few of something, each of which goes after a while. */
export class Passing<Item extends object> {
  readonly items = signal<readonly Passed<Item>[]>([]);
  /** Those that have gone too, as far as `memory` reaches. */
  readonly history = signal<readonly Passed<Item>[]>([]);
  readonly #seconds: number;
  readonly #most: number;
  readonly #memory: number;
  #now = 0;
  #count = 0;

  constructor(seconds: number, most: number, memory = 0) {
    this.#seconds = seconds;
    this.#most = most;
    this.#memory = memory;
  }

  add(item: Item): void {
    const added = { ...item, key: this.#count++, until: this.#now + this.#seconds };
    this.items.value = [...this.items.peek(), added].slice(-this.#most);
    if (this.#memory > 0) this.history.value = [...this.history.peek(), added].slice(-this.#memory);
  }

  update(seconds: number): void {
    this.#now += seconds;
    const items = this.items.peek();
    if (items.length > 0 && items[0].until <= this.#now) this.items.value = items.slice(1);
  }

  clear(): void {
    this.items.value = this.history.value = [];
  }
}
