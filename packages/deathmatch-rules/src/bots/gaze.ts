import { wrapAngle } from '@zfx/core';
import type { ViewAngles } from '@zfx/movement';
import type { ReadonlyVec3 } from '@zfx/zfx3d';
import { clamp, pitchTo, TICK, yawTo } from './maths.js';

/** Share of the way left that is turned in a second. It makes a turn ease out, as a hand's does. */
const EAGERNESS = 22;
/** The same for how soon a turn gets up to speed. */
const WRIST = 40;

/** A view that turns no faster than a hand. */
export class Gaze implements ViewAngles {
  yaw = 0;
  pitch = 0;
  /** Radians a second. */
  turnRate = 7;
  #wantedYaw = 0;
  #wantedPitch = 0;
  #yawSpeed = 0;
  #pitchSpeed = 0;

  /** Starts a tick from the command's view, which a spawn or a teleporter may have turned. */
  begin({ yaw, pitch }: Readonly<ViewAngles>): void {
    this.yaw = this.#wantedYaw = yaw;
    this.pitch = pitch;
    this.#wantedPitch = 0;
  }

  lookAt(
    eye: ReadonlyVec3,
    point: ReadonlyVec3,
    yawError: number = 0,
    pitchError: number = 0,
  ): void {
    this.#wantedYaw = yawTo(eye, point) + yawError;
    this.#wantedPitch = pitchTo(eye, point) + pitchError;
  }

  /** Radians between where it looks and where it means to. */
  get lag(): number {
    const yaw = wrapAngle(this.#wantedYaw - this.yaw) * Math.cos(this.pitch);
    return Math.sqrt(yaw * yaw + (this.#wantedPitch - this.pitch) ** 2);
  }

  turn(): void {
    const most = Math.max(0, this.turnRate);
    const yawSpeed = clamp(wrapAngle(this.#wantedYaw - this.yaw) * EAGERNESS, -most, most);
    const pitchSpeed = clamp((this.#wantedPitch - this.pitch) * EAGERNESS, -most, most);
    this.#yawSpeed += (yawSpeed - this.#yawSpeed) * WRIST * TICK;
    this.#pitchSpeed += (pitchSpeed - this.#pitchSpeed) * WRIST * TICK;
    this.yaw = wrapAngle(this.yaw + this.#yawSpeed * TICK);
    this.pitch = clamp(this.pitch + this.#pitchSpeed * TICK, -Math.PI / 2, Math.PI / 2);
  }
}

/** Seconds by which the view trails a point that moves. */
export const GAZE_DELAY = 1 / EAGERNESS;
