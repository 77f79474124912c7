import { vec3 } from '@zfx/zfx3d';
import type { Mover } from './mover.js';

/** Crouches at once, and stands up as soon as there is room. The eye follows smoothly. */
export function updateStance(mover: Mover): void {
  const { state, tuning } = mover;
  const wantsCrouch = mover.wantsCrouch && state.mode === 'walk';
  if (wantsCrouch === state.crouched) return;
  const soles = state.position[1];
  if (wantsCrouch) crouch(mover);
  else if (!standUp(mover)) return;
  const drop = tuning.eyeHeight - tuning.crouchEyeHeight;
  state.eyeOffset += (wantsCrouch ? drop : -drop) - (state.position[1] - soles);
}

function crouch(mover: Mover): void {
  mover.state.crouched = true;
  mover.fit();
  if (!isAirborne(mover)) return;
  // Traced, though it is within the standing box: in a Quake hull the head is no lower than before.
  vec3.zero(mover.move)[1] = mover.tuning.tuckHeight;
  mover.advance();
}

function standUp(mover: Mover): boolean {
  const { state } = mover;
  const soles = state.position[1];
  if (isAirborne(mover)) {
    vec3.zero(mover.move)[1] = -mover.tuning.tuckHeight;
    mover.advance();
  }
  const isBurdened = carriesSomeone(mover);
  state.crouched = false;
  mover.fit();
  if (state.mode === 'noclip' || (!isBurdened && mover.hasRoom())) return true;
  state.position[1] = soles;
  state.crouched = true;
  mover.fit();
  return false;
}

/** To overlap a character is not to be in a solid, so one overhead shows only to a sweep. */
function carriesSomeone(mover: Mover): boolean {
  vec3.zero(mover.move)[1] = mover.tuning.height - mover.tuning.crouchHeight;
  return mover.probe() && mover.trace.triangle < 0;
}

/** Whether the legs move, and not the head. */
function isAirborne({ state, tuning }: Mover): boolean {
  const isHeld = state.grounded || state.climbing || state.liquidDepth > 1;
  return tuning.tuckHeight > 0 && state.mode === 'walk' && !isHeld;
}
