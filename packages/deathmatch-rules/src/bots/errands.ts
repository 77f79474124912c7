import { vec3, type ReadonlyVec3, type Vec3 } from '@zfx/zfx3d';
import { needsItem } from '../arena/items.js';
import type { Arena } from '../arena/types.js';
import type { BotView } from '../match/bot-types.js';
import { RULES } from '../rules.js';
import type { Item } from '../types.js';
import type { Awareness } from './awareness.js';
import type { Ground } from './ground.js';
import { TICK, type Dice } from './maths.js';

/** Ticks between two reckonings of the way to everything. Bots take turns, as each is a full search. */
const SURVEY_INTERVAL = 120;
/** Ticks between two choices of pickup. */
const CHOICE_INTERVAL = 10;
/** How much better the pickup that it is after counts, so that it does not dither. */
const RESOLVE = 1.4;
/** Seconds added to each trip, so that what lies at its feet is not worth everything. */
const BOTHER = 0.5;
/** Metres within which it can tell that a pickup is gone, and above the floor that it looks. */
const ITEM_SIGHT = 25;
const ITEM_MIDDLE = 0.5;
/** Seconds for which it keeps away from a goal that it could not get to. */
const SHUN_TIME = 20;
/** Metres from a place within which it has been there. */
const VISIT = 2;
/** Seconds after which a place is as good as new, and the shortest trip that is worth making. */
const STALE = 40;
const MIN_TRIP = 0.8;
/** Metres of distance from a rival that an ember is worth, and that a second of running costs. */
const EMBER_PULL = 15;
const FLIGHT_COST = 6;

/** Chooses where to go. It knows where pickups lie, but not that one is gone until it sees or hears. */
export class Errands {
  /** In seconds of running, as the plan says in each tick. */
  readonly worths: Record<Item, number> = {
    ember: 0,
    'ember-large': 0,
    plate: 0,
    cell: 0,
    beam: 0,
    overdrive: 0,
  };
  /** The best pickup's worth over the seconds to it, or 0. */
  appeal = 0;
  /** Seconds to the nearest frozen team-mate, and where that is. */
  mateTime = Infinity;
  readonly mate: Vec3 = vec3.create();
  readonly #arena: Arena;
  readonly #ground: Ground;
  readonly #dice: Dice;
  /** By landmark: seconds to it, when it is thought to be back, shunned until, and last visited. */
  readonly #times: Float64Array;
  readonly #backAt: Float64Array;
  readonly #shunnedUntil: Float64Array;
  readonly #visitedAt: Float64Array;
  /** The landmarks, and last the team-mate. */
  readonly #goals: ReadonlyVec3[];
  readonly #point = vec3.create();
  readonly #surveyedFrom = vec3.create();
  readonly #stroll = vec3.create();
  #pickup = -1;
  #patrol = -1;
  #refuge = -1;
  #taken = -1;
  #strollUntil = 0;
  #surveyAt = 0;
  #mateId = -1;
  #now = 0;

  constructor(arena: Arena, ground: Ground, dice: Dice) {
    this.#arena = arena;
    this.#ground = ground;
    this.#dice = dice;
    this.#goals = [...ground.positions, this.mate];
    this.#times = new Float64Array(this.#goals.length).fill(Infinity);
    this.#backAt = new Float64Array(this.#goals.length);
    this.#shunnedUntil = new Float64Array(this.#goals.length);
    this.#visitedAt = new Float64Array(this.#goals.length).fill(-STALE);
  }

  /** For one who is suddenly elsewhere. */
  reset(): void {
    this.#dropGoals();
    this.#surveyAt = 0;
  }

