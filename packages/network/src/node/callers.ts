/// <reference types="node" />
import type { IncomingMessage } from 'node:http';
import { BlockList, isIP } from 'node:net';
import { ZfxError } from '@zfx/core';

/** A dual-stack socket writes IPv4 addresses as IPv6 ones. */
export const plainAddress = (address = ''): string => address.replace(/^::ffff:(?=\d+\.)/i, '');

const familyOf = (address: string): 'ipv4' | 'ipv6' => (isIP(address) === 6 ? 'ipv6' : 'ipv4');

const isLoopback = (host: string): boolean =>
  /^(127(\.\d+){3}|\[?::1\]?|(.+\.)?localhost)$/.test(host);

/** Whether an `Origin` header names a page that this machine served to itself. */
export function isLoopbackOrigin(origin: string): boolean {
  return URL.canParse(origin) && isLoopback(new URL(origin).hostname);
}

/** Works out who is calling, and whether their page may. */
export class CallerRules {
  readonly #proxies = new BlockList();
  readonly #origins: ReadonlySet<string>;

  constructor(origins: readonly string[] = [], trustedProxies: readonly string[] = []) {
    this.#origins = new Set(origins.map(parseOrigin));
    for (const proxy of trustedProxies) {
      const [, address = '', bits] = /^([^/]+)(?:\/(\d+))?$/.exec(proxy) ?? [];
      try {
        if (bits === undefined) this.#proxies.addAddress(address, familyOf(address));
        else this.#proxies.addSubnet(address, Number(bits), familyOf(address));
      } catch (cause) {
        const message = `the trusted proxy '${proxy}' is not an address or a range, as 10.0.0.0/8`;
        throw new ZfxError('network/bad-option', message, { cause });
      }
    }
  }

  isProxy(address: string): boolean {
    return this.#proxies.check(address, familyOf(address));
  }

  /** Each proxy appends whom it heard from, so only the right-hand end of the list can be believed. */
  addressOf({ socket, headers }: IncomingMessage): string {
    let address = plainAddress(socket.remoteAddress);
    const hops = String(headers['x-forwarded-for'] ?? '').split(',');
    while (hops.length > 0 && this.isProxy(address)) {
      // Some proxies add the port.
      const hop = hops
        .pop()!
        .trim()
        .replace(/^\[(.+)\](?::\d+)?$|^([\d.]+):\d+$/, '$1$2');
      if (!isIP(hop)) break;
      address = plainAddress(hop);
    }
    return address;
  }

  allowsOrigin({ socket, headers }: IncomingMessage): boolean {
    const { origin, host } = headers;
    // Only browsers send one, and only their users need protecting from other sites.
    if (origin === undefined || this.#origins.has('*') || this.#origins.has(origin)) return true;
    if (!URL.canParse(origin)) return false;
    const page = new URL(origin);
    const isDirect = !this.isProxy(plainAddress(socket.remoteAddress));
    // A site can point its own name at 127.0.0.1, and would then pass as the same origin.
    if (isDirect && isLoopback(plainAddress(socket.localAddress))) return isLoopbackOrigin(origin);
    return page.host === host?.toLowerCase();
  }
}

function parseOrigin(text: string): string {
  if (text === '*' || text === 'null') return text;
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url?.host) return `${url.protocol}//${url.host}`;
  const message = `the origin '${text}' needs a scheme and a host, as https://example.com`;
  throw new ZfxError('network/bad-option', message);
}
