import * as vec3 from '../vec3.js';
import type { SweepHit } from './types.js';

export * from './sweep-box.js';
export * from './sweep-plane.js';
export * from './sweep-round.js';

/** Make one and reuse it: the sweeps fill it in place. */
export function createHit(): SweepHit {
  return { fraction: 1, normal: vec3.create(), startSolid: false };
}
