import type { ReadonlyAabb, Vec3 } from '@zfx/zfx3d';
import { TreeQueries } from '../queries/tree-queries.js';
import type { TriangleTree } from '../queries/triangle-tree.js';
import { HeightGrid } from './grid.js';
import type { HeightMap } from './height-map.js';
import { HeightSearch } from './search.js';

export interface HeightFieldOptions {
  /** The x and z of the first sample, at the north-west. By default the middle is at the origin. */
  readonly corner?: readonly [number, number];
}

/** The ground that a height map describes. Every query meets its triangles at full detail. */
export interface HeightField extends Omit<TriangleTree, 'listCells' | 'dispose'> {
  readonly columns: number;
  readonly rows: number;
  /** Do not change them: make a new field. */
  readonly heights: Float32Array;
  readonly spacing: readonly [number, number];
  /** @internal */
  readonly grid: HeightGrid;
  /** The height of its triangles at a place. Outside the map, that of the nearest edge. */
  heightAt(x: number, z: number): number;
  /** A unit normal that varies smoothly from place to place, unlike a trace's. */
  normalAt<Out extends Vec3>(out: Out, x: number, z: number): Out;
}

const clamp = (value: number, last: number): number => Math.max(0, Math.min(last, value));

class Field extends TreeQueries implements HeightField {
  readonly columns: number;
  readonly rows: number;
  readonly heights: Float32Array;
  readonly spacing: readonly [number, number];
  readonly grid: HeightGrid;

  constructor(grid: HeightGrid) {
    super(new HeightSearch(grid), boundsOf(grid), 2 * grid.across(0) * grid.down(0));
    this.columns = grid.columns;
    this.rows = grid.rows;
    this.heights = grid.heights;
    this.spacing = grid.spacing;
    this.grid = grid;
  }

  heightAt(x: number, z: number): number {
    const { columns, rows, heights, spacing } = this;
    const { xs, zs } = this.grid;
    const column = clamp(Math.floor((x - xs[0]) / spacing[0]), columns - 2);
    const row = clamp(Math.floor((z - zs[0]) / spacing[1]), rows - 2);
    const u = clamp((x - xs[column]) / (xs[column + 1] - xs[column]), 1);
    const v = clamp((z - zs[row]) / (zs[row + 1] - zs[row]), 1);
    const at = row * columns + column;
    const northEast = heights[at + 1];
    const southWest = heights[at + columns];
    return u + v <= 1
      ? heights[at] * (1 - u - v) + northEast * u + southWest * v
      : heights[at + columns + 1] * (u + v - 1) + northEast * (1 - v) + southWest * (1 - u);
  }

  normalAt<Out extends Vec3>(out: Out, x: number, z: number): Out {
    const { min, max } = this.bounds;
    x = Math.max(min[0], Math.min(max[0], x));
    z = Math.max(min[2], Math.min(max[2], z));
    const west = Math.max(min[0], x - this.spacing[0]);
    const east = Math.min(max[0], x + this.spacing[0]);
    const north = Math.max(min[2], z - this.spacing[1]);
    const south = Math.min(max[2], z + this.spacing[1]);
    const fallX = (this.heightAt(west, z) - this.heightAt(east, z)) / (east - west);
    const fallZ = (this.heightAt(x, north) - this.heightAt(x, south)) / (south - north);
    const length = Math.sqrt(fallX * fallX + 1 + fallZ * fallZ);
    out[0] = fallX / length;
    out[1] = 1 / length;
    out[2] = fallZ / length;
    return out;
  }
}

function boundsOf(grid: HeightGrid): ReadonlyAabb {
  const box = new Float64Array(6);
  grid.readBox(box, grid.top, 0, 0);
  return { min: [box[0], box[1], box[2]], max: [box[3], box[4], box[5]] };
}

/**
 * Ground that answers traces, so that a character can walk on it. Its heights cannot be changed.
 * Throws `terrain/bad-height-map` or `terrain/too-large`.
 */
export function createHeightField(map: HeightMap, options: HeightFieldOptions = {}): HeightField {
  return new Field(new HeightGrid(map, options.corner));
}
