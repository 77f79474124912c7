import type { MapPoint } from '@zfx/level';
import type { Box, Plane } from '@zfx/level/geometry';

export type Point = Readonly<MapPoint>;
export type Axis = 0 | 1 | 2;

export const AXES: readonly Axis[] = [0, 1, 2];
export const UP: Point = [0, 0, 1];

/** Far above what a few operations on doubles leave, and far below anything that was meant. */
const ROUNDING = 1e-9;

export function add(a: Point, b: Point): MapPoint {
  return [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
}

export function subtract(a: Point, b: Point): MapPoint {
  return [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
}

export function scale(a: Point, by: number): MapPoint {
  return [a[0] * by + 0, a[1] * by + 0, a[2] * by + 0];
}

/** from + direction * by */
export function along(from: Point, direction: Point, by: number): MapPoint {
  return add(from, scale(direction, by));
}

export function dot(a: readonly number[], b: readonly number[]): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

export function cross(a: Point, b: Point): MapPoint {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

export function length(a: Point): number {
  return Math.sqrt(dot(a, a));
}

export function distance(a: Point, b: Point): number {
  return length(subtract(a, b));
}

/** Zero stays zero. */
export function normalize(a: Point): MapPoint {
  const size = length(a) || 1;
  return [a[0] / size, a[1] / size, a[2] / size];
}

export function unit(axis: Axis, size = 1): MapPoint {
  return withAxis([0, 0, 0], axis, size);
}

export function withAxis(point: Point, axis: Axis, value: number): MapPoint {
  const changed: MapPoint = [...point];
  changed[axis] = value;
  return changed;
}

export function mapAxes(value: (axis: Axis) => number): MapPoint {
  return [value(0), value(1), value(2)];
}

/** A tie goes to Z, then to X. */
export function nearestAxis(direction: Point): Axis {
  const [x, y, z] = direction.map(Math.abs);
  if (z + ROUNDING >= Math.max(x, y)) return 2;
  return x + ROUNDING >= y ? 0 : 1;
}

export function mean(points: readonly Point[]): MapPoint {
  return scale(points.reduce(add, [0, 0, 0]), 1 / points.length);
}

export function normalOf(plane: Plane): MapPoint {
  return [plane.x + 0, plane.y + 0, plane.z + 0];
}

export function heightAbove(plane: Plane, point: Point): number {
  return plane.x * point[0] + plane.y * point[1] + plane.z * point[2] - plane.distance;
}

/** The short decimal or binary fraction that a value missed by rounding. This is what stops drift. */
export function tidy(value: number): number {
  const binary = Math.round(value * 65536) / 65536;
  if (Math.abs(value - binary) < ROUNDING) return binary + 0;
  const decimal = Math.round(value * 1e5) / 1e5;
  return Math.abs(value - decimal) < ROUNDING ? decimal : value;
}

export function tidyPoint(point: Point): MapPoint {
  return [tidy(point[0]), tidy(point[1]), tidy(point[2])];
}

/** To the nearest multiple. A step of 0 changes nothing. */
export function snap(value: number, step: number): number {
  return step > 0 ? Math.round(value / step) * step + 0 : value;
}

export function snapPoint(point: Point, step: number): MapPoint {
  return mapAxes((axis) => snap(point[axis], step));
}

/** Exact at multiples of 90 degrees. */
export function cosineAndSine(degrees: number): [cosine: number, sine: number] {
  const radians = ((degrees % 360) * Math.PI) / 180;
  const [cosine, sine] = [Math.cos(radians), Math.sin(radians)];
  return degrees % 90 === 0 ? [Math.round(cosine) + 0, Math.round(sine) + 0] : [cosine, sine];
}

export function boxMin(box: Readonly<Box>): MapPoint {
  return [box[0], box[1], box[2]];
}

export function boxMax(box: Readonly<Box>): MapPoint {
  return [box[3], box[4], box[5]];
}

export function boxSize(box: Readonly<Box>): MapPoint {
  return subtract(boxMax(box), boxMin(box));
}

export function boxCentre(box: Readonly<Box>): MapPoint {
  return mapAxes((axis) => (box[axis] + box[axis + 3]) / 2);
}

/** From any two opposite corners. */
export function boxBetween(a: Point, b: Point): Box {
  return [
    ...mapAxes((axis) => Math.min(a[axis], b[axis])),
    ...mapAxes((axis) => Math.max(a[axis], b[axis])),
  ];
}

export function paddedBox(box: Readonly<Box>, by: number): Box {
  return [box[0] - by, box[1] - by, box[2] - by, box[3] + by, box[4] + by, box[5] + by];
}

/** Bit 0 of a corner's index picks the greater X, bit 1 Y and bit 2 Z. */
export function boxCorners(box: Readonly<Box>): MapPoint[] {
  return Array.from({ length: 8 }, (_, i) => mapAxes((axis) => box[axis + 3 * ((i >> axis) & 1)]));
}
