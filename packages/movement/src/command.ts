import { wrapAngle } from '@zfx/core';
import type { CharacterCommand } from './character.js';
import type { Mover } from './mover.js';
import { TURN } from './view.js';

/** Enough terms of the sine's and the cosine's series for 1e-15 within ±π. */
const SERIES_TERMS = 14;
/** What each term is multiplied by: the sine's, then the cosine's. */
const SERIES = /* @__PURE__ */ Float64Array.from({ length: 2 * SERIES_TERMS }, (_, i) => {
  const n = 2 * (SERIES_TERMS - (i >> 1));
  return 1 / (n * (i % 2 === 0 ? n + 1 : n - 1));
});

/** An angle, then its sine and its cosine. */
const circle = /* @__PURE__ */ new Float64Array(3);

/** Sets the view and the wishes from a command, which may come from anyone. */
export function readCommand(mover: Mover, command: Readonly<CharacterCommand>): void {
  const { state, axes, heading } = mover;
  if (Number.isFinite(command.yaw)) state.yaw = command.yaw;
  if (Math.abs(state.yaw) > Math.PI) state.yaw = wrapAngle(state.yaw % TURN);
  if (Number.isFinite(command.pitch)) state.pitch = command.pitch;
  state.pitch = Math.max(-Math.PI / 2, Math.min(Math.PI / 2, state.pitch));
  mover.wantsJump = Boolean(command.jump);
  mover.wantsCrouch = Boolean(command.crouch);

  axes[0] = command.right;
  axes[1] = command.up;
  axes[2] = command.forward;
  for (let i = 0; i < 3; i++) axes[i] = Math.max(-1, Math.min(1, axes[i])) || 0;
  circle[0] = state.yaw;
  findSineAndCosine();
  heading[0] = -circle[1];
  heading[2] = -circle[2];
}

/** Sets the wish to where a walker wants to go. */
export function levelWish({ axes, heading, wish }: Mover): void {
  const length = Math.max(1, Math.sqrt(axes[0] * axes[0] + axes[2] * axes[2]));
  wish[0] = (axes[2] * heading[0] - axes[0] * heading[2]) / length;
  wish[1] = 0;
  wish[2] = (axes[2] * heading[2] + axes[0] * heading[0]) / length;
}

/** Sets the wish to where a flier or a swimmer wants to go: forward is where it looks. */
export function aimWish(mover: Mover): void {
  const { state, axes, heading, wish } = mover;
  circle[0] = state.pitch;
  findSineAndCosine();
  const ahead = axes[2] * circle[2];
  const buttons = state.mode === 'walk' ? Number(mover.wantsJump) - Number(mover.wantsCrouch) : 0;
  wish[0] = ahead * heading[0] - axes[0] * heading[2];
  wish[1] = (buttons === 0 ? axes[1] : buttons) + axes[2] * circle[1];
  wish[2] = ahead * heading[2] + axes[0] * heading[0];
  const length = Math.sqrt(wish[0] * wish[0] + wish[1] * wish[1] + wish[2] * wish[2]);
  for (let i = 0; i < 3; i++) wish[i] /= Math.max(1, length);
}

/** `Math.sin` may differ between engines in its last bit, which would part client and server. */
function findSineAndCosine(): void {
  const square = circle[0] * circle[0];
  let sine = 1;
  let cosine = 1;
  for (let i = 0; i < SERIES.length; i += 2) {
    sine = 1 - sine * (square * SERIES[i]);
    cosine = 1 - cosine * (square * SERIES[i + 1]);
  }
  circle[1] = sine * circle[0];
  circle[2] = cosine;
}
