import { vec3 } from '@zfx/zfx3d';
import { aimWish, levelWish } from './command.js';
import type { Mover } from './mover.js';
import { slideOverStairs } from './stairs.js';
import { LIQUIDS, SUBMERGED } from './surroundings.js';

/** Share of its width at which a swimmer can reach a bank. */
const ARM = 1 / 4;
/** Share of its height by which it clears the bank, which gives it time to get over the edge. */
const CLEARANCE = 1 / 8;
/** The least share of a full push, straight at the bank, that asks to get out. */
const MIN_PUSH = 0.25;
/** Metres per second. This near to the wanted velocity is there. */
const ARRIVED = 1e-2;

const start = /* @__PURE__ */ vec3.create();
const waist = /* @__PURE__ */ vec3.create();

/** One slice in a liquid. */
export function swim(mover: Mover): void {
  const { state, wish, axes, tuning, dt } = mover;
  const { velocity } = state;
  aimWish(mover);
  const isDiving = wish[1] < -0.5;
  const isIdle = axes[0] === 0 && axes[1] === 0 && axes[2] === 0 && wish[1] === 0;
  // A swimmer with its head out treads water.
  const sink = isIdle && state.liquidDepth === SUBMERGED ? tuning.sinkSpeed : 0;
  for (let i = 0; i < 3; i++) {
    const wanted = wish[i] * tuning.swimSpeed - (i === 1 ? sink : 0);
    const lag = (velocity[i] - wanted) / (1 + tuning.swimResponse * dt);
    velocity[i] = Math.abs(lag) < ARRIVED ? wanted : wanted + lag;
  }
  if (state.liquidDepth < SUBMERGED) {
    stayAfloat(mover);
    if (!isDiving) climbOut(mover);
  }
  if (velocity[1] > 0) mover.leaveGround();
  if (state.grounded) velocity[1] = 0;
  slideOverStairs(mover);
}

/** Swimming up ends at the surface, with no bobbing. What is thrown faster flies out. */
function stayAfloat({ world, state, tuning, halfExtents, dt }: Mover): void {
  const rise = state.velocity[1];
  if (rise <= 0 || rise > tuning.swimSpeed || state.pushTime > 0) return;
  vec3.copy(waist, state.position)[1] += halfExtents[1] + rise * dt;
  if (((world.contentsAt?.(waist) ?? 0) & LIQUIDS) === 0) state.velocity[1] = 0;
}

/** Throws a swimmer who pushes against a bank just high enough to land on it. */
function climbOut(mover: Mover): void {
  const { state, wish, move, trace, tuning } = mover;
  levelWish(mover);
  const effort = Math.sqrt(wish[0] * wish[0] + wish[2] * wish[2]);
  if (effort < MIN_PUSH) return;
  for (let i = 0; i < 3; i++) move[i] = (wish[i] / effort) * ARM * tuning.width;
  if (!mover.probe() || trace.normal[1] >= tuning.minGroundNormal) return;
  if (wish[0] * trace.normal[0] + wish[2] * trace.normal[2] > -MIN_PUSH) return;

  vec3.copy(start, state.position);
  vec3.zero(move)[1] = tuning.bankHeight;
  mover.advance();
  // Far enough for the top of a bank that slopes.
  for (let i = 0; i < 3; i++) move[i] = (wish[i] / effort) * tuning.width;
  mover.advance();
  vec3.zero(move)[1] = start[1] - state.position[1];
  const isBank = mover.advance() && trace.normal[1] >= tuning.minGroundNormal;
  const rise = state.position[1] - start[1];
  vec3.copy(state.position, start);
  if (!isBank || rise <= tuning.stepHeight) return;
  const speed = Math.sqrt(2 * tuning.gravity * (rise + CLEARANCE * tuning.height));
  state.velocity[1] = Math.max(state.velocity[1], speed);
}
