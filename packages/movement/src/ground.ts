import { BOX_SKIN } from '@zfx/scene-management';
import { vec3, type ReadonlyVec3 } from '@zfx/zfx3d';
import { Contacts } from './contacts.js';
import { UP, type Mover } from './mover.js';

/** Metres within which a surface counts as touched. */
export const TOUCH = 4 * BOX_SKIN;
const DOWN: ReadonlyVec3 = [0, -1, 0];
/** A pit with steep sides holds a box with three of them at most. */
const MAX_SUPPORTS = 3;

const contacts = /* @__PURE__ */ new Contacts();
const start = /* @__PURE__ */ vec3.create();
const downhill = /* @__PURE__ */ vec3.create();
const support = /* @__PURE__ */ vec3.create();

/**
 * Lands on ground within `mover.move[1]`, which is negative. Without any, the character stays
 * where it is, in the air.
 */
export function dropToGround(mover: Mover): boolean {
  const { state, move } = mover;
  vec3.copy(start, state.position);
  const drop = move[1];
  // The ground is nearly always right there, and a short trace meets fewer surfaces.
  vec3.zero(move)[1] = -TOUCH;
  let isHit = state.grounded && mover.probe();
  if (isHit) {
    state.position[1] -= TOUCH * mover.trace.fraction;
  } else {
    move[1] = drop;
    isHit = mover.advance();
  }
  const body = mover.world.hitBody ?? 0;
  if (isHit && findSupport(mover)) {
    mover.land(support, body);
    return true;
  }
  vec3.copy(state.position, start);
  mover.leaveGround();
  return false;
}

/**
 * Whether the surface just hit holds the character up, alone or with others that it touches. The
 * gully between two steep slopes is ground: otherwise nobody could jump out of it.
 */
function findSupport(mover: Mover): boolean {
  const { trace, move, tuning } = mover;
  contacts.count = 0;
  for (;;) {
    vec3.copy(support, trace.normal);
    if (support[1] >= tuning.minGroundNormal) return true;
    contacts.add(trace.normal);
    contacts.limit(downhill, DOWN);
    vec3.normalize(support, vec3.add(support, UP, downhill));
    if (support[1] >= tuning.minGroundNormal) return true;
    for (let i = 0; i < 3; i++) move[i] = downhill[i] * TOUCH;
    if (contacts.count === MAX_SUPPORTS || !mover.probe()) return false;
  }
}
