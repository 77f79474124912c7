import type { ReadonlyAabb, ReadonlyVec3, Vec3 } from '@zfx/zfx3d';
import * as quat from '@zfx/zfx3d/quat';
import * as vec3 from '@zfx/zfx3d/vec3';
import { viewRotation, type ViewAngles } from '../view.js';
import { Body, type SolidCameraOptions } from './body.js';
import { notNegative, positive, wish } from './checks.js';
import { CameraController } from './controller.js';
import { shareLeft } from './smoothing.js';

/** A place on an orbit. A pitch below 0 looks down. */
export interface OrbitPoint extends ViewAngles {
  readonly center: Vec3;
  distance: number;
}

export interface OrbitCameraOptions extends SolidCameraOptions, Readonly<Partial<ViewAngles>> {
  readonly center?: ReadonlyVec3;
  /** Default 4. */
  readonly distance?: number;
  /** Default 0.0001. */
  readonly minDistance?: number;
  /** Default 10,000. */
  readonly maxDistance?: number;
  /** Default -π/2: straight down. */
  readonly minPitch?: number;
  /** Default π/2. 0 keeps it above the center. */
  readonly maxPitch?: number;
  /** Seconds in which it covers two thirds of the way to its goal. Default 0.06. */
  readonly lag?: number;
}

/** The share of the picture that a framed box may span. */
const FILL = 0.88;
/** Radians, or shares of the distance: well under a pixel. */
const ARRIVED = 2e-4;
/** Heights of the picture: further than any one drag. */
const MAX_DRAG = 100;

/** Circles a point. Screen distances are in heights of the picture, with y down. */
export class OrbitCamera extends CameraController {
  /** Where it is going. Write to it freely. */
  readonly goal: OrbitPoint;
  readonly #shown: OrbitPoint = { center: vec3.create(), yaw: 0, pitch: 0, distance: 1 };
  readonly #limits: Record<'minDistance' | 'maxDistance' | 'minPitch' | 'maxPitch', number>;
  readonly #lag: number;
  readonly #body: Body;
  readonly #offset = vec3.create();
  readonly #facing = quat.create();

  /** @internal */
  constructor(options: OrbitCameraOptions) {
    super(options);
    const { center = [0, 0, 0], yaw = 0, pitch = -0.3, distance = 4 } = options;
    this.goal = {
      center: vec3.clone(center),
      yaw,
      pitch,
      distance: positive('distance', distance),
    };
    this.#limits = {
      minDistance: positive('minDistance', options.minDistance ?? 1e-4),
      maxDistance: positive('maxDistance', options.maxDistance ?? 1e4),
      minPitch: options.minPitch ?? -Math.PI / 2,
      maxPitch: options.maxPitch ?? Math.PI / 2,
    };
    this.#lag = notNegative('lag', options.lag ?? 0.06);
    this.#body = new Body(options);
  }

  /** Where it is now. */
  get shown(): Readonly<OrbitPoint> {
    return this.#shown;
  }

  /** Whether it has reached its goal, so that the picture need not be drawn again. */
  get arrived(): boolean {
    return this.#gap() === 0;
  }

  /** Half a turn for each height of the picture. */
  turn(x: number, y: number): void {
    this.goal.yaw -= wish(x, MAX_DRAG) * Math.PI;
    this.goal.pitch -= wish(y, MAX_DRAG) * Math.PI;
    this.#limit();
  }

  /** What lies at the center's depth follows the pointer. */
  pan(x: number, y: number): void {
    const { center, distance } = this.goal;
    const offset = vec3.set(this.#offset, -wish(x, MAX_DRAG), wish(y, MAX_DRAG), 0);
    vec3.transformQuat(offset, offset, viewRotation(this.#facing, this.goal));
    vec3.scaleAndAdd(center, center, offset, 2 * Math.tan(this.fov / 2) * distance);
  }

  /** Magnifies about a point, counted from the picture's middle. */
  zoom(factor: number, x = 0, y = 0): void {
    if (!(factor > 0)) return;
    this.pan(-x, -y);
    this.goal.distance /= factor;
    this.#limit();
    this.pan(x, y);
  }

  /**
   * Fills the picture with a box, from the present side. A point is only centred.
   * @param aspect The picture's width over its height.
   */
  frame({ min, max }: ReadonlyAabb, aspect: number): void {
    const { goal } = this;
    const corner = this.#offset;
    const slope = Math.tan(this.fov / 2) * FILL;
    if (!(vec3.distance(min, max) < Infinity)) return;
    viewRotation(this.#facing, goal);
    vec3.lerp(goal.center, min, max, 0.5);
    let distance = 0;
    for (let i = 0; i < 8; i++) {
      for (let k = 0; k < 3; k++) corner[k] = (i & (1 << k) ? max : min)[k] - goal.center[k];
      vec3.inverseTransformQuat(corner, corner, this.#facing);
      const reach = Math.max(Math.abs(corner[0]) / aspect, Math.abs(corner[1]));
      distance = Math.max(distance, corner[2] + reach / slope);
    }
    if (distance > 0) goal.distance = distance;
    this.#limit();
  }

  protected move(dt: number, isCut: boolean): void {
    const { goal, rotation } = this;
    const shown = this.#shown;
    this.#limit();
    const left = isCut || this.#gap() < ARRIVED ? 0 : shareLeft(this.#lag, dt);
    if (left === 0) {
      vec3.copy(shown.center, goal.center);
      shown.yaw = goal.yaw;
      shown.pitch = goal.pitch;
      shown.distance = goal.distance;
    } else {
      vec3.lerp(shown.center, goal.center, shown.center, left);
      shown.yaw = goal.yaw + (shown.yaw - goal.yaw) * left;
      shown.pitch = goal.pitch + (shown.pitch - goal.pitch) * left;
      shown.distance = goal.distance + (shown.distance - goal.distance) * left;
    }
    const end = vec3.set(this.#offset, 0, 0, shown.distance);
    vec3.add(end, shown.center, vec3.transformQuat(end, end, viewRotation(rotation, shown)));
    this.#body.boom(this.position, shown.center, end, dt, isCut);
  }

  #gap(): number {
    const { goal, shown } = this;
    const way = vec3.distance(shown.center, goal.center) + Math.abs(shown.distance - goal.distance);
    const turn = Math.abs(shown.yaw - goal.yaw) + Math.abs(shown.pitch - goal.pitch);
    return way / goal.distance + turn;
  }

  #limit(): void {
    const { goal } = this;
    const { minDistance, maxDistance, minPitch, maxPitch } = this.#limits;
    goal.distance = Math.max(minDistance, Math.min(maxDistance, goal.distance));
    goal.pitch = Math.max(minPitch, Math.min(maxPitch, goal.pitch));
  }
}

/**
 * Circles a point, by default from 4 metres. It listens to nothing: call `turn`, `pan` and `zoom`
 * from your input. Throws `movement/bad-camera` for a bad option.
 */
export function createOrbitCamera(options: OrbitCameraOptions = {}): OrbitCamera {
  return new OrbitCamera(options).cut();
}
