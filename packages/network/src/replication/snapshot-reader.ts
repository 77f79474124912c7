import { ZfxError } from '@zfx/core';
import { BitReader, malformed } from '../schema/bits.js';
import { AVATAR_KIND, MATCH_KIND, type Wire } from './definition.js';
import { DeltaCoder } from './delta.js';
import { EventInbox } from './event-inbox.js';
import { ACK_WINDOW, AGE_BITS, createFrames, GENERATION_BITS } from './history.js';
import { GENERATION_SHIFT, KIND_MASK, Ledger, Mark, OWNED } from './history.js';
import { aimCoder, RecordType, slotOf, unwrap16 } from './history.js';
import { copyRow } from './layout.js';

const STAYING = 2 ** 31 - 1;

export function schemaMismatch(what: string): ZfxError {
  const message = `${what} was made with another definition of the game; use the same version`;
  return new ZfxError('network/schema-mismatch', message);
}

/** Turns snapshots back into frames. One that throws leaves the earlier ones as they were. */
export class SnapshotReader {
  readonly ledger: Ledger;
  readonly events: EventInbox;
  /** By id: the frame since which it has been gone; `STAYING` while the last word is its state. */
  readonly leftAt: Int32Array;
  /** The newest frame, or -1. */
  newest = -1;
  /** One more than the highest id so far. */
  idCount = 0;
  /** From the newest snapshot: the client's avatar or 0, and `Viewer.lateness`. */
  avatarId = 0;
  lateness = -1;
  readonly #reader = new BitReader();
  readonly #coder = new DeltaCoder();

  constructor(readonly wire: Wire) {
    this.ledger = new Ledger(createFrames(wire));
    this.ledger.reserve(wire.maxEntities);
    this.events = new EventInbox(wire);
    this.leftAt = new Int32Array(wire.maxEntities).fill(-1);
  }

  reset(): void {
    this.newest = -1;
    this.avatarId = 0;
    this.ledger.received.fill(-1);
    this.leftAt.fill(-1);
    this.events.reset();
  }

  /** Bit `i` says that it has the frame `newest - i`. */
  ackMask(): number {
    let mask = 0;
    for (let i = 0; i < ACK_WINDOW; i++) if (this.ledger.has(this.newest - i)) mask |= 1 << i;
    return mask;
  }

  /**
   * Returns false for one that has been overtaken. Taking it would change what lies between frames
   * that are already drawn, and the server could no longer tell what the screen showed.
   */
  read(bytes: Uint8Array): boolean {
    const { ledger, wire } = this;
    const reader = this.#reader.start(bytes);
    const isWhole = reader.flag();
    const frame = isWhole ? reader.bits(31) : unwrap16(reader.bits(16), this.newest);
    if (isWhole && reader.bits(32) >>> 0 !== wire.fingerprint) throw schemaMismatch('the server');
    const acked = isWhole ? -1 : frame - reader.bits(AGE_BITS);
    if (frame <= this.newest || !(isWhole || ledger.has(acked))) return false;
    const lateness = reader.flag() ? reader.bits(16) : -1;
    const avatarId = reader.count();
    const eventsAt = reader.position;
    this.events.read(reader, frame * wire.ticksPerFrame, false);
    ledger.open(frame, acked, this.idCount);
    this.#readRecords(frame, acked);
    reader.finish();
    if (!this.#holds(frame, 0, MATCH_KIND)) throw malformed('a snapshot lacks the match');
    if (avatarId > 0 && !this.#holds(frame, avatarId, AVATAR_KIND | OWNED)) {
      throw malformed('a snapshot lacks the avatar');
    }

    reader.position = eventsAt;
    this.events.read(reader, frame * wire.ticksPerFrame, true);
    ledger.received[slotOf(frame)] = this.newest = frame;
    this.avatarId = avatarId;
    this.lateness = lateness;
    for (let id = 0; id < this.idCount; id++) {
      const mark = ledger.markOf(frame, id);
      if (mark >= Mark.changed) this.leftAt[id] = STAYING;
      else if (mark === Mark.left) this.leftAt[id] = Math.min(this.leftAt[id], frame);
    }
    return true;
  }

  #holds(frame: number, id: number, kind: number): boolean {
    if (id >= this.idCount || this.ledger.markOf(frame, id) < Mark.changed) return false;
    return (this.ledger.frames[slotOf(frame)].headerOf(id) & (KIND_MASK | OWNED)) === kind;
  }

  #readRecords(frame: number, acked: number): void {
    const { ledger } = this;
    const reader = this.#reader;
    const now = ledger.marksOf(frame);
    const presumes = reader.flag() && acked >= 0;
    ledger.frames[slotOf(frame)].clear();
    let id = 0;
    for (let left = reader.count(), run = 0; left >= 0; left--, run--) {
      let listed = left > 0 ? id : this.idCount;
      if (left > 0 && run === 0) {
        listed += reader.count();
        run = reader.count() + 1;
      }
      if (left > 0 && listed >= this.wire.maxEntities) throw malformed('an id is too high');
      for (; presumes && id < listed; id++) {
        if (ledger.markOf(acked, id) === Mark.resting) {
          ledger.marks[now + id] = this.#keep(id, acked, frame);
        }
      }
      if (left === 0) break;
      id = listed + 1;
      this.idCount = Math.max(this.idCount, id);
      ledger.marks[now + listed] = this.#readRecord(listed, frame);
    }
  }

  /** Returns the entity's mark. */
  #readRecord(id: number, frame: number): number {
    const { ledger, wire } = this;
    const reader = this.#reader;
    const type = reader.flag() ? undefined : reader.bits(2);
    if (type === RecordType.hold) return Mark.none;
    if (type === RecordType.leave) return Mark.left;
    let header;
    if (type === RecordType.enter) {
      const index = reader.bits(wire.kindBits);
      if (index >= wire.kinds.length || (index === MATCH_KIND) !== (id === 0)) {
        throw malformed('an entity is of no known kind');
      }
      header = index | (reader.bits(GENERATION_BITS) << GENERATION_SHIFT);
      if (reader.flag()) header |= OWNED;
      this.#coder.against(wire.kinds[index].layout.rest, 0);
    } else {
      const baseline = ledger.findBaseline(id);
      if (baseline < 0) throw malformed('a delta has no baseline');
      if (type === RecordType.same) return this.#keep(id, baseline, frame);
      header = ledger.frames[slotOf(baseline)].headerOf(id);
      aimCoder(this.#coder, ledger.frames, id, frame, baseline, ledger.before);
    }
    const { layout, publicWidth } = wire.kinds[header & KIND_MASK];
    const to = ledger.frames[slotOf(frame)];
    const at = to.add(id, header, layout.width);
    this.#coder.read(reader, layout, header & OWNED ? layout.width : publicWidth, to.rows, at);
    return Mark.changed;
  }

  #keep(id: number, baseline: number, frame: number): number {
    const from = this.ledger.frames[slotOf(baseline)];
    const to = this.ledger.frames[slotOf(frame)];
    const header = from.headerOf(id);
    const { width } = this.wire.kinds[header & KIND_MASK].layout;
    const at = to.add(id, header, width);
    copyRow(to.rows, at, from.rows, from.starts[id], width);
    return Mark.resting;
  }
}
