import { BitWriter } from '../schema/bits.js';
import { DeltaCoder } from './delta.js';
import type { EntityTable, TableEntity } from './entity-table.js';
import { GENERATION_BITS, GENERATION_SHIFT, HISTORY, RECORD_BITS } from './history.js';
import { RecordType, slotOf, type Ledger } from './history.js';

/** Clients may differ in the frame before their baseline; this many such cases are kept apart. */
const WAYS = 2;
const ENTRY_WORDS = 3;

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

  /** The record of an entity against what `ledger.findBaseline` has just found. */
  pieceFor(entity: TableEntity, ledger: Ledger, baseline: number, owned: boolean): number {
    if (owned) return this.#code(entity, ledger, baseline, true);
    const { frame, wire } = this.#table;
    const { before } = ledger;
    const set = baseline < 0 ? 0 : (frame - baseline) * WAYS + (before === baseline - 1 ? 0 : 1);
    const entries = (this.#entries[set] ??= new Int32Array(wire.maxEntities * ENTRY_WORDS));
    const at = entity.id * ENTRY_WORDS;
    if (entries[at] !== frame || entries[at + 1] !== before) {
      entries[at] = frame;
      entries[at + 1] = before;
      entries[at + 2] = this.#code(entity, ledger, baseline, false);
    }
    return entries[at + 2];
  }

  #code(entity: TableEntity, ledger: Ledger, baseline: number, owned: boolean): number {
    const { arena } = this;
    const { frame, frames, wire } = this.#table;
    const { layout, publicWidth, index } = entity.type;
    const piece = this.#begin();
    if (baseline >= 0) {
      arena.flag(true);
      ledger.aim(this.#coder, entity.id, baseline, frame);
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
    const piece = this.arena.alignToWord();
    this.arena.bits(0, 32);
    return piece;
  }

  #end(piece: number): number {
    this.arena.words[piece] = this.arena.length - (piece + 1) * 32;
    return piece;
  }
}
