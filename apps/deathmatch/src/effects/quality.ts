import type { EffectQuality } from './types.js';

export interface Budget {
  /** The share of each burst's particles, and of the snow, that is made. */
  readonly particles: number;
  /** Moving lights at once. */
  readonly lights: number;
  /** Players that cast stencil shadows at once, nearest first. */
  readonly casters: number;
}

export const BUDGETS: Readonly<Record<EffectQuality, Budget>> = {
  low: { particles: 0.35, lights: 4, casters: 2 },
  medium: { particles: 0.7, lights: 12, casters: 5 },
  high: { particles: 1, lights: 24, casters: 8 },
};
