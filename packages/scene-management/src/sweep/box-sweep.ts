import type { ReadonlyVec3 } from '@zfx/zfx3d';
import { badQuery, readVector } from '../limits.js';
import type { Trace } from '../trace.js';
import { Candidates, EDGE_RANK } from './candidates.js';
import { Contact } from './contact.js';
import * as layout from './layout.js';
import { BOX_SKIN } from './tolerances.js';

const { BOX_LENGTH, CENTRE, HALF, MOVE } = layout;

/** What a sweep needs of a tree. It keeps a list of triangles, with room for each one twice. */
export interface TriangleFinder {
  /**
   * Lists, from place `start` on, at least the triangles that a moving box meets. Their order
   * must not depend on the box.
   * @returns Where the list ends.
   */
  find(box: Float64Array, start: number): number;
  /** Writes the nine numbers of the triangle at a place in the list, and returns its index. */
  read(corners: Float64Array, place: number): number;
}

/** Metres. A long move is searched in legs, each twice the last, so that an early hit ends it. */
export const FIRST_LEG = 2;
/** Added to a box to find triangles: the skin, and as much again for rounding. */
export const SEARCH_MARGIN = 2 * BOX_SKIN;
/** The same to find what may stop it. Under the skin, which leaves out what it only slides along. */
const HIT_MARGIN = (7 / 8) * BOX_SKIN;

/** Sweeps boxes through the triangles of any tree. */
export class BoxSweep {
  readonly #finder: TriangleFinder;
  readonly #contact = new Contact();
  readonly #box = new Float64Array(BOX_LENGTH);
  readonly #search = new Float64Array(BOX_LENGTH);
  readonly #target = new Float64Array(3);
  readonly #candidates = new Candidates();
  readonly #normal = new Float64Array(3);

  constructor(finder: TriangleFinder) {
    this.#finder = finder;
  }

  trace(out: Trace, from: ReadonlyVec3, to: ReadonlyVec3, halfExtents: ReadonlyVec3): boolean {
    this.#readBox(from, to, halfExtents);
    this.#contact.isBoxFree = true;
    const isHit = this.#sweep(out);
    if (!isHit || !out.startSolid) return isHit;
    this.#contact.isBoxFree = false;
    return this.#sweep(out);
  }

  #sweep(out: Trace): boolean {
    const box = this.#box;
    const search = this.#search;
    const contact = this.#contact;
    const candidates = this.#candidates;
    const length = Math.sqrt(
      box[MOVE] * box[MOVE] + box[MOVE + 1] * box[MOVE + 1] + box[MOVE + 2] * box[MOVE + 2],
    );
    let fraction = 1;
    let triangle = -1;
    let bestRank = 0;
    let startSolid = false;

    for (let legStart = 0, leg = FIRST_LEG / length; legStart < fraction; leg *= 2) {
      const legEnd = Math.min(fraction, legStart + leg);
      for (let i = 0; i < 3; i++) {
        search[CENTRE + i] = box[CENTRE + i] + box[MOVE + i] * legStart;
        search[MOVE + i] = box[MOVE + i] * (legEnd - legStart);
        search[HALF + i] = box[HALF + i] + HIT_MARGIN;
      }
      const end = this.#finder.find(search, 0);
      candidates.fill(this.#finder, end, box);
      for (let at = 0; at < candidates.count; at++) {
        candidates.promote(at);
        const earliest = candidates.stops[at];
        if (earliest > fraction) continue;
        if (earliest === fraction && candidates.ranks[at] >= bestRank) continue;
        const candidate = this.#finder.read(contact.planes.corners, candidates.places[at]);
        const isHit = contact.meet(box, candidate);
        startSolid ||= contact.startSolid;
        if (!isHit || contact.stop > fraction) continue;
        // Ties go to faces, then to the lowest triangle, whatever order they are found in.
        const rank = contact.isFace ? candidate : candidate + EDGE_RANK;
        if (contact.stop === fraction && rank >= bestRank) continue;
        if (!this.#standsAmongNeighbours(end) || contact.stop > fraction) continue;
        if (contact.stop === fraction && rank >= bestRank) continue;
        fraction = contact.stop;
        triangle = contact.triangle;
        bestRank = rank;
        for (let i = 0; i < 3; i++) this.#normal[i] = contact.normal[i];
      }
      legStart = legEnd;
    }

    const isHit = triangle >= 0;
    for (let i = 0; i < 3; i++) {
      out.position[i] = isHit ? box[CENTRE + i] + box[MOVE + i] * fraction : this.#target[i];
      // Adding zero turns -0 into 0.
      out.normal[i] = isHit ? this.#normal[i] + 0 : 0;
    }
    out.fraction = fraction;
    out.distance = length * fraction;
    out.triangle = triangle;
    out.startSolid = startSolid;
    return isHit;
  }

  #readBox(from: ReadonlyVec3, to: ReadonlyVec3, halfExtents: ReadonlyVec3): void {
    const box = this.#box;
    readVector(box, CENTRE, from, 'from');
    readVector(this.#target, 0, to, 'to');
    readVector(box, HALF, halfExtents, 'halfExtents');
    for (let i = 0; i < 3; i++) {
      if (box[HALF + i] < 0) {
        throw badQuery(`"halfExtents" is [${halfExtents.join(', ')}]. None may be negative.`);
      }
      box[MOVE + i] = this.#target[i] - box[CENTRE + i];
      // A thinner box would slip along a seam, being only flush with the triangles on each side.
      box[HALF + i] = Math.max(box[HALF + i], BOX_SKIN);
    }
  }

  /** Puts the contact to each triangle that touches it. `start` is where the list has room. */
  #standsAmongNeighbours(start: number): boolean {
    const contact = this.#contact;
    if (contact.isCertain) return true;
    const search = this.#search;
    for (let i = 0; i < BOX_LENGTH; i++) search[i] = contact.touchingBox[i];
    for (let i = 0; i < 3; i++) search[HALF + i] += SEARCH_MARGIN;
    const end = this.#finder.find(search, start);
    for (let place = start; place < end; place++) {
      const triangle = this.#finder.read(contact.neighbour.corners, place);
      if (!contact.consult(this.#box, triangle)) return false;
    }
    return true;
  }
}
