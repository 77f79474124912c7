import type { ReadonlyQuat } from '@zfx/zfx3d';
import * as quat from '@zfx/zfx3d/quat';
import * as vec3 from '@zfx/zfx3d/vec3';
import { notNegative } from './checks.js';
import { CameraController, type CameraOptions, type CameraSubject } from './controller.js';

/** What a path moves. */
export interface CameraRider {
  setPosition(x: number, y: number, z: number): unknown;
  setRotation(rotation: ReadonlyQuat): unknown;
  setScale(x: number, y: number, z: number): unknown;
  fov?: number;
}

/** A pose for each moment. `createPath` of @zfx/animation makes one from keyframes. */
export interface CameraPath {
  /** Seconds. */
  readonly duration: number;
  readonly loop?: boolean;
  /** Sets the rider's position, and any of its rotation and `fov`. */
  apply(rider: CameraRider, time: number): void;
}

export interface PathCameraOptions extends CameraOptions {
  readonly path: CameraPath;
  /** Watched all the way, whatever the path's own rotation. */
  readonly target?: CameraSubject;
}

/** Rides a path. */
export class PathCamera extends CameraController {
  target: CameraSubject | undefined;
  /** Seconds along the path. Set it to seek. */
  time = 0;
  /** 0 holds it, and below 0 runs it backward. */
  speed = 1;
  readonly #path: CameraPath;
  readonly #aim = vec3.create();
  readonly #rider: CameraRider = {
    setPosition: (x, y, z) => vec3.set(this.position, x, y, z),
    setRotation: (rotation) => quat.copy(this.rotation, rotation),
    setScale: () => undefined,
  };

  /** @internal */
  constructor(options: PathCameraOptions) {
    super(options);
    notNegative('path.duration', options.path.duration);
    this.#path = options.path;
    this.target = options.target;
  }

  /** Whether it has come to the end that it runs toward. A loop has none. */
  get finished(): boolean {
    const { duration, loop } = this.#path;
    return !loop && (this.speed < 0 ? this.time <= 0 : this.time >= duration);
  }

  protected move(dt: number): void {
    const { duration, loop } = this.#path;
    const time = this.time + dt * this.speed;
    this.time =
      loop && duration > 0
        ? time - duration * Math.floor(time / duration)
        : Math.max(0, Math.min(duration, time));
    this.#rider.fov = this.fov;
    this.#path.apply(this.#rider, this.time);
    this.fov = this.#rider.fov;
    if (!this.target) return;
    quat.lookRotation(this.rotation, vec3.subtract(this.#aim, this.target.position, this.position));
  }
}

/**
 * Rides a path, such as `createPath` of `@zfx/animation` makes. Throws `movement/bad-camera` for a
 * bad option.
 */
export function createPathCamera(options: PathCameraOptions): PathCamera {
  return new PathCamera(options).cut();
}
