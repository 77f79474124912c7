import { once } from 'node:events';
import type { Server } from 'node:http';
import { isIP, type AddressInfo } from 'node:net';
import { ZfxError } from '@zfx/core';

export const DEFAULT_PORT = 7390;
/** Above the ports that `zfx play` tries. */
export const DEFAULT_SERVE_PORT = 7420;

/** Ports tried in order before the system is asked for any free one. */
const DEFAULT_PORT_TRIES = 20;

/** Listens on `port`, or without one on the first free port from `defaultPort`. */
export async function listen(
  server: Server,
  host: string,
  port: number | undefined,
  defaultPort = DEFAULT_PORT,
): Promise<AddressInfo> {
  for (let tries = 0; ; tries++) {
    const candidate = port ?? (tries < DEFAULT_PORT_TRIES ? defaultPort + tries : 0);
    try {
      await once(server.listen(candidate, host), 'listening');
      return server.address() as AddressInfo;
    } catch (error) {
      const cause = error as NodeJS.ErrnoException;
      // Windows reserves whole ranges of ports, and refuses them with EACCES.
      const isTaken = cause.code === 'EADDRINUSE' || cause.code === 'EACCES';
      if (isTaken && port === undefined && candidate !== 0) continue;
      throw new ZfxError('cli/cannot-listen', explain(cause, host, candidate), { cause });
    }
  }
}

function explain({ code, message }: NodeJS.ErrnoException, host: string, port: number): string {
  if (code === 'EADDRINUSE') {
    return `port ${port} is in use; choose another with --port, or stop the program that has it`;
  }
  if (code === 'EACCES') return `you may not listen on port ${port}; choose another with --port`;
  return `cannot listen on "${host}" (${message}); --host takes an address of this machine`;
}

export function isLoopback(address: string): boolean {
  return address === '::1' || /^(::ffff:)?127\./.test(address);
}

/** The host part of a URL by which this machine reaches a listening address. */
export function urlHost(address: string): string {
  if (address === '0.0.0.0') return '127.0.0.1';
  if (address === '::') return '[::1]';
  return address.includes(':') ? `[${address}]` : address;
}

/**
 * Whether a request's Host header is one that no other site can own. A site can point its own name
 * at this machine (DNS rebinding) and then read replies as its own, but its name shows here.
 */
export function isOwnHost(header: string | undefined, listenHost: string): boolean {
  const [, bracketed, plain] = /^(?:\[(.+)\]|([^:]+))(?::\d+)?$/.exec(header ?? '') ?? [];
  const name = (bracketed ?? plain ?? '').toLowerCase();
  return isIP(name) !== 0 || /(^|\.)localhost$/.test(name) || name === listenHost.toLowerCase();
}
