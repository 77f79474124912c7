import { clamp } from '@zfx/core';
import type { LevelBounds } from '@zfx/level';
import type { WorldEntity } from '@zfx/world';
import { vec3, type ReadonlyVec3, type Vec3 } from '@zfx/zfx3d';
import { gapToBox } from '../boxes.js';
import type { NavLink } from '../types.js';
import { along, thinOut } from './edges.js';
import { WALL, WAYS, type Floor } from './floor.js';
import type { Rehearsal } from './rehearsal.js';
import { CLEAR, type Candidate, type Stage } from './stage.js';

/** All in body widths. How far from a door, a lift or a field a link begins and ends. */
const STAND_OFF = 0.75;
/** The thickest door, and the widest gap at a lift. */
const MAX_DEPTH = 6;
/** How far from a field it may be entered from, by a jump or a fall. */
const FIELD_REACH = 4;
const UP: ReadonlyVec3 = [0, 1, 0];

export function unproved(candidate: Candidate): NavLink {
  return { ...candidate, seconds: 0, locked: false, opens: -1 };
}

/** A place for the feet, well within a box and near to `from`. */
export function pointIn({ min, max }: LevelBounds, from: ReadonlyVec3, stage: Stage): Vec3 {
  const { width, height } = stage.tuning;
  const [x, z] = [0, 2].map((i) => {
    const inset = Math.min(width, (max[i] - min[i]) / 2);
    return clamp(from[i], min[i] + inset, max[i] - inset);
  });
  return [x, clamp(from[1], min[1] - 0.75 * height, max[1]), z];
}

/** Through each door that the cells from `first` on come up against. */
export function* doorCandidates(stage: Stage, floor: Floor, first: number): Generator<Candidate> {
  const { width, stepHeight } = stage.tuning;
  const fixed = stage.world?.fixedTracer;
  const doors = new Set(stage.entities('door').map(({ index }) => index));
  const blockers = new Map<number, number>();
  for (let side = first * 4; doors.size > 0 && side < floor.sides.length; side++) {
    if (floor.sides[side] !== WALL) continue;
    const [x, , z] = along([0, 0, 0], WAYS[side & 3], floor.cellSize + CLEAR);
    // From a stair up, to pass over a sill, or else from the floor, to pass under a low ceiling.
    for (const lift of [stepHeight, CLEAR]) {
      const isHit = stage.sweep(along(floor.places[side >> 2], UP, lift), x, 0, z);
      if (isHit && doors.has(stage.body)) blockers.set(side, stage.body);
    }
  }
  for (const side of thinOut(floor, [...blockers.keys()], width)) {
    const edge = floor.places[side >> 2];
    const way = WAYS[side & 3];
    let at = edge;
    for (let distance = 0; distance < MAX_DEPTH * width; distance += floor.cellSize) {
      const next = along(at, way, floor.cellSize);
      const lifts = [stepHeight, CLEAR];
      if (!lifts.some((lift) => stage.drop(along(next, UP, lift), lift + stepHeight, fixed))) break;
      at = vec3.clone(stage.end);
      if (stage.sweep(at, 0, 0, 0)) continue;
      if (floor.seed(at) < 0) break;
      const [from, to] = [along(edge, way, -STAND_OFF * width), along(at, way, STAND_OFF * width)];
      yield { kind: 'door', from, via: edge, to, entity: blockers.get(side)! };
      break;
    }
  }
}

