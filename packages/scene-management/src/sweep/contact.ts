import * as layout from './layout.js';
import { Planes } from './planes.js';
import { ALONG_SLOPE, BOX_SKIN, FLUSH, MAX_SINK, MIN_GAP, NO_APPROACH } from './tolerances.js';
import { SOLID_DEPTH, TILT_PER_METRE } from './tolerances.js';

const { APPROACH, BOX_LENGTH, CENTRE, FACE_PLANES_END, GAP, MOVE, PLANE_LENGTH } = layout;

/** Metres by which a box must overlap a face from every side, for none of its edges to matter. */
const WELL_WITHIN = 1 / 16;
/** The sine of the flattest approach that cannot be a slide along a neighbour that rounding tilted. */
const SQUARELY = 1 / 16;
/** The cosine above which two planes are parallel. */
const SAME_PLANE = 1 - 1e-12;

/**
 * Whether, where and with what normal one triangle stops a moving box. Times are shares of the
 * move.
 *
 * Judged alone, a triangle in a flat floor, or hidden under it, shows the box an edge that the
 * floor as a whole does not have. So a hit is then put to each triangle that the box touches
 * there, which may clear it, put it later or correct its normal.
 */
export class Contact {
  /** Fill its corners before `meet`. */
  readonly planes = new Planes(MIN_GAP);
  /** Fill its corners before `consult`. */
  readonly neighbour = new Planes(BOX_SKIN);
  /** The box at rest where it comes within `MIN_GAP`. */
  readonly touchingBox = new Float64Array(BOX_LENGTH);
  readonly normal = new Float64Array(3);
  /** When the box is `BOX_SKIN` short. */
  stop = 0.5;
  /** The triangle that gave the normal, and whether that is its face's. */
  triangle = -1;
  isFace = false;
  /** Whether the hit stands whatever is around it, so that there is no need to `consult`. */
  isCertain = false;
  /** Set it before `meet`. For a box that is sunk in a floor, even a wide face may be a hidden one. */
  isBoxFree = true;
  startSolid = false;
  /** When the box comes within `MIN_GAP`. */
  #reach = 0.5;
  /** The gap along the normal at that time. */
  #gap = 0.5;
  /** Whether the normal is still that of the triangle's own face, which the box is clear of. */
  #isOwnFace = false;
  readonly #axis = new Float64Array(3);
  readonly #probe = new Float64Array(2 * PLANE_LENGTH);

