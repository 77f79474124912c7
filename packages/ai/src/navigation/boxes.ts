import type { LevelBounds } from '@zfx/level';
import type { CharacterTuning } from '@zfx/movement';
import type { ReadonlyVec3 } from '@zfx/zfx3d';

/** Metres from a box to a body whose feet are at a point, along the axis that parts them most. */
export function gapToBox(
  { min, max }: LevelBounds,
  feet: ReadonlyVec3,
  { width, height }: CharacterTuning,
): number {
  const aside = Math.max(min[0] - feet[0], feet[0] - max[0], min[2] - feet[2], feet[2] - max[2]);
  return Math.max(aside - width / 2, min[1] - feet[1] - height, feet[1] - max[1]);
}
