import { ZfxError } from '@zfx/core';
import { controlFrame, goodbyeFrame, type Hello } from '../session/control.js';
import { Session } from '../session/session.js';
import { badFrame, beatFrame, FILE_TYPE, FIRST_RESERVED_TYPE, Kind } from '../session/wire.js';
import { HEARTBEAT_SECONDS, readBeat, readU16, tooLarge } from '../session/wire.js';
import { RELIABLE_HEADER_BYTES, UNRELIABLE_HEADER_BYTES } from '../session/wire.js';
import type { Frame } from '../transport/types.js';
import type { Traffic } from '../types.js';
import type { Connection } from './connection.js';
import type { ServerRoom } from './room.js';
import { Throttle } from './throttle.js';
import type { Peer } from './types.js';

/** Unanswered heartbeats after which unreliable packets stop going into the stream. */
const STALLED_BEATS = 4;
/** Unanswered datagram heartbeats after which the stream takes over: rare even at 20% loss. */
const DEAD_DATAGRAM_BEATS = 6;
/** Timers and rounding may leave this many seconds of a debt that has been waited out. */
const DEBT_TOLERANCE = 1e-4;

export interface Identity<Data> {
  readonly id: number;
  readonly name: string;
  /** The secret that lets the client come back as itself. */
  readonly token: string;
  readonly data: Data;
}

export class ServerPeer<Data> implements Peer<Data> {
  readonly id: number;
  readonly name: string;
  readonly data: Data;
  address: string | undefined;
  readonly #token: string;
  readonly #room: ServerRoom<Data>;
  readonly #session = new Session({ packets: Infinity, bytes: Infinity });
  readonly #throttle: Throttle;
  /** For the stream and for datagrams: the client's last heartbeat, and our beats since. */
  readonly #pulses = [0, 1].map(() => ({ time: NaN, heardAt: 0, echo: -Infinity, missed: 0 }));
  #connection: Connection<Data> | undefined;
  #cancelExpiry: (() => void) | undefined;
  #cancelAck: (() => void) | undefined;
  #hasSpoken = false;
  #isOverflowing = false;
  #hasLeft = false;

