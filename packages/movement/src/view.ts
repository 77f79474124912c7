import { wrapAngle } from '@zfx/core';
import type { Quat, Vec3 } from '@zfx/zfx3d';
import type { CharacterState } from './character.js';
import type { CharacterTuning } from './tuning.js';

/** Where a character looks, in radians. Both 0 is along -Z. */
export interface ViewAngles {
  /** To the left, about +Y. */
  yaw: number;
  /** Upward. */
  pitch: number;
}

export const TURN = 2 * Math.PI;
/** Radians per pixel: a full turn in about 2,500. */
const DEFAULT_SENSITIVITY = 0.0025;
/** Radians: 80 degrees. */
const DEFAULT_MAX_PITCH = 1.4;

/**
 * Mouse look. Keeps yaw within ±π, and pitch within ±`maxPitch`.
 * @param view Changed in place; usually the command.
 * @param x Pixels to the right.
 * @param y Pixels down. Negate it to invert the mouse.
 * @param sensitivity Radians per pixel. Default 0.0025.
 * @param maxPitch Radians. Default 1.4.
 */
export function turnView(
  view: ViewAngles,
  x: number,
  y: number,
  sensitivity: number = DEFAULT_SENSITIVITY,
  maxPitch: number = DEFAULT_MAX_PITCH,
): void {
  const yaw = view.yaw - x * sensitivity;
  const pitch = view.pitch - y * sensitivity;
  if (!Number.isFinite(yaw + pitch)) return;
  view.yaw = wrapAngle(yaw);
  view.pitch = Math.max(-maxPitch, Math.min(maxPitch, pitch));
}

/**
 * The rotation of a camera that looks along its -Z.
 * @returns `out`
 */
export function viewRotation(out: Quat, view: Readonly<ViewAngles>): Quat {
  const sinYaw = Math.sin(view.yaw / 2);
  const cosYaw = Math.cos(view.yaw / 2);
  const sinPitch = Math.sin(view.pitch / 2);
  const cosPitch = Math.cos(view.pitch / 2);
  out[0] = cosYaw * sinPitch;
  out[1] = sinYaw * cosPitch;
  out[2] = -sinYaw * sinPitch;
  out[3] = cosYaw * cosPitch;
  return out;
}

/**
 * Where the camera goes between two ticks, smoothed over stairs and crouches.
 * @param alpha From 0 at `previous` to 1 at `current`.
 * @returns `out`
 */
export function eyePosition(
  out: Vec3,
  previous: Readonly<CharacterState>,
  current: Readonly<CharacterState>,
  alpha: number,
  tuning: CharacterTuning,
): Vec3 {
  for (let i = 0; i < 3; i++) {
    out[i] = previous.position[i] + (current.position[i] - previous.position[i]) * alpha;
  }
  const from = previous.eyeOffset + (previous.crouched ? tuning.crouchEyeHeight : tuning.eyeHeight);
  const to = current.eyeOffset + (current.crouched ? tuning.crouchEyeHeight : tuning.eyeHeight);
  out[1] += from + (to - from) * alpha;
  return out;
}
