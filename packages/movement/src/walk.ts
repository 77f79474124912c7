import { vec3 } from '@zfx/zfx3d';
import { climb } from './climb.js';
import { levelWish } from './command.js';
import type { Mover } from './mover.js';
import { slideOverStairs } from './stairs.js';
import { senseSurroundings, SWIMMING } from './surroundings.js';
import { swim } from './swim.js';

/** Seconds left on a timer that are only rounding, or quantising. */
const RUN_OUT = 1 / 512;

const carried = /* @__PURE__ */ vec3.create();

/** One slice on foot, on a ladder or in a liquid. */
export function walk(mover: Mover): void {
  const { state, dt } = mover;
  const { grounded: wasGrounded, groundBody } = state;
  const fallSpeed = -state.velocity[1];
  if (!mover.wantsJump) state.jumpHeld = false;

  const isClimbing = senseSurroundings(mover) && climb(mover);
  state.climbing = isClimbing;
  if (isClimbing || state.liquidDepth >= SWIMMING) {
    state.graceTime = state.bufferTime = 0;
    // Swimming up is no wish to jump on reaching land.
    state.jumpHeld = mover.wantsJump;
    if (!isClimbing) swim(mover);
  } else {
    jump(mover);
    stride(mover);
  }
  state.pushTime = state.pushTime - dt > RUN_OUT ? state.pushTime - dt : 0;

  if (state.grounded === wasGrounded) return;
  if (state.grounded) state.landingSpeed = Math.max(state.landingSpeed, fallSpeed);
  changeFrame(mover, wasGrounded ? groundBody : state.groundBody);
}

/** On a body the velocity is relative to it, and in the air to the world. */
function changeFrame({ world, state }: Mover, body: number): void {
  if (body === 0 || !world.bodyVelocity) return;
  world.bodyVelocity(vec3.zero(carried), body);
  const sign = state.grounded ? -1 : 1;
  state.velocity[0] += sign * carried[0];
  state.velocity[2] += sign * carried[2];
  // A lift on its way down takes nothing from a jump.
  if (!state.grounded && carried[1] > 0) state.velocity[1] += carried[1];
}

/** A press a little before landing, or a little after an edge, still counts. */
function jump(mover: Mover): void {
  const { state, tuning, dt } = mover;
  const { velocity } = state;
  const isPressed = mover.wantsJump && !state.jumpHeld;
  if ((isPressed || state.bufferTime > 0) && (state.grounded || state.graceTime > 0)) {
    velocity[1] = Math.max(velocity[1], tuning.jumpSpeed);
    state.jumped = true;
    state.jumpHeld = mover.wantsJump;
    state.graceTime = state.bufferTime = 0;
    return;
  }
  if (isPressed) state.bufferTime = tuning.jumpBuffer;
  else state.bufferTime = state.bufferTime - dt > RUN_OUT ? state.bufferTime - dt : 0;
  if (state.grounded) state.graceTime = velocity[1] > 0 ? 0 : tuning.jumpGrace;
  else state.graceTime = state.graceTime - dt > RUN_OUT ? state.graceTime - dt : 0;
}

function stride(mover: Mover): void {
  const { state, tuning } = mover;
  const { velocity } = state;
  if (velocity[1] > 0) mover.leaveGround();
  if (state.grounded && state.pushTime === 0) applyFriction(mover);
  levelWish(mover);
  accelerate(mover);

  // Half of gravity on each side of the move gives the exact arc at any rate.
  const halfFall = (tuning.gravity * mover.dt) / 2;
  const wasGrounded = state.grounded;
  velocity[1] = wasGrounded ? 0 : velocity[1] - halfFall;
  slideOverStairs(mover);
  if (!wasGrounded && !state.grounded) velocity[1] -= halfFall;
}

function applyFriction({ state: { velocity }, tuning, dt }: Mover): void {
  const speed = Math.sqrt(velocity[0] * velocity[0] + velocity[2] * velocity[2]);
  const loss = Math.max(speed, tuning.stopSpeed) * tuning.friction * dt;
  const kept = speed > loss ? 1 - loss / speed : 0;
  velocity[0] *= kept;
  velocity[2] *= kept;
}

/** Only the speed along the wish is capped, so a turn in the air steers without braking. */
function accelerate({ state, wish, tuning, dt }: Mover): void {
  const { velocity, grounded } = state;
  const effort = Math.sqrt(wish[0] * wish[0] + wish[2] * wish[2]);
  if (effort === 0) return;
  const x = wish[0] / effort;
  const z = wish[2] / effort;
  const wantedSpeed = effort * (grounded && state.crouched ? tuning.crouchSpeed : tuning.speed);
  const lacking = wantedSpeed - (velocity[0] * x + velocity[2] * z);
  // Friction does not fade at a crawl, so neither may the push that has to overcome it.
  const push =
    grounded && state.pushTime === 0
      ? tuning.acceleration * Math.max(wantedSpeed, tuning.stopSpeed)
      : tuning.airAcceleration * wantedSpeed;
  const gain = Math.max(0, Math.min(lacking, push * dt));
  velocity[0] += x * gain;
  velocity[2] += z * gain;
}
