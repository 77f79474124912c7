import { MAP_UNITS_PER_METRE, type EnginePoint, type LevelBounds } from '@zfx/level';
import { vec3, type ReadonlyVec3 } from '@zfx/zfx3d';

/** A map unit, in metres. */
export const UNIT = 1 / MAP_UNITS_PER_METRE;

/** Made as all vectors are, so that the code that reads it each tick meets one layout. */
export const point = (at: (axis: number) => number): EnginePoint =>
  vec3.fromValues(at(0), at(1), at(2)) as EnginePoint;
export const scaled = (way: ReadonlyVec3, by: number): EnginePoint => point((i) => way[i] * by + 0);
export const middleOf = ({ min, max }: LevelBounds): EnginePoint =>
  point((i) => (min[i] + max[i]) / 2);
export const sizeOf = ({ min, max }: LevelBounds): EnginePoint => point((i) => max[i] - min[i]);

/** How far a box reaches along a direction. */
export function lengthAlong(bounds: LevelBounds, way: ReadonlyVec3): number {
  return sizeOf(bounds).reduce((sum, size, i) => sum + size * Math.abs(way[i]), 0);
}

export function grown({ min, max }: LevelBounds, by: ReadonlyVec3): LevelBounds {
  return { min: point((i) => min[i] - by[i]), max: point((i) => max[i] + by[i]) };
}

export function moved({ min, max }: LevelBounds, by: ReadonlyVec3): LevelBounds {
  return { min: point((i) => min[i] + by[i]), max: point((i) => max[i] + by[i]) };
}

export function joined(boxes: readonly LevelBounds[]): LevelBounds {
  return boxes.reduce((a, b) => ({
    min: point((i) => Math.min(a.min[i], b.min[i])),
    max: point((i) => Math.max(a.max[i], b.max[i])),
  }));
}

export function meet(a: LevelBounds, b: LevelBounds): boolean {
  return a.min.every((least, i) => least <= b.max[i] && b.min[i] <= a.max[i]);
}

/** Whether a box, given by its centre and half extents, cuts into another. */
export function cutsInto(centre: ReadonlyVec3, half: ReadonlyVec3, box: LevelBounds): boolean {
  for (let i = 0; i < 3; i++) {
    if (centre[i] + half[i] <= box.min[i] || centre[i] - half[i] >= box.max[i]) return false;
  }
  return true;
}
