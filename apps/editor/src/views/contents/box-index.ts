import type { Id } from '../../model/types.js';
import type { Ray } from '../types.js';
import type { Entry } from './contents.js';

export interface Met {
  readonly entry: Entry;
  readonly enters: number;
}

/**
 * The boxes of all that is shown, in one flat array. An edit costs six numbers, and a ray is tested
 * against thousands of them in less time than a tree would take to mend.
 */
export class BoxIndex {
  readonly entries: Entry[] = [];
  readonly #slots = new Map<Id, number>();
  #boxes = new Float64Array(6 * 256);
  /** The status bar, the hover and the tool all ask about the pointer's ray. */
  #last: { readonly key: string; readonly met: readonly Met[] } | undefined;

  note(before: Entry | undefined, after: Entry | undefined): void {
    const { id } = (before ?? after)!;
    const slot = this.#slots.get(id);
    this.#last = undefined;
    if (after && after.look !== 'hidden' && after.look !== 'ghost') {
      this.#put(slot ?? this.entries.length, after);
    } else if (slot !== undefined) {
      const last = this.entries.pop()!;
      this.#slots.delete(id);
      if (last.id !== id) this.#put(slot, last);
    }
  }

  /** Those whose box, grown by `margin`, the ray enters within `reach`; each with how soon. */
  alongRay({ origin, direction }: Ray, margin = 0, reach = Infinity): readonly Met[] {
    const key = [origin, direction, margin, reach].join();
    if (this.#last?.key === key) return this.#last.met;
    const boxes = this.#boxes;
    const met: Met[] = [];
    const ray = Float64Array.of(...origin, ...direction.map((speed) => 1 / (speed + 0)));
    for (let slot = 0, count = this.entries.length; slot < count; slot++) {
      let enters = 0;
      let leaves = reach;
      for (let axis = 0; axis < 3 && enters <= leaves; axis++) {
        const pace = ray[axis + 3];
        const low = (boxes[slot * 6 + axis] - margin - ray[axis]) * pace;
        const high = (boxes[slot * 6 + axis + 3] + margin - ray[axis]) * pace;
        // A ray that runs in a box's side gives NaN, which narrows nothing.
        const first = pace > 0 ? low : high;
        const last = pace > 0 ? high : low;
        if (first > enters) enters = first;
        if (last < leaves) leaves = last;
      }
      if (enters <= leaves && enters < Infinity) met.push({ entry: this.entries[slot], enters });
    }
    this.#last = { key, met };
    return met;
  }

  #put(slot: number, entry: Entry): void {
    if (slot * 6 === this.#boxes.length) {
      const larger = new Float64Array(this.#boxes.length * 2);
      larger.set(this.#boxes);
      this.#boxes = larger;
    }
    this.entries[slot] = entry;
    this.#slots.set(entry.id, slot);
    this.#boxes.set(entry.shape.box, slot * 6);
  }
}
