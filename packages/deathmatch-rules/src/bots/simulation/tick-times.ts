/** Milliseconds in the first bucket, and how much wider each next one is. */
const FINEST = 0.001;
const GROWTH = 1.02;
/** Enough for a tick of six minutes. */
const BUCKETS = 1000;

/** A histogram, so that a long run takes no more memory than a short one. */
export class TickTimes {
  longest = 0;
  readonly #counts = new Float64Array(BUCKETS);
  #total = 0;

  add(milliseconds: number): void {
    const bucket = Math.ceil(Math.log(Math.max(1, milliseconds / FINEST)) / Math.log(GROWTH));
    this.#counts[Math.min(BUCKETS - 1, bucket)]++;
    this.#total++;
    this.longest = Math.max(this.longest, milliseconds);
  }

  /** Milliseconds within which this share of the ticks was done. */
  within(share: number): number {
    let left = share * this.#total;
    const bucket = this.#counts.findIndex((count) => (left -= count) <= 0);
    return Math.min(this.longest, FINEST * GROWTH ** bucket);
  }
}
