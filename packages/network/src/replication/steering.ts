/** Samples that are remembered: about four seconds of snapshots. */
const WINDOW = 128;
/** A clock runs at most this much fast or slow to close an error. */
const MAX_DRIFT = 0.1;
/** The share of an error that is closed in a second, while that is within `MAX_DRIFT`. */
const GAIN = 2;
/** Seconds. An error beyond this is closed at once, since drifting would take too long. */
const JUMP = 0.25;
/** Seconds. A sample this far from the target is an outage, and no mere stall of a stream. */
const STRAY = 0.35;
/** This many samples running that are all strays mean that the old ones no longer hold. */
const REGIME_CHANGE = 8;

/** An offset between two clocks, in ticks, which drifts toward a high quantile of its samples. */
export class SteeredOffset {
  /** NaN until there is a sample and `steer` has run. */
  value = NaN;
  #target = NaN;
  readonly #samples = new Float64Array(WINDOW);
  readonly #highest = new Float64Array(WINDOW);
  #count = 0;
  #strays = 0;

  /**
   * @param ignored The share of the highest samples that is not covered.
   * @param maxBuffer Seconds, below `STRAY`. The offset stays this near to the lowest sample.
   */
  constructor(
    private readonly tickRate: number,
    private readonly ignored: number,
    private readonly maxBuffer: number,
  ) {}

  reset(): void {
    this.value = this.#target = NaN;
    this.#count = this.#strays = 0;
  }

  /** @param weight How many samples it stands for. */
  add(sample: number, weight = 1): void {
    const isStray = Math.abs(sample - this.#target) > STRAY * this.tickRate;
    this.#strays = isStray ? this.#strays + 1 : 0;
    if (this.#strays >= REGIME_CHANGE) this.#count = this.#strays = 0;
    // A lone outage says nothing of the line, and covering it would cost every frame after it.
    else if (isStray) return;
    for (let i = 0; i < weight; i++) this.#samples[this.#count++ % WINDOW] = sample;
    const count = Math.min(this.#count, WINDOW);
    const rank = Math.floor(count * this.ignored);
    const highest = this.#highest.fill(-Infinity, 0, rank + 1);
    let lowest = Infinity;
    for (let i = 0; i < count; i++) {
      const value = this.#samples[i];
      lowest = Math.min(lowest, value);
      if (value <= highest[rank]) continue;
      let at = rank;
      for (; at > 0 && highest[at - 1] < value; at--) highest[at] = highest[at - 1];
      highest[at] = value;
    }
    this.#target = Math.min(highest[rank], lowest + this.maxBuffer * this.tickRate);
  }

  /** @param elapsed Ticks since the last call. */
  steer(elapsed: number): void {
    const error = this.#target - this.value;
    if (!(Math.abs(error) <= JUMP * this.tickRate)) {
      this.value = this.#target;
      return;
    }
    const wanted = Math.abs(error) * Math.min(1, (GAIN * elapsed) / this.tickRate);
    this.value += Math.sign(error) * Math.min(wanted, MAX_DRIFT * elapsed);
  }
}
