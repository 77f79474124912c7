import type { Frame, Link } from '../transport/types.js';
import type { Packet } from '../types.js';
import { Outbox, type Amount } from './outbox.js';
import { SequenceWindow } from './sequence.js';
import { createTally } from './traffic.js';
import { ACK_BYTES, ACK_EVERY, ackFrame, badFrame, Kind, packetFrame } from './wire.js';
import { readU16, readU32, RELIABLE_HEADER_BYTES, UNRELIABLE_HEADER_BYTES } from './wire.js';
import { writeU16 } from './wire.js';

/** An unreliable packet that had to queue behind this much would be stale when it arrived. */
const STALE_BACKLOG_BYTES = 65536;
/** The gains of TCP's estimators (RFC 6298). */
const ROUND_TRIP_GAIN = 1 / 8;
const JITTER_GAIN = 1 / 4;

/** Up to this length V8 keeps an array's bytes in its own heap, unless a view is made of it. */
const SMALL_ARRAY_BYTES = 64;

function copyFrom(frame: Uint8Array, start: number): Uint8Array<ArrayBuffer> {
  const length = frame.length - start;
  if (length > SMALL_ARRAY_BYTES) return new Uint8Array(frame.subarray(start));
  const copy = new Uint8Array(length);
  for (let i = 0; i < length; i++) copy[i] = frame[start + i];
  return copy;
}

/** What both ends keep of one stay, and which outlives any one link: counts, and frames to repeat. */
export class Session {
  readonly traffic = createTally();
  readonly outbox: Outbox;
  link: Link | undefined;
  /** Reliable packets received, modulo 2^32. */
  received = 0;
  roundTrip = 0;
  jitter = 0;
  /** False when heartbeats show that datagrams do not get through, whatever the link says. */
  datagramsWork = true;
  /** True when the other end seems not to be reading the stream. */
  isStalled = false;
  #arrivals = new SequenceWindow();
  #sequence = 0;
  #owedPackets = 0;
  #owedBytes = 0;
  #samples = 0;

  constructor(window: Amount) {
    this.outbox = new Outbox(window);
  }

  get hasDatagrams(): boolean {
    return this.datagramsWork && this.link?.hasDatagrams === true;
  }

  get isAckDue(): boolean {
    return this.#owedPackets >= ACK_EVERY.packets || this.#owedBytes >= ACK_EVERY.bytes;
  }

  /** Goes on over a new link, from where the other end says that it got to. */
  attach(link: Link, confirmed: number): void {
    this.outbox.confirm(confirmed);
    this.outbox.rewind();
    this.link = link;
    this.datagramsWork = true;
    this.isStalled = false;
    this.#owedPackets = this.#owedBytes = 0;
    this.#flush();
  }

  /** Forgets the stay, and keeps the totals. */
  restart(): void {
    this.outbox.clear();
    this.received = 0;
    this.#arrivals = new SequenceWindow();
  }

  write(frame: Frame, asDatagram = false): void {
    if (!this.link) return;
    this.traffic.bytesSent += frame.length;
    if (asDatagram) this.link.sendDatagram(frame);
    else this.link.send(frame);
  }

  sendReliable(frame: Frame): void {
    this.traffic.packetsSent++;
    this.outbox.push(frame);
    this.#flush();
  }

  sendUnreliable(type: number, sender: number, payload: Uint8Array): boolean {
    const { link, hasDatagrams } = this;
    if (!link || (!hasDatagrams && (this.isStalled || link.backlog > STALE_BACKLOG_BYTES))) {
      this.traffic.packetsSkipped++;
      return false;
    }
    const frame = packetFrame(false, type, sender, payload);
    writeU16(frame, RELIABLE_HEADER_BYTES, this.#sequence);
    this.#sequence = (this.#sequence + 1) & 0xffff;
    this.traffic.packetsSent++;
    this.write(frame, hasDatagrams);
    return true;
  }

  /** Confirms what has come since the last time, if anything has. */
  sendAck(): void {
    if (this.#owedPackets === 0) return;
    this.#owedPackets = this.#owedBytes = 0;
    this.write(ackFrame(this.received));
  }

  readAck(frame: Uint8Array): void {
    if (frame.length !== ACK_BYTES) throw badFrame(`a confirmation of ${frame.length} bytes`);
    this.outbox.confirm(readU32(frame, 1));
    this.#flush();
  }

  /**
   * @param sender Replaces the one in the frame.
   * @returns Nothing for an unreliable packet that came before, or much too late.
   */
  readPacket(frame: Uint8Array, time: number, sender = readU16(frame, 3)): Packet | undefined {
    const reliable = frame[0] === Kind.reliable;
    const header = reliable ? RELIABLE_HEADER_BYTES : UNRELIABLE_HEADER_BYTES;
    if (frame.length < header) throw badFrame('a packet is cut short');
    let late = false;
    if (reliable) {
      this.received = (this.received + 1) >>> 0;
      this.#owedPackets++;
      this.#owedBytes += frame.length;
    } else {
      const lostBefore = this.#arrivals.lost;
      const arrival = this.#arrivals.note(readU16(frame, RELIABLE_HEADER_BYTES));
      this.traffic.packetsLost += this.#arrivals.lost - lostBefore;
      if (arrival === 'dropped') {
        this.traffic.packetsDropped++;
        return undefined;
      }
      late = arrival === 'late';
      if (late) this.traffic.packetsLate++;
    }
    this.traffic.packetsReceived++;
    // A copy, since the frame may be shared, or be a view that keeps a socket's buffer alive.
    const payload = copyFrom(frame, header);
    return { type: readU16(frame, 1), sender, payload, reliable, late, time };
  }

  noteRoundTrip(seconds: number): void {
    // A plain mean at first, so that the slow start of a page does not linger.
    const share = 1 / ++this.#samples;
    const error = seconds - this.roundTrip;
    this.roundTrip += error * Math.max(share, ROUND_TRIP_GAIN);
    if (this.#samples > 1) this.jitter += (Math.abs(error) - this.jitter) * JITTER_GAIN;
  }

  #flush(): void {
    for (let frame; this.link && (frame = this.outbox.take());) this.write(frame);
  }
}
