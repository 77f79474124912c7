import type { EntityTable, Owner, TableEntity } from './entity-table.js';
import { EventOutbox, type EventLog } from './event-outbox.js';
import { ACK_WINDOW, HISTORY, Ledger, slotOf } from './history.js';

/** A client that has gone silent, as in a hidden tab, is sent one snapshot in this many. */
const SILENT_STRIDE = 8;

/** What the server keeps for one receiver of snapshots. */
export class Viewer {
  readonly ledger: Ledger;
  readonly events: EventOutbox;
  /** By id: the last frame with its state, or -1 once the client is known not to show it. */
  readonly shownAt: Int32Array;
  /** By id: the frame in which it last came into view. */
  readonly shownSince: Int32Array;
  /** By id: relevance, summed over the snapshots that its news has waited. */
  readonly urgency: Float32Array;
  /** The newest acknowledged frame, or -1. */
  acked = -1;
  /** How late its commands come, to be sent with the next snapshot; -1 for no news. */
  lateness = -1;
  deferred = 0;
  /** Whether the last snapshot left news waiting. If not, `urgency` is all zeros. */
  isBehind = false;
  readonly #sent = new Int32Array(HISTORY).fill(-1);
  readonly #table: EntityTable;
  #heardAt: number;

  constructor(
    table: EntityTable,
    log: EventLog,
    readonly owner: Owner | undefined,
    readonly relevance: ((owner: Owner, entity: TableEntity) => number) | undefined,
  ) {
    this.#table = table;
    this.#heardAt = table.frame;
    this.ledger = new Ledger(table.frames);
    this.events = new EventOutbox(log);
    this.shownAt = new Int32Array(table.wire.maxEntities).fill(-1);
    this.shownSince = new Int32Array(table.wire.maxEntities);
    this.urgency = new Float32Array(table.wire.maxEntities);
  }

  /** Says whether the frame just captured is to be sent, and forgets the one that it replaced. */
  startFrame(): boolean {
    const { frame } = this.#table;
    const isDue = frame - this.#heardAt < HISTORY || frame % SILENT_STRIDE === 0;
    this.ledger.received[slotOf(frame)] = -1;
    this.#sent[slotOf(frame)] = isDue ? frame : -1;
    if (frame - this.acked >= HISTORY) this.acked = -1;
    return isDue;
  }

  /** Bit `i` of the mask stands for the frame `newest - i`. Frames never sent are ignored. */
  acknowledge(newest: number, mask: number): void {
    this.#heardAt = this.#table.frame;
    if (newest <= this.acked || this.#sent[slotOf(newest)] !== newest) return;
    // A client takes nothing older than its newest, so what it has said before still holds.
    const news = Math.min(ACK_WINDOW, newest - this.acked);
    this.acked = newest;
    for (let i = 0; i < news; i++) {
      const frame = newest - i;
      if ((i === 0 || mask & (1 << i)) && this.#sent[slotOf(frame)] === frame) {
        this.ledger.received[slotOf(frame)] = frame;
      }
    }
  }
}
