/// <reference types="node" />
import type { Duplex } from 'node:stream';
import type { WebSocket } from 'ws';
import { Allowance } from '../server/allowance.js';
import type { Acceptor, Caller, Frame, Link, LinkListener } from '../transport/types.js';
import type { DataChannel, DataChannels } from './data-channels.js';

/** WebSocket pings and pongs a second. Browsers send none, and proxies a few a minute. */
const PING_RATE = 10;

/** A client's WebSocket, on the server. */
export class SocketLink implements Link {
  readonly #socket: WebSocket;
  readonly #stream: Duplex;
  readonly #localAddress: string;
  readonly #dataChannels: DataChannels | undefined;
  #listener: LinkListener | undefined;
  #channel: DataChannel | undefined;
  #isInvited = false;
  #isCorked = false;

  constructor(socket: WebSocket, stream: Duplex, local: string, dataChannels?: DataChannels) {
    [this.#socket, this.#stream, this.#localAddress] = [socket, stream, local];
    this.#dataChannels = dataChannels;
  }

  get backlog(): number {
    return this.#socket.bufferedAmount;
  }

  get hasDatagrams(): boolean {
    return this.#channel?.isOpen ?? false;
  }

  handTo(server: Acceptor, caller: Caller): void {
    const socket = this.#socket;
    const pings = new Allowance(PING_RATE, PING_RATE, performance.now() / 1000);
    const countPing = (): void => {
      if (pings.spend(1, performance.now() / 1000) < 0) this.#reject();
    };
    socket.on('ping', countPing).on('pong', countPing);
    socket.on('message', (data: Buffer, isBinary) => {
      if (isBinary) this.#listener?.frame(data, false);
      else this.#signal(data.toString());
    });
    // Only frames that are malformed or over the size limit come here.
    socket.on('error', () => this.#reject());
    socket.on('close', () => this.#listener?.close());
    this.#listener = server.accept(this, caller);
  }

  admit(): void {
    this.#isInvited = this.#dataChannels !== undefined;
    if (this.#isInvited) this.#socket.send('{"invite":true}');
  }

  send(frame: Frame): void {
    if (this.#socket.readyState !== this.#socket.OPEN) return;
    // All that one tick sends to a client leaves in one system call, and one TCP segment.
    if (!this.#isCorked) {
      this.#isCorked = true;
      this.#stream.cork();
      process.nextTick(this.#uncork);
    }
    this.#socket.send(frame);
  }

  sendDatagram(frame: Frame): void {
    this.#channel?.send(frame);
  }

  close(): void {
    this.#channel?.close();
    this.#listener = this.#channel = undefined;
    this.#isInvited = false;
    this.#socket.close(1000);
  }

  readonly #uncork = (): void => {
    this.#isCorked = false;
    this.#stream.uncork();
  };

  /** No frame may be empty, so the server treats this as it does any other breach. */
  #reject(): void {
    this.#listener?.frame(new Uint8Array(), false);
  }

  #signal(text: string): void {
    if (!this.#isInvited) return this.#reject();
    this.#isInvited = false;
    let offer: unknown;
    try {
      ({ offer } = JSON.parse(text) as { offer: unknown });
    } catch {
      return this.#reject();
    }
    this.#channel = this.#dataChannels?.answer({
      offer: typeof offer === 'string' ? offer : '',
      localAddress: this.#localAddress,
      signal: (reply) => this.#listener && this.#socket.send(reply),
      receive: (frame) => this.#listener?.frame(frame, true),
    });
  }
}
