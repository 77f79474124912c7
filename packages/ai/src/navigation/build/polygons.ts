import { ZfxError } from '@zfx/core';
import { vec3 } from '@zfx/zfx3d';
import { norm } from '../plane.js';
import type { NavMesh } from '../types.js';
import type { Floor } from './floor.js';
import type { PolyMesh, PolyMeshDetail, Recast } from './recast.js';

export type Polygons = Omit<NavMesh, 'fingerprint' | 'width' | 'speed' | 'links'>;

/** Recast keeps a height in 13 bits, and the grid in memory. */
const MAX_LAYERS = 8000;
const MAX_SIDE = 16_384;
const MAX_COLUMNS = 2 ** 25;
/** Layers to a stair's height, if the level is low enough. */
const LAYERS_PER_STEP = 18;
/** In cells: how far an outline may be from the cells, and how long one of its edges may be. */
const MAX_ERROR = 0.95;
const MAX_EDGE = 32;
/** In cells: the least island to keep, and the least region to leave unmerged. */
const MIN_ISLAND = 3;
const MIN_REGION = 200;
/** In cells: how closely heights are sampled, and how far off they may be. */
const SAMPLE_SPACING = 4;
const SAMPLE_ERROR = 1;
const MAX_CORNERS = 6;
/** Recast's marks for no vertex, and for no neighbour. */
const NONE = 0xffff;
const BORDER = 0x8000;

/** Has Recast join the cells into regions, outline those, and cut them into convex polygons. */
export function buildPolygons(rc: Recast, floor: Floor, stepHeight: number): Polygons {
  const { cellSize, places } = floor;
  const cells = floor.firmCells();
  const min = vec3.clone(places[0]);
  const max = vec3.clone(min);
  for (const place of places) {
    vec3.min(min, min, place);
    vec3.max(max, max, place);
  }
  const step = Math.max(stepHeight, cellSize / 4);
  const layer = Math.max(step / LAYERS_PER_STEP, (max[1] - min[1]) / MAX_LAYERS);
  vec3.subtract(min, min, [1.5 * cellSize, 1.5 * layer, 1.5 * cellSize]);
  vec3.add(max, max, [1.5 * cellSize, 1.5 * layer, 1.5 * cellSize]);
  const [columns, rows] = [0, 2].map((i) => Math.round((max[i] - min[i]) / cellSize));
  if (columns * rows > MAX_COLUMNS || Math.max(columns, rows) > MAX_SIDE || layer > step / 2) {
    const size = [0, 1, 2].map((i) => Math.round(max[i] - min[i])).join(' × ');
    throw new ZfxError('ai/too-large', `The floors span ${size} m. Give a larger "cellSize".`);
  }

  // Each cell goes in as a speck of a triangle. The body's size is already accounted for.
  const specks = new Float32Array(cells.length * 9);
  cells.forEach((cell, i) => {
    const [x, y, z] = places[cell];
    specks.set([x, y, z, x, y, z + cellSize / 4, x + cellSize / 4, y, z], i * 9);
  });
  const context = new rc.RecastBuildContext(false);
  const [vertices, indices, areas] = [
    new rc.FloatArray(),
    new rc.IntArray(),
    new rc.UnsignedCharArray(),
  ];
  const field = rc.allocHeightfield();
  const compact = rc.allocCompactHeightfield();
  const outlines = rc.allocContourSet();
  const mesh = rc.allocPolyMesh();
  const detail = rc.allocPolyMeshDetail();
  try {
    vertices.copy(specks);
    indices.copy(Int32Array.from({ length: cells.length * 3 }, (_, i) => i));
    areas.copy(Uint8Array.from(cells, (cell) => floor.areas[cell] + 1));
    const climb = Math.round(step / layer);
    const count = cells.length;
    const isBuilt =
      rc.createHeightfield(context, field, columns, rows, min, max, cellSize, layer) &&
      rc.rasterizeTriangles(context, vertices, count * 3, indices, areas, count, field) &&
      rc.buildCompactHeightfield(context, 1, climb, field, compact) &&
      rc.buildDistanceField(context, compact) &&
      rc.buildRegions(context, compact, 0, MIN_ISLAND, MIN_REGION) &&
      rc.buildContours(context, compact, MAX_ERROR, MAX_EDGE, outlines) &&
      rc.buildPolyMesh(context, outlines, MAX_CORNERS, mesh) &&
      rc.buildPolyMeshDetail(
        context,
        mesh,
        compact,
        SAMPLE_SPACING * cellSize,
        SAMPLE_ERROR * cellSize,
        detail,
      );
    if (isBuilt) return readPolygons(mesh, detail);
    throw new ZfxError('ai/too-large', 'The floors are too intricate. Give a larger "cellSize".');
  } finally {
    rc.freePolyMeshDetail(detail);
    rc.freePolyMesh(mesh);
    rc.freeContourSet(outlines);
    rc.freeCompactHeightfield(compact);
    rc.freeHeightfield(field);
    for (const each of [vertices, indices, areas, context]) each.destroy();
  }
}

