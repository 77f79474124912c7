import type { Warning } from '@zfx/core';
import type { Replication, ReplicationSpec, Wire } from './definition.js';
import { checkOption } from './options.js';
import { badRecording, isKeyframe, parseRecording } from './recording-format.js';
import type { RecordingDetails } from './recording-format.js';
import type { ReplicatedScene, SceneHooks } from './replica-types.js';
import { Scene, type Hooks } from './scene.js';
import { schemaMismatch, SnapshotReader } from './snapshot-reader.js';

/** A recorded match, at one moment. */
export interface Playback<S> extends ReplicatedScene<S> {
  readonly details: RecordingDetails;
  readonly warnings: readonly Warning[];
  /** Seconds from the start. */
  readonly time: number;
  readonly duration: number;
  /** Plays on, with the events on the way. It stops at the end. */
  advance(seconds: number): void;
  /** Goes to a time, back or forth, without events. */
  seek(time: number): void;
}

/**
 * Opens what `recordMatch` wrote, at its start. Throws `network/bad-recording`,
 * `network/unsupported-version` or `network/schema-mismatch`.
 */
export function openRecording<S extends ReplicationSpec>(
  replication: Replication<S>,
  bytes: Uint8Array,
  hooks: SceneHooks<S> = {},
): Playback<S> {
  return new PlaybackCore(replication.wire, bytes, hooks as Hooks) as unknown as Playback<S>;
}

class PlaybackCore extends Scene {
  readonly details: RecordingDetails;
  readonly warnings: readonly Warning[];
  readonly duration: number;
  time = 0;
  readonly #snapshots: Uint8Array[];
  readonly #firstFrame: number;
  /** The index of the next snapshot to read. */
  #next = 1;

  constructor(wire: Wire, bytes: Uint8Array, hooks: Hooks) {
    super(new SnapshotReader(wire), hooks);
    const { fingerprint, details, snapshots, warnings } = parseRecording(bytes);
    if (fingerprint !== wire.fingerprint) throw schemaMismatch('the recording');
    this.details = details;
    this.warnings = warnings;
    this.#snapshots = snapshots;
    this.duration = ((snapshots.length - 1) * wire.ticksPerFrame) / wire.tickRate;
    this.reader.read(snapshots[0]);
    this.#firstFrame = this.reader.newest;
    this.#setTime(0);
    this.#readOn(-1);
    this.show(false);
  }

  advance(seconds: number): void {
    checkOption('seconds', seconds, 0, Infinity);
    this.#setTime(this.time + seconds);
    this.#readOn(-1);
    this.show(false);
    this.reader.events.deliver(-1, Math.floor(this.viewTick));
  }

  seek(time: number): void {
    checkOption('time', time, -Infinity, Infinity);
    this.#setTime(time);
    this.#next = this.#indexInView();
    while (!isKeyframe(this.#snapshots[this.#next])) this.#next--;
    this.reader.reset();
    const tick = Math.floor(this.viewTick);
    this.#readOn(tick);
    this.show(false);
    this.reader.events.deliver(tick, tick);
  }

  #setTime(time: number): void {
    const { tickRate, ticksPerFrame } = this.reader.wire;
    this.time = Math.min(Math.max(0, time), this.duration);
    const lastTick = (this.#snapshots.length - 1) * ticksPerFrame;
    const ticks = this.time === this.duration ? lastTick : Math.min(this.time * tickRate, lastTick);
    this.viewTick = this.#firstFrame * ticksPerFrame + ticks;
  }

  #indexInView(): number {
    return Math.floor(this.viewTick / this.reader.wire.ticksPerFrame) - this.#firstFrame;
  }

  /** Reads as far as the snapshot after the view. Events up to the tick `stale` are dropped. */
  #readOn(stale: number): void {
    const { reader } = this;
    const last = Math.min(this.#indexInView() + 1, this.#snapshots.length - 1);
    for (; this.#next <= last; this.#next++) {
      // On a long stride, so that the earlier events are not pushed out by the later.
      if (this.#next < last - 1) reader.events.deliver(stale, Math.floor(this.viewTick));
      reader.read(this.#snapshots[this.#next]);
      if (reader.newest !== this.#firstFrame + this.#next) {
        throw badRecording(`snapshot ${this.#next} does not follow the one before it`);
      }
    }
  }
}
