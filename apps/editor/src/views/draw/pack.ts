import type { TextureSize } from '@zfx/level';
import { textureRows } from '@zfx/level/geometry';
import type { Facet } from '../contents/shape.js';

export interface PackedFacets {
  readonly positions: Float32Array;
  readonly normals: Float32Array;
  readonly uvs: Float32Array;
  readonly indices: Uint32Array;
}

/** Joins facets of one texture into the arrays of a geometry. */
export function packFacets(facets: readonly Facet[], size: TextureSize): PackedFacets {
  let numbers = 0;
  let indexCount = 0;
  for (const facet of facets) {
    numbers += facet.positions.length;
    indexCount += facet.indices.length;
  }
  // One allocation costs a quarter of four.
  const vertexCount = numbers / 3;
  const floats = new Float32Array(vertexCount * 8 + indexCount);
  const positions = floats.subarray(0, numbers);
  const normals = floats.subarray(numbers, numbers * 2);
  const uvs = floats.subarray(numbers * 2, vertexCount * 8);
  const indices = new Uint32Array(floats.buffer, vertexCount * 32);
  let vertex = 0;
  let index = 0;
  for (const facet of facets) {
    const { positions: points, side } = facet;
    for (let i = 0; i < facet.indices.length; i++) indices[index++] = facet.indices[i] + vertex;
    const rows = side && textureRows(side.face.projection, side.plane, size);
    const isFlat = facet.normals.length === 3;
    for (let at = 0; at < points.length; at += 3, vertex++) {
      for (let axis = 0; axis < 3; axis++) {
        positions[vertex * 3 + axis] = points[at + axis];
        normals[vertex * 3 + axis] = facet.normals[isFlat ? axis : at + axis];
      }
      for (let i = 0; i < 2; i++) {
        const row = rows?.[i];
        uvs[vertex * 2 + i] = row
          ? row[0] * points[at] + row[1] * points[at + 1] + row[2] * points[at + 2] + row[3]
          : (facet.uvs?.[(at / 3) * 2 + i] ?? 0);
      }
    }
  }
  return { positions, normals, uvs, indices };
}

export function packPoints(lists: readonly (readonly number[])[]): Float32Array {
  const packed = new Float32Array(lists.reduce((sum, list) => sum + list.length, 0));
  let at = 0;
  for (const list of lists) for (let i = 0; i < list.length; i++) packed[at++] = list[i];
  return packed;
}

/** Two points for each vertex: it, and the tip of its normal. */
export function normalEdges({ positions, normals }: Facet, length: number): number[] {
  const edges: number[] = [];
  for (let at = 0; at < positions.length; at += 3) {
    const point = positions.slice(at, at + 3);
    const first = normals.length === 3 ? 0 : at;
    edges.push(...point, ...point.map((value, axis) => value + normals[first + axis] * length));
  }
  return edges;
}
