/** A binary heap of the items from 0 up to a count. Each is in it at most once. */
export class CheapestFirst {
  readonly #costs: Float64Array;
  readonly #items: Uint32Array;
  readonly #held: Uint8Array;
  #size = 0;

  constructor(count: number) {
    this.#costs = new Float64Array(count);
    this.#items = new Uint32Array(count);
    this.#held = new Uint8Array(count);
  }

  get least(): number {
    return this.#size > 0 ? this.#costs[this.#items[0]] : Infinity;
  }

  /** Does nothing if it is there already. */
  offer(item: number, cost: number): void {
    if (this.#held[item]) return;
    const items = this.#items;
    this.#held[item] = 1;
    this.#costs[item] = cost;
    let at = this.#size++;
    for (; at > 0 && this.#costs[items[(at - 1) >> 1]] > cost; at = (at - 1) >> 1)
      items[at] = items[(at - 1) >> 1];
    items[at] = item;
  }

  take(): number {
    const items = this.#items;
    const costs = this.#costs;
    const first = items[0];
    const last = items[--this.#size];
    let at = 0;
    for (let child = 1; child < this.#size; at = child, child = at * 2 + 1) {
      if (child + 1 < this.#size && costs[items[child + 1]] < costs[items[child]]) child++;
      if (costs[items[child]] >= costs[last]) break;
      items[at] = items[child];
    }
    items[at] = last;
    this.#held[first] = 0;
    return first;
  }
}
