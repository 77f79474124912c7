import type { TriangleFinder } from './box-sweep.js';
import * as layout from './layout.js';
import { BOX_SKIN, MIN_GAP } from './tolerances.js';

const { CENTRE, HALF, MOVE } = layout;

/** Added to a triangle's index if it is hit on an edge. Above every index. */
export const EDGE_RANK = 1 << 28;
/** Metres. A hair over the exact test's own limits, so that rounding drops nothing that it would take. */
const CLEAR = MIN_GAP + 1e-9;
const FAR = BOX_SKIN + 1e-9;
/** So many are taken best first. The best nearly always decides, and a full sort would cost more. */
const SORTED = 4;

/**
 * The triangles that a sweep has to test exactly, with the best that each could do as judged by its
 * plane. Most then lose to an earlier hit, untested.
 */
export class Candidates {
  count = 0;
  /** In the finder's list. */
  places = new Int32Array(64);
  /** The earliest share of the move, or -1 if the box may start in it. */
  stops = new Float64Array(64);
  /** The lowest rank. */
  ranks = new Int32Array(64);
  readonly #corners = new Float64Array(9);

  /** Takes those of the finder's first `end` whose planes the box comes near. */
  fill(finder: TriangleFinder, end: number, box: Float64Array): void {
    if (end > this.places.length) {
      this.places = new Int32Array(2 * end);
      this.stops = new Float64Array(2 * end);
      this.ranks = new Int32Array(2 * end);
    }
    const corners = this.#corners;
    const centreX = box[CENTRE];
    const centreY = box[CENTRE + 1];
    const centreZ = box[CENTRE + 2];
    const moveX = box[MOVE];
    const moveY = box[MOVE + 1];
    const moveZ = box[MOVE + 2];
    const halfX = box[HALF];
    const halfY = box[HALF + 1];
    const halfZ = box[HALF + 2];
    let count = 0;
    for (let place = 0; place < end; place++) {
      const triangle = finder.read(corners, place);
      const ux = corners[3] - corners[0];
      const uy = corners[4] - corners[1];
      const uz = corners[5] - corners[2];
      const vx = corners[6] - corners[0];
      const vy = corners[7] - corners[1];
      const vz = corners[8] - corners[2];
      // Lengths are in units of this normal's, which saves dividing by it.
      const x = uy * vz - uz * vy;
      const y = uz * vx - ux * vz;
      const z = ux * vy - uy * vx;
      const unit = Math.sqrt(x * x + y * y + z * z);
      const height =
        x * (centreX - corners[0]) + y * (centreY - corners[1]) + z * (centreZ - corners[2]);
      const rise = x * moveX + y * moveY + z * moveZ;
      const gap =
        Math.abs(height) - Math.abs(x) * halfX - Math.abs(y) * halfY - Math.abs(z) * halfZ;
      const approach = height > 0 ? -rise : rise;
      if (gap > CLEAR * unit && gap - approach > CLEAR * unit) continue;

      let stop = gap < 0 ? -1 : 0;
      if (gap > FAR * unit && approach > 0) stop = (gap - FAR * unit) / approach;
      else if (gap < 0 && isOutsideBounds(corners, box)) stop = 0;
      this.places[count] = place;
      this.stops[count] = stop;
      // A face that the box moves along can be hit only on an edge.
      this.ranks[count++] = rise === 0 ? triangle + EDGE_RANK : triangle;
    }
    this.count = count;
  }

  /** Puts the most promising of those from `at` on at `at`. */
  promote(at: number): void {
    if (at >= SORTED) return;
    const { places, stops, ranks } = this;
    let best = at;
    for (let i = at + 1; i < this.count; i++) {
      if (stops[i] < stops[best] || (stops[i] === stops[best] && ranks[i] < ranks[best])) best = i;
    }
    const place = places[best];
    const stop = stops[best];
    const rank = ranks[best];
    places[best] = places[at];
    stops[best] = stops[at];
    ranks[best] = ranks[at];
    places[at] = place;
    stops[at] = stop;
    ranks[at] = rank;
  }
}

function isOutsideBounds(corners: Float64Array, box: Float64Array): boolean {
  let isOutside = 0;
  for (let i = 0; i < 3; i++) {
    const low = box[CENTRE + i] - box[HALF + i];
    const high = box[CENTRE + i] + box[HALF + i];
    const a = corners[i];
    const b = corners[i + 3];
    const c = corners[i + 6];
    // No branch to guess.
    isOutside |=
      (+(a <= low) & +(b <= low) & +(c <= low)) | (+(a >= high) & +(b >= high) & +(c >= high));
  }
  return isOutside !== 0;
}
