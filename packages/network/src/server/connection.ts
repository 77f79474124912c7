import { ZfxError } from '@zfx/core';
import { controlFrame, goodbyeFrame, HELLO, readControl } from '../session/control.js';
import { cleanText, type Hello } from '../session/control.js';
import { badFrame, Kind, MAX_HELLO_BYTES } from '../session/wire.js';
import type { Caller, Link, LinkListener } from '../transport/types.js';
import type { Host } from './host.js';
import type { ServerPeer } from './peer.js';
import type { Admission } from './types.js';

export const MAX_NAME_CHARACTERS = 64;

/** Refusals that may not be repeated later. */
const PASSING: readonly string[] = [
  'network/draining',
  'network/shutdown',
  'network/too-many-connections',
  'network/handshake-timeout',
];

/** One link on the server: shakes hands, then passes frames to the peer that it belongs to. */
export class Connection<Data> {
  readonly link: Link;
  readonly caller: Caller;
  readonly listener: LinkListener = {
    frame: (frame, isDatagram) => this.#receive(frame, isDatagram),
    close: () => (this.#peer ? this.#peer.lose() : this.close()),
  };
  readonly #host: Host<Data>;
  readonly #cancelDeadline: () => void;
  #releaseAddress: (() => void) | undefined;
  #peer: ServerPeer<Data> | undefined;
  #helloAt: number | undefined;
  #isClosed = false;

  constructor(host: Host<Data>, link: Link, caller: Caller) {
    [this.#host, this.link, this.caller] = [host, link, caller];
    const seconds = host.limits.handshakeSeconds;
    this.#cancelDeadline = host.timeline.after(seconds, () => {
      const message = `the handshake took over ${seconds} s`;
      this.fail(new ZfxError('network/handshake-timeout', message));
    });
    try {
      this.#releaseAddress = host.register(this);
    } catch (error) {
      this.fail(error);
    }
  }

  admit(peer: ServerPeer<Data>): void {
    this.#cancelDeadline();
    this.#peer = peer;
    this.link.admit?.();
  }

  close(): void {
    if (this.#isClosed) return;
    this.#isClosed = true;
    this.#peer = undefined;
    this.#cancelDeadline();
    this.#releaseAddress?.();
    this.#host.connections.delete(this);
    this.link.close();
  }

  /** Sends the client away. Only a ZfxError's words are meant for it. */
  fail(error: unknown): void {
    const isMeant = error instanceof ZfxError;
    if (!isMeant) this.#host.report(error);
    if (this.#isClosed) return;
    const reason = isMeant
      ? error
      : new ZfxError('network/server-fault', 'the server failed to handle what the client sent');
    if (this.#peer) return this.#peer.leave(reason);
    this.#host.countRefusal(reason);
    this.link.send(goodbyeFrame(reason, PASSING.includes(reason.code)));
    this.close();
  }

  #receive(frame: Uint8Array, isDatagram: boolean): void {
    if (this.#isClosed) return;
    try {
      if (this.#peer) this.#peer.receive(frame, isDatagram);
      else this.#greet(frame);
    } catch (error) {
      this.fail(error);
    }
  }

  #greet(frame: Uint8Array): void {
    const host = this.#host;
    if (frame[0] !== Kind.hello || this.#helloAt !== undefined) throw badFrame('it spoke too soon');
    if (frame.length > MAX_HELLO_BYTES) throw badFrame(`a hello of over ${MAX_HELLO_BYTES} bytes`);
    this.#helloAt = host.timeline.now();
    const hello = readControl(frame, HELLO);
    if (hello.protocol !== host.protocol) {
      const theirs = cleanText(hello.protocol, MAX_NAME_CHARACTERS);
      const both = `the server runs '${host.protocol}' and the client '${theirs}'`;
      throw new ZfxError('network/wrong-version', `${both}; reload the page or update the server`);
    }
    const known = host.byToken.get(hello.token);
    if (known) return known.welcome(this, hello, this.#helloAt);
    host.checkOpen();
    if (hello.list) {
      this.link.send(controlFrame(Kind.rooms, { rooms: host.listRooms() }));
      return this.close();
    }
    const { room, credentials } = hello;
    const name = cleanText(hello.name, MAX_NAME_CHARACTERS);
    const answer = host.authenticate({ ...this.caller, name, room, credentials });
    if (!isThenable(answer)) return this.#enter(hello, answer);
    Promise.resolve(answer)
      .then((admission) => this.#enter(hello, admission))
      .catch((error: unknown) => this.fail(error));
  }

  #enter(hello: Hello, answer: Admission<Data> | boolean): void {
    if (!answer) throw new ZfxError('network/refused', 'the server did not let you in');
    const { name = hello.name, room = hello.room, data } = answer === true ? {} : answer;
    try {
      if (this.#isClosed) return;
      const cleanName = cleanText(name, MAX_NAME_CHARACTERS);
      this.#host.enrol(room, cleanName, data as Data, (peer) =>
        peer.welcome(this, hello, this.#helloAt!),
      );
    } finally {
      // The hook may have made the room for a client that then did not get in.
      if (answer !== true && answer.room !== undefined) this.#host.rooms.get(room)?.closeIfDone();
    }
  }
}

const isThenable = (value: unknown): value is PromiseLike<unknown> =>
  typeof (value as Partial<PromiseLike<unknown>> | undefined)?.then === 'function';
