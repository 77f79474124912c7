import type { Id } from '../../model/types.js';
import type { Ray } from '../types.js';
import type { Entry } from './contents.js';

/**
 * The boxes of all that is shown, in one flat array. An edit costs six numbers, and a ray is tested
 * against thousands of them in less time than a tree would take to mend.
 */
export class BoxIndex {
  readonly entries: Entry[] = [];
  readonly #slots = new Map<Id, number>();
  #boxes = new Float64Array(6 * 256);

  note(before: Entry | undefined, after: Entry | undefined): void {
    const { id } = (before ?? after)!;
    const slot = this.#slots.get(id);
    if (after && after.look !== 'hidden' && after.look !== 'ghost') {
      this.#put(slot ?? this.entries.length, after);
    } else if (slot !== undefined) {
      const last = this.entries.pop()!;
      this.#slots.delete(id);
      if (last.id !== id) this.#put(slot, last);
    }
  }

  /** Those whose box, grown by `margin`, the ray enters; each with how soon. */
  alongRay({ origin, direction }: Ray, margin = 0): { entry: Entry; enters: number }[] {
    const boxes = this.#boxes;
    const met = [];
    for (let slot = 0; slot < this.entries.length; slot++) {
      let enters = 0;
      let leaves = Infinity;
      for (let axis = 0; axis < 3 && enters <= leaves; axis++) {
        const low = boxes[slot * 6 + axis] - margin - origin[axis];
        const high = boxes[slot * 6 + axis + 3] + margin - origin[axis];
        const speed = direction[axis];
        if (speed === 0) {
          if (low > 0 || high < 0) leaves = -1;
        } else {
          enters = Math.max(enters, (speed > 0 ? low : high) / speed);
          leaves = Math.min(leaves, (speed > 0 ? high : low) / speed);
        }
      }
      if (enters <= leaves) met.push({ entry: this.entries[slot], enters });
    }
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
