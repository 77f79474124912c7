import type { Image } from '@zfx/assets';
import type { LevelProbes } from '@zfx/level';

const PROBE_BYTES = 19;
/** Every device takes a texture of this size. */
const MAX_SIDE = 2048;
/** Steps through the walls that directions are spread by: a face blends probes up to one away. */
const SPREAD = 2;

export interface LightDirections {
  /** The grid's levels side by side, each x by z. A texel is a vector, with 128 for 0. */
  readonly image: Image;
  readonly uniforms: {
    readonly probeOrigin: readonly [number, number, number];
    readonly probeSpacing: readonly [number, number, number];
    readonly probeCounts: readonly [number, number, number];
    /** The levels in a row of the image, and its size. */
    readonly probeLayout: readonly [number, number, number];
  };
}

/**
 * Where the light at each probe comes from. A vector is 1 long if all of it comes from one side, and
 * 0 if it is even. Undefined if the grid is too large for one texture.
 */
export function lightDirections({
  origin,
  spacing,
  counts,
  data,
}: LevelProbes): LightDirections | undefined {
  const [across, levels, along] = counts;
  const perRow = Math.min(levels, Math.floor(MAX_SIDE / across));
  const [width, height] = [perRow * across, Math.ceil(levels / perRow) * along];
  if (perRow === 0 || height > MAX_SIDE) return undefined;

  const vectors = new Float32Array(across * levels * along * 3);
  let known = Uint8Array.from({ length: vectors.length / 3 }, (_, i) => data[i * PROBE_BYTES + 18]);
  for (let probe = 0; probe < known.length; probe++) {
    const side = (index: number): number => {
      const at = probe * PROBE_BYTES + index * 3;
      return data[at] ** 2 + data[at + 1] ** 2 + data[at + 2] ** 2;
    };
    const most = Math.max(1, side(0), side(1), side(2), side(3), side(4), side(5));
    for (let axis = 0; axis < 3 && known[probe]; axis++)
      vectors[probe * 3 + axis] = (side(axis * 2) - side(axis * 2 + 1)) / most;
  }
  for (let i = 0; i < SPREAD; i++) known = spread(vectors, known, counts);

  const texels = new Uint8Array(width * height * 4).fill(255);
  for (let probe = 0; probe < known.length; probe++) {
    const level = Math.floor(probe / across) % levels;
    const x = (level % perRow) * across + (probe % across);
    const y = Math.floor(level / perRow) * along + Math.floor(probe / across / levels);
    for (let axis = 0; axis < 3; axis++)
      texels[(y * width + x) * 4 + axis] = Math.round(128 + 127 * vectors[probe * 3 + axis]);
  }
  return {
    image: { width, height, data: texels },
    uniforms: {
      probeOrigin: origin,
      probeSpacing: spacing,
      probeCounts: counts,
      probeLayout: [perRow, width, height],
    },
  };
}

/** Gives each probe in a wall the mean of its known neighbours. */
function spread(
  vectors: Float32Array,
  known: Uint8Array,
  counts: readonly number[],
): Uint8Array<ArrayBuffer> {
  const next = known.slice();
  const strides = [1, counts[0], counts[0] * counts[1]];
  for (let probe = 0; probe < known.length; probe++) {
    if (known[probe]) continue;
    let count = 0;
    for (let side = 0; side < 6; side++) {
      const [axis, step] = [side >> 1, side & 1 ? -1 : 1];
      const place = (Math.floor(probe / strides[axis]) % counts[axis]) + step;
      const other = probe + step * strides[axis];
      if (place < 0 || place >= counts[axis] || !known[other]) continue;
      count++;
      for (let i = 0; i < 3; i++)
        vectors[probe * 3 + i] += (vectors[other * 3 + i] - vectors[probe * 3 + i]) / count;
    }
    if (count > 0) next[probe] = 1;
  }
  return next;
}
