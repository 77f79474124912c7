import { BitWriter, countBits } from '../schema/bits.js';
import type { EntityTable, Owner, TableEntity } from './entity-table.js';
import { AGE_BITS, Mark } from './history.js';
import { findPiece, RecordCache } from './record-cache.js';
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
  /** By id: relevance to the viewer at hand. */
  readonly #weights: Float32Array;
  readonly #writer = new BitWriter();

  constructor(table: EntityTable) {
    this.#table = table;
    this.#cache = new RecordCache(table);
    this.#selection = new Selection(table.wire.maxEntities);
    this.#weights = new Float32Array(table.wire.maxEntities).fill(1);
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
    this.#weigh(viewer);
    const { deferred } = viewer;
    if (this.#gather(viewer) <= room) writer.flag(true);
    else this.#cutDown(viewer, room);
    if (viewer.isBehind && viewer.deferred === deferred) viewer.urgency.fill(0, 0, byId.length);
    viewer.isBehind = viewer.deferred > deferred;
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

  /** Fills `#weights`. The game's hook has a loop to itself, which is small enough to inline it. */
  #weigh({ owner, relevance }: Viewer): void {
    const { list } = this.#table;
    const weights = this.#weights;
    for (let i = 0; i < list.length; i++) {
      const entity = list[i];
      weights[entity.id] = relevance && entity !== owner!.avatar ? relevance(owner!, entity) : 1;
    }
  }

  /**
   * Lists what the viewer lacks, marks it as told, and returns the most bits that it could take.
   * This runs for each pair of viewer and entity, so it leaves all that it can to `#cutDown`.
   */
  #gather(viewer: Viewer): number {
    const { frame, byId } = this.#table;
    const { ledger, acked, owner, shownAt, shownSince } = viewer;
    const { marks, beforeAcked } = ledger;
    const cache = this.#cache;
    const weights = this.#weights;
    const { ids, pieces } = this.#selection;
    const avatarId = owner?.avatar?.id ?? 0;
    const usualPieces = cache.entriesFor(acked, beforeAcked);
    const now = ledger.marksOf(frame);
    const then = ledger.marksOf(acked);
    const earlier = ledger.marksOf(beforeAcked);
    let count = 0;
    let bits = 0;
    let previous = -1;
    for (let id = 0; id < byId.length; id++) {
      const entity = byId[id];
      const owned = entity !== undefined && entity.owner === owner && owner !== undefined;
      let piece = -1;
      if (entity !== undefined && (owned || weights[id] > 0)) {
        const known = acked < 0 ? Mark.none : marks[then + id];
        // Nearly always, the client has it from both of the last two frames that it acknowledged.
        const isUsual =
          known >= Mark.changed && beforeAcked >= 0 && marks[earlier + id] >= Mark.changed;
        if (!isUsual && shownAt[id] < 0) shownSince[id] = frame;
        const baseline = isUsual ? acked : ledger.findBaseline(id, shownSince[id]);
        if ((owned ? entity.changedForOwnerAt : entity.changedAt) <= baseline) {
          marks[now + id] = Mark.resting;
          // The match and the avatar are always listed: prediction needs them in every snapshot.
          if (known === Mark.resting && id !== 0 && id !== avatarId) {
            shownAt[id] = frame;
            continue;
          }
          piece = cache.same;
        } else {
          marks[now + id] = Mark.changed;
          if (isUsual && !owned) piece = findPiece(usualPieces, id, frame, beforeAcked);
          if (piece < 0) {
            const before = isUsual ? beforeAcked : ledger.before;
            piece = cache.pieceFor(entity, baseline, before, owned);
          }
        }
      } else {
        if (shownAt[id] < 0) continue;
        if (acked > shownAt[id] && marks[then + id] === Mark.left) {
          shownAt[id] = -1;
          continue;
        }
        marks[now + id] = Mark.left;
        piece = cache.leave;
      }
      ids[count] = id;
      pieces[count++] = piece;
      bits +=
        (id - previous === 1 ? 2 : countBits(id - previous - 1) + 1) + cache.arena.words[piece];
      previous = id;
    }
    this.#selection.count = count;
    return bits + countBits(count);
  }

  /** Leaves in the selection only what is chosen, and word that other resting ones have woken. */
  #cutDown(viewer: Viewer, room: number): void {
    const { frame, byId } = this.#table;
    const { ledger, acked, owner, urgency } = viewer;
    const selection = this.#selection;
    const { ids, pieces, chosen, presumed, count } = selection;
    const { marks } = ledger;
    const now = ledger.marksOf(frame);
    for (let i = 0; i < count; i++) {
      const id = ids[i];
      presumed[i] = acked >= 0 && ledger.markOf(acked, id) === Mark.resting ? 1 : 0;
      urgency[id] += marks[now + id] === Mark.left ? 1 : this.#priorityOf(byId[id]!, owner);
    }
    const canHold = selection.choose(room, urgency, this.#cache.arena.words);
    this.#writer.flag(canHold);
    selection.count = 0;
    let unlisted = 0;
    for (let i = 0; i < count; i++) {
      const id = ids[i];
      // Without holds, silence cannot mean that an entity rests.
      while (!canHold && unlisted < id) marks[now + unlisted++] = Mark.none;
      unlisted = id + 1;
      if (chosen[i]) urgency[id] = 0;
      else {
        marks[now + id] = Mark.none;
        viewer.deferred++;
        if (!(canHold && presumed[i])) continue;
      }
      ids[selection.count] = id;
      pieces[selection.count++] = chosen[i] ? pieces[i] : this.#cache.hold;
    }
    if (!canHold) marks.fill(Mark.none, now + unlisted, now + byId.length);
  }

  #priorityOf(entity: TableEntity, owner: Owner | undefined): number {
    if (entity.id === 0 || entity === owner?.avatar) return Infinity;
    const least = owner && entity.owner === owner ? 1 : MIN_RELEVANCE;
    const weight = this.#weights[entity.id];
    return weight > least ? Math.min(weight, MAX_RELEVANCE) : least;
  }

  #writeRecords({ ledger, shownAt }: Viewer): void {
    const writer = this.#writer;
    const { frame } = this.#table;
    const { ids, pieces, count } = this.#selection;
    const { words } = this.#cache.arena;
    const { marks } = ledger;
    const now = ledger.marksOf(frame);
    writer.count(count);
    for (let start = 0, end = 0, next = 0; start < count; start = end) {
      const first = ids[start];
      for (; end < count && ids[end] - first === end - start; end++) {
        if (marks[now + ids[end]] >= Mark.changed) shownAt[ids[end]] = frame;
      }
      writer.count(first - next);
      writer.count(end - start - 1);
      writer.appendPieces(words, pieces, start, end);
      next = first + end - start;
    }
  }
}
