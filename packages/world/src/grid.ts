import type { LevelBounds } from '@zfx/level';
import type { ReadonlyVec3 } from '@zfx/zfx3d';
import { joined } from './boxes.js';

/** Metres by which each item is listed beyond its box, so that a small query needs one cell. */
const MARGIN = 2;
const MIN_CELL_SIZE = 4;
const MAX_CELLS_ACROSS = 64;

/** Finds the few items that may be near a place. It is flat, as levels mostly are. */
export class Grid<Item> {
  readonly all: readonly Item[];
  readonly #cells: Item[][];
  readonly #everywhere: Item[];
  readonly #x: number;
  readonly #z: number;
  readonly #size: number;

  /** @param reachOf All the space that an item may ever fill; undefined if that is not known. */
  constructor(items: readonly Item[], reachOf: (item: Item) => LevelBounds | undefined) {
    const boxes = items.map(reachOf);
    const { min, max } = joined([{ min: [0, 0, 0], max: [0, 0, 0] }, ...boxes.filter((b) => !!b)]);
    const span = Math.max(max[0] - min[0], max[2] - min[2]) + 2 * MARGIN;
    this.all = items;
    this.#x = min[0] - MARGIN;
    this.#z = min[2] - MARGIN;
    this.#size = Math.max(MIN_CELL_SIZE, span / (MAX_CELLS_ACROSS - 1));
    this.#everywhere = items.filter((_, i) => !boxes[i]);
    this.#cells = new Array<Item[]>(MAX_CELLS_ACROSS ** 2).fill(this.#everywhere);
    const cellOf = (metres: number): number => Math.floor(metres / this.#size);
    boxes.forEach((box, i) => {
      if (!box) return;
      const lastColumn = cellOf(box.max[0] + MARGIN - this.#x);
      const lastRow = cellOf(box.max[2] + MARGIN - this.#z);
      for (let row = cellOf(box.min[2] - MARGIN - this.#z); row <= lastRow; row++) {
        for (let column = cellOf(box.min[0] - MARGIN - this.#x); column <= lastColumn; column++) {
          const at = row * MAX_CELLS_ACROSS + column;
          if (this.#cells[at] === this.#everywhere) this.#cells[at] = [...this.#everywhere];
          this.#cells[at].push(items[i]);
        }
      }
    });
  }

  near(centre: ReadonlyVec3, half: ReadonlyVec3): readonly Item[] {
    if (half[0] > MARGIN || half[2] > MARGIN) return this.all;
    const column = Math.floor((centre[0] - this.#x) / this.#size);
    const row = Math.floor((centre[2] - this.#z) / this.#size);
    const isInside = Math.min(column, row) >= 0 && Math.max(column, row) < MAX_CELLS_ACROSS;
    return isInside ? this.#cells[row * MAX_CELLS_ACROSS + column] : this.#everywhere;
  }
}