  /** Whether the triangle stops the box, judged alone. Sets `startSolid` either way. */
  meet(box: Float64Array, triangle: number): boolean {
    const planes = this.planes;
    this.startSolid = false;
    if (!planes.find(box)) return false;
    this.isCertain = this.isBoxFree && this.#meetsSquarely(box);
    if (this.isCertain) {
      this.triangle = triangle;
      return true;
    }
    const { values, end } = planes;
    const startGap = values[planes.widest + GAP];
    this.startSolid = startGap < -SOLID_DEPTH;

    let stop = 0;
    let reach = 0;
    for (let at = 0; at < end; at += PLANE_LENGTH) {
      const approach = values[at + APPROACH];
      if (approach <= NO_APPROACH || values[at + GAP] <= MIN_GAP) continue;
      stop = Math.max(stop, (values[at + GAP] - BOX_SKIN) / approach);
      reach = Math.max(reach, (values[at + GAP] - MIN_GAP) / approach);
    }
    this.stop = stop;
    this.#reach = reach;

    // A box that starts inside is held to the depth that it has.
    const surface = Math.min(0, startGap);
    const deepest = Math.min(-FLUSH, startGap - NO_APPROACH);
    let last = planes.widest;
    let lastTime = -Infinity;
    for (let at = 0; at < end; at += PLANE_LENGTH) {
      const approach = values[at + APPROACH];
      if (values[at + GAP] - approach * reach < deepest) continue;
      if (this.#staysClear(values, at, box)) return false;
      const time = (values[at + GAP] - surface) / approach;
      if (time <= lastTime) continue;
      last = at;
      lastTime = time;
    }

    // The last plane to be crossed is the one that is hit, unless the face ties with it.
    for (let at = 0; at < FACE_PLANES_END; at += PLANE_LENGTH) {
      const approach = values[at + APPROACH];
      const gap = values[at + GAP] - approach * lastTime;
      if (approach > NO_APPROACH && gap >= surface - FLUSH) last = at;
    }
    for (let i = 0; i < 3; i++) this.normal[i] = values[last + i];
    this.#gap = values[last + GAP] - values[last + APPROACH] * reach;
    this.isFace = last < FACE_PLANES_END;
    this.#isOwnFace = this.isFace && this.#gap >= 0;
    this.triangle = triangle;

    for (let i = 0; i < BOX_LENGTH; i++) this.touchingBox[i] = box[i];
    for (let i = 0; i < 3; i++) {
      this.touchingBox[CENTRE + i] += box[MOVE + i] * reach;
      this.touchingBox[MOVE + i] = 0;
    }
    return true;
  }

  /** Whether the hit still stands, given a triangle near `touchingBox`. */
  consult(box: Float64Array, triangle: number): boolean {
    const neighbour = this.neighbour;
    if (this.#liesInFace(neighbour.corners) || !neighbour.find(this.touchingBox)) return true;
    const { values, widest } = neighbour;
    const face = values[GAP] > values[PLANE_LENGTH + GAP] ? 0 : PLANE_LENGTH;
    // For a sunken corner near a seam, the shortest way out of one triangle is over its edge.
    const overlap = Math.min(0, values[widest + GAP]);
    const onFace = values[face + GAP] >= overlap - (overlap < -FLUSH ? MAX_SINK : FLUSH);
    const touched = onFace ? face : widest;
    const touchedGap = values[touched + GAP];

    // Only a surface that has the hit triangle behind it has a say.
    const axis = this.#axis;
    const probe = this.#probe;
    for (let i = 0; i < 3; i++) axis[i] = values[touched + i];
    this.planes.measure(probe, 0, axis, box);
    const protrusion = Math.min(0, touchedGap) - (probe[GAP] - probe[APPROACH] * this.#reach);
    const remoteness =
      Math.abs(box[CENTRE]) + Math.abs(box[CENTRE + 1]) + Math.abs(box[CENTRE + 2]);
    if (protrusion > FLUSH + Math.min(BOX_SKIN, remoteness * TILT_PER_METRE)) return true;
    // What may be only tilt can correct a normal, but must not let a free box into a real ridge.
    if (this.#staysClear(probe, 0, box)) return protrusion > FLUSH && touchedGap >= -SOLID_DEPTH;
    const stop = (probe[GAP] - BOX_SKIN) / probe[APPROACH];
    this.stop = Math.max(this.stop, Math.min(stop, this.#reach));

    // The surface is hit instead if it reaches out past the plane of the hit, or is a face
    // where the hit was on an edge.
    const normal = this.normal;
    neighbour.measure(probe, 0, normal, this.touchingBox);
    const reachesPast = probe[GAP] < Math.min(0, this.#gap) - FLUSH;
    if (reachesPast || (onFace && !this.isFace)) {
      for (let i = 0; i < 3; i++) normal[i] = axis[i];
      this.#gap = touchedGap;
      this.isFace = onFace;
      this.#isOwnFace = false;
      this.triangle = triangle;
    }
    return true;
  }

  /** Takes the common hit: from outside, into the face and not along it, well away from its edges. */
  #meetsSquarely(box: Float64Array): boolean {
    const { values, end } = this.planes;
    const face = values[GAP] >= 0 ? 0 : PLANE_LENGTH;
    const gap = values[face + GAP];
    const approach = values[face + APPROACH];
    if (gap < 0 || approach <= NO_APPROACH) return false;
    const lengthSquared =
      box[MOVE] * box[MOVE] + box[MOVE + 1] * box[MOVE + 1] + box[MOVE + 2] * box[MOVE + 2];
    if (approach * approach < SQUARELY * SQUARELY * lengthSquared) return false;
    const reach = gap > MIN_GAP ? (gap - MIN_GAP) / approach : 0;
    const x = values[face];
    const y = values[face + 1];
    const z = values[face + 2];
    for (let at = FACE_PLANES_END; at < end; at += PLANE_LENGTH) {
      if (values[at + GAP] - values[at + APPROACH] * reach < -WELL_WITHIN) continue;
      const cosine = x * values[at] + y * values[at + 1] + z * values[at + 2];
      if (Math.abs(cosine) < SAME_PLANE) return false;
    }
    this.stop = gap > BOX_SKIN + NO_APPROACH ? (gap - BOX_SKIN) / approach : 0;
    this.normal[0] = x;
    this.normal[1] = y;
    this.normal[2] = z;
    this.isFace = true;
    return true;
  }

  /** Whether a triangle lies in the very face that was hit, from outside, and so has nothing to add. */
  #liesInFace(corners: Float64Array): boolean {
    if (!this.#isOwnFace) return false;
    const own = this.planes.corners;
    const normal = this.normal;
    for (let i = 0; i < 9; i += 3) {
      const height =
        normal[0] * (corners[i] - own[0]) +
        normal[1] * (corners[i + 1] - own[1]) +
        normal[2] * (corners[i + 2] - own[2]);
      if (Math.abs(height) > NO_APPROACH) return false;
    }
    return true;
  }

  /** Whether a plane that parts the shapes at `#reach` does so for the rest of the move. */
  #staysClear(values: Float64Array, at: number, box: Float64Array): boolean {
    const approach = values[at + APPROACH];
    const endGap = values[at + GAP] - approach;
    if (approach <= NO_APPROACH || endGap >= MIN_GAP) return true;
    if (values[at + GAP] - approach * this.#reach > SOLID_DEPTH || endGap < -MAX_SINK) return false;
    const lengthSquared =
      box[MOVE] * box[MOVE] + box[MOVE + 1] * box[MOVE + 1] + box[MOVE + 2] * box[MOVE + 2];
    return approach * approach <= ALONG_SLOPE * ALONG_SLOPE * lengthSquared;
  }
}
