import { ZfxError } from '@zfx/core';
import type { ReadonlyVec3 } from '@zfx/zfx3d';
import { positive } from '../checks.js';

/** Finds the points near a place. It has no bounds, and is built anew whenever they have moved. */
export interface SpatialHash {
  /** @param positions x, y and z of each point. They are copied. */
  build(positions: ArrayLike<number>, count?: number): void;
  /**
   * Writes the index of each point within `radius` of `center`, as far as a typed array has room.
   * @returns How many there are.
   */
  query(out: { [index: number]: number }, center: ReadonlyVec3, radius: number): number;
}

/** @param options `cellSize` is in metres, and best about the usual radius of a query. */
export function createSpatialHash(options: { readonly cellSize: number }): SpatialHash {
  return new WrappedGrid(positive('cellSize', options.cellSize));
}

/** More would be mostly empty, and fewer would mix far points. */
const BUCKETS_PER_POINT = 4;
/** So that cells can be counted in 32-bit integers. Points further out share the last cell. */
const LAST_CELL = 2 ** 29;

/**
 * The hash of a cell is its place in a grid that wraps around. Unlike a scrambling hash, this keeps
 * neighbours close in memory, so a row of cells is one run of sorted points.
 */
export class WrappedGrid implements SpatialHash {
  /** Of each point, in the order of the buckets. */
  indices = new Int32Array(0);
  positions = new Float64Array(0);
  /** Where each bucket's points start, and after the last, their count. */
  starts = new Int32Array(2);
  /** Buckets along each axis. X runs fastest. */
  readonly size = Int32Array.of(1, 1, 1);
  readonly #origin = new Int32Array(3);
  #buckets = new Int32Array(0);
  #perMetre: number;

  constructor(cellSize: number) {
    this.#perMetre = 1 / cellSize;
  }

  setCellSize(cellSize: number): void {
    this.#perMetre = 1 / cellSize;
  }

  build(points: ArrayLike<number>, count = points.length / 3): void {
    if (!Number.isInteger(count) || count < 0 || count * 3 > points.length)
      throw new ZfxError('ai/bad-option', `${points.length} numbers do not hold ${count} points`);
    if (count > this.indices.length) {
      const room = Math.max(count, 2 * this.indices.length);
      this.indices = new Int32Array(room);
      this.positions = new Float64Array(3 * room);
      this.#buckets = new Int32Array(room);
      this.starts = new Int32Array(BUCKETS_PER_POINT * room + 2);
    }
    this.#fit(points, count);
    const { size, starts, indices, positions } = this;
    const buckets = this.#buckets;
    const total = size[0] * size[1] * size[2];
    starts.fill(0, 0, total + 1);
    for (let i = 0; i < count; i++) {
      const row = this.#slot(points[3 * i + 2], 2) * size[1] + this.#slot(points[3 * i + 1], 1);
      starts[(buckets[i] = row * size[0] + this.#slot(points[3 * i], 0))]++;
    }
    for (let bucket = 1; bucket <= total; bucket++) starts[bucket] += starts[bucket - 1];
    for (let i = count - 1; i >= 0; i--) {
      const at = --starts[buckets[i]];
      indices[at] = i;
      for (let axis = 0; axis < 3; axis++) positions[3 * at + axis] = points[3 * i + axis];
    }
  }

  query(out: { [index: number]: number }, center: ReadonlyVec3, radius: number): number {
    const { size, starts, positions } = this;
    const x0 = this.#slot(center[0] - radius, 0);
    const y0 = this.#slot(center[1] - radius, 1);
    const z0 = this.#slot(center[2] - radius, 2);
    const columns = this.#span(center[0], radius, 0);
    const rows = this.#span(center[1], radius, 1);
    let found = 0;
    for (let z = this.#span(center[2], radius, 2) - 1; z >= 0; z--) {
      for (let y = 0; y < rows; y++) {
        const row = (((z0 + z) % size[2]) * size[1] + ((y0 + y) % size[1])) * size[0];
        for (let x = 0; x < columns; x++) {
          const bucket = row + ((x0 + x) % size[0]);
          for (let at = starts[bucket]; at < starts[bucket + 1]; at++) {
            const dx = positions[3 * at] - center[0];
            const dy = positions[3 * at + 1] - center[1];
            const dz = positions[3 * at + 2] - center[2];
            if (dx * dx + dy * dy + dz * dz <= radius * radius) out[found++] = this.indices[at];
          }
        }
      }
    }
    return found;
  }

  /** Covers the points' box, and folds it over until there are few enough buckets. */
  #fit(points: ArrayLike<number>, count: number): void {
    const { size } = this;
    for (let axis = 0; axis < 3; axis++) {
      let least = Infinity;
      let most = -Infinity;
      for (let i = axis; i < 3 * count; i += 3) {
        if (points[i] < least) least = points[i];
        if (points[i] > most) most = points[i];
      }
      this.#origin[axis] = this.#cell(least);
      size[axis] = Math.max(1, this.#cell(most) - this.#cell(least) + 1);
    }
    while (size[0] * size[1] * size[2] > Math.max(1, BUCKETS_PER_POINT * count)) {
      const longest = size.indexOf(Math.max(size[0], size[1], size[2]));
      size[longest] = (size[longest] + 1) >> 1;
    }
  }

  #cell(coordinate: number): number {
    const cell = Math.floor(coordinate * this.#perMetre);
    return (cell > LAST_CELL ? LAST_CELL : cell < -LAST_CELL ? -LAST_CELL : cell) | 0;
  }

  #slot(coordinate: number, axis: number): number {
    const size = this.size[axis];
    const cell = this.#cell(coordinate) - this.#origin[axis];
    return cell >= 0 && cell < size ? cell : ((cell % size) + size) % size;
  }

  /** How many buckets a query crosses along an axis, each counted once. */
  #span(center: number, radius: number, axis: number): number {
    return Math.min(this.size[axis], this.#cell(center + radius) - this.#cell(center - radius) + 1);
  }
}
