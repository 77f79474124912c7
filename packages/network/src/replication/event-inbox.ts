import { malformed, type BitReader } from '../schema/bits.js';
import { findEvent, type Wire } from './definition.js';
import { EVENT_SLOT_BITS, EVENT_SLOTS } from './event-outbox.js';

type Listener = (value: never, tick: number) => void;

/** Holds events until the picture reaches their tick, and hands each over once. */
export class EventInbox {
  readonly #wire: Wire;
  readonly #listeners: Listener[][];
  /** By type and then slot, made on first use. The last of each takes what is only checked. */
  readonly #values: (object | undefined)[][];
  readonly #ticks = new Int32Array(EVENT_SLOTS).fill(-1);
  /** By slot: the type, or -1 once it has been handed over. */
  readonly #types = new Int32Array(EVENT_SLOTS).fill(-1);
  #waiting = 0;
  #newestSlot = 0;
  #newestTick = -1;

  constructor(wire: Wire) {
    this.#wire = wire;
    this.#listeners = wire.events.map(() => []);
    this.#values = wire.events.map(() => new Array<object | undefined>(EVENT_SLOTS + 1));
  }

  on(name: string, listener: Listener): () => void {
    const type = findEvent(this.#wire, name);
    const all = this.#listeners;
    all[type] = [...all[type], listener];
    return () => void (all[type] = all[type].filter((other) => other !== listener));
  }

  reset(): void {
    this.#ticks.fill(-1);
    this.#types.fill(-1);
    this.#waiting = 0;
    this.#newestTick = -1;
  }

  /** Reads the events of a snapshot at `tick`. Unless it is to `keep` them, it only checks. */
  read(reader: BitReader, tick: number, keep: boolean): void {
    const { events, eventBits } = this.#wire;
    for (let slot = -1; reader.flag();) {
      slot = slot < 0 ? reader.bits(EVENT_SLOT_BITS) : (slot + 1 + reader.count()) % EVENT_SLOTS;
      const when = tick - reader.count();
      const type = reader.bits(eventBits);
      if (type >= events.length) throw malformed('an event is of no known type');
      const { body } = events[type];
      const isNew = keep && when > this.#ticks[slot];
      body.read(reader, (this.#values[type][isNew ? slot : EVENT_SLOTS] ??= body.create()));
      if (!isNew) continue;
      if (this.#types[slot] < 0) this.#waiting++;
      this.#ticks[slot] = when;
      this.#types[slot] = type;
      if (when < this.#newestTick) continue;
      this.#newestTick = when;
      this.#newestSlot = slot;
    }
  }

  /** Hands over those up to the tick `until`, oldest first, and drops those up to `stale`. */
  deliver(stale: number, until: number): void {
    for (let i = 1, left = this.#waiting; left > 0 && i <= EVENT_SLOTS; i++) {
      const slot = (this.#newestSlot + i) % EVENT_SLOTS;
      const type = this.#types[slot];
      if (type < 0) continue;
      left--;
      const tick = this.#ticks[slot];
      if (tick > until) continue;
      this.#types[slot] = -1;
      this.#waiting--;
      if (tick <= stale) continue;
      for (const listener of this.#listeners[type]) {
        listener(this.#values[type][slot] as never, tick);
      }
    }
  }
}
