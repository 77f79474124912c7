import { clamp } from '@zfx/core';
import { MAP_UNITS_PER_METRE, toEngineSpace, type EnginePoint } from '@zfx/level';
import type { Color } from '../brightness.js';

export const METRES_PER_UNIT: number = 1 / MAP_UNITS_PER_METRE;
export const RADIANS_PER_DEGREE: number = Math.PI / 180;

/** Keeps sums of products finite in float32. */
const MAX_NUMBER = 1e9;

/** An entity's keys as light compilers read them: in any case, with or without a leading `_`. */
export class Keys {
  readonly #values = new Map<string, string>();

  constructor(properties: readonly (readonly [string, string])[] = []) {
    for (const [key, value] of properties) {
      if (value.trim()) this.#values.set(key.toLowerCase().replace(/^_/, ''), value.trim());
    }
  }

  get classname(): string {
    return this.text('classname')?.toLowerCase() ?? '';
  }

  get origin(): EnginePoint {
    const [x = 0, y = 0, z = 0] = this.numbers('origin');
    return toEngineSpace([x, y, z]);
  }

  /** Of the first key that is there. */
  text(...keys: string[]): string | undefined {
    return keys.map((key) => this.#values.get(key)).find((value) => value !== undefined);
  }

  /** Up to the first word that is not one. */
  numbers(...keys: string[]): number[] {
    const words = this.text(...keys)?.split(/\s+/) ?? [];
    const numbers = words.map((word) => clamp(parseFloat(word), -MAX_NUMBER, MAX_NUMBER));
    const end = numbers.findIndex(Number.isNaN);
    return end < 0 ? numbers : numbers.slice(0, end);
  }

  number(...keys: string[]): number | undefined {
    return this.numbers(...keys).at(0);
  }

  /** For a key that must be above zero, and that editors fill with 0 for its default. */
  positive(...keys: string[]): number | undefined {
    const value = this.number(...keys);
    return value !== undefined && value > 0 ? value : undefined;
  }

  /** 1 is on, -1 is off, and 0 leaves it to the default. */
  choice(key: string): boolean | undefined {
    const value = this.number(key);
    return value ? value > 0 : undefined;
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
export function colorOf(values: readonly number[]): Color {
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
