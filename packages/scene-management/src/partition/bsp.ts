import { ZfxError } from '@zfx/core';
import type { ReadonlyVec3 } from '@zfx/zfx3d';
import { readCorners, type TriangleSoup } from '../triangles.js';
import { BspBuilder, type BspKind, type BspOptions } from './bsp-builder.js';
import { Partition, type PartitionTree } from './partition-tree.js';
import { toSoup, type Soup } from './pieces.js';

/** A binary space partition, whose cuts are its triangles' own planes. */
export interface Bsp extends PartitionTree {
  readonly kind: BspKind;
  /**
   * Whether a point is behind the surface. It needs the kind `solid`, and triangles that are
   * closed, face the empty side, and have none inside a solid.
   */
  isSolid(point: ReadonlyVec3): boolean;
}

/**
 * Copies triangles into a tree whose cuts are their own planes: for an exact drawing order, convex
 * rooms or telling solid from air. For traces, `createBvh` is faster. Throws `bsp/too-complex` past
 * 2 million splits.
 */
export function createBsp(triangles: TriangleSoup, options: BspOptions = {}): Bsp {
  const soup = toSoup(readCorners(triangles));
  return new BinaryPartition(soup, new BspBuilder(soup, options));
}

export class BinaryPartition extends Partition implements Bsp {
  readonly kind: BspKind;
  /** Four numbers to a triangle. */
  readonly trianglePlanes: Float64Array;

  constructor(soup: Soup, builder: BspBuilder) {
    super(soup, builder.build(soup.pieces));
    this.kind = builder.kind;
    this.trianglePlanes = new Float64Array(this.triangleCount * 4);
    for (const { plane, triangle } of soup.pieces) this.trianglePlanes.set(plane, triangle * 4);
  }

  isSolid(point: ReadonlyVec3): boolean {
    if (this.kind !== 'solid') throw wrongKind('isSolid', this.kind, "'solid'");
    return this.cells.solid[this.cellAt(point)] === 1;
  }
}

export function wrongKind(what: string, kind: string, wanted: string): ZfxError {
  return new ZfxError('bsp/wrong-kind', `${what} needs a BSP of kind ${wanted}, not '${kind}'.`);
}
