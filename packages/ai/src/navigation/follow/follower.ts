import { ARENA_TUNING } from '@zfx/movement';
import type { CharacterCommand, CharacterState, ViewAngles } from '@zfx/movement';
import { vec3, type ReadonlyVec3 } from '@zfx/zfx3d';
import { positive } from '../../checks.js';
import { checkPoint } from '../query/navigation.js';
import type { Navigation, NavLink, NavPath, PathOptions } from '../types.js';
import { Crossing } from './crossing.js';
import { Pilot, SWIMMING } from './pilot.js';
import { Recovery } from './recovery.js';
import type { Follower, FollowerOptions, FollowerStatus } from './types.js';
import { hasStrayed, walkTo } from './walking.js';

/** Seconds between searches: for a goal that creeps, for one that strayed, and for no way at all. */
const CHASE_PERIOD = 0.5;
const STRAY_PERIOD = 0.2;
const RETRY_PERIOD = 1;
/** Body widths that a goal must move by to be another one, which is searched for at once. */
const NEW_GOAL = 3;
/** Body widths by which it may move and still be the same. */
const SAME_GOAL = 0.5;
/** Body widths by which one who has arrived may be pushed before it walks back. */
const DISPLACED = 1.5;
/** A link may take so many times as long as in its proof, and so many seconds more. */
const LINK_SLACK = 1.5;
const LINK_GRACE = 0.75;
/** Seconds for which it waits for a lift. */
const MAX_WAIT = 10;
/** Seconds that each failure adds to a link's cost, and how many of those fade in a second. */
const FAILURE_COST = 3;
const FORGIVENESS = 0.2;
/** Steps aside after which it tries for another way. */
const MAX_TRIES = 3;
/** Body widths within which one who is far off the mesh looks for it. */
const LOST_REACH = 32;

/**
 * Takes one character to a goal, by writing the commands that a player would send. Give it the
 * `world` that it walks in, so that it can use doors and lifts.
 */
export function createFollower(options: FollowerOptions): Follower {
  return new PathFollower(options);
}

export class PathFollower implements Follower {
  status: FollowerStatus = 'idle';
  path: NavPath | undefined;
  next = 0;
  readonly #navigation: Navigation;
  readonly #pilot: Pilot;
  readonly #crossing: Crossing;
  readonly #recovery: Recovery;
  readonly #pathOptions: PathOptions;
  readonly #speed: number;
  readonly #goal = vec3.create();
  readonly #plannedGoal = vec3.create();
  readonly #refuge = vec3.create();
  /** For each link that failed, the time by which that is forgiven. */
  readonly #failures = new Map<NavLink, number>();
  #time = 0;
  #plannedAt = 0;
  #linkEndedAt = -Infinity;
  #deadline = 0;
  #waited = 0;
  #isStale = false;

  constructor(options: FollowerOptions) {
    const { navigation, world, linkCost, tuning = ARENA_TUNING, pace = 1, seed = 0 } = options;
    this.#navigation = navigation;
    this.#speed = Math.min(1, positive('pace', pace)) * tuning.speed;
    this.#pilot = new Pilot(tuning);
    this.#crossing = new Crossing(this.#pilot, world);
    this.#recovery = new Recovery(this.#pilot, navigation, seed);
    this.#pathOptions = { world, linkCost: (link) => (linkCost?.(link) ?? 0) + this.#blame(link) };
  }

  get link(): NavLink | undefined {
    return this.#crossing.link;
  }

  get use(): boolean {
    return this.#pilot.use;
  }

  get stuckTime(): number {
    return this.#recovery.stuckTime;
  }

