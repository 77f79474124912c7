import type { Timeline } from '../time.js';
import type { Packet } from '../types.js';
import { Queue } from './queue.js';

/** An unreliable packet this old is of no use, and a hidden tab must not return to thousands. */
const STALE_SECONDS = 1;
/** About what a waiting packet takes in memory beside its payload. */
const PACKET_OVERHEAD_BYTES = 256;

type Listener = (packet: Packet) => void;

interface Entry {
  readonly packet: Packet;
  readonly order: number;
}

const costOf = (packet: Packet): number => packet.payload.length + PACKET_OVERHEAD_BYTES;

/** Packets that wait to be polled. Two queues, so that stale ones can go from among the others. */
export class PacketInbox {
  /** Memory held by reliable packets. */
  bytes = 0;
  lastPoll = -Infinity;
  readonly #timeline: Timeline;
  readonly #reliable = new Queue<Entry>();
  readonly #unreliable = new Queue<Entry>();
  readonly #bytesBySender = new Map<number, number>();
  readonly #listeners = new Map<number, readonly Listener[]>();
  #order = 0;

  constructor(timeline: Timeline) {
    this.#timeline = timeline;
  }

  bytesFrom(sender: number): number {
    return this.#bytesBySender.get(sender) ?? 0;
  }

  listen(type: number, listener: Listener): () => void {
    const own: Listener = (packet) => listener(packet);
    this.#listeners.set(type, [...(this.#listeners.get(type) ?? []), own]);
    return () => {
      const rest = this.#listeners.get(type)?.filter((other) => other !== own) ?? [];
      if (rest.length > 0) this.#listeners.set(type, rest);
      else this.#listeners.delete(type);
    };
  }

  /** Throws what a listener throws. */
  deliver(packet: Packet): void {
    const listeners = this.#listeners.get(packet.type);
    if (listeners) {
      for (const listener of listeners) listener(packet);
    } else if (packet.reliable) {
      this.#reliable.push({ packet, order: this.#order++ });
      this.#count(packet, 1);
    } else {
      this.#dropStale(packet.time);
      this.#unreliable.push({ packet, order: this.#order++ });
    }
  }

  poll(): Packet | undefined {
    this.lastPoll = this.#timeline.now();
    this.#dropStale(this.lastPoll);
    const reliable = this.#reliable.at(0);
    if (!reliable || reliable.order > (this.#unreliable.at(0)?.order ?? Infinity)) {
      return this.#unreliable.shift()?.packet;
    }
    this.#reliable.shift();
    this.#count(reliable.packet, -1);
    return reliable.packet;
  }

  /** Keeps only the reliable packets of these senders. */
  keepOnly(senders: ReadonlyMap<number, unknown>): void {
    for (let left = this.#reliable.length; left > 0; left--) {
      const entry = this.#reliable.shift()!;
      if (senders.has(entry.packet.sender)) this.#reliable.push(entry);
      else this.#count(entry.packet, -1);
    }
  }

  #dropStale(now: number): void {
    const oldest = now - STALE_SECONDS;
    while ((this.#unreliable.at(0)?.packet.time ?? now) < oldest) this.#unreliable.shift();
  }

  #count(packet: Packet, sign: number): void {
    const change = sign * costOf(packet);
    const held = this.bytesFrom(packet.sender) + change;
    this.bytes += change;
    if (held > 0) this.#bytesBySender.set(packet.sender, held);
    else this.#bytesBySender.delete(packet.sender);
  }
}

/** One of the library's own packets, for the inbox of the end that makes it. */
export function notice(type: number, sender: number, payload: Uint8Array, time: number): Packet {
  return { type, sender, payload, reliable: true, late: false, time };
}
