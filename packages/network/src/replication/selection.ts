import { countBits } from '../schema/bits.js';
import { RECORD_BITS } from './history.js';

/** The records that one snapshot could carry, in order of id, and the choice among them. */
export class Selection {
  count = 0;
  readonly ids: Int32Array;
  readonly pieces: Int32Array;
  /** Whether the client would take silence to mean that it still rests. */
  readonly presumed: Uint8Array;
  readonly chosen: Uint8Array;
  readonly #heap: Int32Array;

  constructor(capacity: number) {
    this.ids = new Int32Array(capacity);
    this.pieces = new Int32Array(capacity);
    this.presumed = new Uint8Array(capacity);
    this.chosen = new Uint8Array(capacity);
    this.#heap = new Int32Array(capacity);
  }

  /**
   * Chooses the most urgent that fit. Those of infinite urgency always go, and so does the first of
   * the others, so that even a record larger than the budget has its turn.
   * @param lengths Bits, by piece.
   * @returns False if there is no room even to say which resting entities have woken.
   */
  choose(room: number, urgency: Float32Array, lengths: Int32Array): boolean {
    const { count, pieces, presumed, chosen } = this;
    const heap = this.#heap;
    let holds = 0;
    for (let i = 0; i < count; i++) holds += presumed[(heap[i] = i)];
    const canHold = holds * RECORD_BITS + this.#gapBits(holds) <= room / 2;
    let records = canHold ? holds : 0;
    let bits = records * RECORD_BITS;
    let hasTakenOne = false;
    for (let i = count >> 1; i >= 0; i--) this.#sink(i, count, urgency);
    chosen.fill(0, 0, count);
    for (let left = count - 1; left >= 0; left--) {
      const next = heap[0];
      const replaces = canHold ? presumed[next] : 0;
      const bitsWith = bits + lengths[pieces[next]] - replaces * RECORD_BITS;
      const recordsWith = records + 1 - replaces;
      if (urgency[this.ids[next]] < Infinity) {
        if (hasTakenOne && bitsWith + this.#gapBits(recordsWith) > room) break;
        hasTakenOne = true;
      }
      chosen[next] = 1;
      bits = bitsWith;
      records = recordsWith;
      heap[0] = heap[left];
      this.#sink(0, left, urgency);
    }
    return canHold;
  }

  /** The most that the count and the runs of ids can take: even gaps cost most. */
  #gapBits(records: number): number {
    const span = this.ids[this.count - 1] + 1;
    const each = 2 * Math.log2(span / Math.max(1, records)) + 2;
    return countBits(records) + Math.ceil(records * each);
  }

  #sink(index: number, size: number, urgency: Float32Array): void {
    const { ids } = this;
    const heap = this.#heap;
    const item = heap[index];
    for (let child = 2 * index + 1; child < size; index = child, child = 2 * child + 1) {
      if (child + 1 < size && urgency[ids[heap[child + 1]]] > urgency[ids[heap[child]]]) child++;
      if (urgency[ids[heap[child]]] <= urgency[ids[item]]) break;
      heap[index] = heap[child];
    }
    heap[index] = item;
  }
}
