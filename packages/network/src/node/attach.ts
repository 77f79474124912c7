/// <reference types="node" />
import type { IncomingMessage, Server as HttpServer } from 'node:http';
import type { Duplex } from 'node:stream';
import type { Logger } from '@zfx/core';
import { WebSocketServer, type ServerOptions } from 'ws';
import type { Server } from '../server/types.js';
import { cleanText } from '../session/control.js';
import { MAX_HELLO_BYTES, UNRELIABLE_HEADER_BYTES } from '../session/wire.js';
import { CallerRules, plainAddress } from './callers.js';
import type { DataChannels } from './data-channels.js';
import { SocketLink } from './socket-link.js';

export interface AttachOptions {
  /** As '/play'. Default: any. */
  readonly path?: string;
  /**
   * Sites whose pages may connect, as 'https://example.com', or '*'. Always allowed are the
   * server's own pages, programs other than browsers and, on loopback, pages from localhost.
   */
  readonly origins?: readonly string[];
  /** Addresses or ranges, as '10.0.0.0/8', whose X-Forwarded-For is believed. Default none. */
  readonly trustedProxies?: readonly string[];
  /** Offers clients WebRTC for unreliable packets. */
  readonly dataChannels?: DataChannels;
  /** Hears of each page that is refused, which is told no reason. Default: warns of the first. */
  readonly onRefusedOrigin?: (origin: string) => void;
  /** Hears of each such page too, and in place of the console. */
  readonly log?: Logger;
}

/** Milliseconds that a closing socket gets to take its last frames. */
const CLOSE_PATIENCE = 3000;

type UpgradeListener = ((request: IncomingMessage, stream: Duplex, head: Buffer) => void) & {
  zfxTakes?: (request: IncomingMessage) => boolean;
};

/**
 * Takes WebSocket connections on an HTTP or HTTPS server that may be serving pages too, until
 * `server` is disposed of.
 */
export function attachWebSockets<Data>(
  server: Server<Data>,
  http: HttpServer,
  options: AttachOptions = {},
): void {
  const { path, dataChannels, log, onRefusedOrigin = log ? undefined : warnOnce() } = options;
  const rules = new CallerRules(options.origins, options.trustedProxies);
  const sockets = new WebSocketServer({
    noServer: true,
    clientTracking: false,
    // Snapshots are packed already, and a zlib context costs each client 300 kB.
    perMessageDeflate: false,
    maxPayload: Math.max(MAX_HELLO_BYTES, server.limits.maxPacketBytes + UNRELIABLE_HEADER_BYTES),
    closeTimeout: CLOSE_PATIENCE,
  } as ServerOptions);
  const takes = ({ url = '' }: IncomingMessage): boolean => !path || url.split('?')[0] === path;

  const upgrade: UpgradeListener = (request, stream, head) => {
    if (!takes(request)) {
      // Node leaves an upgrade that nobody answers open for good.
      const all = http.listeners('upgrade') as UpgradeListener[];
      const isUnclaimed = all.every((other) => other.zfxTakes?.(request) === false);
      if (isUnclaimed && all[0] === upgrade) refuse(stream, '404 Not Found');
    } else if (!rules.allowsOrigin(request)) {
      refuse(stream, '403 Forbidden');
      const origin = cleanText(request.headers.origin ?? '', 256);
      log?.warn(refusalOf(origin), 'network/refused-origin');
      onRefusedOrigin?.(origin);
    } else {
      const caller = { address: rules.addressOf(request), headers: request.headers };
      const local = plainAddress(request.socket.localAddress);
      sockets.handleUpgrade(request, stream, head, (socket) =>
        new SocketLink(socket, stream, local, dataChannels).handTo(server, caller),
      );
    }
  };
  upgrade.zfxTakes = takes;
  http.on('upgrade', upgrade);
  void server.closed.then(() => http.off('upgrade', upgrade));
}

function refuse(stream: Duplex, status: string): void {
  stream.on('error', () => {});
  const reply = `HTTP/1.1 ${status}\r\nConnection: close\r\nContent-Length: 0\r\n\r\n`;
  stream.end(reply, () => stream.destroy());
}

function refusalOf(origin: string): string {
  return `Refused a page from ${origin}. To allow it, list it in 'origins'.`;
}

function warnOnce(): (origin: string) => void {
  let hasWarned = false;
  return (origin) => {
    if (!hasWarned) console.warn(refusalOf(origin));
    hasWarned = true;
  };
}
