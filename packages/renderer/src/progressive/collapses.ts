import type { Geometry } from '../geometry/geometry.js';
import { CheapestFirst } from './cheapest-first.js';
import { Judge } from './judge.js';
import { next, previous, Surface } from './surface.js';

/**
 * Edge collapses, from the least harmful on. Step `s` is the mesh after `s` of them. What goes last
 * comes first in the lists, so each step uses just the start of the vertices and of the triangles.
 */
export interface Collapses {
  /** The source's index of each vertex. */
  readonly originals: Uint32Array;
  /** The vertex onto which each goes, which is an earlier one. */
  readonly parents: Uint32Array;
  /** Of step 0. */
  readonly indices: Uint32Array;
  /** By step. */
  readonly triangleCounts: Uint32Array;
  readonly vertexCounts: Uint32Array;
  readonly errors: Float64Array;
  /** By step: how many of the edits below lead to it. */
  readonly editCounts: Uint32Array;
  /** Each edit moves this entry of `indices`, from this vertex to its parent. */
  readonly editCorners: Uint32Array;
  readonly editVertices: Uint32Array;
}

const FEWEST_TRIANGLES = 2;
/** A cost is a mean. On a sphere, the surface is off by up to about twice that. */
const WORST_TO_MEAN = 2;
/** A place is put back in the queue only if it is dearer by this than the next, to save work. */
const NEAR_ENOUGH = 1.2;

/** Collapses a geometry as far as it goes, and notes how. */
export function findCollapses(source: Geometry, lockBorder: boolean): Collapses {
  const surface = new Surface(source);
  const judge = new Judge(source, surface, lockBorder);
  const { corners, fans, places } = surface;
  const first = corners.slice();
  const triangles = corners.length / 3;
  const verticesAt = fans.map((fan) => [...new Set(fan.map((corner) => corners[corner]))]);
  const parents = Uint32Array.from(places.keys());
  const [goneVertices, goneTriangles, editCorners, editVertices]: number[][] = [[], [], [], []];
  const steps = [{ vertices: 0, triangles: 0, edits: 0, error: 0 }];

  // Costs mostly rise as the mesh thins, so each is worked out only when its place comes up.
  const queue = new CheapestFirst(fans.length);
  fans.forEach((fan, place) => fan.length > 0 && queue.offer(place, 0));
  while (queue.least < Infinity) {
    const from = queue.take();
    const to = judge.choose(from);
    const { cost } = judge;
    if (to < 0) continue;
    if (cost > queue.least * NEAR_ENOUGH) {
      queue.offer(from, cost);
      continue;
    }
    const flattened = fans[from].filter((corner) => surface.partnerAt(corner, to) >= 0);
    if (triangles - goneTriangles.length - flattened.length < FEWEST_TRIANGLES) continue;

    for (const vertex of verticesAt[from]) {
      const target = judge.targetOf(vertex, to);
      // One that no triangle uses any more may have none.
      parents[vertex] = target < 0 ? verticesAt[to][0] : target;
      goneVertices.push(vertex);
    }
    for (const corner of flattened) {
      goneTriangles.push(Math.floor(corner / 3));
      surface.removeTriangle(Math.floor(corner / 3));
    }
    for (const corner of fans[from].splice(0)) {
      editCorners.push(corner);
      editVertices.push(corners[corner]);
      corners[corner] = parents[corners[corner]];
      fans[to].push(corner);
    }
    judge.quadrics.merge(from, to);
    queue.offer(to, cost);
    for (const corner of fans[to]) {
      queue.offer(surface.placeOf(next(corner)), cost);
      queue.offer(surface.placeOf(previous(corner)), cost);
    }
    steps.push({
      vertices: goneVertices.length,
      triangles: goneTriangles.length,
      edits: editCorners.length,
      error: Math.sqrt(cost) * WORST_TO_MEAN,
    });
  }

  const originals = lastFirst(verticesAt.flat(), goneVertices);
  const vertexRanks = ranksOf(originals, places.length);
  const triangleRanks = ranksOf(lastFirst([...Array(triangles).keys()], goneTriangles), triangles);
  const moved = (corner: number): number =>
    triangleRanks[Math.floor(corner / 3)] * 3 + (corner % 3);
  const indices = new Uint32Array(first.length);
  first.forEach((vertex, corner) => (indices[moved(corner)] = vertexRanks[vertex]));
  const triangleCounts = Uint32Array.from(steps, (step) => triangles - step.triangles);
  const errors = Float64Array.from(steps, (step) => step.error);
  // Errors that always rise keep a small change in distance from taking many triangles at once.
  for (let step = 1; step < errors.length; step++) {
    const rise = Math.sqrt(triangleCounts[step - 1] / triangleCounts[step]);
    errors[step] = Math.max(errors[step], errors[step - 1] * rise);
  }
  return {
    originals,
    parents: originals.map((vertex) => vertexRanks[parents[vertex]]),
    indices,
    triangleCounts,
    vertexCounts: Uint32Array.from(steps, (step) => originals.length - step.vertices),
    errors,
    editCounts: Uint32Array.from(steps, (step) => step.edits),
    editCorners: Uint32Array.from(editCorners, moved),
    editVertices: Uint32Array.from(editVertices, (vertex) => vertexRanks[vertex]),
  };
}

/** Those that stay, then those that go, backward. */
function lastFirst(all: number[], gone: number[]): Uint32Array {
  const isGone = new Set(gone);
  return Uint32Array.from(all.filter((item) => !isGone.has(item)).concat(gone.toReversed()));
}

function ranksOf(order: Uint32Array, count: number): Uint32Array {
  const ranks = new Uint32Array(count);
  order.forEach((item, rank) => (ranks[item] = rank));
  return ranks;
}

/** Takes the indices of one step to those of another, touching only what differs. */
export function moveIndices(
  out: Uint32Array,
  collapses: Collapses,
  from: number,
  to: number,
): void {
  const { editCounts, editCorners, editVertices, parents } = collapses;
  for (let i = editCounts[from]; i < editCounts[to]; i++)
    out[editCorners[i]] = parents[editVertices[i]];
  for (let i = editCounts[from] - 1; i >= editCounts[to]; i--)
    out[editCorners[i]] = editVertices[i];
}
