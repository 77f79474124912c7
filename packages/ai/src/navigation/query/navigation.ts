import { ZfxError } from '@zfx/core';
import { vec3, type ReadonlyVec3, type Vec3 } from '@zfx/zfx3d';
import { nextSeed, randomOf } from '../../random.js';
import { turn } from '../plane.js';
import { Area } from '../types.js';
import type { Navigation, NavLink, NavMesh, NavPath, PathOptions, Waypoint } from '../types.js';
import { Funnel } from './funnel.js';
import { Search } from './search.js';
import { Surface } from './surface.js';

/** Body widths within which a start finds the mesh. */
const START_REACH = 4;
/** Body widths, sideways and in height, from the mesh within which a goal counts as on it. */
const GOAL_REACH = 1;
const GOAL_HEIGHT = 2.5;
/** Body widths by which one who stands against a wall or on a brink may be off the mesh. */
const FRINGE = 0.75;

/** Makes a mesh ready for questions. One serves any number of characters. */
export function createNavigation(mesh: NavMesh): Navigation {
  return new MeshNavigation(mesh);
}

export class MeshNavigation implements Navigation {
  readonly mesh: NavMesh;
  readonly surface: Surface;
  readonly search: Search;
  readonly #start = vec3.create();
  readonly #end = vec3.create();

  constructor(mesh: NavMesh) {
    this.mesh = mesh;
    this.surface = new Surface(mesh);
    this.search = new Search(this.surface);
  }

