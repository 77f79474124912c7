import { clamp } from '@zfx/core';
import { Contents } from '@zfx/scene-management';
import type { CharacterState, CharacterTuning } from '@zfx/movement';
import { vec3, type ReadonlyVec3 } from '@zfx/zfx3d';
import { norm, shareAlong } from '../plane.js';
import type { Navigation, NavLink, Waypoint } from '../types.js';
import { SWIMMING, type Pilot } from './pilot.js';

/** Body widths within which a waypoint is reached. A link is proved from all around its start. */
export const REACH = 0.2;
/** The same for one who can get no nearer, as the mesh's outline may cut a little into a wall. */
const NEAR_ENOUGH = 0.45;
/** Body widths from a corner within which it is cut, if the way to the next is clear. */
const CUT = 1;
/** Body widths from its line at which a character has been pushed off it. */
const STRAY = 1.25;
/** Shares of a run: round the sharpest corner, and at which a character counts as standing. */
const TURN_SPEED = 0.25;
const STANDING = 0.2;
/** Share of its speed that may go sideways as it runs straight into a link. */
const MAX_DRIFT = 0.15;

const onLine = /* @__PURE__ */ vec3.create();

/** Heads for a waypoint. Returns whether that is reached, in a fit state for what follows it. */
export function walkTo(
  pilot: Pilot,
  navigation: Navigation,
  waypoints: readonly Waypoint[],
  index: number,
  state: Readonly<CharacterState>,
  speed: number,
  dt: number,
): boolean {
  const { width, stepHeight } = pilot.tuning;
  const { position, link } = waypoints[index];
  const isLast = index === waypoints.length - 1;
  const distance = vec3.horizontalDistance(state.position, position);
  const above = state.position[1] - position[1];
  const isSwimming = state.liquidDepth >= SWIMMING;
  const staysUp = isSwimming && !isLast && (!link || link.kind === 'swim');
  const isLevel = above > -2 * stepHeight && (above < 2 * stepHeight || staysUp);
  const after = isLast ? position : link ? aimOf(link) : waypoints[index + 1].position;
  if (isLevel) {
    const isNear = distance < Math.max(REACH * width, (speed * dt) / 2);
    if (link ? isNear && isReadyFor(link, state, pilot.tuning) : isNear) return true;
    const isStill = norm(state.velocity[0], state.velocity[2]) < (STANDING * speed) / 2;
    if (!link && isStill && distance < NEAR_ENOUGH * width) return true;
    const mayCut = !link && !isLast && distance < CUT * width;
    if (mayCut && navigation.canWalk(state.position, after, onLine)) {
      if (Math.abs(onLine[1] - after[1]) < stepHeight) return true;
    }
  }
  const straightness = isLast ? 0 : cosine(state.position, position, after);
  let endSpeed = pilot.tuning.speed * Math.max(TURN_SPEED, straightness);
  if (isLast || (link && !(straightness > 1 - MAX_DRIFT ** 2 / 2))) endSpeed = 0;
  pilot.arrive(state, position, endSpeed, dt);
  const { wanted } = pilot;
  vec3.scale(wanted, wanted, Math.min(1, speed / (norm(wanted[0], wanted[2]) || 1)));
  if (!isSwimming) return false;
  // It keeps to the surface, until something there is in its way.
  const isHeld = norm(state.velocity[0], state.velocity[2]) < STANDING * pilot.tuning.swimSpeed;
  const burns = (state.liquid & (Contents.lava | Contents.slime)) !== 0;
  if (burns || above < 0) pilot.rise(state, position[1] + stepHeight);
  else if (!staysUp || isHeld || state.liquidDepth > SWIMMING) pilot.rise(state, position[1]);
  return false;
}

/** Whether a character is no longer on the stretch that leads to a waypoint. */
export function hasStrayed(
  waypoints: readonly Waypoint[],
  index: number,
  { position, landingSpeed, liquidDepth }: Readonly<CharacterState>,
  { width, height, jumpSpeed }: CharacterTuning,
): boolean {
  const from = waypoints[index - 1].position;
  const to = waypoints[index].position;
  vec3.lerp(onLine, from, to, clamp(shareAlong(from, to, position), 0, 1));
  if (vec3.horizontalDistance(onLine, position) > STRAY * width || landingSpeed > jumpSpeed / 2)
    return true;
  // A stretch may lead over a hill, so its height is sure only near its end.
  const left = vec3.horizontalDistance(position, to);
  return liquidDepth < SWIMMING && Math.abs(position[1] - to[1]) > height / 2 + 2 * left;
}

/** The point that a character heads for as it sets out on a link. */
export function aimOf({ kind, via, to }: NavLink): ReadonlyVec3 {
  return kind === 'lift' || kind === 'teleporter' || kind === 'pad' || kind === 'button' ? via : to;
}

/** A link is proved from a stand and from a straight run. */
function isReadyFor(
  link: NavLink,
  state: Readonly<CharacterState>,
  tuning: CharacterTuning,
): boolean {
  if (state.liquidDepth >= SWIMMING) return true;
  if (!state.grounded || state.pushTime > 0) return false;
  const { velocity } = state;
  if (norm(velocity[0], velocity[2]) < STANDING * tuning.speed) return true;
  vec3.subtract(onLine, link.from, velocity);
  return cosine(onLine, link.from, aimOf(link)) > 1 - MAX_DRIFT ** 2 / 2;
}

/** Of the turn at `b`. */
function cosine(a: ReadonlyVec3, b: ReadonlyVec3, c: ReadonlyVec3): number {
  const dot = (b[0] - a[0]) * (c[0] - b[0]) + (b[2] - a[2]) * (c[2] - b[2]);
  return dot / (vec3.horizontalDistance(a, b) * vec3.horizontalDistance(b, c)) || 0;
}
