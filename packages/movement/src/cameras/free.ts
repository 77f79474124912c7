import type { ReadonlyQuat, ReadonlyVec3 } from '@zfx/zfx3d';
import * as quat from '@zfx/zfx3d/quat';
import * as vec3 from '@zfx/zfx3d/vec3';
import { Body } from './body.js';
import { notNegative, wish } from './checks.js';
import { CameraController } from './controller.js';
import { Glide, type MovingCameraOptions, type Thrust } from './glide.js';

export interface FreeCameraOptions extends MovingCameraOptions {
  readonly rotation?: ReadonlyQuat;
}

/** Seconds. A curve is flown in straight pieces of at most this, */
const SLICE = 1 / 120;
/** unless a frame is so long that it would take more than this many. */
const MAX_SLICES = 120;
/** Radians, or radians a second: beyond any real wish, yet safe to compute with. */
const MAX_TURN = 1e3;

/** Flies and turns about its own axes, with no up. */
export class FreeCamera extends CameraController {
  readonly thrust: Thrust = { forward: 0, right: 0, up: 0 };
  /** Radians a second: to the left, upward, and rolling to the left. */
  readonly turnRate: { yaw: number; pitch: number; roll: number } = { yaw: 0, pitch: 0, roll: 0 };
  speed: number;
  readonly #glide: Glide;
  readonly #axis = vec3.create();
  readonly #turn = quat.create();

  /** @internal */
  constructor(options: FreeCameraOptions) {
    super(options);
    this.speed = notNegative('speed', options.speed ?? 5);
    this.#glide = new Glide(new Body(options), options);
    this.setPose(options);
  }

  /** Puts it somewhere, at rest. Pass another camera to take over from it. */
  setPose(pose: { readonly position?: ReadonlyVec3; readonly rotation?: ReadonlyQuat }): this {
    if (pose.position) vec3.copy(this.position, pose.position);
    if (pose.rotation) quat.normalize(this.rotation, pose.rotation);
    return this.cut();
  }

  /** Turns at once by so many radians, as for a mouse. */
  turn(yaw: number, pitch: number, roll = 0): void {
    const { rotation } = this;
    const axis = this.#axis;
    vec3.set(axis, wish(pitch, MAX_TURN), wish(yaw, MAX_TURN), wish(roll, MAX_TURN));
    const angle = vec3.length(axis);
    quat.setAxisAngle(this.#turn, vec3.normalize(axis, axis), angle);
    quat.normalize(rotation, quat.multiply(rotation, rotation, this.#turn));
  }

  protected move(dt: number, isCut: boolean): void {
    if (isCut) vec3.zero(this.#glide.velocity);
    const { yaw, pitch, roll } = this.turnRate;
    const slices = Math.min(MAX_SLICES, Math.ceil(dt / SLICE));
    const half = dt / slices / 2;
    for (let i = 0; i < slices; i++) {
      this.turn(yaw * half, pitch * half, roll * half);
      this.#glide.advance(this.position, this.rotation, this.thrust, this.speed, 2 * half);
      this.turn(yaw * half, pitch * half, roll * half);
    }
  }
}

/**
 * Flies and turns about its own axes, with inertia and no up. Steer it by `thrust`, `turnRate` and
 * `turn`. Throws `movement/bad-camera` for a bad option.
 */
export function createFreeCamera(options: FreeCameraOptions = {}): FreeCamera {
  return new FreeCamera(options);
}
