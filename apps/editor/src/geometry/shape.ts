import type { Brush, BrushFace, MapPoint } from '@zfx/level';
import {
  areaVector,
  brushShape,
  planeFromPoints,
  WELD_DISTANCE,
  type BrushShape,
  type Plane,
} from '@zfx/level/geometry';
import { Refusal } from './refusal.js';
import { boxMin, dot, heightAbove, subtract, type Point } from './vectors.js';

/** Map units. Welding and snapping move a corner this far from the planes that made it. */
export const ON_SURFACE = 2 * WELD_DISTANCE;

const shapes = new WeakMap<Brush, BrushShape | undefined>();
const vertices = new WeakMap<Brush, readonly Point[]>();

/** `brushShape`, cached by the brush's identity. Undefined if it is not a solid. */
export function shapeOf(brush: Brush): BrushShape | undefined {
  if (!shapes.has(brush)) shapes.set(brush, brushShape(brush));
  return shapes.get(brush);
}

/** Why a brush is invalid, or undefined. */
export function brushProblem(brush: Brush): string | undefined {
  if (shapeOf(brush)) return undefined;
  let problem = '';
  brushShape(brush, (_, message) => (problem = message));
  return `T${problem.slice(1).replace('; it is skipped', '')}.`;
}

export function requireShape(brush: Brush): BrushShape {
  const shape = shapeOf(brush);
  if (!shape) throw new Refusal(brushProblem(brush) ?? '');
  return shape;
}

/** The brush with other faces, less those that add nothing. Undefined if they enclose no solid. */
export function solidWith(brush: Brush, faces: BrushFace[]): Brush | undefined {
  const shape = brushShape({ faces });
  if (!shape) return undefined;
  const solid = { ...brush, faces: shape.sides.map((side) => side.face) };
  // A face too small to keep may still have shaped its neighbours.
  if (solid.faces.length < faces.length) return shapeOf(solid) ? solid : { ...brush, faces };
  shapes.set(solid, shape);
  return solid;
}

export function pointsOf(polygon: readonly number[]): MapPoint[] {
  const points: MapPoint[] = [];
  for (let i = 0; i < polygon.length; i += 3) {
    points.push([polygon[i], polygon[i + 1], polygon[i + 2]]);
  }
  return points;
}

export function samePoint(a: Point, b: Point): boolean {
  return (
    Math.abs(a[0] - b[0]) <= WELD_DISTANCE &&
    Math.abs(a[1] - b[1]) <= WELD_DISTANCE &&
    Math.abs(a[2] - b[2]) <= WELD_DISTANCE
  );
}

export function uniquePoints(points: readonly Point[]): Point[] {
  const unique: Point[] = [];
  for (const point of points)
    if (!unique.some((seen) => samePoint(seen, point))) unique.push(point);
  return unique;
}

export function brushVertices(brush: Brush): readonly Point[] {
  let found = vertices.get(brush);
  if (!found) {
    found = uniquePoints(shapeOf(brush)?.sides.flatMap((side) => pointsOf(side.polygon)) ?? []);
    vertices.set(brush, found);
  }
  return found;
}

export function brushEdges(brush: Brush): readonly (readonly [Point, Point])[] {
  const edges: [Point, Point][] = [];
  for (const { polygon } of shapeOf(brush)?.sides ?? []) {
    pointsOf(polygon).forEach((a, i, corners) => {
      const b = corners[(i + 1) % corners.length];
      // Each edge is walked once each way.
      if ((a[0] - b[0] || a[1] - b[1] || a[2] - b[2]) < 0) edges.push([a, b]);
    });
  }
  return edges;
}

/** Inside a closed surface. Negative if that is inside out. */
export function enclosedVolume(outlines: readonly (readonly Point[])[], near: Point): number {
  let sum = 0;
  for (const corners of outlines)
    sum += dot(areaVector(corners.flat()), subtract(corners[0], near));
  return sum / 3;
}

export function brushVolume(brush: Brush): number {
  const shape = shapeOf(brush);
  if (!shape) return 0;
  const outlines = shape.sides.map((side) => pointsOf(side.polygon));
  return enclosedVolume(outlines, boxMin(shape.box));
}

/** Counter-clockwise from outside; empty if the face adds nothing. `face` indexes `brush.faces`. */
export function faceCorners(brush: Brush, face: number): MapPoint[] {
  const side = shapeOf(brush)?.sides.find((each) => each.face === brush.faces[face]);
  return side ? pointsOf(side.polygon) : [];
}

export function facePlane(face: Pick<BrushFace, 'points'>): Plane {
  const plane = planeFromPoints(face.points);
  if (!plane) throw new Refusal('The three points of the plane lie on one line.');
  return plane;
}

/** How far a point is outside a brush's farthest plane. Negative inside. */
export function heightOutside(shape: BrushShape, point: Point): number {
  return Math.max(...shape.sides.map((side) => heightAbove(side.plane, point)));
}

/** The same plane, facing the other way. */
export function reversed([a, b, c]: readonly Point[]): BrushFace['points'] {
  return [[...c], [...b], [...a]];
}
