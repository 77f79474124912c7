/** How many of the latest sequence numbers are remembered: the bits of one integer. */
const WINDOW = 32;
/** This many in a row from far behind mean that the sender has run half the circle ahead. */
const STRAYS_BEFORE_RESTART = 16;

export type Arrival = 'new' | 'late' | 'dropped';

/** Sorts 16-bit sequence numbers, which wrap, into new, late and already seen. */
export class SequenceWindow {
  /** Numbers that left the window unseen. */
  lost = 0;
  #newest = -1;
  /** Bit n: whether the number n before the newest has come. */
  #seen = -1;
  #strays = 0;

  note(sequence: number): Arrival {
    const ahead = ((sequence - this.#newest) << 16) >> 16;
    if (this.#newest < 0 || (ahead <= -WINDOW && ++this.#strays >= STRAYS_BEFORE_RESTART)) {
      this.#seen = -1;
    } else if (ahead > 0) {
      const shift = Math.min(ahead, WINDOW);
      for (let bit = WINDOW - shift; bit < WINDOW; bit++) this.lost += ~(this.#seen >>> bit) & 1;
      this.lost += ahead - shift;
      this.#seen = ahead < WINDOW ? (this.#seen << ahead) | 1 : 1;
    } else {
      if (ahead <= -WINDOW || (this.#seen >>> -ahead) & 1) return 'dropped';
      this.#seen |= 1 << -ahead;
      return 'late';
    }
    this.#newest = sequence;
    this.#strays = 0;
    return 'new';
  }
}