  goTo(goal: ReadonlyVec3): void {
    checkPoint(goal);
    vec3.copy(this.#goal, goal);
    const isUnderWay = this.status === 'moving' || this.status === 'waiting';
    if (this.status !== 'idle' && !this.#hasGoalMoved(isUnderWay ? NEW_GOAL : SAME_GOAL)) return;
    this.#recovery.stopGivingWay();
    this.#isStale = true;
    this.status = 'moving';
  }

  /** Takes a path as it is. */
  follow(path: NavPath, goal: ReadonlyVec3): void {
    vec3.copy(this.#goal, goal);
    vec3.copy(this.#plannedGoal, goal);
    this.path = path;
    this.next = Math.min(1, path.waypoints.length);
    this.status = 'moving';
    this.#plannedAt = this.#time;
    this.#isStale = false;
    this.#recovery.retarget();
  }

  stop(): void {
    this.status = 'idle';
    this.path = this.#crossing.link = undefined;
    this.next = 0;
    this.#recovery.reset();
  }

  update(
    out: CharacterCommand,
    state: Readonly<CharacterState>,
    dt: number,
    look?: Readonly<ViewAngles>,
  ): FollowerStatus {
    this.#time += positive('dt', dt);
    this.#pilot.reset();
    if (this.status !== 'idle') {
      if (this.link) this.#cross(this.link, state, dt);
      if (!this.link) this.#walk(state, dt);
    }
    this.#pilot.write(out, state, dt, look);
    return this.status;
  }

  #cross(link: NavLink, state: Readonly<CharacterState>, dt: number): void {
    let progress = this.#crossing.update(link, state, dt);
    this.status = progress === 'waiting' ? 'waiting' : 'moving';
    if (progress === 'waiting' && (this.#waited += dt) < MAX_WAIT) this.#deadline += dt;
    if (progress !== 'done' && this.#time > this.#deadline) progress = 'failed';
    if (progress === 'going' || progress === 'waiting') return;
    this.#crossing.link = undefined;
    this.#pilot.reset();
    if (progress === 'done') {
      this.next++;
      this.#linkEndedAt = this.#time;
      this.#recovery.retarget();
    } else {
      this.#fail(link);
      this.#recovery.noteBlock(state.position);
      this.path = undefined;
    }
  }

  #walk(state: Readonly<CharacterState>, dt: number): void {
    if (this.#recovery.givesWay(state, dt)) {
      this.#isStale = true;
      return;
    }
    if (this.#needsPath(state)) {
      const path = this.#navigation.findPath(state.position, this.#goal, this.#pathOptions);
      this.follow(path, this.#goal);
    }
    const { waypoints, complete } = this.path!;
    if (waypoints.length === 0) return this.#seekMesh(state, dt);
    while (this.next < waypoints.length) {
      const { position, link } = waypoints[this.next];
      if (!walkTo(this.#pilot, this.#navigation, waypoints, this.next, state, this.#speed, dt)) {
        if (!this.#recovery.update(state, position, this.#speed, dt)) return;
        const ahead = waypoints.slice(this.next).find((each) => each.link)?.link;
        if (ahead && this.#recovery.tries >= MAX_TRIES) this.#fail(ahead);
        this.#isStale = true;
        return;
      }
      this.#recovery.retarget();
      if (link) {
        this.#crossing.begin(link);
        this.#deadline = this.#time + link.seconds * LINK_SLACK + LINK_GRACE;
        this.#waited = 0;
        this.#pilot.reset();
        return this.#cross(link, state, dt);
      }
      this.next++;
    }
    this.#pilot.reset();
    this.#recovery.reset();
    this.#isStale ||= this.#hasGoalMoved(SAME_GOAL);
    this.status = this.#isStale ? 'moving' : complete ? 'arrived' : 'unreachable';
  }

  #needsPath(state: Readonly<CharacterState>): boolean {
    const { path, next } = this;
    const { tuning } = this.#pilot;
    if (!path) return true;
    if (!state.grounded && state.liquidDepth < SWIMMING) return false;
    if (this.#isStale) return true;
    const age = this.#time - this.#plannedAt;
    const last = path.waypoints.at(-1);
    const isAtEnd = next >= path.waypoints.length;
    // A new path would lead back to the button, as what it opens has hardly begun to move.
    if (age > CHASE_PERIOD && !this.#isPastButton(path)) {
      if (this.#hasGoalMoved(SAME_GOAL)) return true;
      if (!path.complete && age > RETRY_PERIOD) return true;
    }
    if (age < STRAY_PERIOD || this.#linkEndedAt === this.#time) return false;
    if (!last) return true;
    if (isAtEnd)
      return vec3.horizontalDistance(state.position, last.position) > DISPLACED * tuning.width;
    return hasStrayed(path.waypoints, next, state, tuning);
  }

  #hasGoalMoved(widths: number): boolean {
    return vec3.distance(this.#goal, this.#plannedGoal) > widths * this.#pilot.tuning.width;
  }

  #isPastButton({ waypoints }: NavPath): boolean {
    for (let i = this.next - 1; i >= 0; i--) {
      const { link } = waypoints[i];
      if (link && (link.locked || link.opens >= 0)) return !link.locked;
    }
    return false;
  }

  /** As from the middle of a lake of lava. */
  #seekMesh(state: Readonly<CharacterState>, dt: number): void {
    const pilot = this.#pilot;
    const reach = LOST_REACH * pilot.tuning.width;
    this.status = 'unreachable';
    if (!this.#navigation.nearestPoint(this.#refuge, state.position, reach)) return;
    this.status = 'moving';
    pilot.head(state, this.#refuge, pilot.tuning.speed, dt);
    pilot.rise(state, Infinity);
    this.#recovery.update(state, this.#refuge, pilot.tuning.speed, dt);
  }

  #blame(link: NavLink): number {
    return Math.max(0, (this.#failures.get(link) ?? 0) - this.#time) * FORGIVENESS;
  }

  #fail(link: NavLink): void {
    this.#failures.set(link, this.#time + (this.#blame(link) + FAILURE_COST) / FORGIVENESS);
  }
}
