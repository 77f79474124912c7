import { ZfxError } from '@zfx/core';
import { vec3 } from '@zfx/zfx3d';
import { copyCharacterState } from './character.js';
import type { CharacterCommand, CharacterState, CharacterWorld } from './character.js';
import { readCommand } from './command.js';
import { updateStance } from './crouch.js';
import { easeEye } from './eye.js';
import { fly } from './fly.js';
import { Mover, NO_WORLD } from './mover.js';
import { checkState } from './state.js';
import { checkTuning, type CharacterTuning } from './tuning.js';
import { nudge, unstick } from './unstick.js';
import { walk } from './walk.js';

/** A longer step is cut into slices, so that stairs and friction feel alike at a low tick rate. */
const SLICES_PER_SECOND = 60;
/** Slices. Keeps a step of 1/60 s whole, however it was rounded. */
const SLICE_ROUNDING = 1e-3;
/** Seconds. More than this is surely milliseconds. */
const MAX_DT = 1;

const mover = /* @__PURE__ */ new Mover();

/**
 * Advances a character by one tick. The same arguments give the same result.
 * @param out Receives the new state; may be `state`. It is left alone if the step throws.
 * @param dt Seconds, from 0 to 1.
 * @returns `out`
 */
export function stepCharacter(
  out: CharacterState,
  state: Readonly<CharacterState>,
  command: Readonly<CharacterCommand>,
  world: CharacterWorld,
  tuning: CharacterTuning,
  dt: number,
): CharacterState {
  if (!(dt >= 0 && dt <= MAX_DT)) {
    throw new ZfxError('movement/bad-time', `"dt" is ${dt}. Give seconds, from 0 to ${MAX_DT}.`);
  }
  checkTuning(tuning);
  checkState(state);
  if (dt === 0) return copyCharacterState(out, state);
  const slices = Math.max(1, Math.ceil(dt * SLICES_PER_SECOND - SLICE_ROUNDING));
  mover.world = world;
  mover.tuning = tuning;
  mover.dt = dt / slices;

  begin(state, command);
  run(slices);
  // Asking first would cost every step a trace, for what hardly ever happens.
  if (mover.metSolid) {
    begin(state, command);
    mover.state.stuck = !nudge(mover) && !unstick(mover);
    if (mover.state.stuck) vec3.zero(mover.state.velocity);
    else runAndCheck(slices);
  }
  mover.world = NO_WORLD;
  return copyCharacterState(out, mover.state);
}

function begin(state: Readonly<CharacterState>, command: Readonly<CharacterCommand>): void {
  copyCharacterState(mover.state, state);
  mover.state.stuck = mover.state.jumped = mover.metSolid = false;
  mover.state.landingSpeed = 0;
  mover.fit();
  readCommand(mover, command);
}

function run(slices: number): void {
  updateStance(mover);
  for (let i = 0; i < slices; i++) {
    limitSpeed();
    if (mover.state.mode === 'walk') walk(mover);
    else fly(mover);
    easeEye(mover);
  }
}

/** A trace from a hair's breadth off a surface can itself end in the solid. */
function runAndCheck(slices: number): void {
  mover.metSolid = false;
  run(slices);
  if (mover.metSolid) mover.state.stuck = !nudge(mover) && !unstick(mover);
}

function limitSpeed(): void {
  const v = mover.state.velocity;
  const speed = Math.sqrt(v[0] * v[0] + v[1] * v[1] + v[2] * v[2]);
  if (speed <= mover.tuning.maxSpeed) return;
  for (let i = 0; i < 3; i++) v[i] *= mover.tuning.maxSpeed / speed;
}
