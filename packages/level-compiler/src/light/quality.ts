import { ZfxError } from '@zfx/core';

/** A lightmap's texel is 16, 8 or 4 map units, and the finer ones send more rays. */
export type LightQuality = 'draft' | 'normal' | 'high';

/** How much work a quality does. */
export interface Effort {
  /** Metres. */
  readonly texelSize: number;
  /** Bounds the time, and the memory of each thread. Past it, texels grow. */
  readonly maxTexels: number;
  /** From a texel in a strong light's penumbra. */
  readonly shadowRays: number;
  /** Over a texel's hemisphere. Sixteen texels pool theirs. */
  readonly gatherRays: number;
  /** Metres. */
  readonly probeSpacing: number;
  readonly probeRays: number;
  /** Brightness below which a light is left out. */
  readonly gate: number;
}

const EFFORTS: Record<LightQuality, Effort> = {
  draft: {
    texelSize: 0.5,
    maxTexels: 1_000_000,
    shadowRays: 4,
    gatherRays: 4,
    probeSpacing: 4,
    probeRays: 24,
    gate: 0.4,
  },
  normal: {
    texelSize: 0.25,
    maxTexels: 3_000_000,
    shadowRays: 16,
    gatherRays: 16,
    probeSpacing: 2,
    probeRays: 64,
    gate: 0.15,
  },
  high: {
    texelSize: 0.125,
    maxTexels: 5_000_000,
    shadowRays: 32,
    gatherRays: 32,
    probeSpacing: 1,
    probeRays: 128,
    gate: 0.05,
  },
};

export function effortOf(quality: LightQuality): Effort {
  if (Object.hasOwn(EFFORTS, quality)) return EFFORTS[quality];
  const message = `"quality" is "${quality}". Give draft, normal or high.`;
  throw new ZfxError('compile/bad-option', message);
}
