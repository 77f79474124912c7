import { ZfxError } from '@zfx/core';
import type { ReadonlyVec3 } from '@zfx/zfx3d';
import { badPortal, packPortals, type PackedPortals, type PortalOptions } from './packing.js';

export interface PortalGraphOptions {
  /** Sectors are numbers, from 0. They may have any shape: only their portals are needed. */
  readonly sectorCount: number;
  /** Packed ones are kept, not copied. */
  readonly portals: readonly PortalOptions[] | PackedPortals;
}

/** Metres by which a path may miss a portal and still pass, so that none slips between two. */
const EDGE_TOLERANCE = 1e-4;

/** Sectors, and the portals that join them. */
export class PortalGraph {
  readonly sectorCount: number;
  readonly portalCount: number;
  readonly portals: PackedPortals;
  /** By portal. Set one to 1 and nothing is seen through it, as with a closed door. */
  readonly shut: Uint8Array;
  /** @internal Sector `s` has the sides from `firstSide[s]` up to `firstSide[s + 1]`. */
  readonly firstSide: Uint32Array;
  /** @internal Indices into `portals.cells`: twice the portal, plus one from its back. */
  readonly sides: Uint32Array;
  readonly #point = new Float64Array(3);

  /** @internal */
  constructor({ sectorCount, portals }: PortalGraphOptions) {
    if (!(Number.isInteger(sectorCount) && sectorCount >= 0)) {
      throw new ZfxError(
        'portals/bad-sector',
        `A portal graph cannot have ${sectorCount} sectors.`,
      );
    }
    this.sectorCount = sectorCount;
    this.portals = 'cells' in portals ? portals : packPortals(portals);
    const { cells } = this.portals;
    this.portalCount = cells.length / 2;
    this.shut = new Uint8Array(this.portalCount);

    const firstSide = (this.firstSide = new Uint32Array(sectorCount + 1));
    cells.forEach((sector, side) => {
      if (sector < -1 || sector >= sectorCount)
        throw badPortal(side >> 1, `leads to sector ${sector}, and there are ${sectorCount}`);
      if (sector >= 0) firstSide[sector + 1]++;
    });
    for (let sector = 0; sector < sectorCount; sector++) firstSide[sector + 1] += firstSide[sector];
    const next = firstSide.slice();
    this.sides = new Uint32Array(firstSide[sectorCount]);
    cells.forEach((sector, side) => {
      if (sector >= 0) this.sides[next[sector]++] = side;
    });
  }

  /**
   * Where something that moves in a straight line from `sector` ends up, however many portals it
   * crosses. Neither walls nor shut portals stop it. A point in a portal counts as in front of it.
   */
  sectorAfter(sector: number, from: ReadonlyVec3, to: ReadonlyVec3): number {
    const { cells, planes } = this.portals;
    const point = this.#point;
    let done = 0;
    // A line crosses each portal once at most.
    for (let crossings = 0; crossings < this.portalCount; crossings++) {
      let soonest = Infinity;
      let next = -1;
      for (let i = this.firstSide[sector]; i < this.firstSide[sector + 1]; i++) {
        const side = this.sides[i];
        const plane = (side >> 1) * 4;
        let start = planes[plane + 3];
        let end = start;
        for (let axis = 0; axis < 3; axis++) {
          start += planes[plane + axis] * from[axis];
          end += planes[plane + axis] * to[axis];
        }
        const leaves = side & 1 ? start < 0 && end >= 0 : start >= 0 && end < 0;
        const share = start / (start - end);
        if (!leaves || cells[side ^ 1] < 0 || share < done - 1e-6 || share >= soonest) continue;
        for (let axis = 0; axis < 3; axis++)
          point[axis] = from[axis] + (to[axis] - from[axis]) * share;
        if (!this.#surroundsPoint(side >> 1)) continue;
        soonest = share;
        next = cells[side ^ 1];
      }
      if (next < 0) break;
      sector = next;
      done = soonest;
    }
    return sector;
  }

  #surroundsPoint(portal: number): boolean {
    const { planes, firstCorner, corners } = this.portals;
    const point = this.#point;
    const end = firstCorner[portal + 1] * 3;
    for (let a = end - 3, b = firstCorner[portal] * 3; b < end; a = b, b += 3) {
      let inside = 0;
      let lengthSquared = 0;
      for (let axis = 0; axis < 3; axis++) {
        const u = (axis + 1) % 3;
        const v = (axis + 2) % 3;
        const inward =
          planes[portal * 4 + u] * (corners[b + v] - corners[a + v]) -
          planes[portal * 4 + v] * (corners[b + u] - corners[a + u]);
        inside += inward * (point[axis] - corners[a + axis]);
        lengthSquared += inward * inward;
      }
      if (inside < -EDGE_TOLERANCE * Math.sqrt(lengthSquared)) return false;
    }
    return true;
  }
}

/**
 * Joins sectors by flat, convex openings, for `createPortalView` to look through. Throws
 * `portals/bad-portal` or `portals/bad-sector`.
 */
export function createPortalGraph(options: PortalGraphOptions): PortalGraph {
  return new PortalGraph(options);
}