  /** Gives up the last goal that it named. */
  giveUp(): void {
    if (this.#taken >= 0) this.#shunnedUntil[this.#taken] = this.#now + SHUN_TIME;
    this.#dropGoals();
  }

  update(view: BotView, awareness: Awareness): void {
    const { tick, id, self, heard } = view;
    const { navigation, landmarks, pathOptions } = this.#ground;
    this.#now = tick * TICK;
    this.#taken = -1;
    this.#findMate(view);
    if (tick >= this.#surveyAt && (self.grounded || self.liquidDepth > 0)) {
      navigation?.travelTimes(this.#times, self.position, this.#goals, pathOptions);
      vec3.copy(this.#surveyedFrom, self.position);
      this.#surveyAt = tick + SURVEY_INTERVAL - ((tick + 7 * id) % SURVEY_INTERVAL);
      this.#refuge = -1;
    }
    const mate = landmarks.length;
    this.mateTime =
      this.#mateId >= 0 && this.#isOpen(mate) ? this.#timeTo(mate, self.position) : Infinity;
    let hasNews = false;
    for (let i = 0; i < heard.length; i++) {
      if (heard[i].type !== 'pickup') continue;
      hasNews = true;
      for (let k = 0; k < landmarks.length; k++) {
        const { pickup } = landmarks[k];
        if (pickup?.entity === heard[i].entity) this.#backAt[k] = this.#now + pickup.wait;
      }
    }
    if (hasNews || (tick + id) % CHOICE_INTERVAL === 0) this.#choosePickup(view, awareness);
  }

  pickup(): ReadonlyVec3 | undefined {
    return this.#take(this.#pickup);
  }

  frozenMate(): ReadonlyVec3 | undefined {
    return this.mateTime < Infinity ? this.#take(this.#goals.length - 1) : undefined;
  }

  /** A place where it has not been for a while. */
  patrol(from: ReadonlyVec3): ReadonlyVec3 | undefined {
    const { landmarks, navigation } = this.#ground;
    const current = this.#patrol;
    if (
      current < 0 ||
      !this.#isOpen(current) ||
      vec3.distance(from, this.#goals[current]) < VISIT
    ) {
      this.#patrol = -1;
      let most = 0;
      for (let i = 0; i < landmarks.length; i++) {
        if (!this.#isOpen(i) || this.#times[i] < MIN_TRIP) continue;
        if (vec3.distance(from, this.#goals[i]) < 2 * VISIT) continue;
        const score = Math.min(STALE, this.#now - this.#visitedAt[i]) * this.#dice.between(0.3, 1);
        if (score <= most) continue;
        most = score;
        this.#patrol = i;
      }
    }
    if (this.#patrol >= 0) return this.#take(this.#patrol);
    if (this.#now >= this.#strollUntil || vec3.distance(from, this.#stroll) < VISIT / 2) {
      const seed = Math.floor(this.#dice.between(0, 2 ** 32));
      if (!navigation?.randomPoint(this.#stroll, from, seed)) return undefined;
      this.#strollUntil = this.#now + STALE / 4;
    }
    return this.#stroll;
  }

  /** A place that it can get to before a rival does, with an ember if there is one. */
  refuge(from: ReadonlyVec3, rival: ReadonlyVec3): ReadonlyVec3 | undefined {
    const { landmarks } = this.#ground;
    if (this.#refuge >= 0) return this.#take(this.#refuge);
    let most = -Infinity;
    for (let i = 0; i < landmarks.length; i++) {
      const { position, pickup } = landmarks[i];
      const heals = pickup?.item.endsWith('ember') && this.#backAt[i] <= this.#now;
      const own = vec3.distance(from, position);
      if (!this.#isOpen(i) || (!heals && own < 4 * VISIT)) continue;
      const lead = vec3.distance(rival, position) - own;
      const score = 2 * lead + (heals ? EMBER_PULL : 0) - FLIGHT_COST * this.#times[i];
      if (score <= most) continue;
      most = score;
      this.#refuge = i;
    }
    return this.#take(this.#refuge) ?? this.patrol(from);
  }

  #dropGoals(): void {
    this.#pickup = this.#patrol = this.#refuge = -1;
    this.appeal = this.#strollUntil = 0;
  }

  #take(goal: number): ReadonlyVec3 | undefined {
    if (goal < 0) return undefined;
    return this.#goals[(this.#taken = goal)];
  }

  /** As last reckoned, less what it has gained since as the crow flies. */
  #timeTo(goal: number, from: ReadonlyVec3): number {
    const place = this.#goals[goal];
    const gained = vec3.distance(this.#surveyedFrom, place) - vec3.distance(from, place);
    return Math.max(0, this.#times[goal] - gained / RULES.movement.speed);
  }

  #isOpen(goal: number): boolean {
    return this.#times[goal] < Infinity && this.#now >= this.#shunnedUntil[goal];
  }

  #findMate({ seen, team, self }: BotView): void {
    let id = -1;
    let least = Infinity;
    for (let i = 0; i < seen.length; i++) {
      const other = seen[i];
      if (team === 0 || other.team !== team || !other.isFrozen) continue;
      const distance = vec3.distance(other.position, self.position);
      const cost = other.id === this.#mateId ? distance / RESOLVE : distance;
      if (cost >= least) continue;
      least = cost;
      id = other.id;
      vec3.copy(this.mate, other.position);
    }
    if (id >= 0 && id !== this.#mateId) this.#surveyAt = 0;
    this.#mateId = id;
  }

  #choosePickup({ self }: BotView, { senses }: Awareness): void {
    const { landmarks } = this.#ground;
    const now = this.#now;
    const last = this.#pickup;
    if (last >= 0) this.#check(last, senses.eye);
    this.#pickup = -1;
    this.appeal = 0;
    let most = 0;
    for (let i = 0; i < landmarks.length; i++) {
      const { position, pickup } = landmarks[i];
      if (vec3.distance(position, self.position) < VISIT) this.#visitedAt[i] = now;
      if (!pickup || !this.#isOpen(i) || !needsItem(self, pickup.item)) continue;
      const seconds = this.#timeTo(i, self.position);
      if (this.#backAt[i] > now + seconds) continue;
      const appeal = this.worths[pickup.item] / (seconds + BOTHER);
      const score = i === last ? appeal * RESOLVE : appeal;
      if (score <= most) continue;
      most = score;
      this.#pickup = i;
      this.appeal = appeal;
    }
  }

  /** Looks whether a pickup is there. If not, it can only guess when that was taken. */
  #check(index: number, eye: ReadonlyVec3): void {
    const pickup = this.#ground.landmarks[index].pickup!;
    const point = vec3.copy(this.#point, pickup.position);
    point[1] += ITEM_MIDDLE;
    const distance = vec3.distance(eye, point);
    if (distance > ITEM_SIGHT || this.#backAt[index] > this.#now) return;
    if (distance > VISIT && !this.#arena.world.tracer.lineOfSight(eye, point)) return;
    if (this.#arena.waitFor(pickup) > 0) this.#backAt[index] = this.#now + pickup.wait / 2;
  }
}
