import type { ReadonlyVec3 } from '@zfx/zfx3d';
import type { HeightGrid } from './grid.js';
import type { HeightField } from './height-field.js';
import { measurePatchErrors, PATCH_LEVEL } from './patch-errors.js';

/** Where a height field is seen from. */
export interface TerrainView {
  /** In the field's own space. */
  readonly eye: ReadonlyVec3;
  /** How far the ground may be off, in metres: this much, and `errorPerMetre` for its distance. */
  readonly error: number;
  readonly errorPerMetre: number;
  /** How the field is stretched along each axis. */
  readonly scale?: ReadonlyVec3;
}

const CELLS = 16;
/** The sides of a patch, as bits. */
const WEST = 1;
const EAST = 2;
const NORTH = 4;
const SOUTH = 8;
const UNSCALED = [1, 1, 1];

/**
 * Covers a height field with square patches, as coarse as a view allows. Neighbours differ by at
 * most one level, and the finer of two leaves out every other vertex of the edge that they share.
 */
export class TerrainPatches {
  /** Along each side of any patch. */
  readonly cells: number = CELLS;
  #count = 0;
  #list = new Int32Array(256);
  readonly #grid: HeightGrid;
  readonly #errors: Float32Array[];
  /** By level: the number of the last selection that split each patch. */
  readonly #splits: Int32Array[];
  #selection = 0;
  readonly #box = new Float64Array(6);

  /** @internal */
  constructor({ grid }: HeightField) {
    this.#grid = grid;
    this.#errors = measurePatchErrors(grid);
    this.#splits = this.#errors.map(({ length }) => new Int32Array(length));
  }

  get count(): number {
    return this.#count;
  }

  /**
   * Four numbers for each patch: its first column and row, the samples from one vertex to the next,
   * and which neighbours are coarser (1 west, 2 east, 4 north, 8 south).
   */
  get list(): Int32Array {
    return this.#list;
  }

  /** Chooses patches for the whole field, as what is out of sight may cast a shadow into it. */
  select(view: TerrainView): this {
    const top = this.#errors.length - 1;
    this.#selection = (this.#selection % 0x3fffffff) + 1;
    this.#count = 0;
    this.#refine(view, top, 0, 0);
    this.#collect(top, 0, 0);
    return this;
  }

  /** Writes the box around a patch: min, then max. */
  getBounds(out: Float64Array, patch: number): Float64Array {
    const list = this.#list;
    const level = Math.min(this.#grid.top, 31 - Math.clz32(list[patch * 4 + 2]) + PATCH_LEVEL);
    this.#grid.readBox(out, level, list[patch * 4] >> level, list[patch * 4 + 1] >> level);
    return out;
  }

  /** The x, y and z of a patch's vertices, row by row. Those that it leaves out lie on others. */
  getPositions(patch: number): Float32Array {
    const { columns, rows, heights, xs, zs } = this.#grid;
    const [firstColumn, firstRow, step, coarser] = this.#list.subarray(patch * 4);
    const positions = new Float32Array((CELLS + 1) ** 2 * 3);
    // Opposite sides slide opposite ways, so that no triangle at a corner stands on edge.
    const slide = (along: number, near: number, far: number): number =>
      (along === CELLS && coarser & far ? 1 : 0) - (along === 0 && coarser & near ? 1 : 0);
    for (let j = 0, at = 0; j <= CELLS; j++) {
      for (let i = 0; i <= CELLS; i++) {
        const across = i + (i & 1) * slide(j, NORTH, SOUTH);
        const down = j + (j & 1) * slide(i, WEST, EAST);
        const column = Math.min(firstColumn + across * step, columns - 1);
        const row = Math.min(firstRow + down * step, rows - 1);
        positions[at++] = xs[column];
        positions[at++] = heights[row * columns + column];
        positions[at++] = zs[row];
      }
    }
    return positions;
  }

  /** Where a patch is in its level's arrays, or -1 if it is off the map. */
  #indexOf(level: number, x: number, z: number): number {
    const across = this.#grid.across(level + PATCH_LEVEL);
    const isInside = x >= 0 && z >= 0 && x < across && z < this.#grid.down(level + PATCH_LEVEL);
    return isInside ? z * across + x : -1;
  }

  #refine(view: TerrainView, level: number, x: number, z: number): void {
    const at = this.#indexOf(level, x, z);
    if (level === 0 || at < 0) return;
    const { eye, scale = UNSCALED } = view;
    const box = this.#box;
    this.#grid.readBox(box, level + PATCH_LEVEL, x, z);
    let squared = 0;
    for (let i = 0; i < 3; i++)
      squared += (Math.max(0, box[i] - eye[i], eye[i] - box[i + 3]) * scale[i]) ** 2;
    const allowed = view.error + view.errorPerMetre * Math.sqrt(squared);
    if (!(this.#errors[level][at] * scale[1] > allowed)) return;
    this.#split(level, x, z);
    for (let child = 0; child < 4; child++)
      this.#refine(view, level - 1, x * 2 + (child & 1), z * 2 + (child >> 1));
  }

  /** A patch may split only once it and its four neighbours exist. */
  #split(level: number, x: number, z: number): void {
    const at = this.#indexOf(level, x, z);
    if (at < 0 || this.#splits[level][at] === this.#selection) return;
    this.#splits[level][at] = this.#selection;
    if (level + 1 === this.#splits.length) return;
    this.#split(level + 1, (x - 1) >> 1, z >> 1);
    this.#split(level + 1, (x + 1) >> 1, z >> 1);
    this.#split(level + 1, x >> 1, (z - 1) >> 1);
    this.#split(level + 1, x >> 1, (z + 1) >> 1);
  }

  /** Whether a coarser patch lies where this one would. */
  #isMerged(level: number, x: number, z: number): boolean {
    if (this.#indexOf(level, x, z) < 0) return false;
    return this.#splits[level + 1][this.#indexOf(level + 1, x >> 1, z >> 1)] !== this.#selection;
  }

  #collect(level: number, x: number, z: number): void {
    const at = this.#indexOf(level, x, z);
    if (at < 0) return;
    if (this.#splits[level][at] === this.#selection) {
      for (let child = 0; child < 4; child++)
        this.#collect(level - 1, x * 2 + (child & 1), z * 2 + (child >> 1));
      return;
    }
    const end = this.#count++ * 4;
    if (end === this.#list.length) {
      const full = this.#list;
      (this.#list = new Int32Array(end * 2)).set(full);
    }
    this.#list[end] = x << (level + PATCH_LEVEL);
    this.#list[end + 1] = z << (level + PATCH_LEVEL);
    this.#list[end + 2] = 1 << level;
    this.#list[end + 3] =
      (this.#isMerged(level, x - 1, z) ? WEST : 0) |
      (this.#isMerged(level, x + 1, z) ? EAST : 0) |
      (this.#isMerged(level, x, z - 1) ? NORTH : 0) |
      (this.#isMerged(level, x, z + 1) ? SOUTH : 0);
  }
}

/**
 * Chooses square patches of a height field, as coarse as a view allows, for a renderer of your own.
 */
export function createTerrainPatches(field: HeightField): TerrainPatches {
  return new TerrainPatches(field);
}