function readPolygons(mesh: PolyMesh, detail: PolyMeshDetail): Polygons {
  const { x, y, z } = mesh.bmin();
  const layer = mesh.ch();
  const vertices: number[] = [];
  for (let i = 0; i < mesh.nverts() * 3; i += 3) {
    // Recast rounds heights up, by half a layer for a floor that lies as ours do.
    vertices.push(x + mesh.verts(i) * mesh.cs(), y + (mesh.verts(i + 1) - 0.5) * layer);
    vertices.push(z + mesh.verts(i + 2) * mesh.cs());
  }
  const [corners, neighbours, areas, triangles]: number[][] = [[], [], [], []];
  const [firstCorner, firstTriangle] = [[0], [0]];
  for (let polygon = 0; polygon < mesh.npolys(); polygon++) {
    const own: number[] = [];
    for (
      let at = polygon * MAX_CORNERS * 2;
      own.length < MAX_CORNERS && mesh.polys(at) !== NONE;
      at++
    ) {
      const neighbour = mesh.polys(at + MAX_CORNERS);
      own.push(mesh.polys(at));
      neighbours.push(neighbour & BORDER ? -1 : neighbour);
    }
    const outline = [...own];
    firstCorner.push(corners.push(...own));
    areas.push(mesh.areas(polygon) - 1);
    // A polygon's detail begins with its own corners. Recast lifts the rest by a further layer.
    const [firstVertex, vertexCount, first, count] = [0, 1, 2, 3].map((i) =>
      detail.meshes(polygon * 4 + i),
    );
    for (let at = (firstVertex + own.length) * 3; own.length < vertexCount; at += 3) {
      own.push(vertices.length / 3);
      const [across, height, along] = [0, 1, 2].map((i) => detail.verts(at + i));
      // A sample that misses every cell, as on a sliver, comes back with Recast's mark as its height.
      const isKnown = height < y + 2 * MAX_LAYERS * layer;
      vertices.push(
        across,
        isKnown ? height - 1.5 * layer : heightNear(vertices, outline, across, along),
        along,
      );
    }
    for (let at = first * 4; at < (first + count) * 4; at += 4) {
      triangles.push(own[detail.tris(at)], own[detail.tris(at + 1)], own[detail.tris(at + 2)]);
    }
    firstTriangle.push(triangles.length / 3);
  }
  return {
    vertices: Float32Array.from(vertices),
    firstCorner: Uint32Array.from(firstCorner),
    corners: Uint32Array.from(corners),
    neighbours: Int32Array.from(neighbours),
    areas: Uint8Array.from(areas),
    firstTriangle: Uint32Array.from(firstTriangle),
    triangles: Uint32Array.from(triangles),
  };
}

/** The mean height of some vertices, in which the nearer count for more. */
function heightNear(vertices: number[], among: number[], x: number, z: number): number {
  let [sum, weights] = [0, 0];
  for (const vertex of among) {
    const weight =
      1 / (norm(vertices[vertex * 3] - x, vertices[vertex * 3 + 2] - z) || Number.EPSILON);
    sum += weight * vertices[vertex * 3 + 1];
    weights += weight;
  }
  return sum / weights;
}
