import type { RayTracer, Trace } from '@zfx/scene-management';
import { vec3, type ReadonlyVec3, type Vec3 } from '@zfx/zfx3d';
import { nextSeed, randomOf } from '../random.js';
import type { Moving, Steered, Wanderer } from './types.js';

/** Metres, or metres a second. Anything shorter has no direction worth following. */
const NEGLIGIBLE = 1e-6;

/** The change of velocity that heads along (x, y, z) at `speed`. */
function head(out: Vec3, body: Steered, x: number, y: number, z: number, speed: number): Vec3 {
  const length = Math.sqrt(x * x + y * y + z * z);
  const scale = length < NEGLIGIBLE ? 0 : speed / length;
  const { velocity } = body;
  return vec3.set(out, x * scale - velocity[0], y * scale - velocity[1], z * scale - velocity[2]);
}

/** Toward a point at full speed. */
export function seek(out: Vec3, body: Steered, target: ReadonlyVec3): Vec3 {
  const at = body.position;
  return head(out, body, target[0] - at[0], target[1] - at[1], target[2] - at[2], body.maxSpeed);
}

/** Away from a point at full speed, or nothing if it is more than `range` metres off. */
export function flee(out: Vec3, body: Steered, threat: ReadonlyVec3, range = Infinity): Vec3 {
  const at = body.position;
  const distance = vec3.distance(at, threat);
  if (distance > range) return vec3.set(out, 0, 0, 0);
  // On the very spot, any way is away.
  const x = distance < NEGLIGIBLE ? 1 : at[0] - threat[0];
  return head(out, body, x, at[1] - threat[1], at[2] - threat[2], body.maxSpeed);
}

/** Toward a point, slowing to a stop over the last `slowing` metres. */
export function arrive(out: Vec3, body: Steered, target: ReadonlyVec3, slowing: number): Vec3 {
  const at = body.position;
  const distance = vec3.distance(at, target);
  const speed = distance < slowing ? (body.maxSpeed * distance) / slowing : body.maxSpeed;
  return head(out, body, target[0] - at[0], target[1] - at[1], target[2] - at[2], speed);
}

/** Toward where the quarry can be met, looking at most `lookAhead` seconds on. */
export function pursue(out: Vec3, body: Steered, quarry: Moving, lookAhead = 2): Vec3 {
  const { position, velocity } = quarry;
  const x = position[0] - body.position[0];
  const y = position[1] - body.position[1];
  const z = position[2] - body.position[2];
  // The first t at which |offset + velocity t| = maxSpeed t, in the form that bears equal speeds.
  const parting = x * velocity[0] + y * velocity[1] + z * velocity[2];
  const squared = x * x + y * y + z * z;
  const lead = body.maxSpeed * body.maxSpeed - vec3.dot(velocity, velocity);
  const closing = Math.sqrt(parting * parting + lead * squared) - parting;
  const t = closing > NEGLIGIBLE ? Math.min(lookAhead, squared / closing) : lookAhead;
  return head(
    out,
    body,
    x + velocity[0] * t,
    y + velocity[1] * t,
    z + velocity[2] * t,
    body.maxSpeed,
  );
}

/** Along a heading that drifts at random, by as much in a second however that is cut into steps. */
export function wander(out: Vec3, body: Steered, wanderer: Wanderer, seconds: number): Vec3 {
  const { heading, drift = 1, horizontal = true } = wanderer;
  // An even spread of this width has a deviation of 1.
  const width = Math.sqrt(12 * seconds) * drift;
  for (let axis = 0; axis < 3; axis++) {
    wanderer.seed = nextSeed(wanderer.seed);
    heading[axis] =
      axis === 1 && horizontal ? 0 : heading[axis] + (randomOf(wanderer.seed) - 0.5) * width;
  }
  vec3.normalize(heading, heading);
  return head(out, body, heading[0], heading[1], heading[2], body.maxSpeed);
}

/**
 * Aside from something that would come within `clearance` metres, centre to centre, in the next
 * `lookAhead` seconds. Nothing if it would pass. Two that meet head on both keep right.
 */
export function avoid(
  out: Vec3,
  body: Steered,
  other: Moving,
  clearance: number,
  lookAhead = 1.5,
): Vec3 {
  const vx = body.velocity[0] - other.velocity[0];
  const vy = body.velocity[1] - other.velocity[1];
  const vz = body.velocity[2] - other.velocity[2];
  vec3.subtract(out, body.position, other.position);
  const speedSquared = vx * vx + vy * vy + vz * vz;
  const nearing = -(out[0] * vx + out[1] * vy + out[2] * vz);
  const t = nearing > 0 ? Math.min(lookAhead, nearing / speedSquared) : 0;
  vec3.set(out, out[0] + vx * t, out[1] + vy * t, out[2] + vz * t);
  const miss = vec3.length(out);
  if (miss >= clearance) return vec3.set(out, 0, 0, 0);
  if (miss < NEGLIGIBLE) vec3.set(out, vx === 0 && vz === 0 ? 1 : -vz, 0, vx);
  // The sideways speed that would just clear it in the time left.
  const needed = (clearance - miss) / Math.max(t, NEGLIGIBLE);
  return vec3.scale(out, vec3.normalize(out, out), Math.min(body.maxSpeed, needed));
}

/**
 * Off the first surface that lies within `lookAhead` seconds straight on.
 * @param trace Is overwritten.
 */
export function avoidWalls(
  out: Vec3,
  body: Steered,
  world: Pick<RayTracer, 'raycast'>,
  trace: Trace,
  lookAhead = 1,
): Vec3 {
  const reach = vec3.length(body.velocity) * lookAhead;
  if (reach < NEGLIGIBLE || !world.raycast(trace, body.position, body.velocity, reach))
    return vec3.set(out, 0, 0, 0);
  return vec3.scale(out, trace.normal, body.maxSpeed * (1 - trace.distance / reach));
}
