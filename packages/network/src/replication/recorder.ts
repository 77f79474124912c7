import type { Authority } from './authority-types.js';
import { MAX_SNAPSHOT_BYTES, type AuthorityCore, type Observer } from './authority.js';
import { checkOption } from './options.js';
import { writeChunk, writeHeader, type RecordingDetails } from './recording-format.js';
import { Viewer } from './viewer.js';

export interface RecordOptions {
  /** Takes the file piece by piece, as the match runs. Each piece is yours to keep. */
  readonly write: (piece: Uint8Array) => void;
  readonly details?: RecordingDetails;
  /** Seconds between the snapshots that seeking can start from. Default 5. */
  readonly keyframeInterval?: number;
}

/**
 * Records the match, every entity but for its owner's fields, and every event, whatever its
 * audience. The file is good after each piece, so a crash loses only its end.
 * @returns A function that stops it.
 */
export function recordMatch<S>(authority: Authority<S>, options: RecordOptions): () => void {
  const { write, details = {}, keyframeInterval = 5 } = options;
  checkOption('keyframeInterval', keyframeInterval, 0.1, 600);
  const core = authority as unknown as AuthorityCore;
  const { wire, table } = core;
  const period = Math.ceil((keyframeInterval * wire.tickRate) / wire.ticksPerFrame);
  const viewer = new Viewer(table, core.log, undefined, undefined);
  let count = 0;
  const observer: Observer = {
    viewer,
    observe(writer) {
      viewer.startFrame();
      if (count++ % period === 0) viewer.acked = -1;
      const chunk = writeChunk(writer.write(viewer, MAX_SNAPSHOT_BYTES));
      viewer.acknowledge(table.frame, 1);
      write(chunk);
    },
  };
  write(writeHeader(wire.fingerprint, details));
  core.observers = [...core.observers, observer];
  return () => void (core.observers = core.observers.filter((other) => other !== observer));
}
