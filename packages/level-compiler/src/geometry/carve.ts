import { boxAround, boxesTouch } from '@zfx/level/geometry';
import { BOTH, FRONT, ON, sidesOf } from '@zfx/level/internal';
import type { Plane, Polygon } from '@zfx/level/geometry';
import { BoxIndex } from './box-index.js';
import { alignment, NEARLY_PARALLEL } from './planes.js';
import { splitPolygon } from './polygons.js';
import type { Solid, SolidSide } from './solid.js';
import { TOUCHING } from './tolerances.js';

// These bound the work on brushes heaped in one place. Past them, hidden parts of a face are kept.
const MAX_NEIGHBOURS = 4096;
const MAX_PARTS = 2048;

/** Pieces of one face of a brush. */
export interface Exposed {
  readonly solid: Solid;
  readonly side: SolidSide;
  readonly parts: Polygon[];
}

/**
 * Whether a brush hides what it covers of another's face.
 * @param flush Its own side in the same plane and facing the same way, if that is how they meet.
 */
export type Hides = (other: Solid, flush: SolidSide | undefined, face: Exposed) => boolean;

/** Among walls, of which exactly one must keep each piece of their common surface. */
export const hidesWall: Hides = (other, flush, { solid, side }) => {
  if (!flush) return true;
  const rank = ({ opaque, material }: SolidSide): number => (opaque ? 2 : material.kind ? 1 : 0);
  return rank(flush) === rank(side) ? other.order > solid.order : rank(flush) > rank(side);
};

/** Among all that is drawn. */
export const hidesFromSight: Hides = (other, flush, { solid, side }) => {
  const isLater = other.order > solid.order;
  if (solid.isLiquid) {
    if (other.isLiquid) return !flush || (flush.material.kind !== undefined && isLater);
    return flush ? flush.opaque || other.buries : other.buries;
  }
  if (!flush) return other.buries;
  return isLater && (flush.opaque || flush.material.texture === side.material.texture);
};

/** Brushes that take the hidden parts out of faces. */
export class Carver {
  readonly #solids: readonly Solid[];
  readonly #index: BoxIndex;
  readonly #hides: Hides;

  constructor(solids: readonly Solid[], hides: Hides) {
    this.#solids = solids;
    this.#index = BoxIndex.of(solids.map(({ box }) => box));
    this.#hides = hides;
  }

  near(box: Solid['box'], margin: number): Solid[] {
    return this.#index.find(box, margin, MAX_NEIGHBOURS).map((i) => this.#solids[i]);
  }

  /** What stays in view of a face. */
  carve(face: Exposed): Exposed {
    const { solid, side } = face;
    const box = boxAround(side.polygon);
    const cutters: Solid[] = [];
    for (const index of this.#index.find(box, TOUCHING, MAX_NEIGHBOURS)) {
      const other = this.#solids[index];
      if (other === solid) continue;
      const reach = reachOver(side.polygon, other.planes);
      if (reach === FRONT) continue;
      // Most hidden faces lie wholly against one brush, and need no cutting.
      if (reach !== BOTH && this.#subtract([], side.polygon, other, face)) {
        return { solid, side, parts: [] };
      }
      cutters.push(other);
    }
    // Large brushes first, so that small ones cut only what is left, and in fewer places.
    if (cutters.length > 1) cutters.sort((a, b) => girth(b) - girth(a) || a.order - b.order);

    let { parts } = face;
    for (const other of cutters) {
      if (parts.length === 0 || parts.length > MAX_PARTS) break;
      const rest: Polygon[] = [];
      for (const part of parts) {
        const count = rest.length;
        const isNear = parts.length === 1 || boxesTouch(boxAround(part), other.box, TOUCHING);
        if (isNear && this.#subtract(rest, part, other, face)) continue;
        rest.length = count;
        rest.push(part);
      }
      parts = rest;
    }
    return { solid, side, parts };
  }

  /** Whether `other` hides some of a polygon. If so, `outside` has received the rest. */
  #subtract(outside: Polygon[], polygon: Polygon, other: Solid, face: Exposed): boolean {
    let inside = polygon;
    let flush: SolidSide | undefined;
    // Parallel sides come last: only where two brushes overlap does it matter whether they are flush.
    for (let pass = 0; pass < 2; pass++) {
      for (const side of other.sides) {
        const cosine = alignment(side.plane, face.side.plane);
        if (Math.abs(cosine) > NEARLY_PARALLEL !== (pass === 1)) continue;
        const sides = sidesOf(inside, side.plane, TOUCHING);
        if (sides === FRONT) return false;
        if (sides === ON && cosine > NEARLY_PARALLEL) flush = side;
        if (sides !== BOTH) continue;
        const front: Polygon = [];
        const back: Polygon = [];
        splitPolygon(front, back, inside, side.plane, TOUCHING);
        outside.push(front);
        inside = back;
      }
    }
    return this.#hides(other, flush, face);
  }
}

/** `FRONT` if a polygon is clear of the space behind the planes, `BOTH` if some cross it. */
function reachOver(polygon: Polygon, planes: readonly Plane[]): number {
  let reach = ON;
  for (const plane of planes) {
    const sides = sidesOf(polygon, plane, TOUCHING);
    if (sides === FRONT) return FRONT;
    if (sides === BOTH) reach = BOTH;
  }
  return reach;
}

function girth({ box }: Solid): number {
  return box[3] - box[0] + box[4] - box[1] + box[5] - box[2];
}
