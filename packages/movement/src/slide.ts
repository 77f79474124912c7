import { vec3, type Vec3 } from '@zfx/zfx3d';
import { Contacts, MAX_CONTACTS } from './contacts.js';
import type { Mover } from './mover.js';

/** Where the last slide was first stopped, and by what. */
export const firstObstacle: { readonly position: Vec3; readonly normal: Vec3 } = {
  position: /* @__PURE__ */ vec3.create(),
  normal: /* @__PURE__ */ vec3.create(),
};

const contacts = /* @__PURE__ */ new Contacts();
const wanted = /* @__PURE__ */ vec3.create();
const barrier = /* @__PURE__ */ vec3.create();

/**
 * Moves by the velocity for one slice, along whatever is in the way. On the ground the velocity is
 * level and the slope gives the height, so a ramp neither slows a walker nor turns it.
 * @returns How many surfaces that cannot be stood on were in the way.
 */
export function slide(mover: Mover): number {
  const { state, move, trace } = mover;
  const { velocity, groundNormal: ground } = state;
  let time = mover.dt;
  let obstacles = 0;
  vec3.copy(wanted, velocity);
  contacts.count = 0;

  for (let i = 0; i < MAX_CONTACTS; i++) {
    if (velocity[0] === 0 && velocity[1] === 0 && velocity[2] === 0) break;
    for (let k = 0; k < 3; k++) move[k] = velocity[k] * time;
    if (state.grounded) move[1] = -(move[0] * ground[0] + move[2] * ground[2]) / ground[1];
    if (!mover.advance()) break;
    time -= time * trace.fraction;

    const { normal } = trace;
    const isFloor = normal[1] >= mover.tuning.minGroundNormal;
    if (isFloor && state.mode === 'walk' && velocity[1] <= 0) {
      mover.land(normal, mover.world.hitBody ?? 0);
      vec3.copy(wanted, velocity);
      contacts.count = 0;
      continue;
    }
    if (!isFloor && obstacles++ === 0) {
      vec3.copy(firstObstacle.position, state.position);
      vec3.copy(firstObstacle.normal, normal);
    }
    vec3.copy(barrier, normal);
    if (state.grounded) {
      // To a walker, a surface is the line where it meets the ground: a steep one is not climbed.
      for (let k = 0; k < 3; k++) barrier[k] -= (ground[k] * normal[1]) / ground[1];
      barrier[1] = 0;
    }
    contacts.add(barrier);
    contacts.limit(velocity, wanted);
  }
  return obstacles;
}
