import { ZfxError } from '@zfx/core';
import { Allowance } from './allowance.js';
import type { Limits } from './limits.js';

/** The table is swept of quiet addresses when it has doubled, starting from this size. */
const FIRST_SWEEP = 256;

/** What counts as one caller: an IPv4 address, or the /64 that an IPv6 subscriber has to itself. */
export function addressKey(address: string): string {
  const mapped = /^::ffff:(\d+\.\d+\.\d+\.\d+)$/i.exec(address);
  if (mapped || !address.includes(':')) return mapped?.[1] ?? address;
  const [head, tail = []] = address.split('::').map((half) => (half ? half.split(':') : []));
  const zeros = Array<string>(Math.max(0, 8 - head.length - tail.length)).fill('0');
  const groups = [...head, ...zeros, ...tail].slice(0, 4);
  return groups.map((group) => parseInt(group, 16).toString(16)).join(':');
}

/** Counts each address's open links and recent attempts. */
export class AddressTable {
  readonly #limits: Limits;
  readonly #entries = new Map<string, { open: number; readonly attempts: Allowance }>();
  #sweepAt = FIRST_SWEEP;

  constructor(limits: Limits) {
    this.#limits = limits;
  }

  /** Throws if the address has had its share. Returns what to call, once, when the link closes. */
  claim(address: string, now: number): () => void {
    if (this.#entries.size >= this.#sweepAt) this.#sweep(now);
    const { maxConnectionsPerAddress: most, connectionsPerMinute: rate } = this.#limits;
    const key = addressKey(address);
    const entry = this.#entries.get(key) ?? {
      open: 0,
      attempts: new Allowance(rate / 60, rate, now),
    };
    this.#entries.set(key, entry);
    if (entry.open >= most) {
      const message = `your address has ${entry.open} connections to this server; close one`;
      throw new ZfxError('network/too-many-connections', message);
    }
    if (entry.attempts.spend(0, now) < 1) {
      const message = `your address connected ${rate} times in a minute; wait a moment`;
      throw new ZfxError('network/too-many-connections', message);
    }
    entry.attempts.spend(1, now);
    entry.open++;
    return () => entry.open--;
  }

  #sweep(now: number): void {
    for (const [key, { open, attempts }] of this.#entries) {
      if (open === 0 && attempts.isFull(now)) this.#entries.delete(key);
    }
    this.#sweepAt = Math.max(FIRST_SWEEP, this.#entries.size * 2);
  }
}
