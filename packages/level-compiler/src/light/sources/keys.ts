import { clamp } from '@zfx/core';
import { MAP_UNITS_PER_METRE, toEngineSpace, type EnginePoint } from '@zfx/level';
import { LightKeys } from '@zfx/level/internal';
import type { Color } from '../brightness.js';

export const METRES_PER_UNIT: number = 1 / MAP_UNITS_PER_METRE;
export const RADIANS_PER_DEGREE: number = Math.PI / 180;

export class Keys extends LightKeys {
  get origin(): EnginePoint {
    const [x = 0, y = 0, z = 0] = this.numbers('origin');
    return toEngineSpace([x, y, z]);
  }

  color(...keys: string[]): Color {
    return colorOf(this.numbers(...keys));
  }

  /** From a yaw and a pitch in degrees. */
  direction(...keys: string[]): EnginePoint | undefined {
    const [yaw, pitch = 0] = this.numbers(...keys);
    return yaw === undefined ? undefined : directionOf(yaw, pitch);
  }
}

/** From 0..1 or 0..255. Black means unset. */
function colorOf(values: readonly number[]): Color {
  const peak = Math.max(values[0], values[1], values[2]);
  if (!(peak > 0)) return [1, 1, 1];
  const channel = (i: number): number => clamp(peak > 1 ? values[i] / 255 : values[i], 0, 1);
  return [channel(0), channel(1), channel(2)];
}

export function directionOf(yawDegrees: number, pitchDegrees: number): EnginePoint {
  const yaw = yawDegrees * RADIANS_PER_DEGREE;
  const pitch = pitchDegrees * RADIANS_PER_DEGREE;
  return [Math.cos(yaw) * Math.cos(pitch), Math.sin(pitch), -Math.sin(yaw) * Math.cos(pitch)];
}
