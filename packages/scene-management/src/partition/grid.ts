import { checkCount } from '../options.js';
import { readCorners, type TriangleSoup } from '../triangles.js';
import { BspBuilder, type BspOptions } from './bsp-builder.js';
import { leafOf, type Cell } from './cells.js';
import { Partition, type PartitionTree } from './partition-tree.js';
import { axialCut, divide, toSoup } from './pieces.js';

/** For `createOctree` and `createQuadtree`. */
export interface OctreeOptions {
  /** A cell with more polygons than this is divided. Default 10. */
  readonly leafSize?: number | undefined;
  /** Default 8. The root's depth is 0. */
  readonly maxDepth?: number | undefined;
  /** Puts a BSP in each leaf, so that `sortPolygons` is exact within it too. */
  readonly leafBsp?: boolean | Omit<BspOptions, 'kind'> | undefined;
}

/** Cells any smaller would be lost in float32. */
const DEEPEST = 20;
/** Triangles that lie on each other never come apart, so each gets only this many polygons. */
const POLYGONS_PER_TRIANGLE = 32;
const MAX_POLYGONS = 8_000_000;

/** Divides a cube around the triangles into eight, again and again. */
export function createOctree(triangles: TriangleSoup, options: OctreeOptions = {}): PartitionTree {
  return createGrid(triangles, [0, 1, 2], options);
}

/** Divides the ground into four, again and again. Each cell has the full height. */
export function createQuadtree(
  triangles: TriangleSoup,
  options: OctreeOptions = {},
): PartitionTree {
  return createGrid(triangles, [0, 2], options);
}

function createGrid(triangles: TriangleSoup, axes: number[], options: OctreeOptions): Partition {
  const { leafSize = 10, maxDepth = 8, leafBsp = false } = options;
  checkCount('leafSize', leafSize, 1);
  checkCount('maxDepth', maxDepth, 0, DEEPEST);
  const soup = toSoup(readCorners(triangles));
  const { box, tolerance } = soup;
  const bsp =
    leafBsp && new BspBuilder(soup, { ...(leafBsp === true ? {} : leafBsp), kind: 'node' });

  const grow = (
    cell: Cell,
    centre: number[],
    half: number,
    depth: number,
    budget: number,
  ): Cell => {
    if (cell.pieces.length > leafSize && depth < maxDepth) {
      const cuts = axes.map((axis, i) => axialCut(axis, centre[i]));
      let parts = [cell.pieces];
      for (const cut of cuts) {
        const sides = parts.map((part) => divide(part, cut, tolerance));
        parts = [...sides.map(({ back }) => back), ...sides.map(({ front }) => front)];
      }
      const total = parts.reduce((sum, part) => sum + part.length, 0);
      if (total <= budget) {
        const children = parts.map((part, place) => {
          if (part.length === 0) return undefined;
          const middle = centre.map((value, i) => value + ((place >> i) & 1 ? half : -half) / 2);
          return grow(leafOf(part), middle, half / 2, depth + 1, (budget * part.length) / total);
        });
        return { pieces: [], cuts, children, isSolid: false };
      }
    }
    return bsp ? bsp.build(cell.pieces) : cell;
  };

  const count = soup.pieces.length;
  if (count === 0) return new Partition(soup, leafOf([]));
  const centre = axes.map((axis) => (box[axis] + box[axis + 3]) / 2);
  const half = Math.max(...axes.map((axis) => box[axis + 3] - box[axis])) / 2;
  const region = [...box];
  axes.forEach((axis, i) => {
    region[axis] = centre[i] - half;
    region[axis + 3] = centre[i] + half;
  });
  const budget = Math.min(count * POLYGONS_PER_TRIANGLE, MAX_POLYGONS);
  return new Partition(soup, grow(leafOf(soup.pieces), centre, half, 0, budget), region);
}
