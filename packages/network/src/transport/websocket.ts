import { messageOf, ZfxError } from '@zfx/core';
import { offerChannel } from './data-channel.js';
import type { ClientChannel, PeerConnectionClass, Signal } from './data-channel.js';
import type { Frame, Link, LinkListener, Transport } from './types.js';

export interface WebSocketOptions {
  /** Whether to send unreliable packets by WebRTC, if the server offers it. Default true. */
  readonly dataChannel?: boolean;
  /** As for `RTCPeerConnection`. Default none, which will do for a server that can be reached. */
  readonly iceServers?: readonly {
    urls: string | string[];
    username?: string;
    credential?: string;
  }[];
  /** Classes to use instead of the global ones. */
  readonly WebSocket?: new (url: string) => object;
  readonly RTCPeerConnection?: PeerConnectionClass;
}

const OPEN = 1;

/**
 * Reaches a server over a WebSocket, and a data channel where both ends have one.
 * @param url A ws, wss, http or https address. In a page it may be relative, as '/play'.
 */
export function createWebSocketTransport(
  url: string | URL,
  options: WebSocketOptions = {},
): Transport {
  const address = resolveUrl(url);
  const Socket = (options.WebSocket ?? globalThis.WebSocket) as typeof WebSocket | undefined;
  if (!Socket) {
    const message = "there is no WebSocket here; in Node, import this from '@zfx/network/node'";
    throw new ZfxError('network/no-websocket', message);
  }
  return {
    open(listener) {
      try {
        return new SocketLink(new Socket(address), listener, options);
      } catch (cause) {
        const message = `cannot open ${address}: ${messageOf(cause)}`;
        throw new ZfxError('network/bad-address', message, { cause });
      }
    },
  };
}

function resolveUrl(url: string | URL): string {
  try {
    const address = new URL(url, globalThis.location?.href);
    address.hash = '';
    if (/^(ws|http)s?:$/.test(address.protocol)) return address.href.replace(/^http/, 'ws');
  } catch {
    // Reported below.
  }
  const message = `'${String(url)}' is not a server's address, such as ws://127.0.0.1:7400`;
  throw new ZfxError('network/bad-address', message);
}

class SocketLink implements Link {
  readonly #socket: WebSocket;
  readonly #options: WebSocketOptions;
  #listener: LinkListener | undefined;
  #early: Frame[] | undefined = [];
  #channel: ClientChannel | undefined;

  constructor(socket: WebSocket, listener: LinkListener, options: WebSocketOptions) {
    [this.#socket, this.#listener, this.#options] = [socket, listener, options];
    socket.binaryType = 'arraybuffer';
    socket.onopen = () => {
      for (const frame of this.#early ?? []) socket.send(frame);
      this.#early = undefined;
    };
    socket.onmessage = ({ data }) => {
      if (typeof data === 'string') this.#signal(data);
      else this.#listener?.frame(new Uint8Array(data as ArrayBuffer), false);
    };
    // A close always follows, and browsers tell a script nothing more.
    socket.onerror = () => {};
    socket.onclose = () => {
      const owner = this.#listener;
      this.close();
      owner?.close();
    };
  }

  get backlog(): number {
    return this.#socket.bufferedAmount;
  }

  get hasDatagrams(): boolean {
    return this.#channel?.isOpen ?? false;
  }

  send(frame: Frame): void {
    if (this.#early) this.#early.push(frame);
    else if (this.#socket.readyState === OPEN) this.#socket.send(frame);
  }

  sendDatagram(frame: Frame): void {
    this.#channel?.send(frame);
  }

  close(): void {
    this.#channel?.close();
    this.#listener = this.#channel = undefined;
    this.#socket.close();
  }

  #signal(text: string): void {
    const host = globalThis as { RTCPeerConnection?: PeerConnectionClass };
    const { dataChannel = true, iceServers = [] } = this.#options;
    const Connection = this.#options.RTCPeerConnection ?? host.RTCPeerConnection;
    if (!dataChannel || !Connection || !this.#listener) return;
    try {
      const signal = JSON.parse(text) as Signal;
      if (!signal.invite) return this.#channel?.signal(signal);
      this.#channel ??= offerChannel(
        Connection,
        iceServers,
        (reply) => this.#socket.readyState === OPEN && this.#socket.send(JSON.stringify(reply)),
        (frame) => this.#listener?.frame(frame, true),
      );
    } catch {
      // WebRTC is forbidden here, or the signal is nonsense. The WebSocket carries everything.
    }
  }
}
