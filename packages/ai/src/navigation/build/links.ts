import { vec3, type ReadonlyVec3, type Vec3 } from '@zfx/zfx3d';
import type { MeshNavigation } from '../query/navigation.js';
import { LINK_RISK } from '../query/search.js';
import type { NavLink } from '../types.js';
import { approaches, openersOf, pointIn, unproved } from './entities.js';
import type { Floor } from './floor.js';
import type { Rehearsal } from './rehearsal.js';
import type { Candidate, Stage } from './stage.js';

/** A link is kept only if the way without it costs so many times as much, and so many seconds more. */
const MIN_DETOUR = 1.3;
const MIN_SAVING = 0.5;
/** Body widths: how far a link's end may be moved to the mesh, and how far inside it is put. */
const SNAP = 1.25;
const INSET = 0.15;
/** Body widths from a button within which it is pressed from. */
const BUTTON_REACH = 2;

/** Chooses among candidates, proves them, and adds them to a navigation. */
export class Linker {
  readonly #stage: Stage;
  readonly #floor: Floor;
  readonly #rehearsal: Rehearsal;
  readonly #navigation: MeshNavigation;

  constructor(stage: Stage, floor: Floor, rehearsal: Rehearsal, navigation: MeshNavigation) {
    this.#stage = stage;
    this.#floor = floor;
    this.#rehearsal = rehearsal;
    this.#navigation = navigation;
  }

  /** Yields the share that is done, now and then. */
  *link(candidates: readonly Candidate[]): Generator<number> {
    const { search } = this.#navigation;
    // The easiest come first, and make most of the others needless.
    const ranked = candidates
      .map((candidate) => ({ candidate, seconds: this.#guess(candidate) }))
      .sort((a, b) => a.seconds - b.seconds);
    const locked: NavLink[] = [];
    for (const [i, { candidate, seconds }] of ranked.entries()) {
      yield i / ranked.length;
      const link = this.#snap(candidate);
      if (!link || !this.#savesTime(link, seconds)) continue;
      if (!this.#add(link) && (link.kind === 'door' || link.kind === 'lift')) locked.push(link);
    }
    for (const link of locked) {
      const isTwin = (other: NavLink): boolean =>
        other.locked &&
        other.entity === link.entity &&
        this.#navigation.canWalk(other.from, link.from) &&
        Math.abs(other.to[1] - link.to[1]) < this.#stage.tuning.height;
      if (search.links.some(isTwin) || !this.#savesTime(link, this.#guess(link))) continue;
      this.#add({ ...link, locked: true });
    }
    for (const [index, link] of [...search.links.entries()]) {
      if (link.locked) this.#addButtons(link, index);
      yield 1;
    }
  }

  #add(link: NavLink): boolean {
    const seconds = Math.fround(this.#rehearsal.prove(link));
    if (seconds < Infinity) this.#navigation.search.addLink({ ...link, seconds });
    return seconds < Infinity;
  }

  #addButtons(opened: NavLink, opens: number): void {
    const stage = this.#stage;
    const navigation = this.#navigation;
    for (const { index: entity, route } of openersOf(stage.world!.entities[opened.entity])) {
      const reach = BUTTON_REACH * stage.tuning.width;
      for (const from of approaches(stage, this.#floor, 0, route!.field!, reach)) {
        const via = pointIn(route!.field!, from, stage);
        const snapped = this.#snap({ kind: 'button', from, via, to: opened.to, entity });
        if (!snapped) continue;
        const link = { ...snapped, to: opened.to, opens, seconds: 1 };
        const [start, end] = [link.from, link.to].map((position) => ({
          position,
          link: undefined,
        }));
        const waypoints = [start, ...navigation.waypointsOf(link), end];
        const seconds = Math.fround(this.#rehearsal.proveRoute(navigation, waypoints));
        if (seconds === Infinity) continue;
        navigation.search.addLink({ ...link, seconds });
        break;
      }
    }
  }

  #guess({ kind, from, via, to, entity }: Candidate): number {
    const { speed, gravity, jumpSpeed } = this.#stage.tuning;
    if (kind === 'teleporter') return vec3.horizontalDistance(from, via) / speed;
    const fall = Math.sqrt((2 * Math.max(0, from[1] - to[1])) / gravity);
    const hop = kind === 'jump' ? jumpSpeed / gravity : 0;
    return entity >= 0
      ? vec3.distance(from, to) / speed / 2
      : vec3.horizontalDistance(from, to) / speed + fall + hop;
  }

  #savesTime({ from, to, entity }: NavLink, seconds: number): boolean {
    const { surface, search, mesh } = this.#navigation;
    const [first, last] = [from, to].map((end) => surface.locate(vec3.create(), end, mesh.width));
    const limit = (seconds + LINK_RISK) * MIN_DETOUR + (entity < 0 ? MIN_SAVING : 0);
    return search.run(first, from, last, to, limit * mesh.speed, undefined) === Infinity;
  }

  #snap(candidate: Candidate): NavLink | undefined {
    const from = this.#onMesh(candidate.from);
    const to = this.#onMesh(candidate.to);
    return from && to && unproved({ ...candidate, from, via: rounded(candidate.via), to });
  }

  #onMesh(point: ReadonlyVec3): Vec3 | undefined {
    const { surface } = this.#navigation;
    const { width, height } = this.#stage.tuning;
    const place = vec3.create();
    const polygon = surface.locate(place, point, SNAP * width);
    if (polygon < 0 || Math.abs(place[1] - point[1]) > height / 2) return undefined;
    const middle = surface.middles[polygon];
    if (vec3.horizontalDistance(place, point) > 0) {
      vec3.lerp(
        place,
        place,
        middle,
        Math.min(1, (INSET * width) / vec3.horizontalDistance(place, middle)),
      );
    }
    return rounded(surface.settle(place, polygon));
  }
}

/** As it will be stored, so that what was proved is what is used. */
function rounded([x, y, z]: ReadonlyVec3): Vec3 {
  return [Math.fround(x), Math.fround(y), Math.fround(z)];
}
