import { vec3, type ReadonlyVec3, type Vec3 } from '@zfx/zfx3d';
import type { World } from '@zfx/world';
import { RULES } from '../rules.js';
import type { Avatar } from './schema.js';

/** The unit vector of a view. */
export function aimOf(out: Vec3, yaw: number, pitch: number): Vec3 {
  const level = Math.cos(pitch);
  out[0] = -Math.sin(yaw) * level;
  out[1] = Math.sin(pitch);
  out[2] = -Math.cos(yaw) * level;
  return out;
}

export function heightOf({ crouched }: { readonly crouched: boolean }): number {
  return crouched ? RULES.movement.crouchHeight : RULES.movement.height;
}

export function eyeOf(out: Vec3, state: Pick<Avatar, 'position' | 'eyeHeight'>): Vec3 {
  vec3.copy(out, state.position)[1] += state.eyeHeight;
  return out;
}

/** What shots can meet. */
export interface Target {
  readonly position: ReadonlyVec3;
  readonly crouched: boolean;
}

/** Metres along a ray to a player's box, grown by the shot's radius; Infinity if it misses. */
export function distanceTo(
  target: Target,
  from: ReadonlyVec3,
  way: ReadonlyVec3,
  radius: number,
): number {
  let enter = 0;
  let leave = Infinity;
  for (let i = 0; i < 3; i++) {
    const half = (i === 1 ? heightOf(target) : RULES.movement.width) / 2;
    const middle = target.position[i] + (i === 1 ? half : 0) - from[i];
    if (way[i] === 0) {
      if (Math.abs(middle) > half + radius) return Infinity;
      continue;
    }
    const spread = (half + radius) / Math.abs(way[i]);
    enter = Math.max(enter, middle / way[i] - spread);
    leave = Math.min(leave, middle / way[i] + spread);
  }
  return enter <= leave ? enter : Infinity;
}

/**
 * Movers are drawn at the predicted time and other players in the past, so a rider is moved along
 * by as much as its mover has gone since.
 */
export function rideShift(out: Vec3, seen: Readonly<Avatar>, world: World, alpha: number): Vec3 {
  if (seen.ride === 0 || seen.ride >= world.entities.length) return vec3.zero(out);
  return vec3.subtract(out, world.offsetOf(out, seen.ride, alpha), seen.rideOffset);
}
