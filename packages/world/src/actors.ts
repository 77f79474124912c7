import { pushCharacter, teleportCharacter } from '@zfx/movement';
import { vec3, type ReadonlyVec3, type Vec3 } from '@zfx/zfx3d';
import type { Actor } from './types.js';

/** Seconds for which one who comes out of a teleporter slides clear of its exit. */
const EXIT_TIME = 0.16;

/** Writes the box that an actor fills. */
export function measure(centre: Vec3, half: Vec3, { state, tuning }: Actor): void {
  half[0] = half[2] = tuning.width / 2;
  half[1] = (state.crouched ? tuning.crouchHeight : tuning.height) / 2;
  vec3.copy(centre, state.position)[1] += half[1];
}

export function actorsMeet(a: Actor, b: Actor): boolean {
  const [centre, half, otherCentre, otherHalf] = [0, 1, 2, 3].map(() => vec3.create());
  measure(centre, half, a);
  measure(otherCentre, otherHalf, b);
  return [0, 1, 2].every((i) => Math.abs(centre[i] - otherCentre[i]) < half[i] + otherHalf[i]);
}

export function teleport(
  { state }: Actor,
  to: ReadonlyVec3,
  yaw: number,
  velocity: ReadonlyVec3,
): void {
  teleportCharacter(state, to, yaw);
  pushCharacter(state, velocity, EXIT_TIME);
}

export function launch({ state }: Actor, velocity: ReadonlyVec3): void {
  vec3.zero(state.velocity);
  pushCharacter(state, velocity);
}
