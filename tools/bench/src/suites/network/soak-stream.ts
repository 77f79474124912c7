/** Packets a second each way, and their sizes: a match's commands up, and its snapshots down. */
export const RATE = 20;
export const UP_BYTES = 32;
export const DOWN_BYTES = 400;
export const NUMBERED = 1;

/** Numbered packets whose every byte follows from the number and the client's id. */
export class NumberedStream {
  sent = 0;
  received = 0;
  /** Packets that were not the next one, or not as they were sent. */
  faults = 0;

  next(id: number, bytes: number): Uint8Array {
    const payload = new Uint8Array(bytes).fill(this.sent + id);
    new DataView(payload.buffer).setUint32(0, this.sent++);
    return payload;
  }

  check(id: number, bytes: number, payload: Uint8Array): void {
    const number = this.received++;
    const isNext =
      payload.length === bytes &&
      new DataView(payload.buffer, payload.byteOffset).getUint32(0) === number;
    let at = 4;
    while (at < bytes && payload[at] === ((number + id) & 255)) at++;
    if (!isNext || at < bytes) this.faults++;
  }
}

export interface Totals {
  readonly sent: number;
  readonly received: number;
  readonly faults: number;
}

export function totalsOf(streams: Iterable<NumberedStream>): Totals {
  const sum = { sent: 0, received: 0, faults: 0 };
  for (const { sent, received, faults } of streams) {
    sum.sent += sent;
    sum.received += received;
    sum.faults += faults;
  }
  return sum;
}

/** Calls `tick` at the rate for so long, catching up after a stall, so that the work is fixed. */
export async function runTicks(seconds: number, tick: (index: number) => void): Promise<void> {
  const start = performance.now();
  for (let index = 0; index < seconds * RATE; index++) {
    const wait = start + (index * 1000) / RATE - performance.now();
    await new Promise((resolve) => setTimeout(resolve, Math.max(0, wait)));
    tick(index);
  }
}

/** Milliseconds with no progress, after which the rest counts as lost. */
const PATIENCE = 20_000;

/** Waits for a count to reach its goal. On a busy machine the other process may be far behind. */
export async function until(count: () => number, goal: number): Promise<void> {
  let [last, changedAt] = [-1, performance.now()];
  while (last < goal && performance.now() - changedAt < PATIENCE) {
    await new Promise((resolve) => setTimeout(resolve, 20));
    const now = count();
    if (now !== last) [last, changedAt] = [now, performance.now()];
  }
}
