/** How many of the latest sequence numbers are remembered: a power of two. */
const WINDOW = 1024;
/** A number counts as lost when this many newer ones have come, which is soon enough for a graph. */
const LOSS_HORIZON = 32;
/** This many in a row from beyond the window mean that the sender has run half the circle ahead. */
const STRAYS_BEFORE_RESTART = 16;

export type Arrival = 'new' | 'late' | 'dropped';

/** Sorts 16-bit sequence numbers, which wrap, into new, late and already seen. */
export class SequenceWindow {
  lost = 0;
  /** Whether each number has come, by its low bits. */
  readonly #seen = new Uint8Array(WINDOW);
  /** A sender starts at 0, and nothing before that was lost. */
  #newest = -1;
  #passed = 0;
  #strays = 0;

  note(sequence: number): Arrival {
    const seen = this.#seen;
    const ahead = ((sequence - this.#newest) << 16) >> 16;
    const slot = sequence % WINDOW;
    const isFarBehind = ahead <= -WINDOW;
    if (
      (ahead <= 0 && this.#newest < 0) ||
      (isFarBehind && ++this.#strays >= STRAYS_BEFORE_RESTART)
    ) {
      seen.fill(0);
      this.#passed = 0;
    } else if (ahead > 0) {
      this.#advance(ahead);
    } else {
      if (isFarBehind || seen[slot]) return 'dropped';
      seen[slot] = 1;
      return 'late';
    }
    seen[slot] = 1;
    this.#newest = sequence;
    this.#strays = 0;
    return 'new';
  }

  #advance(ahead: number): void {
    // A forged leap must cost no more than one turn of the window.
    const steps = Math.min(ahead, WINDOW);
    this.lost += ahead - steps;
    for (let number = this.#newest + 1; number <= this.#newest + steps; number++) {
      const isMissing = this.#seen[(number - LOSS_HORIZON) & (WINDOW - 1)] === 0;
      if (++this.#passed > LOSS_HORIZON && isMissing) this.lost++;
      this.#seen[number % WINDOW] = 0;
    }
  }
}
