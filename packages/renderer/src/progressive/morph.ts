import { createGeometry, type Geometry } from '../geometry/geometry.js';
import { moveIndices, type Collapses } from './collapses.js';
import type { Attributes } from '../geometry/corners.js';

/** A vertex starts toward its parent at this many times the triangles that its collapse leaves. */
const MORPH_SPAN = 1.3;

/**
 * One mesh's own copy of a progressive geometry. The vertices that go next are part of the way to
 * their parents, and are there when they go, so the shape changes smoothly with the count.
 */
export class Morph {
  readonly geometry: Geometry;
  /** Triangles, for `follow`. It is no argument, as a fraction would be boxed on each call. */
  wanted = Infinity;
  /** An error, for `wantFewest`. */
  allowed = Infinity;
  readonly #collapses: Collapses;
  readonly #indices: Uint32Array;
  readonly #lists: { size: number; rest: Float32Array; live: Float32Array }[] = [];
  readonly #change: { vertexCount: number; indexCount: number; checkedBounds: readonly number[] };
  #shown = NaN;
  #step = 0;
  /** The vertices before this one are at rest. */
  #firstMoved: number;

  constructor({ label, bounds }: Geometry, collapses: Collapses, atRest: Attributes) {
    const attributes: Attributes = {};
    for (const [name, { size, data: rest }] of Object.entries(atRest)) {
      attributes[name] = { size, data: rest.slice() };
      this.#lists.push({ size, rest, live: attributes[name].data });
    }
    const indices = (this.#indices = collapses.indices.slice());
    const positions = attributes.position.data;
    this.#collapses = collapses;
    this.#firstMoved = collapses.originals.length;
    this.#change = { vertexCount: 0, indexCount: 0, checkedBounds: bounds };
    this.geometry = createGeometry({ label, positions, attributes, indices, dynamic: true });
  }

  follow(): void {
    const { triangleCounts, vertexCounts, parents } = this.#collapses;
    const last = triangleCounts.length - 1;
    const most = triangleCounts[0];
    const wanted = this.wanted < most ? Math.max(this.wanted, triangleCounts[last]) : most;
    if (wanted === this.#shown) return;
    this.#shown = wanted;
    let step = this.#step;
    while (step < last && triangleCounts[step + 1] >= wanted) step++;
    while (triangleCounts[step] < wanted) step--;
    moveIndices(this.#indices, this.#collapses, this.#step, step);
    this.#step = step;

    let farthest = step;
    while (farthest < last && triangleCounts[farthest + 1] * MORPH_SPAN > wanted) farthest++;
    for (let list = 0; list < this.#lists.length; list++) {
      const { size, rest, live } = this.#lists[list];
      for (let i = this.#firstMoved * size; i < vertexCounts[farthest] * size; i++)
        live[i] = rest[i];
      // Parents come first, as they may be on their way too.
      for (let ahead = farthest; ahead > step; ahead--) {
        const start = Math.min(most, triangleCounts[ahead] * MORPH_SPAN);
        const share = (start - wanted) / (start - triangleCounts[ahead]);
        for (let vertex = vertexCounts[ahead]; vertex < vertexCounts[ahead - 1]; vertex++) {
          for (let i = 0, at = vertex * size, to = parents[vertex] * size; i < size; i++)
            live[at + i] = rest[at + i] + (live[to + i] - rest[at + i]) * share;
        }
      }
    }
    this.#firstMoved = vertexCounts[farthest];
    this.#change.vertexCount = vertexCounts[step];
    this.#change.indexCount = triangleCounts[step] * 3;
    this.geometry.update(this.#change);
  }

  /** Sets `wanted` to the fewest triangles at which even the moving vertices stay within `allowed`. */
  wantFewest(): void {
    const { errors, triangleCounts } = this.#collapses;
    const error = this.allowed;
    let within = 0;
    let beyond = errors.length;
    while (beyond - within > 1) {
      const middle = (within + beyond) >> 1;
      if (errors[middle] <= error) within = middle;
      else beyond = middle;
    }
    let count = triangleCounts[within];
    if (beyond < errors.length) {
      const share = (error - errors[within]) / (errors[beyond] - errors[within]);
      count += (triangleCounts[beyond] - count) * share;
    }
    this.wanted = count * MORPH_SPAN;
  }
}
