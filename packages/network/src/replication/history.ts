import type { Kind, Wire } from './definition.js';
import type { DeltaCoder } from './delta.js';
import type { Layout } from './layout.js';

/** Frames that both ends keep. A frame is the world at the tick of a snapshot. */
export const HISTORY = 64;
export const AGE_BITS = 6;
/** An acknowledgement covers the newest frame and those before it, this many in all. */
export const ACK_WINDOW = 32;

/** What a snapshot said of an entity. From `changed` on, it gave the entity's state. */
export const Mark = { none: 0, left: 1, changed: 2, resting: 3 } as const;

/** The word before each row: the kind, whether it is the client's own, and its id's generation. */
export const KIND_MASK = 0xff;
export const OWNED = 0x100;
export const GENERATION_SHIFT = 9;
export const GENERATION_BITS = 8;

export const slotOf = (frame: number): number => frame & (HISTORY - 1);

/** The number nearest to `near` that has these low 16 bits. */
export function unwrap16(low: number, near: number): number {
  return near + (((low - near) << 16) >> 16);
}

/** The rows of one frame, end to end. */
export class Frame {
  rows = new Int32Array(256);
  /** Where each entity's row starts. Good only for those that the frame holds. */
  readonly starts: Int32Array;
  #used = 0;

  constructor(maxEntities: number) {
    this.starts = new Int32Array(maxEntities);
  }

  clear(): void {
    this.#used = 0;
  }

  /** Makes room, perhaps in new `rows`, and returns the row's start. */
  add(id: number, header: number, width: number): number {
    const start = this.#used + 1;
    this.#used = start + width;
    if (this.#used > this.rows.length) {
      const rows = new Int32Array(this.#used * 2);
      rows.set(this.rows);
      this.rows = rows;
    }
    this.rows[start - 1] = header;
    return (this.starts[id] = start);
  }

  headerOf(id: number): number {
    return this.rows[this.starts[id] - 1];
  }
}

export function createFrames({ maxEntities }: Wire): Frame[] {
  return Array.from({ length: HISTORY }, () => new Frame(maxEntities));
}

/** Points a coder at an entity's baseline, and at its row before that unless `before` is -1. */
export function aimCoder(
  coder: DeltaCoder,
  frames: readonly Frame[],
  id: number,
  frame: number,
  baseline: number,
  before: number,
): void {
  const base = frames[slotOf(baseline)];
  coder.against(base.rows, base.starts[id]);
  if (before < 0) return;
  const { rows, starts } = frames[slotOf(before)];
  coder.withTrend(rows, starts[id], baseline - before, frame - baseline);
}

/**
 * What one client has been told. The client keeps one, and the server keeps its twin, filled from
 * acknowledgements. Both choose baselines and blend by this code, so neither goes on the wire.
 */
export class Ledger {
  /** A `Mark` for each entity in each frame. Replaced by `reserve`. */
  marks = new Uint8Array(0);
  /** For each slot, the frame that the client has, or -1. */
  readonly received = new Int32Array(HISTORY).fill(-1);
  /** Whether that snapshot had no baseline. Nothing before such a one is built on. */
  readonly whole = new Uint8Array(HISTORY);
  #stride = 0;
  /** The frames that the present snapshot may build on, newest first. */
  readonly #usable = new Int32Array(ACK_WINDOW);
  #usableCount = 0;
  /** Set by `findBaseline`: the baseline's predecessor, or -1. */
  before = -1;

  constructor(readonly frames: readonly Frame[]) {}

  /** Makes room for ids. Frames that lie close together spare a server many cache misses. */
  reserve(idCount: number): void {
    if (idCount <= this.#stride) return;
    const [old, width] = [this.marks, this.#stride];
    this.#stride = Math.max(idCount, Math.ceil(width * 1.5));
    this.marks = new Uint8Array(HISTORY * this.#stride);
    for (let slot = 0; slot < HISTORY; slot++) {
      this.marks.set(old.subarray(slot * width, (slot + 1) * width), slot * this.#stride);
    }
  }

  /** Where a frame's marks start. */
  marksOf(frame: number): number {
    return slotOf(frame) * this.#stride;
  }

  has(frame: number): boolean {
    return frame >= 0 && this.received[slotOf(frame)] === frame;
  }

  /** Starts a frame that builds on the acknowledged frame `acked`, or on none if that is -1. */
  open(frame: number, acked: number, idCount: number): void {
    this.reserve(idCount);
    this.received[slotOf(frame)] = -1;
    this.whole[slotOf(frame)] = acked < 0 ? 1 : 0;
    this.marks.fill(Mark.none, this.marksOf(frame), this.marksOf(frame) + idCount);
    this.#usableCount = 0;
    const tooOld = Math.max(acked - ACK_WINDOW, frame - HISTORY, -1);
    for (let earlier = acked; earlier > tooOld; earlier--) {
      if (!this.has(earlier)) continue;
      this.#usable[this.#usableCount++] = earlier;
      if (this.whole[slotOf(earlier)]) break;
    }
  }

  /** The usable frame before the acknowledged one, or -1. */
  get beforeAcked(): number {
    return this.#usableCount > 1 ? this.#usable[1] : -1;
  }

  /**
   * The newest usable frame with the entity's state, unless it has left since; else -1.
   * @param since A frame before which there is known to be none, which cuts the search short.
   */
  findBaseline(id: number, since = 0): number {
    let baseline = -1;
    this.before = -1;
    for (let i = 0; i < this.#usableCount && this.#usable[i] >= since; i++) {
      const frame = this.#usable[i];
      const mark = this.marks[this.marksOf(frame) + id];
      if (mark === Mark.none) continue;
      if (mark === Mark.left) break;
      if (baseline >= 0) {
        this.before = frame;
        break;
      }
      baseline = frame;
    }
    return baseline;
  }

  /** The last frame up to `frame` that spoke of the entity, or -1. */
  findNews(id: number, frame: number): number {
    for (let earlier = frame; earlier > frame - HISTORY; earlier--) {
      if (this.has(earlier) && this.markOf(earlier, id) !== Mark.none) return earlier;
    }
    return -1;
  }

  markOf(frame: number, id: number): number {
    return id < this.#stride ? this.marks[this.marksOf(frame) + id] : Mark.none;
  }

  /**
   * Fills a state as the client draws it: from its row in the frame `from`, toward the next row.
   * @param time In frames.
   * @param newest The newest frame that the client had.
   * @param layout The kind's, or only its public part.
   */
  sample(
    out: object,
    kind: Kind,
    id: number,
    from: number,
    time: number,
    newest: number,
    layout: Layout = kind.layout,
  ): void {
    const { snapAt } = kind;
    const a = this.frames[slotOf(from)];
    layout.decode(a.rows, a.starts[id]);
    for (let to = Math.floor(time) + 1; to <= newest && to < from + HISTORY; to++) {
      if (!this.has(to) || this.markOf(to, id) === Mark.none) continue;
      const b = this.frames[slotOf(to)];
      const continues =
        this.markOf(to, id) !== Mark.left &&
        a.headerOf(id) === b.headerOf(id) &&
        (snapAt < 0 || a.rows[a.starts[id] + snapAt] === b.rows[b.starts[id] + snapAt]);
      if (continues) layout.blend(b.rows, b.starts[id], (time - from) / (to - from));
      break;
    }
    layout.store(out);
  }
}

/** A record starts with a 1 for a delta; else with a 0, and one of these in two bits. */
export const RecordType = { same: 0, enter: 1, leave: 2, hold: 3 } as const;
export const RECORD_BITS = 3;
