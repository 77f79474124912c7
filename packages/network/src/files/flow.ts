import { Queue } from '../session/queue.js';
import type { Timeline } from '../time.js';
import { MAX_WINDOW_BYTES } from './messages.js';
import type { Outgoing } from './transfer.js';

/** Seconds of queueing that files may add to everything else on the line. */
const TARGET_DELAY = 0.05;
/** The most that the window changes in a round trip, as a share of itself. */
const GAIN = 0.5;
/** Delay that passes sooner than this is a slow frame at one end, not a queue of our making. */
const HICCUP_SECONDS = 0.5;
const MIN_WINDOW_BYTES = 8192;
const MAX_CHUNK_BYTES = 32768;
const MIN_CHUNK_BYTES = 2048;
/** A chunk takes the line for about this long, so that little waits behind it. */
const CHUNK_SECONDS = 0.01;
/** And is at most this share of the window, so that the line does not idle while it is confirmed. */
const MAX_CHUNK_SHARE = 0.25;

export interface Outlet {
  readonly timeline: Timeline;
  maxChunkBytes(): number;
  hasRoom(): boolean;
}

/**
 * Paces all files to one receiver. They share a stream with chat and the game, and whatever queues
 * there delays those. So, as LEDBAT does, it shrinks its window as soon as the round trip grows.
 */
export class Flow {
  /** In turn. */
  readonly transfers = new Map<number, Outgoing>();
  readonly #outlet: Outlet;
  readonly #inFlight = new Queue<{ transfer: Outgoing; bytes: number; sentAt: number }>();
  #inFlightBytes = 0;
  #window = MIN_WINDOW_BYTES;
  #quickestTrip = Infinity;
  #lastPromptAt = 0;

  constructor(outlet: Outlet) {
    this.#outlet = outlet;
  }

  readonly pump = (): void => {
    const outlet = this.#outlet;
    const share = Math.min(MAX_CHUNK_SHARE, CHUNK_SECONDS / this.#quickestTrip);
    const wanted = Math.max(MIN_CHUNK_BYTES, Math.floor(this.#window * share));
    const most = Math.min(wanted, MAX_CHUNK_BYTES, outlet.maxChunkBytes());
    for (let idle = 0; idle < this.transfers.size; idle++) {
      if (this.#inFlightBytes + most > this.#window || !outlet.hasRoom()) return;
      const [transfer] = this.transfers.values();
      this.transfers.delete(transfer.id);
      this.transfers.set(transfer.id, transfer);
      const bytes = transfer.sendChunk(most, this.pump);
      if (bytes === 0) continue;
      idle = -1;
      this.#inFlight.push({ transfer, bytes, sentAt: outlet.timeline.now() });
      this.#inFlightBytes += bytes;
    }
  };

  /** The receiver has had the oldest chunk. It says so even for a transfer that has ended. */
  confirm(): Outgoing | undefined {
    const chunk = this.#inFlight.shift();
    if (!chunk) return undefined;
    const { transfer, bytes, sentAt } = chunk;
    const now = this.#outlet.timeline.now();
    const trip = now - sentAt;
    this.#quickestTrip = Math.min(this.#quickestTrip, trip);
    const slack = Math.max(-1, 1 - (trip - this.#quickestTrip) / TARGET_DELAY);
    if (slack >= 0) this.#lastPromptAt = now;
    const isHiccup = slack < 0 && now - this.#lastPromptAt < HICCUP_SECONDS;
    const window = this.#window + (isHiccup ? 0 : GAIN * slack * bytes);
    this.#window = Math.max(MIN_WINDOW_BYTES, Math.min(MAX_WINDOW_BYTES, window));
    this.#inFlightBytes -= bytes;
    if (transfer.isOver) return undefined;
    transfer.transferred += bytes;
    return transfer;
  }
}
