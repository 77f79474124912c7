/** Pixels. A smaller move is never doubted. */
const MIN_SPIKE = 100;
/** A hand does not speed up or slow down this many times between two reports. */
const SPIKE_RATIO = 8;
/** Milliseconds. A moving mouse reports again well within this, unless frames are slow. */
const REPORT_GAP = 50;

/**
 * Sums mouse motion, less the lone jumps that browsers report when they put a locked cursor back
 * in the middle. A sudden large move waits for the next one, which tells a flick from a spike.
 */
export class SpikeFilter {
  x = 0;
  y = 0;
  #lastX = 0;
  #lastY = 0;
  #doubtedX = 0;
  #doubtedY = 0;
  #doubtedAt = NaN;

  /** @param now Milliseconds. */
  add(x: number, y: number, now: number): void {
    const size = Math.abs(x) + Math.abs(y);
    if (size === 0) return;
    if (this.#isSpikeBefore(x, y, now)) this.#forgetDoubted();
    else this.#acceptDoubted();
    const lastSize = Math.abs(this.#lastX) + Math.abs(this.#lastY);
    this.#doubtedX = x;
    this.#doubtedY = y;
    this.#doubtedAt = now;
    if (size < MIN_SPIKE || size < SPIKE_RATIO * lastSize) this.#acceptDoubted();
  }

  get isWaiting(): boolean {
    return !Number.isNaN(this.#doubtedAt);
  }

  /** Accepts a move that nothing has followed: pens and remote desktops do jump. */
  settle(now: number): void {
    if (now - this.#doubtedAt > REPORT_GAP) this.#acceptDoubted();
  }

  #isSpikeBefore(x: number, y: number, now: number): boolean {
    const doubtedSize = Math.abs(this.#doubtedX) + Math.abs(this.#doubtedY);
    if (SPIKE_RATIO * (Math.abs(x) + Math.abs(y)) > doubtedSize) return false;
    // A slow frame can hold a whole flick, but a flick does not run against the motion around it.
    const isAgainst =
      this.#doubtedX * x + this.#doubtedY * y < 0 &&
      this.#doubtedX * this.#lastX + this.#doubtedY * this.#lastY < 0;
    return isAgainst || now - this.#doubtedAt <= REPORT_GAP;
  }

  #acceptDoubted(): void {
    if (!this.isWaiting) return;
    this.x += this.#lastX = this.#doubtedX;
    this.y += this.#lastY = this.#doubtedY;
    this.#forgetDoubted();
  }

  #forgetDoubted(): void {
    this.#doubtedX = this.#doubtedY = 0;
    this.#doubtedAt = NaN;
  }
}
