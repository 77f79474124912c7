import { Contents } from '@zfx/scene-management';
import { vec3 } from '@zfx/zfx3d';
import { TOUCH } from './ground.js';
import type { Mover } from './mover.js';

export const LIQUIDS: number = /* @__PURE__ */ (() =>
  Contents.water | Contents.slime | Contents.lava)();
/** Values of `liquidDepth`. */
const WADING = 1;
export const SWIMMING = 2;
export const SUBMERGED = 3;
/** Metres above the soles at which wading starts: a map unit, so that a flush surface is dry. */
const ANKLE = 1 / 32;
/** Share of its width at which a character in the air can take hold of a ladder. */
const GRASP = 1 / 8;

const point = /* @__PURE__ */ vec3.create();
const reach = /* @__PURE__ */ vec3.create();

/** Finds how deep in a liquid the character is. Returns whether it touches a ladder. */
export function senseSurroundings({ world, state, tuning, halfExtents }: Mover): boolean {
  state.liquid = state.liquidDepth = 0;
  if (!world.contentsAt) return false;
  // A walker does not feel a ladder that it stands on. One that backs over the edge reaches for it.
  reach[0] = reach[2] = halfExtents[0] + TOUCH + (state.grounded ? 0 : GRASP) * tuning.width;
  reach[1] = halfExtents[1] + (state.grounded ? -1 : 1) * TOUCH;
  vec3.copy(point, state.position)[1] += halfExtents[1];
  const touched = world.contentsAt(point, reach);

  const eye = state.crouched ? tuning.crouchEyeHeight : tuning.eyeHeight;
  for (let depth = WADING; depth <= SUBMERGED && touched & LIQUIDS; depth++) {
    const height = depth === WADING ? ANKLE : depth === SWIMMING ? halfExtents[1] : eye;
    point[1] = state.position[1] + height;
    const liquid = world.contentsAt(point) & LIQUIDS;
    if (liquid === 0) break;
    state.liquid |= liquid;
    state.liquidDepth = depth;
  }
  return (touched & Contents.ladder) !== 0;
}
