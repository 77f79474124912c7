import type { MapPoint } from '@zfx/level';
import type { Box } from '@zfx/level/geometry';
import { vec3 } from '@zfx/zfx3d';
import { along, cross, normalize, subtract } from '../geometry/vectors.js';
import type { Extent, Point } from './types.js';

export function between(from: Point, to: Point): MapPoint {
  return subtract(to, from);
}

export function pointAt(packed: ArrayLike<number>, at: number): MapPoint {
  return [packed[at], packed[at + 1], packed[at + 2]];
}

export function toBox(extent: Extent): Readonly<Box> {
  return 'min' in extent ? [...extent.min, ...extent.max] : extent;
}

/** Bits 1, 2 and 4 of `corner` choose the greater X, Y and Z. */
export function cornerOf(box: Readonly<Box>, corner: number): MapPoint {
  return [box[corner & 1 ? 3 : 0], box[corner & 2 ? 4 : 1], box[corner & 4 ? 5 : 2]];
}

/** Two points for each of the twelve edges. */
export function boxEdges(box: Readonly<Box>): number[] {
  const edges: number[] = [];
  for (let corner = 0; corner < 8; corner++) {
    for (const bit of [1, 2, 4]) {
      if (!(corner & bit)) edges.push(...cornerOf(box, corner), ...cornerOf(box, corner | bit));
    }
  }
  return edges;
}

/** Two unit vectors that are square to a direction and to each other. */
export function sidewaysOf(direction: Point): [MapPoint, MapPoint] {
  const first = normalize(vec3.perpendicular([0, 0, 0], direction) as MapPoint);
  return [first, normalize(cross(direction, first))];
}

/** Two points for the shaft, and for each of the head's four barbs. */
export function arrowEdges(from: Point, to: Point, head: number): number[] {
  const direction = normalize(between(from, to));
  const neck = along(to, direction, -head);
  const barbs = sidewaysOf(direction).flatMap((side) =>
    [-0.4, 0.4].flatMap((spread) => [...to, ...along(neck, side, spread * head)]),
  );
  return [...from, ...to, ...barbs];
}
