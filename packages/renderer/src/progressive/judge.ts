import * as vec3 from '@zfx/zfx3d/vec3';
import type { Geometry, VertexAttribute } from '../geometry/geometry.js';
import { Quadrics } from './quadrics.js';
import { next, previous, type Surface } from './surface.js';

/**
 * The error that a change of 1 in an attribute counts as, in lengths of the edge. An arc stands an
 * eighth of its length off its chord for each radian that its normal turns.
 */
const WEIGHTS = { normal: 1 / 8, color: 1 / 2 };
/** How much more a border or a seam holds its line than a face holds its plane. */
const EDGE_WEIGHT = 10;
/** The cosine of the most that a collapse may turn a triangle, which keeps it from folding over. */
const LEAST_TURN_COSINE = 0.25;
/** Triangles at a place. More would make slivers, and each collapse near it slow. */
const LARGEST_FAN = 32;

/** Says where a place may go, and what that would spoil. */
export class Judge {
  /** The squared error of what `choose` found last. */
  cost = 0;
  readonly quadrics: Quadrics;
  readonly #surface: Surface;
  readonly #lockBorder: boolean;
  readonly #weighed: (VertexAttribute<Float32Array> & { weight: number })[];
  readonly #onBorder: Uint8Array;
  /** By place: the `#visit` in which it was last met. */
  readonly #met: Float64Array;
  #visit = 0;
  readonly #before = new Float64Array(3);
  readonly #after = new Float64Array(3);

  constructor({ attributes, vertexCount }: Geometry, surface: Surface, lockBorder: boolean) {
    this.#surface = surface;
    this.#lockBorder = lockBorder;
    this.#weighed = Object.entries(WEIGHTS)
      .filter(([name]) => attributes[name])
      .map(([name, weight]) => ({ ...attributes[name], weight }));
    this.#onBorder = new Uint8Array(vertexCount);
    this.#met = new Float64Array(vertexCount);
    this.quadrics = new Quadrics(surface.positions, vertexCount);
    for (let corner = 0; corner < surface.corners.length; corner++) this.#addPlanes(corner);
  }

  /** The neighbour onto which a place can collapse with the least error, or -1. */
  choose(from: number): number {
    const surface = this.#surface;
    const fan = surface.fans[from];
    const onBorder = this.#onBorder[from];
    let best = -1;
    this.cost = Infinity;
    if ((onBorder && this.#lockBorder) || fan.length > LARGEST_FAN) return best;
    // Away from borders, each neighbour follows exactly one corner.
    for (let i = 0; i < fan.length << onBorder; i++) {
      const to = surface.placeOf(i < fan.length ? next(fan[i]) : previous(fan[i - fan.length]));
      let cost = this.quadrics.error(from, to);
      if (cost >= this.cost || surface.fans[to].length > LARGEST_FAN * 2) continue;
      if (onBorder && surface.kindOfEdge(from, to) !== 'border') continue;
      cost += this.#lookCost(from, to);
      if (!(cost < this.cost) || !this.#keepsShape(from, to)) continue;
      this.cost = cost;
      best = to;
    }
    return best;
  }

  /** The vertex at `to` that is most like one next to it, or -1 if none is on its side of a seam. */
  targetOf(vertex: number, to: number): number {
    const surface = this.#surface;
    const { corners, texels, fans, places } = surface;
    let target = -1;
    for (const corner of fans[places[vertex]]) {
      const partner = surface.partnerAt(corner, to);
      if (partner < 0 || texels[corners[corner]] !== texels[vertex]) continue;
      if (target >= 0 && texels[target] !== texels[corners[partner]]) return -1;
      target = corners[partner];
    }
    if (target < 0) return -1;
    for (const corner of fans[to]) {
      const other = corners[corner];
      if (other === target || texels[other] !== texels[target]) continue;
      if (this.#difference(vertex, other) < this.#difference(vertex, target)) target = other;
    }
    return target;
  }

  #addPlanes(corner: number): void {
    const surface = this.#surface;
    const [from, to] = [surface.placeOf(corner), surface.placeOf(next(corner))];
    const normal = surface.areaOf(this.#before, from, to, surface.placeOf(previous(corner)));
    const area = vec3.length(normal) / 2;
    this.quadrics.addPlane(from, vec3.normalize(normal, normal), area);
    const { fans } = surface;
    const isSmaller = fans[from].length < fans[to].length;
    const kind = isSmaller ? surface.kindOfEdge(from, to) : surface.kindOfEdge(to, from);
    if (kind === 'plain') return;
    if (kind === 'border') this.#onBorder[from] = this.#onBorder[to] = 1;
    const edge = this.#edge(from, to);
    const weight = vec3.dot(edge, edge) * EDGE_WEIGHT;
    vec3.normalize(normal, vec3.cross(normal, normal, edge));
    this.quadrics.addPlane(from, normal, weight);
    this.quadrics.addPlane(to, normal, weight);
  }

  #edge(from: number, to: number): Float64Array {
    const { positions } = this.#surface;
    for (let i = 0; i < 3; i++) this.#after[i] = positions[to * 3 + i] - positions[from * 3 + i];
    return this.#after;
  }

  #difference(a: number, b: number): number {
    let sum = 0;
    for (const { size, data, weight } of this.#weighed)
      for (let i = 0; i < size; i++)
        sum += ((data[a * size + i] - data[b * size + i]) * weight) ** 2;
    return sum;
  }

  /** For the change in normals and colours. It is endless if a seam would tear. */
  #lookCost(from: number, to: number): number {
    const { fans, corners } = this.#surface;
    let most = 0;
    let last = -1;
    for (const corner of fans[from]) {
      if (corners[corner] === last) continue;
      const target = this.targetOf((last = corners[corner]), to);
      if (target < 0) return Infinity;
      most = Math.max(most, this.#difference(last, target));
    }
    const edge = this.#edge(from, to);
    return most * vec3.dot(edge, edge);
  }

  /** Whether no triangle would fold over, and no two sheets would be pinched together. */
  #keepsShape(from: number, to: number): boolean {
    const surface = this.#surface;
    const met = this.#met;
    const visit = ++this.#visit;
    for (const corner of surface.fans[to])
      met[surface.placeOf(next(corner))] = met[surface.placeOf(previous(corner))] = visit;
    met[from] = 0;
    let spare = 0;
    for (const corner of surface.fans[from]) {
      const b = surface.placeOf(next(corner));
      const c = surface.placeOf(previous(corner));
      // The ends may share only the neighbours with which they share a triangle.
      spare -= Number(met[b] === visit) + Number(met[c] === visit);
      met[b] = met[c] = 0;
      if (b === to || c === to) spare++;
      else {
        const before = surface.areaOf(this.#before, from, b, c);
        const after = surface.areaOf(this.#after, to, b, c);
        const size = vec3.length(before);
        const least = LEAST_TURN_COSINE * size * vec3.length(after);
        if (size > 0 && vec3.dot(before, after) <= least) return false;
      }
    }
    return spare >= 0;
  }
}
