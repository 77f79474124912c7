import type { Line, Replica } from '@zfx/network';
import type { Spec } from '../play/schema.js';
import { TICK_RATE } from '../rules.js';
import type { Writable } from '../writable.js';
import type { NetworkFigures } from './types.js';

export function createFigures(): Writable<NetworkFigures> {
  return {
    roundTrip: 0,
    jitter: 0,
    viewLag: 0,
    hasDatagrams: false,
    bytesReceived: 0,
    bytesSent: 0,
    packetsLost: 0,
    snapshots: 0,
    corrections: 0,
    starvedFrames: 0,
  };
}

export function readFigures(
  out: Writable<NetworkFigures>,
  line: Line,
  replica: Replica<Spec>,
): void {
  const { traffic } = line;
  const { counters } = replica;
  out.roundTrip = line.roundTrip;
  out.jitter = line.jitter;
  out.viewLag = (replica.time - replica.viewTick) / TICK_RATE || 0;
  out.hasDatagrams = line.hasDatagrams;
  out.bytesReceived = traffic.bytesReceived;
  out.bytesSent = traffic.bytesSent;
  out.packetsLost = traffic.packetsLost;
  out.snapshots = counters.snapshots;
  out.corrections = counters.corrections;
  out.starvedFrames = counters.starvedUpdates;
}
