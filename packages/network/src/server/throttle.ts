import { ZfxError } from '@zfx/core';
import { CLIENT_WINDOW } from '../session/wire.js';
import { Allowance } from './allowance.js';
import type { Limits } from './limits.js';

/** A line that stalls delivers this many seconds of packets at once, with no harm meant. */
const BURST_SECONDS = 2;
/** An honest client is at most a window in debt, and one more after reconnecting. */
const MAX_WINDOWS_OWED = 4;
/** Heartbeats and confirmations a second: enough to confirm 60 MB. */
const CONTROL_RATE = 2000;

/** Holds one client to the rates in the limits. Its methods throw when the client floods. */
export class Throttle {
  readonly #limits: Limits;
  readonly #reliablePackets: Allowance;
  readonly #reliableBytes: Allowance;
  readonly #packets: Allowance;
  readonly #bytes: Allowance;
  readonly #control: Allowance;

  constructor(limits: Limits, now: number) {
    const allowance = (rate: number, least = 1): Allowance =>
      new Allowance(rate, Math.max(least, rate * BURST_SECONDS), now);
    this.#limits = limits;
    this.#reliablePackets = allowance(limits.packetsPerSecond);
    this.#reliableBytes = allowance(limits.bytesPerSecond);
    this.#packets = allowance(limits.packetsPerSecond);
    this.#bytes = allowance(limits.bytesPerSecond, limits.maxPacketBytes);
    this.#control = allowance(CONTROL_RATE);
  }

  /** Reliable packets are never dropped. Holding back their confirmation slows the client down. */
  secondsUntilAck(now: number): number {
    return Math.max(
      this.#reliablePackets.secondsInDebt(now),
      this.#reliableBytes.secondsInDebt(now),
    );
  }

  reliable(bytes: number, now: number): void {
    const windowBytes = CLIENT_WINDOW.bytes + this.#limits.maxPacketBytes;
    const packetWindows = -this.#reliablePackets.spend(1, now) / CLIENT_WINDOW.packets;
    const byteWindows = -this.#reliableBytes.spend(bytes, now) / windowBytes;
    if (Math.max(packetWindows, byteWindows) > MAX_WINDOWS_OWED) throw this.#flood();
  }

  /** @returns Whether the packet is within the rate. */
  unreliable(bytes: number, now: number): boolean {
    if (Math.min(this.#packets.spend(1, now), this.#bytes.spend(bytes, now)) >= 0) return true;
    // No stall explains more: the line would have timed out first.
    const debt = Math.max(this.#packets.secondsInDebt(now), this.#bytes.secondsInDebt(now));
    if (debt > this.#limits.timeoutSeconds) throw this.#flood();
    return false;
  }

  control(now: number): void {
    if (this.#control.spend(1, now) < 0) throw this.#flood();
  }

  #flood(): ZfxError {
    const { packetsPerSecond, bytesPerSecond } = this.#limits;
    const rate = `${packetsPerSecond} packets or ${bytesPerSecond} bytes a second`;
    return new ZfxError('network/too-fast', `the client kept sending more than ${rate}`);
  }
}
