import type { ReadonlyQuat, ReadonlyVec3, Vec3 } from '@zfx/zfx3d';
import * as vec3 from '@zfx/zfx3d/vec3';
import type { Body, SolidCameraOptions } from './body.js';
import { notNegative, wish } from './checks.js';
import { shareLeft } from './smoothing.js';

export interface MovingCameraOptions extends SolidCameraOptions {
  readonly position?: ReadonlyVec3;
  /** Metres per second at full thrust. Default 5. */
  readonly speed?: number;
  /** Seconds to gain or lose two thirds of its speed. Default 0.15. */
  readonly lag?: number;
}

/** What a camera that moves itself is asked to do, each from -1 to 1. */
export interface Thrust {
  forward: number;
  right: number;
  up: number;
}

/** Motion under thrust, with inertia. */
export class Glide {
  readonly velocity: Vec3 = vec3.create();
  readonly #lag: number;
  readonly #body: Body;
  readonly #wanted = vec3.create();
  readonly #move = vec3.create();

  constructor(body: Body, options: MovingCameraOptions) {
    this.#body = body;
    this.#lag = notNegative('lag', options.lag ?? 0.15);
  }

  advance(position: Vec3, facing: ReadonlyQuat, thrust: Thrust, speed: number, dt: number): void {
    const { velocity } = this;
    const move = this.#move;
    const wanted = vec3.set(
      this.#wanted,
      wish(thrust.right),
      wish(thrust.up),
      -wish(thrust.forward),
    );
    vec3.scale(wanted, wanted, speed / Math.max(1, vec3.length(wanted)));
    vec3.transformQuat(wanted, wanted, facing);
    const left = shareLeft(this.#lag, dt);
    for (let i = 0; i < 3; i++) {
      const excess = velocity[i] - wanted[i];
      move[i] = wanted[i] * dt + excess * this.#lag * (1 - left);
      velocity[i] = wanted[i] + excess * left;
    }
    this.#body.slide(position, move, velocity);
  }
}
