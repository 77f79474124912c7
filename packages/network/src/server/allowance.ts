/** A token bucket that may go into debt. */
export class Allowance {
  readonly #rate: number;
  readonly #burst: number;
  #balance: number;
  #time: number;

  /** @param rate What is earned in a second. */
  constructor(rate: number, burst: number, now: number) {
    this.#rate = rate;
    this.#balance = this.#burst = burst;
    this.#time = now;
  }

  /** @returns What is left, which is below 0 in debt. */
  spend(amount: number, now: number): number {
    const earned = (now - this.#time) * this.#rate;
    this.#time = now;
    return (this.#balance = Math.min(this.#burst, this.#balance + earned) - amount);
  }

  secondsInDebt(now: number): number {
    return Math.max(0, -this.spend(0, now) / this.#rate);
  }

  isFull(now: number): boolean {
    return this.spend(0, now) === this.#burst;
  }
}
