import type { LevelEntity, MapPoint, PolygonMesh, SurfaceFlags } from '@zfx/level';
import { boxAround } from '@zfx/level/geometry';
import { blendNormals, BOTH, cornerAngle, sidesOf, type Corner } from '@zfx/level/internal';
import type { Material, Plane, Polygon, TextureRow, Triangles } from '@zfx/level/geometry';
import { createJunctionMender } from './junctions.js';
import { mendSheet } from './mend-sheet.js';
import { mergeRings } from './merge.js';
import { axisPlane } from './planes.js';
import { Points } from './points.js';
import { longestAxis, splitPolygon } from './polygons.js';
import type { Steps } from './steps.js';
import type { Surface } from './surfaces.js';
import { SAME_POINT } from './tolerances.js';
import { triangulateRing } from './triangulate.js';

/** Map units: 8 m. A longer face is cut, as all of it is drawn wherever any of it may be seen. */
const MAX_FACE_SPAN = 256;

/** The sky has no lightmap, and is seen from far and wide anyway. */
const MAX_SKY_SPAN = 1024;

/** A huge face is cut into no more than about this many each way. */
const MAX_CUTS = 32;

/** What a face was made from, for the keys and flags that a `Level` does not keep. */
export interface FaceSource {
  /** As it was written: a group or a detail entity too. */
  readonly entity: LevelEntity;
  readonly flags?: SurfaceFlags | undefined;
  readonly mesh?: PolygonMesh;
}

/** A finished face, in map space. */
export interface Face extends Triangles {
  readonly material: Material;
  readonly source: FaceSource;
  readonly gridWidth: number;
  /** A brush's face has one, and its positions are then its convex outline. */
  readonly plane?: Plane;
  readonly sector?: string | undefined;
}

interface Outline {
  readonly surface: Surface;
  ring: number[];
}

/**
 * Merges each surface's pieces, and makes faces of them that meet corner to corner.
 * @param polygons Free ones, which come last, and meet the others in the same way.
 */
export function* buildFaces(
  surfaces: readonly Surface[],
  polygons: readonly Face[],
): Steps<Face[]> {
  const points = new Points();
  const outlines: Outline[] = [];
  for (const [i, surface] of surfaces.entries()) {
    if (i % 64 === 0) yield (0.4 * i) / surfaces.length;
    const rings = surface.parts.map((part) => points.ring(part)).filter((ring) => ring.length >= 3);
    const span = surface.material.kind === 'sky' ? MAX_SKY_SPAN : MAX_FACE_SPAN;
    for (const merged of mergeRings(rings, points, surface.plane)) {
      for (const ring of cutToSize(merged, points, span)) outlines.push({ surface, ring });
    }
  }
  const shared = polygons.map(({ positions }) => points.each(positions));
  const mend = createJunctionMender([...outlines.map(({ ring }) => ring), ...shared], points);
  for (const [i, outline] of outlines.entries()) {
    if (i % 256 === 0) yield 0.4 + (0.3 * i) / outlines.length;
    outline.ring = mend(outline.ring);
  }

  const corners = smoothCorners(outlines, points);
  const faces: Face[] = [];
  for (const [i, outline] of outlines.entries()) {
    if (i % 256 === 0) yield 0.7 + (0.3 * i) / outlines.length;
    faces.push(finish(outline, points, corners));
  }
  for (const [i, polygon] of polygons.entries()) {
    if (i % 256 === 0) yield 1;
    const mended = mendSheet(polygon, shared[i], points, mend);
    if (mended.indices.length > 0) faces.push({ ...polygon, ...mended });
  }
  return faces;
}

function cutToSize(ring: number[], points: Points, limit: number): number[][] {
  const pending = [points.polygon(ring)];
  const whole = boxAround(pending[0]);
  const length = whole[longestAxis(whole) + 3] - whole[longestAxis(whole)];
  if (length <= limit) return [ring];
  const most = Math.max(limit, length / MAX_CUTS);
  const rings: number[][] = [];
  for (let polygon = pending.pop(); polygon; polygon = pending.pop()) {
    const box = boxAround(polygon);
    const axis = longestAxis(box);
    const span = box[axis + 3] - box[axis];
    // On a coarse grid, where the neighbours are likely to be cut too.
    const step = 2 ** Math.floor(Math.log2(span / 2));
    const plane = axisPlane(axis, 1, Math.round((box[axis] + span / 2) / step) * step);
    if (span > most && sidesOf(polygon, plane, SAME_POINT) === BOTH) {
      const front: Polygon = [];
      const back: Polygon = [];
      splitPolygon(front, back, polygon, plane, SAME_POINT);
      pending.push(front, back);
    } else {
      rings.push(points.ring(polygon));
    }
  }
  return rings.filter((each) => each.length >= 3);
}

/** By point, the corners of the faces that ask to be smoothed. */
function smoothCorners(outlines: readonly Outline[], points: Points): Map<number, Corner[]> {
  const corners = new Map<number, Corner[]>();
  for (const { surface, ring } of outlines) {
    if (surface.traits.smoothing === 0) continue;
    const polygon = points.polygon(ring);
    const normal: MapPoint = [surface.plane.x, surface.plane.y, surface.plane.z];
    ring.forEach((point, i) => {
      const corner = { normal, angle: cornerAngle(polygon, i * 3) };
      if (!corners.get(point)?.push(corner)) corners.set(point, [corner]);
    });
  }
  return corners;
}

function finish({ surface, ring }: Outline, points: Points, corners: Map<number, Corner[]>): Face {
  const { plane, material, rows, traits, flags } = surface;
  const { smoothing, entity } = traits;
  const positions = points.polygon(ring);
  const flat: MapPoint = [plane.x, plane.y, plane.z];
  const leastCosine = Math.cos((Math.min(smoothing, 180) * Math.PI) / 180);
  // Whole images are taken off, as float32 would blur them far from the origin.
  const firstU = Math.floor(along(rows[0], positions, 0));
  const firstV = Math.floor(along(rows[1], positions, 0));
  const normals: number[] = [];
  const uvs: number[] = [];
  for (let i = 0; i < ring.length; i++) {
    const normal =
      smoothing > 0 ? blendNormals(flat, corners.get(ring[i]) ?? [], leastCosine) : flat;
    normals.push(normal[0], normal[1], normal[2]);
    uvs.push(along(rows[0], positions, i * 3) - firstU, along(rows[1], positions, i * 3) - firstV);
  }
  const indices = triangulateRing(ring, points, plane);
  return {
    positions,
    normals,
    uvs,
    indices,
    material,
    source: { entity, flags },
    gridWidth: 0,
    plane,
  };
}

function along(row: TextureRow, positions: Polygon, at: number): number {
  return positions[at] * row[0] + positions[at + 1] * row[1] + positions[at + 2] * row[2] + row[3];
}
