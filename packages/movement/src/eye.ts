import { vec3 } from '@zfx/zfx3d';
import type { Mover } from './mover.js';

/** Stairs. A run up a steep flight leaves the eye more than one behind. */
const MAX_LAG = 1.5;
/** Metres of lag that nobody sees, and that a quantised state might never lose. */
const CAUGHT_UP = 1 / 256;

/** Lets the eye catch up with the body for one slice. */
export function easeEye(mover: Mover): void {
  const { state, tuning, move } = mover;
  if (state.eyeOffset === 0) return;
  const limit = Math.max(MAX_LAG * tuning.stepHeight, tuning.eyeHeight - tuning.crouchEyeHeight);
  const eased = state.eyeOffset / (1 + tuning.eyeResponse * mover.dt);
  state.eyeOffset = Math.abs(eased) < CAUGHT_UP ? 0 : Math.max(-limit, Math.min(limit, eased));

  // Going down, the eye can lag above the box, where there may be a ceiling.
  const eye = state.crouched ? tuning.crouchEyeHeight : tuning.eyeHeight;
  const safe = Math.max(0, mover.halfExtents[1] - eye / 2);
  if (state.eyeOffset <= safe || state.mode === 'noclip') return;
  vec3.zero(move);
  move[1] = state.eyeOffset - safe;
  if (mover.probe()) state.eyeOffset = safe + move[1] * mover.trace.fraction;
}
