/** What a best-first search knows of each node. It is reused, and begins anew at no cost. */
export class Frontier {
  costs = new Float64Array(0);
  parents = new Int32Array(0);
  /** The number of the search that last reached each node. */
  #visits = new Float64Array(0);
  #search = 0;
  /** A binary heap. A node that is reached again is added again, and its older entry is skipped. */
  readonly #nodes: number[] = [];
  readonly #ranks: number[] = [];
  readonly #entryCosts: number[] = [];
  #size = 0;

  begin(nodeCount: number): void {
    if (nodeCount > this.costs.length) {
      const room = Math.max(nodeCount, 2 * this.costs.length);
      this.costs = new Float64Array(room);
      this.parents = new Int32Array(room);
      this.#visits = new Float64Array(room);
    }
    this.#search++;
    this.#size = 0;
  }

  /** Whether `cost` is the least yet to `node`. */
  improves(node: number, cost: number): boolean {
    return this.#visits[node] !== this.#search || cost < this.costs[node];
  }

  /** @param rank The cost, plus the estimate of what is left. */
  add(node: number, parent: number, cost: number, rank: number): void {
    this.#visits[node] = this.#search;
    this.costs[node] = cost;
    this.parents[node] = parent;
    let at = this.#size++;
    this.#nodes[at] = this.#ranks[at] = this.#entryCosts[at] = 0;
    for (let above = (at - 1) >> 1; at > 0 && this.#ranks[above] > rank; above = (at - 1) >> 1) {
      this.#move(at, above);
      at = above;
    }
    this.#nodes[at] = node;
    this.#ranks[at] = rank;
    this.#entryCosts[at] = cost;
  }

  /** The most promising node, or -1 when there are no more. */
  take(): number {
    const ranks = this.#ranks;
    while (this.#size > 0) {
      const node = this.#nodes[0];
      const isCurrent = this.#entryCosts[0] === this.costs[node];
      const last = --this.#size;
      let at = 0;
      for (let below = 1; below < last; below = 2 * at + 1) {
        if (below + 1 < last && ranks[below + 1] < ranks[below]) below++;
        if (ranks[below] >= ranks[last]) break;
        this.#move(at, below);
        at = below;
      }
      this.#move(at, last);
      if (isCurrent) return node;
    }
    return -1;
  }

  /** The nodes from the start to `node`. */
  trail(node: number): number[] {
    const nodes: number[] = [];
    for (let at = node; at >= 0; at = this.parents[at]) nodes.push(at);
    return nodes.reverse();
  }

  #move(to: number, from: number): void {
    this.#nodes[to] = this.#nodes[from];
    this.#ranks[to] = this.#ranks[from];
    this.#entryCosts[to] = this.#entryCosts[from];
  }
}
