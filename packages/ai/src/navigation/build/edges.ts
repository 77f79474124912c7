import { vec3, type ReadonlyVec3, type Vec3 } from '@zfx/zfx3d';
import { Area, type NavLinkKind } from '../types.js';
import { LEDGE, WAYS, type Floor } from './floor.js';
import { CLEAR, type Candidate, type Stage } from './stage.js';

/** All in body widths. Between the places along an edge at which a link is looked for. */
const SPACING = 1.5;
/** Between the places at which a landing is looked for. */
const STRIDE = 0.5;
/** How far past a wall's face a landing is looked for. */
const OVER_WALL = 2;
/** From a link's start to its edge, and from the edge of a landing to the link's end. */
const RUN_UP = 1.25;
const RUN_OUT = 0.75;
/** The longest leap, fall and climb. */
const MAX_LEAP = 10;
const MAX_FALL = 48;
const MAX_CLIMB = 64;

export function along(from: ReadonlyVec3, way: ReadonlyVec3, distance: number): Vec3 {
  return vec3.scaleAndAdd(vec3.create(), from, way, distance);
}

/** Of some sides of cells, the middle one of each short stretch that faces one way. */
export function thinOut(floor: Floor, sides: readonly number[], width: number): number[] {
  const stretches = new Map<string, number[]>();
  for (const side of sides) {
    const key = [
      side & 3,
      ...floor.places[side >> 2].map((at) => Math.floor(at / width / SPACING)),
    ].join();
    if (!stretches.get(key)?.push(side)) stretches.set(key, [side]);
  }
  const across = (side: number): number => floor.places[side >> 2][side & 1 ? 0 : 2];
  return [...stretches.values()].map(
    (stretch) => stretch.sort((a, b) => across(a) - across(b))[stretch.length >> 1],
  );
}

/** Looks beyond the walls and ledges of the cells from `first` on, and seeds the floors there. */
export function* edgeCandidates(stage: Stage, floor: Floor, first: number): Generator<Candidate> {
  const { sides, places } = floor;
  const { width } = stage.tuning;
  const [ledges, walls]: number[][] = [[], []];
  for (let side = first * 4; side < sides.length; side++) {
    if (sides[side] >= 0) continue;
    if (sides[side] === LEDGE) ledges.push(side);
    else if (findPerch(stage, floor, side >> 2, WAYS[side & 3], true)) walls.push(side);
  }
  for (const side of thinOut(floor, walls, width)) {
    const perch = findPerch(stage, floor, side >> 2, WAYS[side & 3], true)!;
    yield* landings(stage, floor, places[side >> 2], WAYS[side & 3], perch, true);
  }
  for (const side of thinOut(floor, ledges, width)) {
    const ahead = WAYS[side & 3];
    for (const slant of [0, 1, -1]) {
      const way = along(ahead, WAYS[(side + 1) & 3], slant);
      vec3.normalize(way, way);
      const edge = places[side >> 2];
      const perch = findPerch(stage, floor, side >> 2, way, false);
      if (perch) yield* landings(stage, floor, edge, way, perch, false);
      // A drop may pass under what a jump would strike.
      const low: Perch = { kind: 'drop', point: along(edge, [0, 1, 0], CLEAR) };
      if (slant === 0) yield* landings(stage, floor, edge, way, low, false);
    }
  }
}

/** How high the body can get at an edge, and by what means. */
interface Perch {
  readonly kind: NavLinkKind;
  readonly point: Vec3;
}

function findPerch(
  stage: Stage,
  floor: Floor,
  cell: number,
  way: ReadonlyVec3,
  isWall: boolean,
): Perch | undefined {
  const { width, height, jumpSpeed, gravity, airStepHeight, bankHeight, stepHeight } = stage.tuning;
  const edge = floor.places[cell];
  const point = vec3.clone(edge);
  const climb = (holds: () => boolean): number => {
    while (point[1] - edge[1] < MAX_CLIMB * width && holds()) point[1] += height / 8;
    return point[1] - edge[1];
  };
  let kind: NavLinkKind = 'jump';
  let rise = jumpSpeed ** 2 / (2 * gravity) + airStepHeight;
  const reach = floor.cellSize + CLEAR;
  if (isWall && stage.touchesLadder(edge, reach)) {
    kind = 'ladder';
    rise = climb(() => stage.touchesLadder(point, reach)) + stepHeight;
  } else if (floor.areas[cell] === Area.water) {
    kind = 'swim';
    rise = climb(() => stage.isSwimming(point)) + bankHeight;
  }
  stage.sweep(edge, 0, Math.min(rise, MAX_CLIMB * width), 0);
  // From the top down, as the opening may be lower than the ceiling on this side.
  const gap = isWall ? STRIDE * width : floor.cellSize;
  for (vec3.copy(point, stage.end); point[1] > edge[1] + CLEAR; point[1] -= height / 4) {
    if (!stage.sweep(point, way[0] * gap, 0, way[2] * gap)) return { kind, point };
  }
  return undefined;
}

/** The near edge of each floor that lies under the way out from a perch. */
function* landings(
  stage: Stage,
  floor: Floor,
  edge: ReadonlyVec3,
  way: ReadonlyVec3,
  { kind, point }: Perch,
  isWall: boolean,
): Generator<Candidate> {
  const { width, speed, jumpSpeed, gravity, stepHeight, airStepHeight } = stage.tuning;
  const limit = (isWall ? OVER_WALL : MAX_LEAP) * width;
  stage.sweep(point, way[0] * limit, 0, way[2] * limit);
  const room = stage.trace.fraction * limit;
  const rise = kind === 'jump' ? jumpSpeed : 0;
  const reaches = (distance: number, height: number): boolean => {
    const fall = Math.max(0, rise * rise - 2 * gravity * (height - airStepHeight));
    return distance <= width + (speed * (rise + Math.sqrt(fall))) / gravity;
  };
  let previous = edge[1];
  for (let distance = STRIDE * width; distance <= room; distance += STRIDE * width) {
    const isFloor = stage.drop(along(point, way, distance), point[1] - edge[1] + MAX_FALL * width);
    const landing = vec3.clone(stage.end);
    const isSafe = isFloor && !stage.isUnsafe(landing);
    const isNew = !(Math.abs(landing[1] - previous) <= stepHeight + CLEAR);
    previous = isSafe ? landing[1] : NaN;
    const height = landing[1] - edge[1];
    if (!isSafe || !isNew) continue;
    if ((kind === 'jump' || kind === 'drop') && !reaches(distance, height)) continue;
    if (floor.seed(landing) < 0) continue;
    const isDrop = kind === 'drop';
    const via = isWall && kind === 'jump' ? along(edge, way, -STRIDE * width) : edge;
    const from = along(edge, way, -(isWall ? RUN_OUT : RUN_UP) * width);
    yield { kind, from, via, to: along(landing, way, RUN_OUT * width), entity: -1 };
    if (isDrop && height > -stepHeight) return;
  }
}
