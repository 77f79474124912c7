import { BitWriter } from '../schema/bits.js';
import { DeltaCoder } from './delta.js';
import type { EntityTable, TableEntity } from './entity-table.js';
import { GENERATION_BITS, GENERATION_SHIFT, HISTORY, RECORD_BITS } from './history.js';
import { aimCoder, RecordType, slotOf } from './history.js';

/** Clients may differ in the frame before their baseline; this many such cases are kept apart. */
const WAYS = 2;
const ENTRY_WORDS = 3;

/** An entity's piece among `RecordCache.entriesFor`, or -1 if it has not been coded yet. */
export function findPiece(entries: Int32Array, id: number, frame: number, before: number): number {
  const at = id * ENTRY_WORDS;
  return entries[at] === frame && entries[at + 1] === before ? entries[at + 2] : -1;
}

/**
 * Codes each entity once for each baseline in use, and not once for each client. A piece is known
 * by the word of `arena` that holds its length in bits; its bits follow. Pieces last for one frame.
 */
export class RecordCache {
  readonly arena = new BitWriter();
  readonly #table: EntityTable;
  readonly #coder = new DeltaCoder();
  /** For each age of baseline and way, made on first use: frame, predecessor and piece, by id. */
  readonly #entries = new Array<Int32Array | undefined>(HISTORY * WAYS).fill(undefined);
  readonly #fixedEnd: number;
  /** Pieces that are the same for every entity. */
  readonly same: number;
  readonly leave: number;
  readonly hold: number;

  constructor(table: EntityTable) {
    this.#table = table;
    [this.same, this.leave, this.hold] = [RecordType.same, RecordType.leave, RecordType.hold].map(
      (type) => {
        const piece = this.#begin();
        this.arena.bits(type << 1, RECORD_BITS);
        return this.#end(piece);
      },
    );
    this.#fixedEnd = this.arena.length;
  }

  startFrame(): void {
    this.arena.length = this.#fixedEnd;
  }

  /** The pieces so far against one pair of frames, for `findPiece`. */
  entriesFor(baseline: number, before: number): Int32Array {
    const { frame, wire } = this.#table;
    const set = baseline < 0 ? 0 : (frame - baseline) * WAYS + (before === baseline - 1 ? 0 : 1);
    return (this.#entries[set] ??= new Int32Array(wire.maxEntities * ENTRY_WORDS));
  }

  /** The record of an entity against a baseline and the frame before that, each -1 for none. */
  pieceFor(entity: TableEntity, baseline: number, before: number, owned: boolean): number {
    const { layout, publicWidth } = entity.type;
    const isPersonal = owned && (baseline < 0 || publicWidth < layout.width);
    if (isPersonal) return this.#code(entity, baseline, before, true);
    const { frame } = this.#table;
    const entries = this.entriesFor(baseline, before);
    const piece = findPiece(entries, entity.id, frame, before);
    if (piece >= 0) return piece;
    const at = entity.id * ENTRY_WORDS;
    entries[at] = frame;
    entries[at + 1] = before;
    return (entries[at + 2] = this.#code(entity, baseline, before, false));
  }

  #code(entity: TableEntity, baseline: number, before: number, owned: boolean): number {
    const { arena } = this;
    const { frame, frames, wire } = this.#table;
    const { layout, publicWidth, index } = entity.type;
    const piece = this.#begin();
    if (baseline >= 0) {
      arena.flag(true);
      aimCoder(this.#coder, frames, entity.id, frame, baseline, before);
    } else {
      arena.bits(RecordType.enter << 1, RECORD_BITS);
      arena.bits(index, wire.kindBits);
      arena.bits(entity.header >>> GENERATION_SHIFT, GENERATION_BITS);
      arena.flag(owned);
      this.#coder.against(layout.rest, 0);
    }
    const { rows, starts } = frames[slotOf(frame)];
    this.#coder.write(arena, layout, owned ? layout.width : publicWidth, rows, starts[entity.id]);
    return this.#end(piece);
  }

  #begin(): number {
    const piece = this.arena.length >>> 5;
    this.arena.bits(0, 32);
    return piece;
  }

  #end(piece: number): number {
    this.arena.words[piece] = this.arena.length - (piece + 1) * 32;
    this.arena.bits(0, -this.arena.length & 31);
    return piece;
  }
}