  findPath(from: ReadonlyVec3, to: ReadonlyVec3, options?: PathOptions): NavPath {
    const { search } = this;
    const [start, end] = [vec3.create(), vec3.create()];
    const first = this.#locate(start, from, START_REACH);
    const last = this.#locateGoal(end, to);
    if (first < 0) return { waypoints: [], complete: false, length: 0, seconds: 0 };
    const complete = search.run(first, start, last, end, Infinity, options) < Infinity;
    if (!complete) search.run(first, start, this.#nearestReached(end, to), end, Infinity, options);

    const waypoints: Waypoint[] = [];
    const funnel = new Funnel(this.mesh.width);
    const legs: [corners: ReadonlyVec3[], link: NavLink | undefined][] = [];
    let at: ReadonlyVec3 = start;
    for (const node of search.frontier.trail(search.goalNode).slice(1)) {
      if (node < search.startNode) {
        const polygon = search.polygons[search.frontier.parents[node]];
        funnel.add(this.surface.end(polygon, node), this.surface.start(node));
        continue;
      }
      const link = search.linkAt(node);
      legs.push([[at, ...funnel.pull(at, link?.from ?? end)], link]);
      at = link?.to ?? end;
    }
    for (const [corners, link] of legs) {
      for (const position of corners) waypoints.push({ position, link: undefined });
      waypoints.push(...(link ? this.waypointsOf(link) : [{ position: end, link }]));
    }
    return { waypoints, complete, ...measure(waypoints, this.mesh.speed) };
  }

  /** All but the end. A button brings with it the way to what it opens, and through that. */
  waypointsOf(link: NavLink): Waypoint[] {
    const own = { position: link.from, link };
    if (link.opens < 0) return [own];
    const opened = this.search.links[link.opens];
    const linkCost = ({ opens }: NavLink): number => (opens < 0 ? 0 : Infinity);
    const { waypoints } = this.findPath(link.from, opened.from, { linkCost });
    return [own, ...waypoints.slice(0, -1), { position: opened.from, link: opened }];
  }

  travelTimes<Times extends { [goal: number]: number }>(
    out: Times,
    from: ReadonlyVec3,
    goals: readonly ReadonlyVec3[],
    options?: PathOptions,
  ): Times {
    const { search } = this;
    const first = this.#locate(this.#start, from, START_REACH);
    if (first >= 0) search.run(first, this.#start, -1, from, Infinity, options);
    for (let i = 0; i < goals.length; i++) {
      const polygon = this.#locateGoal(this.#end, goals[i]);
      const node = first < 0 || polygon < 0 ? -1 : search.entries[polygon];
      out[i] = Infinity;
      if (node < 0) continue;
      const rest = search.costWithin(polygon, search.places[node], this.#end);
      out[i] = (search.frontier.costs[node] + rest) / this.mesh.speed;
    }
    return out;
  }

  nearestPoint(out: Vec3, point: ReadonlyVec3, reach?: number): boolean {
    return (
      this.#locate(out, point, reach === undefined ? START_REACH : reach / this.mesh.width) >= 0
    );
  }

  randomPoint(out: Vec3, from: ReadonlyVec3, seed: number, seconds: number = Infinity): boolean {
    const { search, surface, mesh } = this;
    const first = this.#locate(this.#start, from, START_REACH);
    if (first < 0) return false;
    search.run(first, this.#start, -1, from, Math.max(0, seconds) * mesh.speed, undefined);
    // Each triangle in turn takes the place of the choice so far, by its share of the area so far.
    let total = 0;
    vec3.copy(out, this.#start);
    for (let i = 0; i < search.reachedCount; i++) {
      const polygon = search.reached[i];
      if (mesh.areas[polygon] === Area.mover) continue;
      const a = surface.middles[polygon];
      for (let at = mesh.firstCorner[polygon]; at < mesh.firstCorner[polygon + 1]; at++) {
        const b = surface.start(at);
        const c = surface.end(polygon, at);
        const size = turn(a, b, c);
        total += size;
        if (randomOf((seed = nextSeed(seed))) * total >= size) continue;
        vec3.lerp(out, b, c, randomOf((seed = nextSeed(seed))));
        vec3.lerp(out, a, out, Math.sqrt(randomOf((seed = nextSeed(seed)))));
        surface.settle(out, polygon);
      }
    }
    return true;
  }

  canWalk(from: ReadonlyVec3, to: ReadonlyVec3, out: Vec3 = this.#end): boolean {
    checkPoint(to);
    const first = this.#locate(this.#start, from, FRINGE);
    if (first >= 0) return this.surface.walk(out, first, this.#start, to);
    vec3.copy(out, from);
    return false;
  }

  #locate(out: Vec3, point: ReadonlyVec3, widths: number): number {
    checkPoint(point);
    return this.surface.locate(out, point, widths * this.mesh.width);
  }

  #locateGoal(out: Vec3, point: ReadonlyVec3): number {
    const polygon = this.#locate(out, point, GOAL_REACH);
    if (polygon < 0 || this.mesh.areas[polygon] === Area.water) return polygon;
    return Math.abs(out[1] - point[1]) <= GOAL_HEIGHT * this.mesh.width ? polygon : -1;
  }

  #nearestReached(out: Vec3, goal: ReadonlyVec3): number {
    const { reached, reachedCount } = this.search;
    let best = reached[0];
    let least = Infinity;
    for (let i = 0; i < reachedCount; i++) {
      const distance = vec3.distance(this.surface.closest(out, reached[i], goal), goal);
      if (distance < least) [best, least] = [reached[i], distance];
    }
    this.surface.closest(out, best, goal);
    return best;
  }
}

function measure(
  waypoints: readonly Waypoint[],
  speed: number,
): { length: number; seconds: number } {
  let length = 0;
  let seconds = 0;
  for (let i = 1; i < waypoints.length; i++) {
    const { position, link } = waypoints[i - 1];
    const next = waypoints[i].position;
    if (!link) length += vec3.distance(position, next);
    else if (link.kind === 'teleporter') length += vec3.horizontalDistance(position, link.via);
    else if (link.kind === 'button') length += 2 * vec3.horizontalDistance(position, link.via);
    else length += vec3.distance(position, link.via) + vec3.distance(link.via, next);
    // A button's time covers the waypoints that follow it.
    seconds += link && link.opens < 0 ? link.seconds : vec3.distance(position, next) / speed;
  }
  return { length, seconds };
}

export function checkPoint(point: ReadonlyVec3): void {
  if (Number.isFinite(point[0] + point[1] + point[2])) return;
  throw new ZfxError(
    'ai/bad-point',
    `A point is [${point.join(', ')}]. Give three finite numbers.`,
  );
}
