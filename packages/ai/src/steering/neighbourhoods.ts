import type { WrappedGrid } from './spatial-hash.js';

/** Each agent's sums: a push apart, headings and offsets as x, y and z, then a count. */
export const PUSH = 0;
export const HEADING = 3;
export const OFFSET = 6;
export const COUNT = 9;
export const SUMS = 10;

/** Metres. Two agents on one spot count as at least this far apart along X, so that they part. */
const LEAST_GAP = 1e-4;

/** Sums up what each agent's neighbours do, in the grid's order. Each pair is visited once. */
export class Neighbourhoods {
  readonly sums: Float64Array;
  /** To be filled before `gather`. */
  readonly headings: Float64Array;
  readonly #near: Int32Array;
  /** Starts and ends of runs of points: nine rows, each of which may wrap around. */
  readonly #runs = new Int32Array(36);

  constructor(capacity: number) {
    this.sums = new Float64Array(SUMS * capacity);
    this.headings = new Float64Array(3 * capacity);
    this.#near = new Int32Array(capacity + 1);
  }

  /** @param radius At most the grid's cell size. */
  gather(grid: WrappedGrid, count: number, radius: number): void {
    const { size, starts, positions } = grid;
    this.sums.fill(0, 0, SUMS * count);
    for (let z = 0, bucket = 0; z < size[2]; z++) {
      for (let y = 0; y < size[1]; y++) {
        for (let x = 0; x < size[0]; x++, bucket++) {
          if (starts[bucket] === starts[bucket + 1]) continue;
          const runs = this.#findRuns(grid, x, y, z);
          for (let i = starts[bucket]; i < starts[bucket + 1]; i++)
            this.#addPairs(positions, i, this.#findNear(positions, i, runs, radius));
        }
      }
    }
  }

  /** Lists the runs around a bucket. Rows before its own have had their turn. */
  #findRuns({ size, starts }: WrappedGrid, x: number, y: number, z: number): number {
    const runs = this.#runs;
    const nx = size[0];
    const ny = size[1];
    const nz = size[2];
    const left = nx <= 3 ? 0 : x === 0 ? nx - 1 : x - 1;
    const right = left + Math.min(3, nx);
    let length = 0;
    for (
      let k = 0, zk = z === 0 ? nz - 1 : z - 1;
      k < 3 && k < nz;
      k++, zk = zk + 1 === nz ? 0 : zk + 1
    ) {
      for (
        let j = 0, yj = y === 0 ? ny - 1 : y - 1;
        j < 3 && j < ny;
        j++, yj = yj + 1 === ny ? 0 : yj + 1
      ) {
        if (zk * ny + yj < z * ny + y) continue;
        const row = (zk * ny + yj) * nx;
        runs[length++] = starts[row + left];
        runs[length++] = starts[row + Math.min(right, nx)];
        if (right <= nx) continue;
        runs[length++] = starts[row];
        runs[length++] = starts[row + right - nx];
      }
    }
    return length;
  }

  /** Lists the later agents within reach. It counts without a branch, as most are just too far. */
  #findNear(positions: Float64Array, i: number, runCount: number, radius: number): number {
    const runs = this.#runs;
    const near = this.#near;
    const x = positions[3 * i];
    const y = positions[3 * i + 1];
    const z = positions[3 * i + 2];
    const reach = radius * radius;
    let found = 0;
    for (let run = 0; run < runCount; run += 2) {
      for (let j = Math.max(runs[run], i + 1), end = runs[run + 1]; j < end; j++) {
        const dx = positions[3 * j] - x;
        const dy = positions[3 * j + 1] - y;
        const dz = positions[3 * j + 2] - z;
        near[found] = j;
        found += +(dx * dx + dy * dy + dz * dz <= reach);
      }
    }
    return found;
  }

  #addPairs(positions: Float64Array, i: number, found: number): void {
    const { sums, headings } = this;
    const own = SUMS * i;
    for (let k = 0; k < found; k++) {
      const j = this.#near[k];
      const other = SUMS * j;
      let dx = positions[3 * j] - positions[3 * i];
      const dy = positions[3 * j + 1] - positions[3 * i + 1];
      const dz = positions[3 * j + 2] - positions[3 * i + 2];
      // Added and not assigned: the engine would box every `dx` that can be the constant itself.
      if (dx * dx + dy * dy + dz * dz < LEAST_GAP * LEAST_GAP) dx += 2 * LEAST_GAP;
      const falloff = 1 / (dx * dx + dy * dy + dz * dz);
      sums[own + PUSH] -= dx * falloff;
      sums[own + PUSH + 1] -= dy * falloff;
      sums[own + PUSH + 2] -= dz * falloff;
      sums[own + HEADING] += headings[3 * j];
      sums[own + HEADING + 1] += headings[3 * j + 1];
      sums[own + HEADING + 2] += headings[3 * j + 2];
      sums[own + OFFSET] += dx;
      sums[own + OFFSET + 1] += dy;
      sums[own + OFFSET + 2] += dz;
      sums[other + PUSH] += dx * falloff;
      sums[other + PUSH + 1] += dy * falloff;
      sums[other + PUSH + 2] += dz * falloff;
      sums[other + HEADING] += headings[3 * i];
      sums[other + HEADING + 1] += headings[3 * i + 1];
      sums[other + HEADING + 2] += headings[3 * i + 2];
      sums[other + OFFSET] -= dx;
      sums[other + OFFSET + 1] -= dy;
      sums[other + OFFSET + 2] -= dz;
      sums[other + COUNT]++;
    }
    sums[own + COUNT] += found;
  }
}
