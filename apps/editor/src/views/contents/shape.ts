import type { Brush, FreePolygon, Patch, PolygonMesh, Portal, SurfaceFlags } from '@zfx/level';
import { areaVector, boxAround, tessellatePatch, triangulatePolygons } from '@zfx/level/geometry';
import type { Box, BrushShape, Triangles } from '@zfx/level/geometry';
import { along, boxCentre, normalize } from '../../geometry/vectors.js';
import { COLORS } from '../colors.js';
import { shapeOf } from '../../geometry/index.js';
import { arrowEdges } from '../vectors.js';

/** Triangles of one texture, counter-clockwise from the front. */
export interface Facet {
  readonly texture: string;
  readonly flags?: SurfaceFlags | undefined;
  /** `#rrggbb`, or with alpha `#rrggbbaa`. It is drawn in place of the texture. */
  readonly paint?: string;
  readonly positions: readonly number[];
  /** One for each position, or one for all. */
  readonly normals: readonly number[];
  readonly indices: readonly number[];
  readonly uvs?: readonly number[];
  /** Of a brush, whose texture coordinates depend on the image's size. */
  readonly side?: BrushShape['sides'][number];
}

/** How an object is drawn and hit, in map space. */
export interface Shape {
  readonly box: Readonly<Box>;
  readonly facets: readonly Facet[];
  /** Two points for each. */
  readonly edges: readonly number[];
}

/** Map units. */
const PORTAL_ARROW = 24;

const fans: (readonly number[])[] = [];

export function fan(corners: number): readonly number[] {
  return (fans[corners] ??= Array.from({ length: corners - 2 }, (_, i) => [
    0,
    i + 1,
    i + 2,
  ]).flat());
}

export function loopEdges(points: readonly number[]): number[] {
  const edges: number[] = [];
  for (let at = 0; at < points.length; at += 3)
    addEdge(edges, points, at, (at + 3) % points.length);
  return edges;
}

function addEdge(edges: number[], points: readonly number[], a: number, b: number): void {
  edges.push(points[a], points[a + 1], points[a + 2], points[b], points[b + 1], points[b + 2]);
}

/** A flat convex outline in one colour. */
export function paintedFacet(positions: readonly number[], paint: string): Facet {
  const normals = normalize(areaVector(positions));
  return { texture: '', paint, positions, normals, indices: fan(positions.length / 3) };
}

/** Gathers a brush's edges, which are then copied to an array of just their size. */
const gathered = [0.5];

export function shapeOfBrush(brush: Brush): Shape | undefined {
  const solid = shapeOf(brush);
  if (!solid) return undefined;
  let count = 0;
  const facets: Facet[] = [];
  for (const side of solid.sides) {
    const { face, plane, polygon: points } = side;
    for (let a = 0; a < points.length; a += 3) {
      const b = (a + 3) % points.length;
      // Two sides share each edge, and run along it in opposite directions.
      const order =
        points[a] - points[b] || points[a + 1] - points[b + 1] || points[a + 2] - points[b + 2];
      if (order >= 0) continue;
      for (let i = 0; i < 6; i++) gathered[count++] = points[i < 3 ? a + i : b + i - 3];
    }
    facets.push({
      texture: face.texture,
      flags: face.flags,
      positions: points,
      normals: [plane.x, plane.y, plane.z],
      indices: fan(points.length / 3),
      side,
    });
  }
  return { box: solid.box, facets, edges: gathered.slice(0, count) };
}

export function shapeOfPatch(patch: Patch): Shape | undefined {
  const grid = tessellatePatch(patch);
  if (!grid) return undefined;
  const { positions, width } = grid;
  const height = positions.length / 3 / width;
  // The rim and a few lines across show the curve; all of them would hide it.
  const isRuled = (line: number, count: number): boolean =>
    line === count - 1 || line % Math.ceil((count - 1) / 4) === 0;
  const edges: number[] = [];
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++) {
      const at = (row * width + column) * 3;
      if (column + 1 < width && isRuled(row, height)) addEdge(edges, positions, at, at + 3);
      if (row + 1 < height && isRuled(column, width)) addEdge(edges, positions, at, at + width * 3);
    }
  }
  const facet = { ...grid, texture: patch.texture, flags: patch.flags };
  return { box: boxAround(positions), facets: [facet], edges };
}

/** The triangles of a smooth mesh's polygons, whose normals depend on their neighbours. */
export function smoothPolygons(mesh: PolygonMesh): Map<FreePolygon, Triangles | undefined> {
  const triangles = triangulatePolygons(mesh.polygons, mesh.smoothing);
  return new Map(mesh.polygons.map((polygon, i) => [polygon, triangles[i]]));
}

export function shapeOfPolygon(
  polygon: FreePolygon,
  triangles = triangulatePolygons([polygon])[0],
): Shape | undefined {
  if (!triangles) return undefined;
  const { positions } = triangles;
  const facet = { ...triangles, texture: polygon.texture };
  return { box: boxAround(positions), facets: [facet], edges: loopEdges(positions) };
}

/** A pane that shows from both sides, with an arrow toward its sector. */
export function shapeOfPortal({ corners }: Portal): Shape | undefined {
  if (corners.length < 3) return undefined;
  const paint = `${COLORS.portal}48`;
  const positions = corners.flat();
  const box = boxAround(positions);
  const facets = [positions, corners.toReversed().flat()].map((side) => paintedFacet(side, paint));
  const centre = boxCentre(box);
  const tip = along(centre, normalize(areaVector(positions)), PORTAL_ARROW);
  const edges = [...loopEdges(positions), ...arrowEdges(centre, tip, PORTAL_ARROW / 3)];
  return { box, facets, edges };
}
