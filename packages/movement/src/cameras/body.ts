import { createTrace, type BoxTracer } from '@zfx/scene-management';
import type { ReadonlyVec3, Vec3 } from '@zfx/zfx3d';
import * as vec3 from '@zfx/zfx3d/vec3';
import { positive } from './checks.js';
import type { CameraOptions } from './controller.js';
import { shareLeft } from './smoothing.js';

export interface SolidCameraOptions extends CameraOptions {
  /** What it stays out of. Default: nothing. */
  readonly world?: BoxTracer;
  /** Metres that it keeps from walls. At least twice the near plane's distance. Default 0.2. */
  readonly radius?: number;
}

/** A box that starts in a wall is halved, at most this often, so that a tight spot still holds. */
const HALVINGS = 4;
/** A corner has three sides. */
const SLIDES = 3;
/** Seconds in which a boom that a wall pushed in gets two thirds of its length back. */
const RECOVERY = 0.3;

/** The box around a camera. */
export class Body {
  world: BoxTracer | undefined;
  readonly #radius: number;
  readonly #trace = createTrace();
  readonly #box = vec3.create();
  readonly #end = vec3.create();
  #reach = 1;

  constructor(options: SolidCameraOptions) {
    this.world = options.world;
    this.#radius = positive('radius', options.radius ?? 0.2);
  }

  /** The share of the way that is free. */
  room(from: ReadonlyVec3, to: ReadonlyVec3, halvings = 0): number {
    const trace = this.#trace;
    if (!this.world || !(vec3.squaredDistance(from, to) < Infinity)) return 1;
    for (let i = halvings; i <= HALVINGS; i++) {
      this.world.traceBox(trace, from, to, this.#box.fill(this.#radius / (1 << i)));
      if (!trace.startSolid) return trace.fraction;
    }
    // It is in a wall already, and holding it there would help nobody.
    return 1;
  }

  sees(from: ReadonlyVec3, to: ReadonlyVec3): boolean {
    return this.room(from, to, HALVINGS) === 1;
  }

  /** Places `out` at the end of a boom, which a wall shortens at once and lets out gently. */
  boom(out: Vec3, from: ReadonlyVec3, to: ReadonlyVec3, dt: number, isCut: boolean): void {
    const room = this.room(from, to);
    const left = isCut ? 0 : shareLeft(RECOVERY, dt);
    this.#reach = Math.min(room, room + (this.#reach - room) * left);
    vec3.lerp(out, from, to, this.#reach);
  }

  /** Moves `position` by `move`, along what it meets. Both `move` and `velocity` lose that part. */
  slide(position: Vec3, move: Vec3, velocity: Vec3): void {
    const { normal } = this.#trace;
    for (let i = 0; i < SLIDES; i++) {
      const room = this.room(position, vec3.add(this.#end, position, move));
      vec3.scaleAndAdd(position, position, move, room);
      if (room === 1) return;
      vec3.scale(move, vec3.scaleAndAdd(move, move, normal, -vec3.dot(move, normal)), 1 - room);
      vec3.scaleAndAdd(velocity, velocity, normal, -Math.min(0, vec3.dot(velocity, normal)));
    }
  }
}
