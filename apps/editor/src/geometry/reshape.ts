import type { Brush, BrushFace } from '@zfx/level';
import { transformPoint, translation, type Transform } from './affine.js';
import { hullFacets, NO_VOLUME, type Facet } from './hull.js';
import { faceLike, standardProjection } from './projections.js';
import { Refusal } from './refusal.js';
import {
  brushVertices,
  enclosedVolume,
  faceCorners,
  facePlane,
  heightOutside,
  ON_SURFACE,
  pointsOf,
  requireShape,
  samePoint,
  solidWith,
} from './shape.js';
import {
  add,
  distance,
  dot,
  nearestAxis,
  normalOf,
  scale,
  snapPoint,
  tidyPoint,
  unit,
  type Point,
} from './vectors.js';

/** Map units. Where faces meet at a very flat angle, rounding slides their corner this far. */
const CORNER_SLIP = 0.25;

/** A face that a hull's new faces may take after, and where its corners have gone. */
export interface Donor {
  readonly face: BrushFace;
  readonly corners: readonly Point[];
}

export function donorsOf(brush: Brush): Donor[] {
  return requireShape(brush).sides.map(({ face, polygon }) => ({
    face,
    corners: pointsOf(polygon),
  }));
}

/** The convex hull. Each face takes after the donor with most of its corners, then its direction. */
export function hullBrush(brush: Brush, points: readonly Point[], donors: readonly Donor[]): Brush {
  const normals = donors.map(({ face }) => normalOf(facePlane(face)));
  const inherit = (facet: Facet): BrushFace => {
    const scores = donors.map(({ corners }, i) => {
      const shared = facet.corners.filter((a) => corners.some((b) => samePoint(a, b))).length;
      return Math.min(shared, 3) + dot(normals[i], facet.normal) / 3;
    });
    return faceLike(donors[scores.indexOf(Math.max(...scores))].face, facet.points);
  };
  const known = donors.map(({ face }) => face);
  const faces = hullFacets(points, known).map((facet) => facet.face ?? inherit(facet));
  return checkedHull(brush, faces, points);
}

function checkedHull(brush: Brush, faces: BrushFace[], points: readonly Point[]): Brush {
  const hull = solidWith(brush, faces);
  if (!hull) throw new Refusal('The brush would be too thin or too large.');
  const isGiven = (corner: Point): boolean => points.some((p) => distance(p, corner) < CORNER_SLIP);
  if (!brushVertices(hull).every(isGiven)) throw new Refusal('The brush would have a sliver face.');
  return hull;
}

export function brushAround(points: readonly Point[], texture: string): Brush {
  const faces = hullFacets(points).map((facet) => ({
    points: facet.points,
    texture,
    projection: standardProjection(),
  }));
  return checkedHull({ faces }, faces, points);
}

function withVertices(brush: Brush, place: (vertex: Point) => Point, keepAll: boolean): Brush {
  const donors = donorsOf(brush).map(({ face, corners }) => ({
    face,
    corners: corners.map(place),
  }));
  const points = brushVertices(brush).map(place);
  const hull = hullBrush(brush, points, donors);
  if (!keepAll) return hull;
  const outlines = donors.map(({ corners }) => corners);
  if (enclosedVolume(outlines, points[0]) < 0)
    throw new Refusal('The brush would turn inside out.');
  const shape = requireShape(hull);
  if (points.some((point) => heightOutside(shape, point) < -ON_SURFACE)) {
    throw new Refusal('The brush would have a dent, and a brush must be convex.');
  }
  return hull;
}

/** Transforms those of the vertices `at` that the brush has. One that lands on another joins it. */
export function transformVertices(brush: Brush, at: readonly Point[], by: Transform): Brush {
  const place = (vertex: Point): Point =>
    at.some((point) => samePoint(point, vertex)) ? transformPoint(by, vertex) : vertex;
  if (brushVertices(brush).every((vertex) => samePoint(place(vertex), vertex))) return brush;
  return withVertices(brush, place, true);
}

/** Moves those of `vertices` that the brush has. An edge or a face is moved by its vertices. */
export function moveVertices(brush: Brush, vertices: readonly Point[], by: Point): Brush {
  return transformVertices(brush, vertices, translation(by));
}

export function deleteVertices(brush: Brush, vertices: readonly Point[]): Brush {
  const all = brushVertices(brush);
  const kept = all.filter((vertex) => !vertices.some((point) => samePoint(point, vertex)));
  return kept.length === all.length ? brush : hullBrush(brush, kept, donorsOf(brush));
}

export function snapBrush(brush: Brush, grid: number): Brush {
  const place = (vertex: Point): Point => snapPoint(vertex, grid);
  if (brushVertices(brush).every((vertex) => distance(place(vertex), vertex) === 0)) return brush;
  return withVertices(brush, place, false);
}

/** The same plane, `by` farther out. It slides along one axis, so that two coordinates stay exact. */
export function offsetPoints(face: BrushFace, by: number): BrushFace['points'] {
  const normal = normalOf(facePlane(face));
  const axis = nearestAxis(normal);
  const [a, b, c] = face.points.map((point) =>
    tidyPoint(add(point, unit(axis, by / normal[axis]))),
  );
  return [a, b, c];
}

/** Resizes: moves a face's plane along its normal. */
export function pushFace(brush: Brush, face: number, distance: number): Brush {
  if (distance === 0) return brush;
  const moved = { ...brush.faces[face], points: offsetPoints(brush.faces[face], distance) };
  const resized = solidWith(brush, brush.faces.with(face, moved));
  if (!resized) throw new Refusal(distance < 0 ? NO_VOLUME : 'The brush would be too large.');
  if (!resized.faces.includes(moved)) throw new Refusal('The face would vanish.');
  return resized;
}

/** A new brush that stands on a face. */
export function extrudeFace(brush: Brush, face: number, distance: number): Brush {
  if (!(distance > 0)) throw new Refusal(NO_VOLUME);
  const base = faceCorners(brush, face);
  const by = scale(normalOf(facePlane(brush.faces[face])), distance);
  const top = base.map((corner) => tidyPoint(add(corner, by)));
  const donors = donorsOf(brush).map((donor) => ({ face: donor.face, corners: [] as Point[] }));
  donors.push({ face: brush.faces[face], corners: top });
  return hullBrush({ faces: [] }, [...base, ...top], donors);
}
