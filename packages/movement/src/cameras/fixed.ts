import type { ReadonlyVec3 } from '@zfx/zfx3d';
import * as quat from '@zfx/zfx3d/quat';
import * as vec3 from '@zfx/zfx3d/vec3';
import { viewRotation, type ViewAngles } from '../view.js';
import { badCamera, notNegative } from './checks.js';
import { CameraController, type CameraOptions, type CameraSubject } from './controller.js';
import { Follower } from './smoothing.js';

/** Give two of `position`, `view` and `target`. */
export interface FixedCameraOptions extends CameraOptions {
  /** Locks its place. */
  readonly position?: ReadonlyVec3;
  /** Locks its angle. */
  readonly view?: Readonly<ViewAngles>;
  /** Kept in the middle, by whichever is not locked. */
  readonly target?: CameraSubject;
  /** Metres above the target's position to look at. Default 0. */
  readonly height?: number;
  /** Metres from the target, when only the angle is locked. Default 10. */
  readonly distance?: number;
  /** Seconds by which it trails the target. Default 0.15. */
  readonly lag?: number;
}

/** Watches from one place, as in a cut scene, or from one angle, as in an isometric game. */
export class FixedCamera extends CameraController {
  target: CameraSubject | undefined;
  readonly #place: ReadonlyVec3 | undefined;
  readonly #view: Readonly<ViewAngles> | undefined;
  readonly #height: number;
  readonly #distance: number;
  readonly #lag: number;
  readonly #follower = new Follower();
  readonly #aim = vec3.create();

  /** @internal */
  constructor(options: FixedCameraOptions) {
    super(options);
    if ([options.position, options.view, options.target].filter(Boolean).length !== 2) {
      throw badCamera('A fixed camera needs exactly two of "position", "view" and "target".');
    }
    this.target = options.target;
    this.#place = options.position;
    this.#view = options.view;
    this.#height = options.height ?? 0;
    this.#distance = notNegative('distance', options.distance ?? 10);
    this.#lag = notNegative('lag', options.lag ?? 0.15);
  }

  protected move(dt: number, isCut: boolean): void {
    const { position, rotation, target } = this;
    if (this.#place) vec3.copy(position, this.#place);
    if (this.#view) viewRotation(rotation, this.#view);
    if (!target) return;
    const aim = this.#aim;
    vec3.copy(aim, this.#follower.follow(target.position, isCut ? 0 : this.#lag, dt));
    aim[1] += this.#height;
    if (!this.#place) {
      vec3.transformQuat(position, vec3.set(position, 0, 0, this.#distance), rotation);
      vec3.add(position, position, aim);
    } else if (!this.#view) quat.lookRotation(rotation, vec3.subtract(aim, aim, position));
  }
}

/**
 * With `position` and `target`, it pans from one place. With `view` and `target`, it follows at one
 * angle. With `position` and `view`, it stands still. Throws `movement/bad-camera` for a bad
 * option.
 */
export function createFixedCamera(options: FixedCameraOptions): FixedCamera {
  return new FixedCamera(options).cut();
}
