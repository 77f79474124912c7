import { Contents } from '@zfx/scene-management';
import { vec3 } from '@zfx/zfx3d';
import { TOUCH } from './ground.js';
import type { Mover } from './mover.js';
import { slideOverStairs } from './stairs.js';

/** Radians from level, past which forward means up or down, whichever way the climber looks. */
const STEEP_GAZE = 0.6;
/** Share of the climbing speed at which it moves sideways. */
const SIDEWAYS = 0.5;
/** Share of a jump's speed with which it leaps off. */
const LEAP = 0.6;
/** Seconds after a leap in which it does not take hold again. */
const LEAP_TIME = 0.25;

const centre = /* @__PURE__ */ vec3.create();
const reach = /* @__PURE__ */ vec3.create();

/**
 * One slice for a character that touches a ladder. Forward climbs, unless it looks well down.
 * @returns False if it does not hold on, and so has still to move.
 */
export function climb(mover: Mover): boolean {
  const { state, axes, heading, tuning } = mover;
  const { velocity, pitch } = state;
  if (state.pushTime > 0 || velocity[1] > Math.max(tuning.jumpSpeed, tuning.climbSpeed))
    return false;
  const isFacing = facesLadder(mover);
  const goesAlong = isFacing || (!state.grounded && Math.abs(pitch) > STEEP_GAZE);
  const rise = goesAlong ? (pitch < -STEEP_GAZE ? -axes[2] : axes[2]) : 0;
  if (state.grounded && (rise <= 0 || axes[2] < 0)) return false;
  // A jump past a ladder, or a run off its top, is not cut short.
  if (!state.climbing && !isFacing && (velocity[1] > 0 || (axes[2] > 0 && !goesAlong)))
    return false;

  if (state.climbing && mover.wantsJump && !state.jumpHeld) {
    const away = isFacing ? -tuning.climbSpeed : tuning.climbSpeed;
    for (let i = 0; i < 3; i++) velocity[i] = heading[i] * away;
    velocity[1] = LEAP * tuning.jumpSpeed;
    state.jumpHeld = state.jumped = true;
    state.pushTime = LEAP_TIME;
    return false;
  }
  state.jumpHeld = mover.wantsJump;
  state.climbing = true;
  let ahead = goesAlong ? 0 : axes[2];
  if (isFacing && rise > 0 && axes[2] > 0) {
    // Pressing on takes it over the top. Only as far as there is room, or it would slide off.
    for (let i = 0; i < 3; i++) mover.move[i] = heading[i] * tuning.climbSpeed * mover.dt;
    mover.probe();
    ahead = axes[2] * mover.trace.fraction;
  }
  const right = axes[0] * SIDEWAYS;
  velocity[0] = (ahead * heading[0] - right * heading[2]) * tuning.climbSpeed;
  velocity[1] = rise * tuning.climbSpeed;
  velocity[2] = (ahead * heading[2] + right * heading[0]) * tuning.climbSpeed;
  mover.leaveGround();
  slideOverStairs(mover);
  return true;
}

/** Whether the ladder is within a width, straight ahead. */
function facesLadder({ world, state, heading, halfExtents, tuning }: Mover): boolean {
  for (let i = 0; i < 3; i += 2) {
    centre[i] = state.position[i] + (heading[i] * tuning.width) / 2;
    reach[i] = Math.abs(heading[i] * tuning.width) / 2;
  }
  centre[1] = state.position[1] + halfExtents[1];
  reach[1] = halfExtents[1] + (state.grounded ? -1 : 1) * TOUCH;
  return ((world.contentsAt?.(centre, reach) ?? 0) & Contents.ladder) !== 0;
}
