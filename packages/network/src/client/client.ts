import { createEmitter, ZfxError } from '@zfx/core';
import { controlFrame, decodeUtf8, goodbyeFrame, readControl } from '../session/control.js';
import { readGoodbye, WELCOME, type Fields, type Hello } from '../session/control.js';
import { notice, PacketInbox } from '../session/inbox.js';
import { Session } from '../session/session.js';
import { badFrame, beatFrame, checkPacket, CLIENT_WINDOW, Kind } from '../session/wire.js';
import { packetFrame, readBeat, type Beat } from '../session/wire.js';
import { realTimeline, type Timeline } from '../time.js';
import type { Frame, Link } from '../transport/types.js';
import { PacketType } from '../types.js';
import type { Member, Packet, SendOptions, Traffic } from '../types.js';
import { Dialer } from './dialer.js';
import { ServerClock } from './server-clock.js';
import type { Client, ClientEvents, ClientOptions, ClientState, Welcome } from './types.js';

const DEFAULT_RECONNECT_SECONDS = 120;
/** Hours of a match's reliable packets, for a tab that is left hidden. */
const MAX_INBOX_BYTES = 64 * 2 ** 20;
/** Multiples of this, modulo 1, lie evenly apart. */
const GOLDEN_RATIO = 0.618034;
/** A server's defaults, which hold until it has stated its own. */
const ASSUMED_LIMITS = { maxPacketBytes: 65536, maxBacklogBytes: 4194304 };

type Stay = Fields<typeof WELCOME>;

/** Starts to connect, and returns at once. */
export function createClient(options: ClientOptions): Client {
  return new SessionClient(options);
}

class SessionClient implements Client {
  state: ClientState = 'connecting';
  error: ZfxError | undefined;
  readonly members = new Map<number, Member>();
  readonly timeline: Timeline;
  readonly #events = createEmitter<ClientEvents>();
  readonly on = this.#events.on;
  readonly #options: ClientOptions;
  readonly #session = new Session(CLIENT_WINDOW);
  readonly #clock = new ServerClock();
  readonly #inbox: PacketInbox;
  readonly #dialer: Dialer;
  #stay: Stay | undefined;
  #giveUpAt = 0;

