import { vec3 } from '@zfx/zfx3d';
import { aimWish } from './command.js';
import type { Mover } from './mover.js';
import { slide } from './slide.js';
import { senseSurroundings } from './surroundings.js';

/** Metres per second. This near to the wanted velocity is there, so that a flier comes to rest. */
const ARRIVED = 1e-3;

/** One slice in flight, with or without collision. */
export function fly(mover: Mover): void {
  const { state, wish, tuning, dt } = mover;
  const { position, velocity } = state;
  mover.leaveGround();
  state.climbing = false;
  state.graceTime = state.bufferTime = state.pushTime = 0;
  senseSurroundings(mover);
  aimWish(mover);
  for (let i = 0; i < 3; i++) {
    const wanted = wish[i] * tuning.flySpeed;
    const lag = (velocity[i] - wanted) / (1 + tuning.flyResponse * dt);
    velocity[i] = Math.abs(lag) < ARRIVED ? wanted : wanted + lag;
  }
  if (state.mode === 'noclip') {
    for (let i = 0; i < 3; i++) position[i] += velocity[i] * dt;
  } else if (velocity[0] === 0 && velocity[1] === 0 && velocity[2] === 0) {
    // Nothing moves, but a start in a solid must still be noticed.
    vec3.zero(mover.move);
    mover.probe();
  } else {
    slide(mover);
  }
}
