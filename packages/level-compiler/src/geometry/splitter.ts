import { BACK, BOTH, FRONT, ON, sidesOf } from '@zfx/level/internal';
import type { Fragment } from './fragment.js';
import type { SharedPlane } from './planes.js';
import { TOUCHING } from './tolerances.js';

// What counts for and against a plane, in no unit: tuned for few portals and tight visibility.
// Cuts make more cells, slopes make thin ones, and a large wall is likely to bound a room.
const CUT_COST = 5;
const USED_UP_GAIN = 5;
const IMBALANCE_COST = 0.5;
const SLOPE_COST = 5;
const SIZE_GAIN = 0.04;
const SLOPE_WEIGHT = 0.25;
const OPENING_WEIGHT = 8;

/** Which sides of a plane a fragment reaches. */
export function sidesOfFragment(fragment: Fragment, plane: SharedPlane): number {
  if (fragment.plane === plane) return ON;
  const { axis, distance } = plane;
  if (axis < 0) return sidesOf(fragment.polygon, plane, TOUCHING);
  const { box } = fragment;
  return (
    (box[axis + 3] > distance + TOUCHING ? FRONT : ON) |
    (box[axis] < distance - TOUCHING ? BACK : ON)
  );
}

/**
 * The plane of one of the fragments by which to divide them.
 * @param trials How many planes to weigh: those with the most surface in them.
 */
export function chooseSplitter(fragments: readonly Fragment[], trials: number): SharedPlane {
  if (fragments.length === 1) return fragments[0].plane;
  const areas = new Map<SharedPlane, number>();
  for (const { plane, area } of fragments) {
    areas.set(plane, (areas.get(plane) ?? 0) + (plane.axis < 0 ? area * SLOPE_WEIGHT : area));
  }
  let candidates = [...areas];
  if (candidates.length > trials) {
    candidates = candidates.sort((a, b) => b[1] - a[1]).slice(0, trials);
  }

  let best = fragments[0].plane;
  let least = Infinity;
  for (const [plane, area] of candidates) {
    let front = 0;
    let back = 0;
    let cut = 0;
    let on = 0;
    for (const fragment of fragments) {
      const sides = sidesOfFragment(fragment, plane);
      if (sides === FRONT) front++;
      else if (sides === BACK) back++;
      else if (sides === BOTH) cut += fragment.isOpening ? OPENING_WEIGHT : 1;
      else on++;
    }
    const cost =
      cut * CUT_COST -
      on * USED_UP_GAIN +
      Math.abs(front - back) * IMBALANCE_COST +
      (plane.axis < 0 ? SLOPE_COST : 0) -
      Math.sqrt(area) * SIZE_GAIN;
    if (cost < least) {
      least = cost;
      best = plane;
    }
  }
  return best;
}
