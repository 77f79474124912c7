import type { TextureSize } from '@zfx/level';
import { textureRows } from '@zfx/level/geometry';
import type { Facet } from '../contents/shape.js';

export interface PackedFacets {
  readonly positions: Float32Array;
  readonly normals: Float32Array;
  readonly uvs: Float32Array;
  readonly indices: Uint32Array;
}

/** Joins facets of one texture into the arrays of a geometry. With no size, it maps none. */
export function packFacets(facets: readonly Facet[], size?: TextureSize): PackedFacets {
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
    const { positions: points, normals: facing, indices: corners } = facet;
    for (let i = 0; i < corners.length; i++) indices[index++] = corners[i] + vertex;
    const isFlat = facing.length === 3;
    for (let at = 0; at < points.length; at++) {
      positions[vertex * 3 + at] = points[at];
      normals[vertex * 3 + at] = facing[isFlat ? at % 3 : at];
    }
    if (size) mapFacet(uvs, vertex * 2, facet, size);
    vertex += points.length / 3;
  }
  return { positions, normals, uvs, indices };
}

function mapFacet(out: Float32Array, first: number, facet: Facet, size: TextureSize): void {
  const { positions: points, side } = facet;
  if (!side) return out.set(facet.uvs ?? [], first);
  const rows = textureRows(side.face.projection, side.plane, size);
  for (let at = 0, to = first; at < points.length; at += 3) {
    for (let i = 0; i < 2; i++) {
      const row = rows[i];
      out[to++] = row[0] * points[at] + row[1] * points[at + 1] + row[2] * points[at + 2] + row[3];
    }
  }
}

export function packPoints(lists: readonly (readonly number[])[]): Float32Array {
  const packed = new Float32Array(lists.reduce((sum, list) => sum + list.length, 0));
  let at = 0;
  for (const list of lists) {
    packed.set(list, at);
    at += list.length;
  }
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