  constructor(room: ServerRoom<Data>, { id, name, token, data }: Identity<Data>) {
    [this.id, this.name, this.data, this.#token, this.#room] = [id, name, data, token, room];
    this.#throttle = new Throttle(room.limits, room.timeline.now());
  }

  get connected(): boolean {
    return this.#connection !== undefined;
  }
  get roundTrip(): number {
    return this.#session.roundTrip;
  }
  get jitter(): number {
    return this.#session.jitter;
  }
  get hasDatagrams(): boolean {
    return this.#session.hasDatagrams;
  }
  get traffic(): Traffic {
    return this.#session.traffic;
  }
  /** The link's own count matters for a client that confirms what it has not read. */
  get backlog(): number {
    return Math.max(this.#session.outbox.bytes, this.#session.link?.backlog ?? 0);
  }

  kick(message = 'the server sent you away'): void {
    this.leave(new ZfxError('network/kicked', message), false);
  }

  /** Takes a link into use: the first, or one that replaces a broken one. */
  welcome(connection: Connection<Data>, hello: Hello, helloAt: number): void {
    const [session, room] = [this.#session, this.#room];
    const isReturn = hello.token === this.#token;
    const confirmed = isReturn ? hello.received : 0;
    if (!session.outbox.canConfirm(confirmed)) throw badFrame('it resumed from a wrong count');
    // The client may have noticed the break before we did.
    if (this.#connection) this.lose();
    if (this.#hasLeft) return connection.close();
    this.#cancelExpiry?.();
    this.#connection = connection;
    this.address = connection.caller.address;
    connection.admit(this);
    const time = room.timeline.now();
    const { maxPacketBytes, maxBacklogBytes, timeoutSeconds } = room.limits;
    const stay = { id: this.id, room: room.name, token: this.#token, run: room.host.run };
    const progress = { received: session.received, time, echo: hello.time, held: time - helloAt };
    const limits = { maxPacketBytes, maxBacklogBytes, timeoutSeconds };
    connection.link.send(controlFrame(Kind.welcome, { ...stay, ...progress, ...limits }));
    for (const pulse of this.#pulses) pulse.missed = 0;
    session.attach(connection.link, confirmed);
    if (!isReturn) return;
    session.traffic.resumes++;
    room.tell('back', this);
  }

  sendReliable(frame: Frame): boolean {
    if (this.#hasLeft || this.#isOverflowing) return false;
    const { limits, timeline } = this.#room;
    if (this.backlog <= limits.maxBacklogBytes) {
      this.#session.sendReliable(frame);
      return true;
    }
    this.#isOverflowing = true;
    const message = `the client fell more than ${limits.maxBacklogBytes} bytes behind`;
    // Not now: the game is in the middle of sending, and does not expect to hear of a leave.
    timeline.after(0, () => this.leave(new ZfxError('network/backlog', message), true));
    return false;
  }

  sendUnreliable(type: number, sender: number, payload: Uint8Array): boolean {
    return this.#session.sendUnreliable(type, sender, payload);
  }

  /** Throws a ZfxError for what breaks the protocol or the limits. */
  receive(frame: Uint8Array, isDatagram: boolean): void {
    const now = this.#room.timeline.now();
    const kind = frame[0];
    this.#hasSpoken = true;
    this.#session.traffic.bytesReceived += frame.length;
    if (kind === Kind.unreliable) return this.#readPacket(frame, UNRELIABLE_HEADER_BYTES, now);
    if (kind === Kind.beat) return this.#readBeat(frame, isDatagram, now);
    if (isDatagram) throw badFrame(`a datagram of kind ${kind}`);
    this.#hearStream();
    if (kind === Kind.reliable) return this.#readPacket(frame, RELIABLE_HEADER_BYTES, now);
    if (kind === Kind.goodbye) return this.leave(new ZfxError('network/left', 'the client left'));
    if (kind !== Kind.ack) throw badFrame(`a frame of kind ${kind}`);
    this.#throttle.control(now);
    this.#session.readAck(frame);
  }

  /** Silence is counted in our own heartbeats, so that a pause of the server times nobody out. */
  beat(): void {
    const session = this.#session;
    if (!session.link) return;
    const [stream, datagrams] = this.#pulses;
    if (stream.missed * HEARTBEAT_SECONDS >= this.#room.limits.timeoutSeconds) return this.lose();
    session.isStalled = stream.missed >= STALLED_BEATS;
    session.datagramsWork = datagrams.missed < DEAD_DATAGRAM_BEATS;
    this.#ack();
    this.#sendBeat(false);
    if (session.link.hasDatagrams) this.#sendBeat(true);
  }

  /** The line broke. Holds the client's place for a while. */
  lose(): void {
    this.#detach();
    const { limits, timeline } = this.#room;
    const expire = (): void =>
      this.leave(new ZfxError('network/lost', 'the connection broke, and the client is not back'));
    // One that never answered its welcome may not have the token to come back with.
    if (limits.resumeSeconds === 0 || !this.#hasSpoken) return expire();
    this.#cancelExpiry = timeline.after(limits.resumeSeconds, expire);
    this.#room.tell('away', this);
  }

  /** @param retry Whether the client should try to join again. */
  leave(reason: ZfxError, retry = false): void {
    if (this.#hasLeft) return;
    this.#hasLeft = true;
    this.#cancelExpiry?.();
    this.#session.write(goodbyeFrame(reason, retry));
    this.#detach();
    this.#session.restart();
    this.#room.remove(this, this.#token, reason);
  }

  #detach(): void {
    this.#cancelAck?.();
    this.#connection?.close();
    this.#connection = this.#session.link = this.#cancelAck = undefined;
  }

  #hearStream(): void {
    this.#pulses[0].missed = 0;
    this.#session.isStalled = false;
  }

  #readPacket(frame: Uint8Array, header: number, now: number): void {
    const [session, bytes] = [this.#session, frame.length - header];
    const { maxPacketBytes } = this.#room.limits;
    if (bytes < 0) throw badFrame('a packet is cut short');
    if (bytes > maxPacketBytes) throw tooLarge(bytes, maxPacketBytes);
    const type = readU16(frame, 1);
    if (type >= FIRST_RESERVED_TYPE && type !== FILE_TYPE) throw badFrame('a reserved type');
    if (frame[0] === Kind.reliable) {
      this.#throttle.reliable(bytes, now);
    } else if (!this.#throttle.unreliable(bytes, now)) {
      session.traffic.packetsDropped++;
      return;
    }
    const packet = session.readPacket(frame, now, this.id);
    if (session.isAckDue) this.#ack();
    if (packet) this.#room.deliver(packet);
  }

  #ack(): void {
    if (this.#cancelAck) return;
    const { timeline } = this.#room;
    const wait = this.#throttle.secondsUntilAck(timeline.now());
    if (wait <= DEBT_TOLERANCE) return this.#session.sendAck();
    this.#cancelAck = timeline.after(wait, () => {
      this.#cancelAck = undefined;
      this.#ack();
    });
  }

  #sendBeat(asDatagram: boolean): void {
    const pulse = this.#pulses[Number(asDatagram)];
    const time = this.#room.timeline.now();
    const { datagramsWork } = this.#session;
    const held = Math.max(0, time - pulse.heardAt);
    pulse.missed++;
    this.#session.write(beatFrame({ datagramsWork, time, echo: pulse.time, held }), asDatagram);
  }

  #readBeat(frame: Uint8Array, isDatagram: boolean, now: number): void {
    this.#throttle.control(now);
    const { time, echo } = readBeat(frame);
    const pulse = this.#pulses[Number(isDatagram)];
    if (!(echo > pulse.echo && echo <= now)) return;
    Object.assign(pulse, { time, heardAt: now, echo, missed: 0 });
    if (!isDatagram) this.#hearStream();
    // The trip that matters is that of the unreliable packets.
    if (isDatagram !== this.hasDatagrams && this.roundTrip > 0) return;
    this.#session.noteRoundTrip(Math.min(now - echo, this.#room.limits.timeoutSeconds));
  }
}
