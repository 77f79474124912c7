import type { Brush, MapPoint } from '@zfx/level';
import { ray as rays, segment, vec3 } from '@zfx/zfx3d';
import { along } from '../../geometry/vectors.js';
import type { Hit, Point, Ray } from '../types.js';
import { between, pointAt } from '../vectors.js';
import type { Entry } from './contents.js';
import type { Facet } from './shape.js';

function hitOf(entry: Entry, facet: Facet | undefined, ray: Ray, point: Point, normal: Point): Hit {
  const { kind, id, node } = entry;
  const distance = vec3.dot(between(ray.origin, point), ray.direction);
  const hit: Hit = { kind, id, point: [...point], normal, distance };
  return facet?.side ? { ...hit, face: (node as Brush).faces.indexOf(facet.side.face) } : hit;
}

/** Where a ray first meets an object: on the front of a facet that is not cut, unless `anySide`. */
export function hitSurface(
  entry: Entry,
  ray: Ray,
  cuts?: readonly boolean[],
  anySide = false,
): Hit | undefined {
  const reach = { ...ray, maxDistance: Infinity };
  const met = rays.createHit();
  const { facets, box } = entry.shape;
  let nearest: Facet | undefined;
  if (entry.marker) {
    const solid = { min: box.slice(0, 3), max: box.slice(3) };
    // From within its box, an entity would take every click.
    if (rays.intersectAabb(met, reach, solid) && met.distance > 0) nearest = facets[0];
  } else {
    const frontOnly = !anySide || entry.kind === 'brush';
    facets.forEach((facet, index) => {
      if (cuts?.[index]) return;
      const { positions, indices } = facet;
      const corner = (i: number): Point => pointAt(positions, indices[i] * 3);
      for (let i = 0; i < indices.length; i += 3) {
        if (!rays.intersectTriangle(met, reach, corner(i), corner(i + 1), corner(i + 2), frontOnly))
          continue;
        reach.maxDistance = met.distance;
        nearest = facet;
      }
    });
  }
  if (!nearest) return undefined;
  const normal = nearest.side ? pointAt(nearest.normals, 0) : (met.normal as MapPoint);
  return hitOf(entry, nearest, ray, met.point as MapPoint, normal);
}

/** The point of an object's outline that is nearest to a ray along an axis, and how far off it is. */
export function hitOutline(entry: Entry, ray: Ray, axis: number): { hit: Hit; gap: number } {
  const { edges, facets } = entry.shape;
  const flat = (point: Point): number[] => point.with(axis, 0);
  const target = flat(ray.origin);
  const closest = [0, 0, 0];
  let gap = Infinity;
  let point = ray.origin;
  for (let at = 0; at < edges.length; at += 6) {
    const [a, b] = [pointAt(edges, at), pointAt(edges, at + 3)];
    segment.closestPoint(closest, flat(a), flat(b), target);
    const distance = vec3.distance(closest, target);
    if (distance >= gap) continue;
    gap = distance;
    point = along(
      a,
      between(a, b),
      vec3.distance(flat(a), closest) / (vec3.distance(flat(a), flat(b)) || 1),
    );
  }
  // Of a brush, the side that the pointer is farthest before is the one seen edge-on there.
  const beside = ray.origin.with(axis, point[axis]);
  const height = ({ normals, positions }: Facet): number =>
    vec3.dot(normals, beside) - vec3.dot(normals, positions) - Math.abs(normals[axis]) * gap * 2;
  const facet = facets.reduce((best, next) => (height(next) > height(best) ? next : best));
  return { hit: hitOf(entry, facet, ray, point, along([0, 0, 0], ray.direction, -1)), gap };
}
