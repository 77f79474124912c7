import { ZfxError } from '@zfx/core';
import { vec3, type ReadonlyVec3, type Vec3 } from '@zfx/zfx3d';
import type { CharacterState } from './character.js';
import type { CharacterTuning } from './tuning.js';

/** Steps to the unit. Powers of two, so that rounding is exact. */
const FINE_GRID = 1024;
const SPEED_GRID = 256;

/**
 * The box that a character fills, standing or crouched.
 * @returns `out`
 */
export function characterBox<Box extends { min: Vec3; max: Vec3 }>(
  out: Box,
  { position, crouched }: Readonly<CharacterState>,
  tuning: CharacterTuning,
): Box {
  for (let i = 0; i < 3; i += 2) {
    out.min[i] = position[i] - tuning.width / 2;
    out.max[i] = position[i] + tuning.width / 2;
  }
  out.min[1] = position[1];
  out.max[1] = position[1] + (crouched ? tuning.crouchHeight : tuning.height);
  return out;
}

/**
 * Puts a character elsewhere, at rest. The view follows the command, so to turn it, set the
 * command's yaw too.
 */
export function teleportCharacter(
  state: CharacterState,
  position: ReadonlyVec3,
  yaw?: number,
): void {
  checkVector('position', position);
  vec3.copy(state.position, position);
  vec3.zero(state.velocity);
  if (yaw !== undefined && Number.isFinite(yaw)) state.yaw = yaw;
  leaveGround(state);
  state.climbing = state.stuck = false;
  state.graceTime = state.bufferTime = state.pushTime = state.eyeOffset = 0;
}

/**
 * Adds to a character's velocity, as a blast or a jump pad does. An upward push leaves the ground.
 * @param velocity Metres per second.
 * @param seconds For so long neither friction nor a ladder holds it. Default 0.1.
 */
export function pushCharacter(state: CharacterState, velocity: ReadonlyVec3, seconds = 0.1): void {
  checkVector('velocity', velocity);
  vec3.add(state.velocity, state.velocity, velocity);
  if (seconds > state.pushTime && seconds < Infinity) state.pushTime = seconds;
  state.climbing = false;
  if (velocity[1] > 0) state.graceTime = 0;
}

/**
 * Rounds a state for the wire: speeds to 1/256, and lengths, times and the normal to 1/1024. The
 * angles stay, as each step takes them from its command.
 */
export function quantizeCharacterState(state: CharacterState): void {
  const { position, velocity, groundNormal } = state;
  // Adding zero turns -0, which no integer on the wire can hold, into 0.
  for (let i = 0; i < 3; i++) {
    position[i] = Math.round(position[i] * FINE_GRID) / FINE_GRID + 0;
    velocity[i] = Math.round(velocity[i] * SPEED_GRID) / SPEED_GRID + 0;
    groundNormal[i] = Math.round(groundNormal[i] * FINE_GRID) / FINE_GRID + 0;
  }
  state.graceTime = Math.round(state.graceTime * FINE_GRID) / FINE_GRID;
  state.bufferTime = Math.round(state.bufferTime * FINE_GRID) / FINE_GRID;
  state.pushTime = Math.round(state.pushTime * FINE_GRID) / FINE_GRID;
  state.eyeOffset = Math.round(state.eyeOffset * FINE_GRID) / FINE_GRID + 0;
  state.landingSpeed = Math.round(state.landingSpeed * SPEED_GRID) / SPEED_GRID;
}

export function leaveGround(state: CharacterState): void {
  state.grounded = false;
  state.groundBody = 0;
  vec3.set(state.groundNormal, 0, 1, 0);
}

export function checkVector(name: string, vector: ReadonlyVec3): void {
  if (Number.isFinite(vector[0] + vector[1] + vector[2])) return;
  throw new ZfxError(
    'movement/bad-vector',
    `"${name}" is [${vector.join(', ')}]. Give three finite numbers.`,
  );
}

export function checkState(state: Readonly<CharacterState>): void {
  const { position, velocity, groundNormal, mode } = state;
  let sum = state.yaw + state.pitch + state.eyeOffset;
  sum += state.graceTime + state.bufferTime + state.pushTime;
  for (let i = 0; i < 3; i++) sum += position[i] + velocity[i] + groundNormal[i];
  const isMode = mode === 'walk' || mode === 'fly' || mode === 'noclip';
  if (Number.isFinite(sum) && isMode && groundNormal[1] > 0) return;
  throw new ZfxError('movement/bad-state', describeFault(state));
}

function describeFault(state: Readonly<CharacterState>): string {
  for (const [name, value] of Object.entries(state)) {
    const isBad = [value].flat().some((each) => typeof each === 'number' && !Number.isFinite(each));
    if (isBad) return `The character's "${name}" is ${String(value)}. Give finite numbers.`;
  }
  if (!['walk', 'fly', 'noclip'].includes(state.mode)) {
    return `The character's "mode" is "${state.mode}". Give walk, fly or noclip.`;
  }
  return 'The character lacks a value, or its ground faces down. Start from createCharacterState().';
}
