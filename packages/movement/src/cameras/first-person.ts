import type { ReadonlyVec3 } from '@zfx/zfx3d';
import * as quat from '@zfx/zfx3d/quat';
import * as vec3 from '@zfx/zfx3d/vec3';
import type { ViewAngles } from '../view.js';
import { Body } from './body.js';
import { notNegative, wish } from './checks.js';
import { CameraController } from './controller.js';
import { Glide, type MovingCameraOptions, type Thrust } from './glide.js';
import { shareLeft } from './smoothing.js';

export interface FirstPersonCameraOptions extends MovingCameraOptions {
  /** A character's eye, read at each update. Without it, the camera walks by its own `thrust`. */
  readonly eye?: ReadonlyVec3;
  /** Read at each update; usually the character's command. Default: one of its own. */
  readonly view?: ViewAngles;
  /** Radians. Default 1.4. */
  readonly maxPitch?: number;
  /** Radians. Default 0.5. */
  readonly maxLean?: number;
}

/** Metres from the eye down to where a body bends. */
const WAIST = 0.75;
/** Seconds to two thirds of a lean. */
const LEAN_LAG = 0.09;

/** Turns about the world's up, and leans round corners. */
export class FirstPersonCamera extends CameraController {
  /** Turn it with `turnView`. */
  readonly view: ViewAngles;
  /** On the level, wherever it looks. It counts only without an `eye`. */
  readonly thrust: Thrust = { forward: 0, right: 0, up: 0 };
  /** From -1, left, to 1. */
  lean = 0;
  speed: number;
  readonly #eye: ReadonlyVec3 | undefined;
  readonly #ownEye = vec3.create();
  readonly #maxPitch: number;
  readonly #maxLean: number;
  readonly #body: Body;
  readonly #glide: Glide;
  #tilt = 0;

  /** @internal */
  constructor(options: FirstPersonCameraOptions) {
    super(options);
    this.view = options.view ?? { yaw: 0, pitch: 0 };
    this.speed = notNegative('speed', options.speed ?? 5);
    this.#eye = options.eye;
    if (options.position) vec3.copy(this.#ownEye, options.position);
    this.#maxPitch = notNegative('maxPitch', options.maxPitch ?? 1.4);
    this.#maxLean = notNegative('maxLean', options.maxLean ?? 0.5);
    this.#body = new Body(options);
    this.#glide = new Glide(this.#body, options);
  }

  /** Moves a camera that walks by itself. */
  setPosition(position: ReadonlyVec3): this {
    vec3.copy(this.#ownEye, position);
    return this.cut();
  }

  protected move(dt: number, isCut: boolean): void {
    const { position, rotation, view } = this;
    const eye = this.#eye ?? this.#ownEye;
    quat.rotateY(rotation, quat.identity(rotation), view.yaw);
    if (isCut) vec3.zero(this.#glide.velocity);
    if (!this.#eye && Number.isFinite(view.yaw)) {
      this.#glide.advance(this.#ownEye, rotation, this.thrust, this.speed, dt);
    }

    const goal = wish(this.lean) * this.#maxLean;
    this.#tilt = goal + (this.#tilt - goal) * (isCut ? 0 : shareLeft(LEAN_LAG, dt));
    vec3.set(position, WAIST * Math.sin(this.#tilt), WAIST * (Math.cos(this.#tilt) - 1), 0);
    vec3.add(position, eye, vec3.transformQuat(position, position, rotation));
    const room = this.#tilt === 0 ? 1 : this.#body.room(eye, position);
    vec3.lerp(position, eye, position, room);

    quat.rotateX(rotation, rotation, wish(view.pitch, this.#maxPitch));
    // Rolled last, so that leaning never moves the aim.
    quat.rotateZ(rotation, rotation, -this.#tilt * room);
  }
}

/**
 * Looks from a character's `eye`, or without one walks by its own `thrust`. It keeps `eye` and
 * `view`, and reads them at each update. Throws `movement/bad-camera` for a bad option.
 */
export function createFirstPersonCamera(options: FirstPersonCameraOptions = {}): FirstPersonCamera {
  return new FirstPersonCamera(options).cut();
}
