// A place is a position, named by the first vertex that has it. Seams and creases put several
// vertices at one place.
import { cornersOf, findEqual } from '../geometry/corners.js';
import type { Geometry } from '../geometry/geometry.js';

export const next = (corner: number): number => (corner % 3 === 2 ? corner - 2 : corner + 1);
export const previous = (corner: number): number => (corner % 3 === 0 ? corner + 2 : corner - 1);

/** Triangles that know their neighbours, while their edges are collapsed. */
export class Surface {
  readonly positions: Float32Array;
  /** By vertex. */
  readonly places: Uint32Array;
  /** By vertex: the first at its place that is on the same side of any seam in a texture. */
  readonly texels: Uint32Array;
  /** The vertex of each corner. A triangle that is gone keeps those that it had last. */
  readonly corners: Uint32Array;
  /** By place: the corners of the triangles that are left there. */
  readonly fans: number[][];

  constructor(source: Geometry) {
    const { attributes, vertexCount } = source;
    const { position, uv, uv2 } = attributes;
    const places = (this.places = findEqual(vertexCount, [position]));
    this.positions = source.positions;
    this.texels = findEqual(vertexCount, [position, uv, uv2].filter(Boolean));
    const firsts = findEqual(vertexCount, Object.values(attributes));
    const all = cornersOf(source, 'simplifying').map((vertex) => firsts[vertex]);
    this.corners = all.filter((_, corner) => {
      const first = corner - (corner % 3);
      const [a, b, c] = [places[all[first]], places[all[first + 1]], places[all[first + 2]]];
      return a !== b && b !== c && c !== a;
    });
    this.fans = Array.from({ length: vertexCount }, () => []);
    this.corners.forEach((vertex, corner) => this.fans[places[vertex]].push(corner));
  }

  placeOf(corner: number): number {
    return this.places[this.corners[corner]];
  }

  /** The other corner of a corner's triangle that is at a place, or -1. */
  partnerAt(corner: number, place: number): number {
    if (this.placeOf(next(corner)) === place) return next(corner);
    return this.placeOf(previous(corner)) === place ? previous(corner) : -1;
  }

  /** Twice the area of the triangle of three places, along its normal. */
  areaOf(out: Float64Array, a: number, b: number, c: number): Float64Array {
    const p = this.positions;
    for (let i = 0, j = 1, k = 2; i < 3; j = k, k = i++) {
      out[i] =
        (p[b * 3 + j] - p[a * 3 + j]) * (p[c * 3 + k] - p[a * 3 + k]) -
        (p[b * 3 + k] - p[a * 3 + k]) * (p[c * 3 + j] - p[a * 3 + j]);
    }
    return out;
  }

  /** Whether an edge is the rim of the surface, where sheets branch, or a seam in a texture. */
  kindOfEdge(from: number, to: number): 'border' | 'seam' | 'plain' {
    const { corners, texels } = this;
    let [count, near, far, isSeam] = [0, 0, 0, false];
    for (const corner of this.fans[from]) {
      const partner = this.partnerAt(corner, to);
      if (partner < 0) continue;
      isSeam =
        count++ > 0 && (near !== texels[corners[corner]] || far !== texels[corners[partner]]);
      near = texels[corners[corner]];
      far = texels[corners[partner]];
    }
    return count !== 2 ? 'border' : isSeam ? 'seam' : 'plain';
  }

  removeTriangle(triangle: number): void {
    for (let corner = triangle * 3; corner < triangle * 3 + 3; corner++) {
      const fan = this.fans[this.placeOf(corner)];
      fan[fan.indexOf(corner)] = fan[fan.length - 1];
      fan.pop();
    }
  }
}
