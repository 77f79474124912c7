import { BitWriter, countBits } from '../schema/bits.js';
import type { EntityTable } from './entity-table.js';
import { AGE_BITS, Mark } from './history.js';
import { RecordCache } from './record-cache.js';
import { Selection } from './selection.js';
import type { Viewer } from './viewer.js';

/** Relevance is held within these, so that every wait ends, and float32 can sum it. */
const MIN_RELEVANCE = 1 / 64;
const MAX_RELEVANCE = 64;

/** Writes the newest frame for one viewer after another. The format is in docs/formats/zfxr.md. */
export class SnapshotWriter {
  readonly #table: EntityTable;
  readonly #cache: RecordCache;
  readonly #selection: Selection;
  readonly #writer = new BitWriter();

  constructor(table: EntityTable) {
    this.#table = table;
    this.#cache = new RecordCache(table);
    this.#selection = new Selection(table.wire.maxEntities);
  }

  startFrame(): void {
    this.#cache.startFrame();
  }

  /** Returns a view that is good until the next call. */
  write(viewer: Viewer, budgetBytes: number): Uint8Array {
    const writer = this.#writer;
    const { frame, byId } = this.#table;
    const { ledger, acked } = viewer;
    const budget = budgetBytes * 8;
    ledger.open(frame, acked, byId.length);
    this.#writeHeader(viewer);
    viewer.events.write(writer, ledger, frame, acked, budget >> 1);
    const room = budget - writer.length - 1;
    if (this.#gather(viewer) <= room) writer.flag(true);
    else this.#cutDown(viewer, room);
    this.#writeRecords(viewer);
    return writer.finish();
  }

  #writeHeader(viewer: Viewer): void {
    const writer = this.#writer;
    const { frame, wire } = this.#table;
    writer.length = 0;
    writer.flag(viewer.acked < 0);
    if (viewer.acked < 0) {
      writer.bits(frame, 31);
      writer.bits(wire.fingerprint, 32);
    } else {
      writer.bits(frame, 16);
      writer.bits(frame - viewer.acked, AGE_BITS);
    }
    writer.flag(viewer.lateness >= 0);
    if (viewer.lateness >= 0) writer.bits(viewer.lateness, 16);
    viewer.lateness = -1;
    writer.count(viewer.owner?.avatar?.id ?? 0);
  }

  /** Lists what the viewer lacks, and returns the most bits that all of it could take. */
  #gather(viewer: Viewer): number {
    const { frame, byId } = this.#table;
    const { ledger, acked, owner, relevance, shownAt, urgency } = viewer;
    const { marks } = ledger;
    const cache = this.#cache;
    const selection = this.#selection;
    const now = ledger.marksOf(frame);
    const then = ledger.marksOf(acked);
    let count = 0;
    let bits = 0;
    let previous = -1;
    for (let id = 0; id < byId.length; id++) {
      const entity = byId[id];
      const known = acked < 0 ? Mark.none : marks[then + id];
      let weight = 0;
      if (entity !== undefined) {
        if (id === 0 || entity === owner?.avatar) weight = Infinity;
        else {
          weight = relevance ? Math.min(relevance(owner!, entity), MAX_RELEVANCE) : 1;
          if (owner && entity.owner === owner && !(weight > 1)) weight = 1;
        }
      }
      let piece = cache.leave;
      let mark: number = Mark.left;
      if (entity !== undefined && weight > 0) {
        const owned = owner !== undefined && entity.owner === owner;
        const baseline = ledger.findBaseline(id);
        const rests = (owned ? entity.changedForOwnerAt : entity.changedAt) <= baseline;
        // The match and the avatar are always listed: prediction needs them in every snapshot.
        if (rests && known === Mark.resting && weight < Infinity) {
          marks[now + id] = Mark.resting;
          shownAt[id] = frame;
          continue;
        }
        piece = rests ? cache.same : cache.pieceFor(entity, ledger, baseline, owned);
        mark = rests ? Mark.resting : Mark.changed;
        urgency[id] += Math.max(weight, MIN_RELEVANCE);
      } else {
        if (known === Mark.left && acked > shownAt[id]) shownAt[id] = -1;
        if (shownAt[id] < 0) continue;
        urgency[id] += 1;
      }
      selection.ids[count] = id;
      selection.pieces[count] = piece;
      selection.marks[count] = mark;
      selection.presumed[count++] = known === Mark.resting ? 1 : 0;
      bits += countBits(id - previous - 1) + 1 + cache.arena.words[piece];
      previous = id;
    }
    selection.count = count;
    return bits + countBits(count);
  }

  /** Leaves in the selection only what is chosen, and word that other resting ones have woken. */
  #cutDown(viewer: Viewer, room: number): void {
    const selection = this.#selection;
    const { ids, pieces, marks, chosen, presumed, count } = selection;
    const canHold = selection.choose(room, viewer.urgency, this.#cache.arena.words);
    this.#writer.flag(canHold);
    selection.count = 0;
    for (let i = 0; i < count; i++) {
      if (!chosen[i]) viewer.deferred++;
      if (!chosen[i] && !(canHold && presumed[i])) continue;
      ids[selection.count] = ids[i];
      pieces[selection.count] = chosen[i] ? pieces[i] : this.#cache.hold;
      marks[selection.count++] = chosen[i] ? marks[i] : Mark.none;
    }
    if (canHold) return;
    const now = viewer.ledger.marksOf(this.#table.frame);
    viewer.ledger.marks.fill(Mark.none, now, now + this.#table.byId.length);
  }

  #writeRecords({ ledger, shownAt, urgency }: Viewer): void {
    const writer = this.#writer;
    const { frame } = this.#table;
    const { ids, pieces, marks, count } = this.#selection;
    const { words } = this.#cache.arena;
    const now = ledger.marksOf(frame);
    writer.count(count);
    for (let i = 0, runEnd = 0, previous = -1; i < count; previous = ids[i++]) {
      const id = ids[i];
      if (i === runEnd) {
        do runEnd++;
        while (runEnd < count && ids[runEnd] === ids[runEnd - 1] + 1);
        writer.count(id - previous - 1);
        writer.count(runEnd - i - 1);
      }
      writer.append(words, pieces[i] + 1, words[pieces[i]]);
      ledger.marks[now + id] = marks[i];
      if (marks[i] !== Mark.none) urgency[id] = 0;
      if (marks[i] >= Mark.changed) shownAt[id] = frame;
    }
  }
}
