import { clamp } from '@zfx/core';
import { vec3, type ReadonlyVec3, type Vec3 } from '@zfx/zfx3d';
import { Frontier } from '../../search/frontier.js';
import { shareAlong, turn } from '../plane.js';
import type { NavLink, PathOptions } from '../types.js';
import type { Surface } from './surface.js';

/** What a metre costs in each area. A mover may be away, or carry one off. */
const AREA_COSTS = [1, 1.7, 4];
/** Seconds added to a link for lining up, and for the chance that it goes wrong. */
export const LINK_RISK = 0.3;
/** A node is reached again only for a real gain, as its place shifts a little each time. */
const MIN_GAIN = 0.01;

const offset = /* @__PURE__ */ vec3.create();

/** Whether a door has gone more than half of its way. */
function standsOpen(world: PathOptions['world'], { kind, entity }: NavLink): boolean {
  const stops = kind === 'door' && world?.entities.at(entity)?.route?.stops;
  if (!stops) return false;
  if (!world.exists(entity)) return true;
  world.offsetOf(offset, entity);
  return vec3.distance(offset, stops[0]) > vec3.distance(stops[0], stops[1]) / 2;
}

/**
 * A* over a mesh, in metres at a run. A node is an edge that was crossed or a link that was taken,
 * which measures far better than one node to a polygon does.
 */
export class Search {
  readonly surface: Surface;
  readonly links: NavLink[] = [];
  readonly frontier = new Frontier();
  /** Nodes are the edges by corner, then these two, then the links. */
  readonly startNode: number;
  readonly goalNode: number;
  /** By node: where it is, and the polygon that lies ahead. */
  readonly places: Vec3[];
  readonly polygons: number[];
  /** The polygons that the last search reached, and for each of those the node that led in. */
  readonly reached: number[] = [];
  reachedCount = 0;
  readonly entries: Int32Array;
  readonly #linksFrom: number[][];
  readonly #teleporters: NavLink[] = [];
  readonly #goal = vec3.create();
  readonly #place = vec3.create();
  #hasGoal = false;
  #limit = Infinity;
  /** The least that is left to go after any teleporter. */
  #afterLeap = Infinity;

  constructor(surface: Surface) {
    const { neighbours, links } = surface.mesh;
    this.surface = surface;
    this.startNode = neighbours.length;
    this.goalNode = this.startNode + 1;
    this.polygons = [...neighbours, -1, -1];
    this.places = this.polygons.map(() => vec3.create());
    this.entries = new Int32Array(surface.count).fill(-1);
    this.#linksFrom = surface.middles.map(() => []);
    for (const link of links) this.addLink(link);
  }

  addLink(link: NavLink): void {
    const { surface } = this;
    const from = surface.locate(this.#place, link.from, surface.mesh.width);
    const to = surface.locate(this.#place, link.to, surface.mesh.width);
    if (from >= 0 && to >= 0) this.#linksFrom[from].push(this.links.length);
    if (link.kind === 'teleporter') this.#teleporters.push(link);
    this.links.push(link);
    this.polygons.push(to);
    this.places.push(vec3.clone(link.to));
  }

  linkAt(node: number): NavLink | undefined {
    return node > this.goalNode ? this.links[node - this.goalNode - 1] : undefined;
  }

  costWithin(polygon: number, from: ReadonlyVec3, to: ReadonlyVec3): number {
    return vec3.distance(from, to) * AREA_COSTS[this.surface.mesh.areas[polygon]];
  }

  /**
   * @param goalPolygon -1 to reach all that lies within `limit`.
   * @returns The cost to the goal, or Infinity.
   */
  run(
    polygon: number,
    from: ReadonlyVec3,
    goalPolygon: number,
    goal: ReadonlyVec3,
    limit: number,
    options: PathOptions | undefined,
  ): number {
    const { frontier, entries, reached } = this;
    while (this.reachedCount > 0) entries[reached[--this.reachedCount]] = -1;
    this.#hasGoal = goalPolygon >= 0;
    this.#limit = limit;
    vec3.copy(this.#goal, goal);
    this.#afterLeap = Infinity;
    for (let i = 0; i < this.#teleporters.length; i++) {
      this.#afterLeap = Math.min(this.#afterLeap, vec3.distance(this.#teleporters[i].to, goal));
    }
    frontier.begin(this.polygons.length);
    this.polygons[this.startNode] = polygon;
    this.#offer(this.startNode, -1, 0, from);
    for (let node = frontier.take(); node >= 0; node = frontier.take()) {
      if (node === this.goalNode) return frontier.costs[node];
      const here = this.polygons[node];
      if (entries[here] < 0) {
        entries[here] = node;
        reached[this.reachedCount++] = here;
      }
      if (here === goalPolygon) {
        const cost = frontier.costs[node] + this.costWithin(here, this.places[node], goal);
        this.#offer(this.goalNode, node, cost, goal);
      }
      this.#crossEdges(node, here);
      this.#takeLinks(node, here, options);
    }
    return Infinity;
  }

  #crossEdges(node: number, polygon: number): void {
    const { surface, frontier } = this;
    const { firstCorner, neighbours } = surface.mesh;
    const place = this.places[node];
    const behind = node < this.startNode ? this.polygons[frontier.parents[node]] : -1;
    for (let corner = firstCorner[polygon]; corner < firstCorner[polygon + 1]; corner++) {
      if (neighbours[corner] < 0 || neighbours[corner] === behind) continue;
      const a = surface.start(corner);
      const b = surface.end(polygon, corner);
      let share = shareAlong(a, b, place);
      if (this.#hasGoal) {
        // Where the shortest way to the goal, or to its mirror image, meets the edge.
        const near = Math.abs(turn(a, b, place));
        const far = Math.abs(turn(a, b, this.#goal));
        if (near > 0) share += ((shareAlong(a, b, this.#goal) - share) * near) / (near + far);
      }
      const next = vec3.lerp(this.#place, a, b, clamp(share, 0, 1));
      this.#offer(corner, node, frontier.costs[node] + this.costWithin(polygon, place, next), next);
    }
  }

  #takeLinks(node: number, polygon: number, options: PathOptions | undefined): void {
    const indices = this.#linksFrom[polygon];
    for (let i = 0; i < indices.length; i++) {
      const link = this.links[indices[i]];
      if (link.locked && !standsOpen(options?.world, link)) continue;
      const extra = Math.max(0, options?.linkCost?.(link) ?? 0);
      if (!(extra < Infinity)) continue;
      const approach = this.costWithin(polygon, this.places[node], link.from);
      const own = (link.seconds + LINK_RISK + extra) * this.surface.mesh.speed;
      const cost = this.frontier.costs[node] + approach + own;
      this.#offer(this.goalNode + 1 + indices[i], node, cost, link.to);
    }
  }

  #offer(node: number, parent: number, cost: number, place: ReadonlyVec3): void {
    if (!this.frontier.improves(node, cost + MIN_GAIN)) return;
    const left = this.#hasGoal ? Math.min(vec3.distance(place, this.#goal), this.#afterLeap) : 0;
    if (cost + left > this.#limit) return;
    vec3.copy(this.places[node], place);
    this.frontier.add(node, parent, cost, cost + left);
  }
}
