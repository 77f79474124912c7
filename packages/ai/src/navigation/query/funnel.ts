import { vec3, type ReadonlyVec3 } from '@zfx/zfx3d';
import { turn } from '../plane.js';

/** Body widths by which a path keeps clear of a corner, where there is room. */
const CLEARANCE = 0.4;
/** The largest share of an opening that is given up at each end. */
const MAX_NARROWING = 0.45;

/** The openings that a walk passes through, and the shortest line through them. */
export class Funnel {
  readonly #clearance: number;
  readonly #lefts: ReadonlyVec3[] = [];
  readonly #rights: ReadonlyVec3[] = [];

  constructor(width: number) {
    this.#clearance = CLEARANCE * width;
  }

  add(left: ReadonlyVec3, right: ReadonlyVec3): void {
    const share = Math.min(MAX_NARROWING, this.#clearance / vec3.horizontalDistance(left, right));
    this.#lefts.push(vec3.lerp(vec3.create(), left, right, share));
    this.#rights.push(vec3.lerp(vec3.create(), right, left, share));
  }

  /** The corners between two points. The openings are then forgotten. */
  pull(from: ReadonlyVec3, to: ReadonlyVec3): ReadonlyVec3[] {
    const lefts = [from, ...this.#lefts.splice(0), to];
    const rights = [from, ...this.#rights.splice(0), to];
    const corners: ReadonlyVec3[] = [];
    let apex = from;
    let left = 1;
    let right = 1;
    for (let i = 2; i < lefts.length; i++) {
      const passesLeft = turn(apex, lefts[left], rights[i]) > 0;
      if (passesLeft || turn(apex, rights[right], lefts[i]) < 0) {
        apex = passesLeft ? lefts[left] : rights[right];
        corners.push(apex);
        i = left = right = (passesLeft ? left : right) + 1;
        continue;
      }
      if (turn(apex, rights[right], rights[i]) >= 0) right = i;
      if (turn(apex, lefts[left], lefts[i]) <= 0) left = i;
    }
    return corners;
  }
}
