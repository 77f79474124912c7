/** A number for each tick, kept as the ticks at which it changed: tick, value, tick, value… */
export class Channel {
  readonly changes: number[];
  #value = 0;
  #next = 0;

  constructor(changes: number[] = []) {
    this.changes = changes;
  }

  write(tick: number, value: number): void {
    // JSON has no NaN.
    if (value !== this.#value && Number.isFinite(value))
      this.changes.push(tick, (this.#value = value));
  }

  /** Ticks must come in order. */
  read(tick: number): number {
    const { changes } = this;
    for (; changes[this.#next] <= tick; this.#next += 2) this.#value = changes[this.#next + 1];
    return this.#value;
  }

  toJSON(): number[] {
    return this.changes;
  }
}
