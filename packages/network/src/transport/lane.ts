import { Queue } from '../session/queue.js';
import type { Timeline } from '../time.js';

/** What a simulated line does to frames, the same in each direction. */
export interface Conditions {
  /** Seconds one way: half the round trip. */
  delay: number;
  /** Each frame's delay is off by up to this many seconds either way, evenly spread. */
  jitter: number;
  /** The share of packets lost, from 0 to 1. The stream sends them again; datagrams are gone. */
  loss: number;
  /** The share of datagrams held back behind later ones, beyond what jitter does. */
  reordering: number;
  /** The share of datagrams that arrive twice. */
  duplication: number;
  /** What the line carries. Frames queue for it. */
  bytesPerSecond: number;
  /** False makes it a bare WebSocket, where unreliable packets share the stream. */
  datagrams: boolean;
}

/** The payload of a TCP segment on Ethernet. A larger frame has more chances to be lost. */
const SEGMENT_BYTES = 1448;
/** Linux adds this much to the round trip for a retransmission timeout. */
const MIN_TIMEOUT_SECONDS = 0.2;
/** TCP resends early when this many later segments have arrived (RFC 5681). */
const SEGMENTS_TO_NOTICE = 3;
/** With the timeout doubling each time, a stream that loses this many in a row is as good as dead. */
const MAX_RESENDS = 16;
/** Enough to fall behind the next packet or two at the usual rates. */
const REORDER_SECONDS = 0.05;
/** A router drops datagrams rather than queue them for longer than this. */
const MAX_QUEUE_SECONDS = 1;

interface Passage {
  readonly arrive: () => void;
  due: number;
  /** For a lost one: later segments still needed to reveal it, and what repeated losses add. */
  needs: number;
  readonly extra: number;
}

/** One direction of a simulated line. */
export class Lane {
  readonly #timeline: Timeline;
  readonly #conditions: Conditions;
  readonly #random: () => number;
  readonly #stream = new Queue<Passage>();
  #unnoticed: Passage[] = [];
  #cancel: (() => void) | undefined;
  #timerDue = Infinity;
  #busyUntil = -Infinity;

  constructor(timeline: Timeline, conditions: Conditions, random: () => number) {
    [this.#timeline, this.#conditions, this.#random] = [timeline, conditions, random];
  }

  /** Bytes waiting for their turn on the line. */
  get backlog(): number {
    const seconds = this.#busyUntil - this.#timeline.now();
    const bytes = seconds * this.#conditions.bytesPerSecond;
    return seconds > 0 && bytes < Infinity ? bytes : 0;
  }

  datagram(bytes: number, arrive: () => void): void {
    const { reordering, duplication } = this.#conditions;
    const now = this.#timeline.now();
    if (this.#busyUntil - now > MAX_QUEUE_SECONDS) return;
    const wait = this.#occupy(bytes) - now;
    if (this.#isLost(bytes)) return;
    for (let copies = this.#random() < duplication ? 2 : 1; copies > 0; copies--) {
      const detour = this.#random() < reordering ? REORDER_SECONDS : 0;
      this.#timeline.after(wait + this.#trip() + detour, arrive);
    }
  }

  /** Nothing is lost for good, and nothing overtakes: all that follows a loss waits for its repair. */
  stream(bytes: number, arrive: () => void): void {
    const roundTrip = 2 * this.#conditions.delay;
    const timeout = roundTrip + MIN_TIMEOUT_SECONDS;
    const sentAt = this.#occupy(bytes);
    const due = sentAt + this.#trip();
    const segments = Math.max(1, Math.ceil(bytes / SEGMENT_BYTES));
    if (this.#isLost(bytes)) {
      let extra = 0;
      for (let n = 0; n < MAX_RESENDS && this.#isLost(0); n++) extra += timeout * 2 ** (n + 1);
      const passage = { arrive, due: due + timeout + extra, extra, needs: SEGMENTS_TO_NOTICE };
      this.#stream.push(passage);
      this.#unnoticed.push(passage);
    } else {
      this.#stream.push({ arrive, due, extra: 0, needs: 0 });
      if (this.#unnoticed.length > 0) this.#reveal(segments, due + roundTrip);
    }
    this.#schedule();
  }

  /** Word of the gap goes back to the sender, which resends: one round trip after `segments` came. */
  #reveal(segments: number, repairedAt: number): void {
    this.#unnoticed = this.#unnoticed.filter((passage) => {
      if ((passage.needs -= segments) > 0) return true;
      passage.due = Math.min(passage.due, repairedAt + passage.extra);
      return false;
    });
  }

  #schedule(): void {
    const due = this.#stream.at(0)?.due ?? Infinity;
    if (due >= this.#timerDue) return;
    this.#cancel?.();
    this.#timerDue = due;
    this.#cancel = this.#timeline.after(due - this.#timeline.now(), () => {
      const until = Math.max(due, this.#timeline.now());
      try {
        while ((this.#stream.at(0)?.due ?? Infinity) <= until) this.#stream.shift()!.arrive();
      } finally {
        this.#timerDue = Infinity;
        this.#schedule();
      }
    });
  }

  /** @returns When the last byte has gone out. */
  #occupy(bytes: number): number {
    const start = Math.max(this.#busyUntil, this.#timeline.now());
    return (this.#busyUntil = start + bytes / this.#conditions.bytesPerSecond);
  }

  #trip(): number {
    const { delay, jitter } = this.#conditions;
    return Math.max(0, delay + jitter * (2 * this.#random() - 1));
  }

  #isLost(bytes: number): boolean {
    const segments = Math.max(1, Math.ceil(bytes / SEGMENT_BYTES));
    return this.#random() >= (1 - this.#conditions.loss) ** segments;
  }
}
