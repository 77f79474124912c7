import { BOX_SKIN } from '@zfx/scene-management';
import { vec3, type ReadonlyVec3 } from '@zfx/zfx3d';
import type { Mover } from './mover.js';

/** Room is sought at these shares of the character's height. */
const DISTANCES = [1 / 256, 1 / 64, 1 / 16, 1 / 8, 1 / 4, 3 / 8, 1 / 2, 3 / 4, 1, 3 / 2];
/** Metres. Enough to undo what rounding a position for the wire does, also in a narrow crease. */
const NUDGES = [BOX_SKIN, 2 * BOX_SKIN, 4 * BOX_SKIN];
/** To the faces, the edges and the corners of a cube; upward first. */
const DIRECTIONS = /* @__PURE__ */ cubeDirections();
const FACE_DIRECTIONS = 6;
/** Metres to look for the far side of a solid, or for a floor. */
const FAR = 256;
/** Metres. Two faces this close together are back to back. */
const SAME_PLACE = 1e-3;
const POINT: ReadonlyVec3 = [0, 0, 0];
const FRONT_ONLY = { frontOnly: true };

const origin = /* @__PURE__ */ vec3.create();
const centre = /* @__PURE__ */ vec3.create();
const target = /* @__PURE__ */ vec3.create();

/** Frees a character that only grazes a surface, with no other effect. Returns whether it could. */
export function nudge(mover: Mover): boolean {
  const { position } = mover.state;
  if (mover.hasRoom()) return true;
  vec3.copy(origin, position);
  for (let i = 0; i < NUDGES.length; i++) {
    for (let j = 0; j < DIRECTIONS.length; j++) {
      for (let k = 0; k < 3; k++) position[k] = origin[k] + DIRECTIONS[j][k] * NUDGES[i];
      if (mover.hasRoom()) return true;
    }
  }
  vec3.copy(position, origin);
  return false;
}

/** Moves a character that cuts into a surface to the nearest room. Returns whether there is any. */
export function unstick(mover: Mover): boolean {
  vec3.copy(origin, mover.state.position);
  mover.leaveGround();
  // Triangles are hollow: the nearest room may be inside a thick wall, or behind a thin one.
  return (isBuried(mover) && search(mover, isInTheOpen)) || search(mover, isInSight);
}

function search(mover: Mover, suits: (mover: Mover) => boolean): boolean {
  const { position } = mover.state;
  for (let i = 0; i < DISTANCES.length; i++) {
    const distance = DISTANCES[i] * mover.tuning.height;
    for (let j = 0; j < DIRECTIONS.length; j++) {
      for (let k = 0; k < 3; k++) position[k] = origin[k] + DIRECTIONS[j][k] * distance;
      if (!mover.hasRoom() || !suits(mover)) continue;
      vec3.subtract(mover.move, origin, position);
      mover.advance();
      return true;
    }
  }
  vec3.copy(position, origin);
  return false;
}

/** Whether the character's middle gets here from where it was without crossing a surface. */
function isInSight({ world, state, halfExtents, trace }: Mover): boolean {
  vec3.copy(centre, origin)[1] += halfExtents[1];
  vec3.copy(target, state.position)[1] += halfExtents[1];
  return !world.traceBox(trace, centre, target, POINT);
}

/** Whether this place is outside every solid, and not off the edge of the world. */
function isInTheOpen(mover: Mover): boolean {
  vec3.set(mover.move, 0, -FAR, 0);
  return mover.probe() && !isBuried(mover);
}

/** Whether the character's middle sees mostly the backs of triangles. False without rays. */
function isBuried({ world, state, halfExtents, trace }: Mover): boolean {
  if (!world.traceSegment) return false;
  vec3.copy(centre, state.position)[1] += halfExtents[1];
  let backs = 0;
  for (let i = 0; i < FACE_DIRECTIONS; i++) {
    vec3.scaleAndAdd(target, centre, DIRECTIONS[i], FAR);
    world.traceSegment(trace, centre, target);
    const nearest = trace.distance;
    world.traceSegment(trace, centre, target, FRONT_ONLY);
    if (trace.distance > nearest + SAME_PLACE) backs++;
  }
  return backs >= FACE_DIRECTIONS / 2;
}

function cubeDirections(): ReadonlyVec3[] {
  const steps = [1, 0, -1];
  return steps
    .flatMap((y) => steps.flatMap((x) => steps.map((z) => vec3.fromValues(x, y, z))))
    .sort((a, b) => vec3.squaredLength(a) - vec3.squaredLength(b))
    .slice(1);
}
