// A box and a triangle are apart exactly when one of 13 axes separates them: the triangle's normal,
// the box's axes, or the cross product of an edge of each. Either way along an axis is one plane.
import { faceNormal } from '../triangles.js';
import * as layout from './layout.js';
import { PARALLEL_EDGE } from './tolerances.js';

export * from './layout.js';

const { CENTRE, MOVE, HALF, GAP, APPROACH, PLANE_LENGTH, FACE_PLANES_END } = layout;

// Unlike Math.max and Math.min these have no branch, which no processor could guess here.
const larger = (a: number, b: number): number => (a + b + Math.abs(a - b)) * 0.5;
const smaller = (a: number, b: number): number => (a + b - Math.abs(a - b)) * 0.5;

/** A triangle, and the planes between it and a box. */
export class Planes {
  readonly corners = new Float64Array(9);
  readonly values = new Float64Array(26 * PLANE_LENGTH);
  /** Where the planes in `values` end. */
  end = 0;
  /** Where the plane with the widest gap starts. That gap is negative if the shapes overlap. */
  widest = 0;
  /** Scratch, because a float64 argument would be allocated. */
  readonly #axis = new Float64Array(3);
  readonly #clearance: number;

  /** @param clearance Metres. A triangle that the box stays this far from is of no interest. */
  constructor(clearance: number) {
    this.#clearance = clearance;
    for (let i = 0; i < 3; i++) {
      const at = FACE_PLANES_END + 2 * PLANE_LENGTH * i;
      this.values[at + i] = 1;
      this.values[at + PLANE_LENGTH + i] = -1;
    }
  }

  /**
   * Finds the planes of `corners`. Gives up, with false, once one keeps the whole move clear. Every
   * step of a character spends most of its time here, so all is kept in locals.
   */
  find(box: Float64Array): boolean {
    const corners = this.corners;
    const values = this.values;
    const clearance = this.#clearance;
    let end = FACE_PLANES_END;
    /** Where the planes start of the box's axis that the triangle is square to, if any. */
    let square = 0;
    // The box's axes are the cheapest, and clear the most.
    for (let i = 0; i < 3; i++, end += 2 * PLANE_LENGTH) {
      const a = corners[i];
      const b = corners[i + 3];
      const c = corners[i + 6];
      const above = -(larger(larger(a, b), c) - box[CENTRE + i]) - box[HALF + i];
      const below = smaller(smaller(a, b), c) - box[CENTRE + i] - box[HALF + i];
      const rise = box[MOVE + i];
      if (above >= clearance && above + rise >= clearance) return false;
      if (below >= clearance && below - rise >= clearance) return false;
      if (a === b && b === c) square = end;
      // Their normals never change.
      values[end + GAP] = above;
      values[end + APPROACH] = -rise;
      values[end + PLANE_LENGTH + GAP] = below;
      values[end + PLANE_LENGTH + APPROACH] = rise;
    }

    if (square > 0) {
      for (let at = 0; at < FACE_PLANES_END; at++) values[at] = values[square + at];
    } else {
      faceNormal(this.#axis, corners);
      this.measure(values, 0, this.#axis, box);
      for (let at = 0; at < FACE_PLANES_END; at += PLANE_LENGTH) {
        const gap = values[at + GAP];
        if (gap >= clearance && gap - values[at + APPROACH] >= clearance) return false;
      }
    }

    for (let i = 0, j = 1, k = 2; i < 3; j = k, k = i++) {
      // The triangle as seen along axis i, from the box's centre.
      let fromY = corners[j] - box[CENTRE + j];
      let fromZ = corners[k] - box[CENTRE + k];
      let toY = corners[3 + j] - box[CENTRE + j];
      let toZ = corners[3 + k] - box[CENTRE + k];
      let tipY = corners[6 + j] - box[CENTRE + j];
      let tipZ = corners[6 + k] - box[CENTRE + k];
      if ((fromY === toY && toY === tipY) || (fromZ === toZ && toZ === tipZ)) continue;
      for (let from = 0; from < 9; from += 3) {
        const u = toY - fromY;
        const v = toZ - fromZ;
        const along = corners[(from === 6 ? 0 : from + 3) + i] - corners[from + i];
        // With a zero, the cross product is a box axis again.
        if (u !== 0 && v !== 0 && u * u + v * v >= along * along * PARALLEL_EDGE) {
          const length = Math.sqrt(u * u + v * v);
          const y = v / length;
          const z = -u / length;
          const edge = y * fromY + z * fromZ;
          const tip = y * tipY + z * tipZ;
          const radius = Math.abs(y) * box[HALF + j] + Math.abs(z) * box[HALF + k];
          const above = -larger(edge, tip) - radius;
          const below = smaller(edge, tip) - radius;
          const rise = y * box[MOVE + j] + z * box[MOVE + k];
          if (above >= clearance && above + rise >= clearance) return false;
          if (below >= clearance && below - rise >= clearance) return false;
          values[end + i] = values[end + PLANE_LENGTH + i] = 0;
          values[end + j] = y;
          values[end + k] = z;
          values[end + GAP] = above;
          values[end + APPROACH] = -rise;
          end += PLANE_LENGTH;
          values[end + j] = -y;
          values[end + k] = -z;
          values[end + GAP] = below;
          values[end + APPROACH] = rise;
          end += PLANE_LENGTH;
        }
        const lastY = fromY;
        const lastZ = fromZ;
        fromY = toY;
        fromZ = toZ;
        toY = tipY;
        toZ = tipZ;
        tipY = lastY;
        tipZ = lastZ;
      }
    }

    let widest = 0;
    let widestGap = values[GAP];
    for (let at = PLANE_LENGTH; at < end; at += PLANE_LENGTH) {
      if (values[at + GAP] <= widestGap) continue;
      widest = at;
      widestGap = values[at + GAP];
    }
    this.widest = widest;
    this.end = end;
    return true;
  }

  /** Writes the two planes on an axis to `out` at `at`: first the one that faces along it. */
  measure(out: Float64Array, at: number, axis: Float64Array, box: Float64Array): void {
    const corners = this.corners;
    const x = axis[0];
    const y = axis[1];
    const z = axis[2];
    let min = Infinity;
    let max = -Infinity;
    for (let i = 0; i < 9; i += 3) {
      const height =
        x * (corners[i] - box[CENTRE]) +
        y * (corners[i + 1] - box[CENTRE + 1]) +
        z * (corners[i + 2] - box[CENTRE + 2]);
      if (height < min) min = height;
      if (height > max) max = height;
    }
    const radius =
      Math.abs(x) * box[HALF] + Math.abs(y) * box[HALF + 1] + Math.abs(z) * box[HALF + 2];
    const rise = x * box[MOVE] + y * box[MOVE + 1] + z * box[MOVE + 2];
    out[at] = x;
    out[at + 1] = y;
    out[at + 2] = z;
    out[at + GAP] = -max - radius;
    out[at + APPROACH] = -rise;
    at += PLANE_LENGTH;
    out[at] = -x;
    out[at + 1] = -y;
    out[at + 2] = -z;
    out[at + GAP] = min - radius;
    out[at + APPROACH] = rise;
  }
}
