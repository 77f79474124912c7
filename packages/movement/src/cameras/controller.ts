import { ZfxError } from '@zfx/core';
import type { Mat4, Quat, ReadonlyQuat, ReadonlyVec3, Vec3 } from '@zfx/zfx3d';
import * as mat4 from '@zfx/zfx3d/mat4';
import * as quat from '@zfx/zfx3d/quat';
import * as vec3 from '@zfx/zfx3d/vec3';
import { fieldOfView } from './checks.js';

export interface CameraOptions {
  /** Vertical, in radians. Default 1. */
  readonly fov?: number;
}

/** Something to follow or watch. It is read anew at each update. A character's state is one. */
export interface CameraSubject {
  readonly position: ReadonlyVec3;
  /** The way that it faces, if it has a front. */
  readonly yaw?: number;
}

/** A node or camera of @zfx/renderer. */
interface Node {
  setPosition(x: number, y: number, z: number): unknown;
  setRotation(rotation: ReadonlyQuat): unknown;
  fov?: number;
}

/** An object or camera of three.js, whose `fov` is in degrees. */
interface Object3D {
  readonly position: { set(x: number, y: number, z: number): unknown };
  readonly quaternion: { set(x: number, y: number, z: number, w: number): unknown };
  fov?: number;
  updateProjectionMatrix?(): void;
}

const RIGHT = [1, 0, 0];
const UP = [0, 1, 0];
const FORWARD = [0, 0, -1];

/** A pose that moves with time. To make a kind of your own, extend it and write `move`. */
export abstract class CameraController {
  readonly position: Vec3 = vec3.create();
  /** It looks along its -Z. */
  readonly rotation: Quat = quat.create();
  /** Vertical, in radians. */
  fov: number;
  /** Metres per second over the last update. Zero after a cut. */
  readonly velocity: Vec3 = vec3.create();
  readonly right: Vec3 = vec3.clone(RIGHT);
  readonly up: Vec3 = vec3.clone(UP);
  readonly forward: Vec3 = vec3.clone(FORWARD);
  readonly #lastPosition = vec3.create();
  readonly #lastRotation = quat.create();
  #mustCut = true;

  constructor(options: CameraOptions = {}) {
    this.fov = fieldOfView(options.fov ?? 1);
  }

  /** Moves on by `dt` seconds. Call it once a frame. */
  update(dt: number): this {
    if (!(dt >= 0 && dt < Infinity)) {
      throw new ZfxError('movement/bad-time', `"dt" must be seconds from 0 up, not ${dt}.`);
    }
    const { position, rotation, velocity } = this;
    const isCut = this.#mustCut;
    this.move(dt, isCut);
    // A subject that is NaN for a frame must not stay in the smoothing for good.
    this.#mustCut = !Number.isFinite(vec3.squaredLength(position) + quat.squaredLength(rotation));
    if (this.#mustCut) {
      vec3.copy(position, this.#lastPosition);
      quat.copy(rotation, this.#lastRotation);
    }
    if (isCut) vec3.zero(velocity);
    else if (dt > 0) {
      vec3.scale(velocity, vec3.subtract(velocity, position, this.#lastPosition), 1 / dt);
    }
    vec3.copy(this.#lastPosition, position);
    quat.copy(this.#lastRotation, rotation);
    vec3.transformQuat(this.right, RIGHT, rotation);
    vec3.transformQuat(this.up, UP, rotation);
    vec3.transformQuat(this.forward, FORWARD, rotation);
    return this;
  }

  /** Goes at once to where it would come to rest. Call it after a teleport. */
  cut(): this {
    this.#mustCut = true;
    return this.update(0);
  }

  /**
   * From world space to the camera's.
   * @returns `out`
   */
  viewMatrix(out: Mat4): Mat4 {
    mat4.transpose(out, mat4.fromQuat(out, this.rotation));
    out[12] = -vec3.dot(this.right, this.position);
    out[13] = -vec3.dot(this.up, this.position);
    out[14] = vec3.dot(this.forward, this.position);
    return out;
  }

  /** Poses a node of @zfx/renderer or an object of three.js, and sets its `fov` if it has one. */
  applyTo(target: Node | Object3D): this {
    const { position, rotation } = this;
    if ('setRotation' in target) {
      target.setPosition(position[0], position[1], position[2]);
      target.setRotation(rotation);
      if ('fov' in target) target.fov = this.fov;
      return this;
    }
    target.position.set(position[0], position[1], position[2]);
    target.quaternion.set(rotation[0], rotation[1], rotation[2], rotation[3]);
    const degrees = (this.fov * 180) / Math.PI;
    if ('fov' in target && target.fov !== degrees) {
      target.fov = degrees;
      target.updateProjectionMatrix?.();
    }
    return this;
  }

  /**
   * Writes `position` and `rotation`, and `fov` if that changes.
   * @param isCut Whether to drop all smoothing: at the first update, and at each `cut`.
   */
  protected abstract move(dt: number, isCut: boolean): void;
}
