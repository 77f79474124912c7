import { BitWriter, countBits } from '../schema/bits.js';
import { within } from '../schema/types.js';
import type { Wire } from './definition.js';
import { HISTORY, type Ledger } from './history.js';

/** Events that may be on their way to one client. A slot and a tick name an event. */
export const EVENT_SLOT_BITS = 10;
export const EVENT_SLOTS = 1 << EVENT_SLOT_BITS;
/** Seconds. An event that is older would only confuse, as on coming back to a hidden tab. */
export const EVENT_LIFETIME = 2;
/** Events that the server keeps for all its clients together. */
const LOG_SIZE = 4096;

/** The last events, each coded once. */
export class EventLog {
  /** Events so far. */
  count = 0;
  readonly ticks = new Int32Array(LOG_SIZE);
  readonly lengths = new Int32Array(LOG_SIZE);
  readonly words: Int32Array;
  readonly stride: number;
  readonly #writer = new BitWriter();

  constructor(readonly wire: Wire) {
    const longest = Math.max(0, ...wire.events.map(({ body }) => body.maxBits));
    this.stride = Math.ceil((wire.eventBits + longest) / 32) + 1;
    this.words = new Int32Array(LOG_SIZE * this.stride);
  }

  /** Returns the event's serial number. */
  add(type: number, value: object, tick: number): number {
    const writer = this.#writer;
    const { name, body } = this.wire.events[type];
    writer.length = 0;
    writer.bits(type, this.wire.eventBits);
    try {
      body.write(writer, value);
    } catch (error) {
      throw within(name, error);
    }
    const entry = this.count % LOG_SIZE;
    this.ticks[entry] = tick;
    this.lengths[entry] = writer.length;
    for (let i = 0; i * 32 < writer.length; i++) {
      this.words[entry * this.stride + i] = writer.words[i];
    }
    return this.count++;
  }
}

/**
 * One client's unconfirmed events. Each goes in two snapshots running, and again only when both
 * are known to be lost: repeating it until it is confirmed would cost a round trip's worth.
 */
export class EventOutbox {
  lost = 0;
  readonly #log: EventLog;
  /** By slot: the serial number, or -1 once done, and the last two frames that carried it. */
  readonly #serials = new Float64Array(EVENT_SLOTS);
  readonly #sentIn = new Int32Array(EVENT_SLOTS);
  readonly #resentIn = new Int32Array(EVENT_SLOTS);
  #oldest = 0;
  #count = 0;

  constructor(log: EventLog) {
    this.#log = log;
  }

  add(serial: number): void {
    if (this.#count === EVENT_SLOTS) {
      if (this.#serials[this.#oldest] >= 0) this.lost++;
      this.#dropOldest();
    }
    const slot = (this.#oldest + this.#count++) % EVENT_SLOTS;
    this.#serials[slot] = serial;
    this.#sentIn[slot] = this.#resentIn[slot] = -1;
  }

  /** Writes those that are due, until `limit` bits are in the writer; at least one. */
  write(writer: BitWriter, ledger: Ledger, frame: number, acked: number, limit: number): void {
    const { wire, ticks, lengths, words, stride, count } = this.#log;
    const tick = frame * wire.ticksPerFrame;
    let previous = -1;
    for (let i = 0; i < this.#count; i++) {
      const slot = (this.#oldest + i) % EVENT_SLOTS;
      const serial = this.#serials[slot];
      if (serial < 0) continue;
      const entry = serial % LOG_SIZE;
      const age = tick - ticks[entry];
      const arrived = ledger.has(this.#sentIn[slot]) || ledger.has(this.#resentIn[slot]);
      if (arrived || serial < count - LOG_SIZE || age > EVENT_LIFETIME * wire.tickRate) {
        if (!arrived) this.lost++;
        this.#serials[slot] = -1;
        continue;
      }
      if (this.#resentIn[slot] > Math.max(acked, frame - HISTORY, -1)) continue;
      const bits = 2 + countBits(i - previous - 1) + countBits(age) + lengths[entry];
      if (previous >= 0 && writer.length + bits > limit) break;
      writer.flag(true);
      if (previous < 0) writer.bits(slot, EVENT_SLOT_BITS);
      else writer.count(i - previous - 1);
      writer.count(age);
      writer.append(words, entry * stride, lengths[entry]);
      previous = i;
      const isSecond = this.#sentIn[slot] >= 0 && this.#resentIn[slot] < 0;
      if (!isSecond) this.#sentIn[slot] = frame;
      this.#resentIn[slot] = isSecond ? frame : -1;
    }
    writer.flag(false);
    while (this.#count > 0 && this.#serials[this.#oldest] < 0) this.#dropOldest();
  }

  #dropOldest(): void {
    this.#oldest = (this.#oldest + 1) % EVENT_SLOTS;
    this.#count--;
  }
}
