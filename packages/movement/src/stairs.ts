import { BOX_SKIN } from '@zfx/scene-management';
import { vec3 } from '@zfx/zfx3d';
import { copyCharacterState, createCharacterState } from './character.js';
import { dropToGround, TOUCH } from './ground.js';
import type { Mover } from './mover.js';
import { firstObstacle, slide } from './slide.js';
import { SWIMMING } from './surroundings.js';

/** Metres. Lets a stair of exactly `stepHeight` be taken, whatever gap the box rests at. */
const STEP_MARGIN = 2 * BOX_SKIN;
/** Metres that stepping up must gain over sliding. Less is rounding. */
const MIN_GAIN = 1e-6;
/** Share of a probe for the ground that is only rounding. */
const AT_REST = 1e-6;

const start = /* @__PURE__ */ createCharacterState();
const speck = /* @__PURE__ */ vec3.create();
const slid = /* @__PURE__ */ createCharacterState();

/** Moves a walker for one slice: along walls, up and down stairs, and onto the ground. */
export function slideOverStairs(mover: Mover): void {
  const { state } = mover;
  copyCharacterState(start, state);
  const obstacles = slide(mover);
  const wasBlocked = obstacles > 0;
  const height = state.position[1];
  let hasClimbed = false;
  if (obstacles > 1 || (wasBlocked && !isTallWall(mover))) {
    copyCharacterState(slid, state);
    hasClimbed = stepUp(mover);
    if (!hasClimbed) copyCharacterState(state, slid);
  }
  if (!hasClimbed && (state.grounded ? !staysLevel(mover) : wasBlocked && start.velocity[1] <= 0)) {
    mover.move[1] = state.grounded ? -mover.tuning.stepHeight - STEP_MARGIN : -TOUCH;
    dropToGround(mover);
  }
  // What the slope does not account for is a jolt, which the eye is spared.
  state.eyeOffset -= state.position[1] - height;
}

/** Whether what stopped the slide is a wall that goes on above a stair. One trace saves four. */
function isTallWall(mover: Mover): boolean {
  const { move, trace, tuning, halfExtents } = mover;
  const { position, normal } = firstObstacle;
  if (normal[1] !== 0) return false;
  // Where the box touches it.
  for (let i = 0; i < 3; i++) {
    speck[i] = position[i] - Math.sign(normal[i]) * (halfExtents[i] - BOX_SKIN);
    move[i] = -normal[i] * TOUCH;
  }
  speck[1] += Math.max(tuning.stepHeight, tuning.airStepHeight) + STEP_MARGIN + TOUCH;
  return mover.probeSpeck(speck) && trace.normal[0] === normal[0] && trace.normal[2] === normal[2];
}

/** Whether a walker on level ground still has it right under its middle, as it nearly always does. */
function staysLevel(mover: Mover): boolean {
  const { state, trace } = mover;
  // One that stands still has made no trace yet, and needs a whole one to notice a solid.
  if (state.groundNormal[1] < 1 || (start.velocity[0] === 0 && start.velocity[2] === 0))
    return false;
  vec3.copy(speck, state.position)[1] += BOX_SKIN;
  vec3.zero(mover.move)[1] = -TOUCH;
  if (!mover.probeSpeck(speck) || trace.normal[1] < 1 || trace.fraction > AT_REST) return false;
  state.groundBody = mover.world.hitBody ?? 0;
  return true;
}

/** Tries the move again from a stair higher. Returns whether that ends further on, on ground. */
function stepUp(mover: Mover): boolean {
  const { state, move } = mover;
  const reach = mover.tuning.stepHeight + STEP_MARGIN;
  if (start.velocity[0] === 0 && start.velocity[2] === 0) return false;
  copyCharacterState(state, start);
  vec3.zero(move);
  let isNearGround = true;
  if (!start.grounded && !start.climbing && start.liquidDepth < SWIMMING) {
    // Near the ground a whole stair counts, so that jumping up a flight is smooth.
    move[1] = -reach;
    if (!mover.probe() || mover.trace.normal[1] < mover.tuning.minGroundNormal) {
      if (start.velocity[1] > 0 || mover.tuning.airStepHeight === 0) return false;
      isNearGround = false;
    }
  }
  if (isNearGround) move[1] = reach;
  else move[1] = mover.tuning.airStepHeight;
  mover.advance();
  mover.leaveGround();
  mover.land(state.groundNormal, 0);
  // A move that is shorter than the gap to the riser would never get over it.
  const { dt } = mover;
  const speed = Math.abs(start.velocity[0]) + Math.abs(start.velocity[2]);
  mover.dt = Math.max(dt, TOUCH / Math.max(speed, TOUCH));
  slide(mover);
  mover.dt = dt;

  let gain = 0;
  for (let i = 0; i < 3; i += 2) gain += (state.position[i] - slid.position[i]) * start.velocity[i];
  if (gain <= MIN_GAIN * speed) return false;

  move[1] = start.position[1] - state.position[1] - (start.grounded ? reach : 0);
  if (!dropToGround(mover)) return false;
  if (start.velocity[1] > 0) {
    // With no stair, it has only dodged what was overhead, and would keep its rise for ever.
    if (state.position[1] <= start.position[1] + MIN_GAIN) return false;
    mover.leaveGround();
    state.velocity[1] = start.velocity[1];
  }
  return true;
}
