import type { Traffic } from '../types.js';

export type Tally = { -readonly [Key in keyof Traffic]: number };

export function createTally(): Tally {
  return {
    bytesSent: 0,
    bytesReceived: 0,
    packetsSent: 0,
    packetsReceived: 0,
    packetsSkipped: 0,
    packetsLost: 0,
    packetsLate: 0,
    packetsDropped: 0,
    resumes: 0,
  };
}

export function addTraffic(out: Tally, traffic: Traffic): Tally {
  for (const key of Object.keys(out) as (keyof Traffic)[]) out[key] += traffic[key];
  return out;
}
