/// <reference types="node" />
import { once } from 'node:events';
import { createServer as createHttpServer } from 'node:http';
import type { RequestListener, Server as HttpServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { messageOf, ZfxError } from '@zfx/core';
import { addressKey } from '../server/addresses.js';
import { reporterFor } from '../server/host.js';
import { createServer } from '../server/server.js';
import type { Server, ServerOptions } from '../server/types.js';
import { attachWebSockets, type AttachOptions } from './attach.js';
import { CallerRules, plainAddress } from './callers.js';

/** For `startServer`, which also takes the options of `createServer` and `attachWebSockets`. */
export interface StartOptions<Data = unknown> extends ServerOptions<Data>, AttachOptions {
  /** 0 takes any free one. */
  readonly port: number;
  /** Default '127.0.0.1', which only this machine can reach. '::' is every network. */
  readonly host?: string;
  /** Answers plain HTTP requests, such as for the page or for metrics. */
  readonly onRequest?: RequestListener;
}

export interface StartedServer<Data = unknown> extends Server<Data> {
  /** As this machine reaches it: ws://127.0.0.1:7400/ */
  readonly url: string;
}

/** TCP connections that an address may have for each link: a browser opens up to six for a page. */
const SOCKETS_PER_LINK = 8;
/** Milliseconds between Node's looks for requests that have stalled. */
const STALL_CHECK_INTERVAL = 1000;

const explainPurpose: RequestListener = (_request, response) => {
  response.writeHead(426, { 'content-type': 'text/plain', upgrade: 'websocket' });
  response.end('This is a game server. Connect to it with a WebSocket.\n');
};

/** Creates a server and has it listen on a port, until it is disposed of. */
export async function startServer<Data = unknown>(
  options: StartOptions<Data>,
): Promise<StartedServer<Data>> {
  const { port, path = '/', onRequest = explainPurpose } = options;
  // Node takes an empty host to mean every network, which an unset variable must not cause.
  const host = options.host?.trim() || '127.0.0.1';
  const server = createServer(options);
  const http = createHttpServer({ connectionsCheckingInterval: STALL_CHECK_INTERVAL }, onRequest);
  http.headersTimeout = Math.min(http.requestTimeout, server.limits.handshakeSeconds * 1000);
  attachWebSockets(server, http, options);
  const most = server.limits.maxConnectionsPerAddress * SOCKETS_PER_LINK;
  limitSockets(http, most, new CallerRules([], options.trustedProxies));
  try {
    await once(http.listen(port, host), 'listening');
  } catch (cause) {
    const isTaken = (cause as NodeJS.ErrnoException).code === 'EADDRINUSE';
    const why = isTaken ? 'it is in use; choose another' : messageOf(cause);
    const message = `cannot listen on port ${port} of ${host}: ${why}`;
    throw new ZfxError('network/cannot-listen', message, { cause });
  }
  // Such as running out of file handles while accepting, which must not end the matches under way.
  http.on('error', reporterFor(options));
  void server.closed.then(() => http.close().closeAllConnections());
  const bound = http.address() as AddressInfo;
  const local = { '0.0.0.0': '127.0.0.1', '::': '::1' }[bound.address] ?? bound.address;
  const name = local.includes(':') ? `[${local}]` : local;
  return Object.assign(server, { url: `ws://${name}:${bound.port}${path}` });
}

/** Bounds the connections that never get as far as being a link. */
function limitSockets(http: HttpServer, most: number, rules: CallerRules): void {
  const counts = new Map<string, number>();
  http.on('connection', (socket) => {
    const address = plainAddress(socket.remoteAddress);
    if (rules.isProxy(address)) return;
    const key = addressKey(address);
    const count = counts.get(key) ?? 0;
    if (count >= most) return void socket.destroy();
    counts.set(key, count + 1);
    socket.once('close', () => {
      const left = counts.get(key)! - 1;
      if (left > 0) counts.set(key, left);
      else counts.delete(key);
    });
  });
}
