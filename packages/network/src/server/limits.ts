import { ZfxError } from '@zfx/core';

/** What a server allows. Each is a number above 0; docs/network/limits.md says what follows. */
export interface Limits {
  /** Clients in all rooms together. Default 1024; at most 65535. */
  readonly maxClients: number;
  /** Open links from one IPv4 address or IPv6 /64. Default 32. */
  readonly maxConnectionsPerAddress: number;
  /** New links from one address. Default 240. */
  readonly connectionsPerMinute: number;
  /** The largest payload, either way. Default 65536; at most 1 MiB. */
  readonly maxPacketBytes: number;
  /** From each client, on each of the two channels. Default 300. */
  readonly packetsPerSecond: number;
  /** From each client, on each of the two channels. Default 256 KiB. */
  readonly bytesPerSecond: number;
  /** What is held for a client that does not read, or from one that is not polled. Default 4 MiB. */
  readonly maxBacklogBytes: number;
  /** From opening a link to being let in, `authenticate` included. Default 10. */
  readonly handshakeSeconds: number;
  /** Silence after which a line counts as broken. Default 10. */
  readonly timeoutSeconds: number;
  /** How long a client's place is held after its line breaks. Default 30; may be 0. */
  readonly resumeSeconds: number;
}

const DEFAULTS: Limits = {
  maxClients: 1024,
  maxConnectionsPerAddress: 32,
  connectionsPerMinute: 240,
  maxPacketBytes: 65536,
  packetsPerSecond: 300,
  bytesPerSecond: 262144,
  maxBacklogBytes: 4194304,
  handshakeSeconds: 10,
  timeoutSeconds: 10,
  resumeSeconds: 30,
};

/** A timer of more than 24 days fires at once, so times stop well short of that. */
const DAY = 86400;
const CEILINGS: Partial<Limits> = {
  maxClients: 65535,
  maxPacketBytes: 1048576,
  handshakeSeconds: DAY,
  timeoutSeconds: DAY,
  resumeSeconds: DAY,
};

export function resolveLimits(given: Partial<Limits> = {}): Limits {
  const limits = { ...DEFAULTS };
  for (const [key, value] of Object.entries(given) as [keyof Limits, number | undefined][]) {
    if (!Object.hasOwn(DEFAULTS, key)) {
      const known = Object.keys(DEFAULTS).join(', ');
      throw new ZfxError('network/bad-option', `there is no limit '${key}'; there are ${known}`);
    }
    if (value === undefined) continue;
    const ceiling = CEILINGS[key] ?? Number.MAX_SAFE_INTEGER;
    const isEnough = value > 0 || (value === 0 && key === 'resumeSeconds');
    if (typeof value !== 'number' || !isEnough || value > ceiling) {
      const message = `the limit ${key} must be a number above 0 and at most ${ceiling}, not ${value}`;
      throw new ZfxError('network/bad-option', message);
    }
    limits[key] = value;
  }
  return limits;
}
