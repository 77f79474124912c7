// Convex hulls by gift wrapping, a whole facet at a time. A brush needs only the planes, so no
// mesh has to be kept consistent, and planes that still fit are kept to the bit.
import type { BrushFace } from '@zfx/level';
import { planeFromPoints } from '@zfx/level/geometry';
import { Refusal } from './refusal.js';
import { facePlane, ON_SURFACE, uniquePoints } from './shape.js';
import {
  along,
  cross,
  dot,
  heightAbove,
  length,
  nearestAxis,
  normalize,
  normalOf,
  subtract,
  type Point,
} from './vectors.js';

/** Map units. Points on the grid are exact, so the least step out of a plane is meant. */
const ON_EXACT_PLANE = 1e-7;

export const NO_VOLUME = 'The brush would have no volume.';

export interface Facet {
  /** Counter-clockwise from outside. */
  readonly corners: readonly Point[];
  /** Three of them, in a face's order. */
  readonly points: BrushFace['points'];
  readonly normal: Point;
  /** The known face that lies here. */
  readonly face?: BrushFace;
}

interface Wrapped extends Facet {
  readonly members: ReadonlySet<Point>;
}

export function hullFacets(all: readonly Point[], known: readonly BrushFace[] = []): Facet[] {
  const points = uniquePoints(all);
  if (points.length < 4) throw new Refusal(NO_VOLUME);
  const onGrid = points.every((point) => point.every((value) => Number.isInteger(value * 8)));
  const tolerance = onGrid ? ON_EXACT_PLANE : ON_SURFACE / 4;
  const facets: Wrapped[] = [];

  const addFacet = (normal: Point, level: number, face?: BrushFace): void => {
    const members = points.filter((point) => Math.abs(dot(normal, point) - level) <= tolerance);
    if (members.length === points.length) throw new Refusal(NO_VOLUME);
    const corners = outline(members, normal, tolerance);
    if (corners.length < 3) return;
    if (facets.some((facet) => corners.every((corner) => facet.members.has(corner)))) return;
    const widest = widestTriangle(corners);
    if (!planeFromPoints(widest)) return;
    facets.push({ corners, points: widest, normal, face, members: new Set(members) });
  };

  for (const face of known) {
    const plane = facePlane(face);
    if (points.every((point) => heightAbove(plane, point) <= tolerance)) {
      addFacet(normalOf(plane), plane.distance, face);
    }
  }
  if (facets.length === 0) {
    const least = points.reduce((a, b) => ((a[0] - b[0] || a[1] - b[1]) <= 0 ? a : b));
    const edge = pivot(points, least, [0, 0, 1], [-1, 0, 0], tolerance);
    const direction = normalize(subtract(edge.point, least));
    const { normal } = pivot(points, least, direction, edge.normal, tolerance);
    addFacet(normal, dot(normal, least));
  }
  // The list grows as it is walked.
  for (const facet of facets) {
    const others = points.filter((point) => !facet.members.has(point));
    facet.corners.forEach((a, i) => {
      const b = facet.corners[(i + 1) % facet.corners.length];
      if (facets.some((next) => next !== facet && next.members.has(a) && next.members.has(b)))
        return;
      const { normal } = pivot(others, a, normalize(subtract(b, a)), facet.normal, tolerance);
      addFacet(normal, dot(normal, a));
    });
  }
  return facets;
}

/** Tips a plane that has all points behind it about a line in it, until it meets one. */
function pivot(
  points: readonly Point[],
  origin: Point,
  direction: Point,
  normal: Point,
  tolerance: number,
): { normal: Point; point: Point } {
  const outward = normalize(cross(direction, normal));
  const up = cross(outward, direction);
  let best: { angle: number; point: Point } | undefined;
  for (const point of points) {
    const offset = subtract(point, origin);
    const [out, down] = [dot(offset, outward), Math.max(0, -dot(offset, up))];
    if (Math.hypot(out, down) <= tolerance) continue;
    const angle = Math.atan2(down, out);
    if (!best || angle < best.angle) best = { angle, point };
  }
  if (!best) throw new Refusal(NO_VOLUME);
  const offset = subtract(best.point, origin);
  return { normal: normalize(cross(offset, direction)), point: best.point };
}

/** The convex outline of points in a plane, counter-clockwise about its normal. */
function outline(points: readonly Point[], normal: Point, tolerance: number): Point[] {
  const w = nearestAxis(normal);
  const [u, v] = [(w + 1) % 3, (w + 2) % 3];
  const sorted = points.toSorted((a, b) => a[u] - b[u] || a[v] - b[v]);
  const bulge = (a: Point, b: Point, c: Point): number =>
    dot(cross(subtract(b, a), normalize(subtract(c, a))), normal);
  const chain = (run: readonly Point[]): Point[] => {
    const kept: Point[] = [];
    for (const point of run) {
      while (kept.length > 1 && bulge(kept[kept.length - 2], kept[kept.length - 1], point) <= 0) {
        kept.pop();
      }
      kept.push(point);
    }
    return kept.slice(0, -1);
  };
  const corners = [...chain(sorted), ...chain(sorted.toReversed())];
  for (let i = corners.length - 1; i >= 0 && corners.length > 2; i--) {
    const [before, after] = [corners.at(i - 1) as Point, corners[(i + 1) % corners.length]];
    if (bulge(before, corners[i], after) <= tolerance) corners.splice(i, 1);
  }
  return corners;
}

/** Three corners far apart, which fix the plane best, clockwise. */
function widestTriangle(corners: readonly Point[]): BrushFace['points'] {
  const most = (measure: (corner: Point) => number): number => {
    const sizes = corners.map(measure);
    return sizes.indexOf(Math.max(...sizes));
  };
  const far = most((corner) => length(subtract(corner, corners[0])));
  const line = normalize(subtract(corners[far], corners[0]));
  const wide = most((corner) => {
    const offset = subtract(corner, corners[0]);
    return length(along(offset, line, -dot(offset, line)));
  });
  return [[...corners[0]], [...corners[Math.max(far, wide)]], [...corners[Math.min(far, wide)]]];
}