  constructor(options: ClientOptions) {
    this.#options = options;
    this.timeline = options.timeline ?? realTimeline;
    this.#inbox = new PacketInbox(this.timeline);
    this.#dialer = new Dialer(options.transport, this.timeline, {
      hello: () => this.#hello(),
      frame: (frame, isDatagram, link) => this.#receive(frame, isDatagram, link),
      broken: (error) => this.#lose(error, true),
    });
    this.#dialer.dial();
  }

  get id(): number {
    return this.#stay?.id ?? -1;
  }
  get room(): string {
    return this.#stay?.room ?? this.#options.room ?? '';
  }
  get maxPacketBytes(): number {
    return (this.#stay ?? ASSUMED_LIMITS).maxPacketBytes;
  }
  get roundTrip(): number {
    return this.#session.roundTrip;
  }
  get jitter(): number {
    return this.#session.jitter;
  }
  get backlog(): number {
    return this.#session.outbox.bytes;
  }
  get hasDatagrams(): boolean {
    return this.#session.hasDatagrams;
  }
  get traffic(): Traffic {
    return this.#session.traffic;
  }

  serverTime(): number {
    return this.#clock.read(this.timeline.now());
  }

  poll(): Packet | undefined {
    return this.#inbox.poll();
  }

  listen(type: number, listener: (packet: Packet) => void): () => void {
    return this.#inbox.listen(type, listener);
  }

  send(type: number, payload: Uint8Array, options?: SendOptions): boolean {
    const { maxPacketBytes, maxBacklogBytes } = this.#stay ?? ASSUMED_LIMITS;
    checkPacket(type, payload, maxPacketBytes);
    if (this.state === 'closed') return false;
    if (options?.reliable === false) return this.#session.sendUnreliable(type, 0, payload);
    if (this.backlog > maxBacklogBytes) {
      const message = `${this.backlog} bytes are waiting to go; send more when backlog has fallen`;
      throw new ZfxError('network/backlog', message);
    }
    this.#session.sendReliable(packetFrame(true, type, 0, payload));
    return true;
  }

  ready(): Promise<void> {
    return new Promise((resolve, reject) => {
      const settle = (): void => {
        if (this.state === 'connected') resolve();
        else if (this.state !== 'closed') return;
        else reject(this.error ?? new ZfxError('network/left', 'the client was disposed of'));
        stop();
      };
      const stop = this.on('state', settle);
      settle();
    });
  }

  dispose(): void {
    if (this.state === 'closed') return;
    this.#dialer.hangUp(goodbyeFrame(new ZfxError('network/left', ''), false));
    this.#lose(undefined, false);
  }

  #hello(): Frame {
    const { protocol = '', name = '', credentials = '' } = this.#options;
    return controlFrame(Kind.hello, {
      protocol,
      list: false,
      name,
      room: this.room,
      credentials: typeof credentials === 'function' ? credentials() : credentials,
      token: this.#stay?.token ?? '',
      received: this.#session.received,
      time: this.timeline.now(),
    } satisfies Hello);
  }

  #receive(frame: Uint8Array, isDatagram: boolean, link: Link): void {
    // A datagram may overtake the welcome.
    if (isDatagram && !this.#session.link) return;
    this.#session.traffic.bytesReceived += frame.length;
    let tell: Packet | (() => void) | undefined;
    try {
      tell = this.#read(frame, isDatagram, link);
    } catch (error) {
      if (!(error instanceof ZfxError)) throw error;
      return this.#lose(error, false);
    }
    // Outside the `try`: what the game's listeners throw is not the server's fault.
    if (typeof tell === 'function') tell();
    else if (tell) this.#deliver(tell);
  }

  /** @returns What the game is to be told. */
  #read(frame: Uint8Array, isDatagram: boolean, link: Link): Packet | (() => void) | undefined {
    const [session, kind] = [this.#session, frame[0]];
    if (kind === Kind.goodbye && !isDatagram) {
      const { error, retry } = readGoodbye(frame);
      return () => this.#lose(error, retry);
    }
    if (!session.link) {
      if (kind !== Kind.welcome) throw badFrame('it is not a ZFX server');
      return this.#readWelcome(readControl(frame, WELCOME), link);
    }
    if (kind === Kind.unreliable || (kind === Kind.reliable && !isDatagram)) {
      const packet = session.readPacket(frame, this.timeline.now());
      if (session.isAckDue) session.sendAck();
      if (this.#inbox.bytes <= MAX_INBOX_BYTES) return packet;
      throw new ZfxError('network/backlog', 'packets have piled up, as nothing is polling them');
    }
    if (kind === Kind.ack && !isDatagram) {
      session.readAck(frame);
      return () => this.#events.emit('confirmed', undefined);
    }
    if (kind !== Kind.beat) throw badFrame(`a frame of kind ${kind}`);
    this.#answer(readBeat(frame), isDatagram);
    return undefined;
  }

  #readWelcome(stay: Stay, link: Link): () => void {
    const [session, before] = [this.#session, this.#stay];
    let welcome: Welcome | undefined;
    if (!before) {
      welcome = { id: stay.id, cause: 'first', unconfirmed: 0 };
    } else if (stay.token === before.token) {
      session.traffic.resumes++;
    } else {
      const cause = stay.run === before.run ? 'expired' : 'restarted';
      welcome = { id: stay.id, cause, unconfirmed: session.outbox.length };
      session.restart();
      this.members.clear();
      this.#clock.reset();
    }
    this.#stay = stay;
    this.#dialer.timeoutSeconds = stay.timeoutSeconds;
    this.#dialer.attempts = 0;
    session.attach(link, stay.received);
    this.#measure(stay);
    this.#answer({ ...stay, echo: NaN, datagramsWork: true }, false);
    this.state = 'connected';
    this.error = undefined;
    return () => {
      this.#options.log?.info(`Connected, as client ${stay.id}.`, 'network/connected');
      if (welcome) {
        const now = this.timeline.now();
        this.#inbox.deliver(notice(PacketType.welcome, stay.id, new Uint8Array(), now));
        this.#events.emit('welcome', welcome);
      }
      if (this.state === 'connected') this.#events.emit('state', 'connected');
    };
  }

  /** Heartbeats are answered, never started, here: a hidden tab has messages but hardly timers. */
  #answer(beat: Beat, isDatagram: boolean): void {
    const session = this.#session;
    if (!isDatagram) session.datagramsWork = beat.datagramsWork;
    if (isDatagram === session.hasDatagrams) this.#measure(beat);
    const reply = { datagramsWork: true, time: this.timeline.now(), echo: beat.time, held: 0 };
    session.write(beatFrame(reply), isDatagram);
    session.sendAck();
  }

  #measure({ time, echo, held }: Omit<Beat, 'datagramsWork'>): void {
    const now = this.timeline.now();
    const roundTrip = Math.max(0, now - echo - held);
    if (!Number.isFinite(roundTrip)) return;
    this.#session.noteRoundTrip(roundTrip);
    this.#clock.note(now, time, roundTrip);
  }

  #deliver(packet: Packet): void {
    const { type, sender: id } = packet;
    const member =
      type === PacketType.join ? { id, name: decodeUtf8(packet.payload) } : this.members.get(id);
    if (member && type === PacketType.join) this.members.set(id, member);
    if (type === PacketType.leave) this.members.delete(id);
    this.#inbox.deliver(packet);
    if (member && type === PacketType.join) this.#events.emit('join', member);
    if (member && type === PacketType.leave) this.#events.emit('leave', member);
  }

  #lose(error: ZfxError | undefined, mayRetry: boolean): void {
    const [was, now] = [this.state, this.timeline.now()];
    this.#dialer.hangUp();
    this.#session.link = undefined;
    const { reconnectSeconds = DEFAULT_RECONNECT_SECONDS } = this.#options;
    if (was === 'connected') this.#giveUpAt = now + reconnectSeconds;
    const retries = mayRetry && was !== 'connecting' && now < this.#giveUpAt;
    this.error = error;
    this.state = retries ? 'reconnecting' : 'closed';
    if (error) this.#options.log?.[retries ? 'warn' : 'error'](error.message, error.code);
    if (retries) this.#dialer.redial((Math.abs(this.id) * GOLDEN_RATIO) % 1);
    if (this.state !== was) this.#events.emit('state', this.state);
  }
}
