import * as vec3 from '@zfx/zfx3d/vec3';
import { viewRotation, type ViewAngles } from '../view.js';
import { Body, type SolidCameraOptions } from './body.js';
import { notNegative } from './checks.js';
import { CameraController, type CameraSubject } from './controller.js';
import { chase, Follower } from './smoothing.js';

export interface ThirdPersonCameraOptions extends SolidCameraOptions {
  readonly target: CameraSubject;
  /** The player's aim, followed with no lag. Without it, the camera swings in behind `target`. */
  readonly view?: Readonly<ViewAngles>;
  /** Metres behind the pivot. Default 4. */
  readonly distance?: number;
  /** Metres from the target's position up to the pivot. Default 1.5, for a position at the feet. */
  readonly height?: number;
  /** Metres to the right. Default 0. */
  readonly shoulder?: number;
  /** Radians that it looks down by, without a `view`. Default 0.3. */
  readonly tilt?: number;
  /** Seconds by which it trails the target's position. Default 0.08. */
  readonly lag?: number;
  /** Seconds by which it trails the target's yaw. Default 0.35. */
  readonly turnLag?: number;
}

/** Trails behind and above a target, on a boom that walls shorten. */
export class ThirdPersonCamera extends CameraController {
  target: CameraSubject;
  distance: number;
  height: number;
  shoulder: number;
  readonly #view: Readonly<ViewAngles> | undefined;
  readonly #lag: number;
  readonly #turnLag: number;
  readonly #body: Body;
  readonly #follower = new Follower();
  readonly #behind: ViewAngles;
  readonly #head = vec3.create();
  readonly #end = vec3.create();
  /** The target's yaw, counted on past a full turn. */
  #heading = 0;

  /** @internal */
  constructor(options: ThirdPersonCameraOptions) {
    super(options);
    this.target = options.target;
    this.distance = notNegative('distance', options.distance ?? 4);
    this.height = options.height ?? 1.5;
    this.shoulder = options.shoulder ?? 0;
    this.#view = options.view;
    this.#lag = notNegative('lag', options.lag ?? 0.08);
    this.#turnLag = notNegative('turnLag', options.turnLag ?? 0.35);
    this.#behind = { yaw: 0, pitch: -(options.tilt ?? 0.3) };
    this.#body = new Body(options);
  }

  /** Metres from the pivot. Hide the character when this is small. */
  get clearance(): number {
    return vec3.distance(this.position, this.#head);
  }

  protected move(dt: number, isCut: boolean): void {
    const { rotation } = this;
    const head = vec3.copy(this.#head, this.target.position);
    head[1] += this.height;
    viewRotation(rotation, this.#view ?? this.#swing(dt, isCut));
    const end = vec3.set(this.#end, this.shoulder, 0, this.distance);
    vec3.transformQuat(end, end, rotation);
    vec3.add(end, end, this.#follower.follow(head, isCut ? 0 : this.#lag, dt));
    // From the head itself: the lagging pivot may be round a corner, or in it.
    this.#body.boom(this.position, head, end, dt, isCut);
  }

  #swing(dt: number, isCut: boolean): ViewAngles {
    const behind = this.#behind;
    const before = this.#heading;
    const yaw = this.target.yaw ?? 0;
    const laps = isCut ? 0 : Math.round((before - yaw) / (2 * Math.PI));
    this.#heading = yaw + laps * 2 * Math.PI;
    behind.yaw = chase(behind.yaw, before, this.#heading, isCut ? 0 : this.#turnLag, dt);
    return behind;
  }
}

/**
 * Trails a target, by default 4 metres behind. It keeps `target` and `view`, and reads them at each
 * update. With a `world`, walls push it in. Throws `movement/bad-camera` for a bad option.
 */
export function createThirdPersonCamera(options: ThirdPersonCameraOptions): ThirdPersonCamera {
  return new ThirdPersonCamera(options).cut();
}
