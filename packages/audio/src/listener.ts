import type { Listener } from './types.js';
import { copy, dot, isFiniteVector } from './values.js';

/** A vector shorter than this has no direction worth trusting. */
const MIN_LENGTH = 1e-6;

export function createListener(): Listener {
  return {
    position: [0, 0, 0],
    forward: [0, 0, -1],
    up: [0, 1, 0],
    velocity: [0, 0, 0],
    setMatrix(matrix) {
      for (let i = 0; i < 3; i++) {
        this.up[i] = matrix[4 + i];
        this.forward[i] = -matrix[8 + i];
        this.position[i] = matrix[12 + i];
      }
    },
  };
}

/** The listener's last sound place, with axes of unit length at right angles. */
export class Ears {
  readonly position = [0, 0, 0];
  readonly velocity = [0, 0, 0];
  readonly right = [1, 0, 0];
  readonly up = [0, 1, 0];
  readonly forward = [0, 0, -1];

  /** @returns False, with nothing changed, if the listener holds a NaN. */
  follow({ position, velocity, forward, up }: Listener): boolean {
    if (!isFiniteVector(position) || !isFiniteVector(velocity)) return false;
    if (!isFiniteVector(forward) || !isFiniteVector(up)) return false;
    copy(this.position, position);
    copy(this.velocity, velocity);
    setUnit(this.forward, forward[0], forward[1], forward[2]);
    // Looking straight along `up` keeps the right ear where it was.
    setUnitCross(this.right, this.forward, up);
    setUnitCross(this.up, this.right, this.forward);
    return true;
  }
}

function setUnitCross(out: number[], a: readonly number[], b: readonly number[]): void {
  setUnit(out, a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]);
}

function setUnit(out: number[], x: number, y: number, z: number): void {
  if (x * x + y * y + z * z < MIN_LENGTH ** 2) return;
  out[0] = x;
  out[1] = y;
  out[2] = z;
  const length = Math.sqrt(dot(out, out));
  for (let i = 0; i < 3; i++) out[i] /= length;
}