/** On each mover that the cells from `first` on stand on, and off it again at its other stop. */
export function* liftCandidates(stage: Stage, floor: Floor, first: number): Generator<Candidate> {
  const { width, stepHeight, height } = stage.tuning;
  for (const { index, route, bounds } of stage.entities('lift', 'door')) {
    const [rest, other] = route!.stops ?? [];
    if (!other || Math.abs(other[1] - rest[1]) <= stepHeight) continue;
    const aboard = floor.places.filter((_, cell) => cell >= first && floor.bodies[cell] === index);
    if (aboard.length === 0) continue;
    const via = vec3.create();
    for (const place of aboard) vec3.scaleAndAdd(via, via, place, 1 / aboard.length);
    const arrival = vec3.add(vec3.create(), via, vec3.subtract(vec3.create(), other, rest));
    const around = (middle: ReadonlyVec3, depth: number): Vec3[] =>
      WAYS.flatMap((way) => {
        // One who waits must be wholly out from under it.
        const reach = Math.max(vec3.dot(bounds!.min, way), vec3.dot(bounds!.max, way));
        const start = reach + vec3.dot(rest, way) - vec3.dot(via, way) + width;
        for (
          let distance = start;
          distance < start + (MAX_DEPTH * width) / 2;
          distance += width / 2
        ) {
          const over = along(along(middle, way, distance), UP, stepHeight);
          const isFloor = stage.drop(over, stepHeight + depth) && stage.body !== index;
          const place = vec3.clone(stage.end);
          if (isFloor && floor.seed(place) >= 0) return [place];
        }
        return [];
      });
    const entries = around(via, height / 2);
    for (const to of around(arrival, height)) {
      for (const from of entries.length > 0 ? entries : [via])
        yield { kind: 'lift', from, via, to, entity: index };
    }
  }
}

/** Into each teleporter and pad that the cells from `first` on come near, and wherever that leads. */
export function* fieldCandidates(
  stage: Stage,
  floor: Floor,
  first: number,
  rehearsal: Rehearsal,
): Generator<Candidate> {
  const { width, height } = stage.tuning;
  for (const { index, route } of stage.fields) {
    const { role: kind, field } = route!;
    if (kind !== 'teleporter' && kind !== 'pad') continue;
    for (const from of approaches(stage, floor, first, field!, FIELD_REACH * width)) {
      const entry: Candidate = {
        kind,
        from,
        via: pointIn(field!, from, stage),
        to: from,
        entity: index,
      };
      for (const push of [undefined, ...(kind === 'pad' ? WAYS : [])]) {
        const end = rehearsal.explore(unproved(entry), push);
        if (!end || !stage.drop(along(end, UP, CLEAR), MAX_DEPTH * MAX_DEPTH * height)) continue;
        const to = vec3.clone(stage.end);
        if (floor.seed(to) < 0) continue;
        yield { ...entry, to };
        // Only a pad that throws straight up leaves the way to whoever is thrown.
        if (!push && gapToBox(field!, to, stage.tuning) > FIELD_REACH * width) break;
      }
    }
  }
}

/** For each side of a box, the cell from `first` on that is best placed to step into it. */
export function approaches(
  stage: Stage,
  floor: Floor,
  first: number,
  box: LevelBounds,
  reach: number,
): Vec3[] {
  const { tuning } = stage;
  const middle = vec3.lerp(vec3.create(), box.min, box.max, 0.5);
  const best: ({ place: Vec3; score: number } | undefined)[] = WAYS.map(() => undefined);
  for (let cell = first; cell < floor.sides.length / 4; cell++) {
    const place = floor.places[cell];
    const gap = gapToBox(box, place, tuning);
    if (gap > reach) continue;
    const [x, z] = [0, 2].map((i) => Math.max(box.min[i] - place[i], place[i] - box.max[i]));
    const axis = x > z ? 0 : 2;
    const side = axis / 2 + (place[axis] > middle[axis] ? 0 : 2);
    const aside = Math.abs(place[2 - axis] - middle[2 - axis]);
    const climb = Math.abs(place[1] - box.min[1]);
    const score = Math.abs(gap - STAND_OFF * tuning.width) + (aside + climb) / 4;
    if (score < (best[side]?.score ?? Infinity)) best[side] = { place, score };
  }
  const found = best.filter((each) => each !== undefined);
  return found.sort((a, b) => a.score - b.score).map(({ place }) => place);
}

/** The buttons and triggers whose touch sets an entity off, directly or through relays. */
export function openersOf(entity: WorldEntity): WorldEntity[] {
  const seen = new Set([entity]);
  const openers: WorldEntity[] = [];
  for (const { sources } of seen) {
    for (const source of sources) {
      const { route, excluded } = source;
      if (excluded || seen.has(source)) continue;
      seen.add(source);
      if (route?.field && (route.role === 'button' || route.role === 'trigger'))
        openers.push(source);
    }
  }
  return openers;
}
