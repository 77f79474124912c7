/** About eight seconds of heartbeats. */
const SAMPLES = 16;
/** Queues only ever add delay, so the quickest trips tell the most. */
const BEST_SHARE = 0.5;
/** Seconds of correction per second: a change of pace that cannot be seen. */
const SLEW_RATE = 0.05;
/** Seconds. An error this large, as after sleep, would take too long to ease out. */
const STEP_THRESHOLD = 0.2;

/** Estimates the server's clock from timed exchanges, as NTP does. */
export class ServerClock {
  readonly #samples: { readonly offset: number; readonly roundTrip: number }[] = [];
  #target = 0;
  #offset = 0;
  #easedAt = 0;

  /** @param serverTime What the server's clock read as it sent what arrived `now`. */
  note(now: number, serverTime: number, roundTrip: number): void {
    const offset = serverTime + roundTrip / 2 - now;
    const samples = this.#samples;
    // No delay can put a sample further out than half its trip, so one of the clocks has jumped.
    if (Math.abs(offset - this.#target) > roundTrip / 2 + STEP_THRESHOLD) samples.length = 0;
    this.read(now);
    if (samples.push({ offset, roundTrip }) > SAMPLES) samples.shift();
    const best = [...samples].sort((a, b) => a.roundTrip - b.roundTrip);
    best.length = Math.ceil(best.length * BEST_SHARE);
    this.#target = best.reduce((sum, sample) => sum + sample.offset, 0) / best.length;
    const isFarOut = Math.abs(this.#target - this.#offset) > STEP_THRESHOLD;
    if (samples.length === 1 || isFarOut) this.#offset = this.#target;
  }

  read(now: number): number {
    const most = (now - this.#easedAt) * SLEW_RATE;
    this.#easedAt = now;
    this.#offset += Math.max(-most, Math.min(most, this.#target - this.#offset));
    return now + this.#offset;
  }

  reset(): void {
    this.#samples.length = 0;
  }
}
