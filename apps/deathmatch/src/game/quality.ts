import type { Quality } from '../settings/index.js';

export interface Look {
  readonly quality: Quality;
  /** Pixels drawn for each CSS pixel, at most. */
  readonly pixelRatio: number;
  /** Whether the picture is drawn in floats and blooms, and with how many samples a pixel. */
  readonly bloom: boolean;
  readonly sampleCount: 1 | 4;
  /** Whether the level's dynamic lights shine, and how many of them cast at once. */
  readonly lights: boolean;
  readonly shadows: number;
}

const LOOKS: readonly Look[] = [
  { quality: 'low', pixelRatio: 1, bloom: false, sampleCount: 1, lights: false, shadows: 0 },
  { quality: 'medium', pixelRatio: 1.5, bloom: true, sampleCount: 1, lights: true, shadows: 1 },
  { quality: 'high', pixelRatio: 2, bloom: true, sampleCount: 4, lights: true, shadows: 2 },
];

/** @param drop How many levels below `quality`. */
export function lookOf(quality: Quality, drop = 0): Look {
  let index = LOOKS.length - 1;
  while (LOOKS[index].quality !== quality) index--;
  return LOOKS[Math.max(0, index - drop)];
}

/** Narrower windows than this see more above and below, so as to see no less to the sides. */
const NARROWEST = 4 / 3;
/** Radians. */
const MAX_FIELD = 2.1;

/** @param degrees From side to side at 16:9. @returns Radians from top to bottom. */
export function verticalField(degrees: number, aspect: number): number {
  const half = (Math.tan((degrees * Math.PI) / 360) * 9) / 16;
  return Math.min(MAX_FIELD, 2 * Math.atan(half * Math.max(1, NARROWEST / aspect)));
}
