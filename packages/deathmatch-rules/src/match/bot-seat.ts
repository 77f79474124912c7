import { vec3, type Vec3 } from '@zfx/zfx3d';
import { aimOf, eyeOf, heightOf } from '../play/aim.js';
import { copyEvent, createEvent } from '../play/events.js';
import { HEAT_STEPS } from '../play/schema.js';
import type { MatchEvent } from '../types.js';
import type { Writable } from '../writable.js';
import type { Bot, BotView, Sighting } from './bot-types.js';
import type { Contestant } from './contestant.js';
import type { MatchCore } from './match.js';

/** Ticks between looks. Bots take turns, so that the rays are spread over them. */
const LOOK_INTERVAL = 6;
/** The cosine of half the field of view. */
const HALF_FIELD = 0.5;
/** Metres within which another is felt, even from behind. */
const TOUCHING = 1.6;
/** Events kept for one tick. Nobody could tell more apart. */
const MAX_HEARD = 32;

/** Stands between a bot and the match, and lets through only what a person would notice. */
export class BotSeat {
  readonly #match: MatchCore;
  readonly #owner: Contestant;
  readonly #view: Writable<BotView>;
  readonly #visible: Contestant[] = [];
  readonly #seen: Sighting[] = [];
  readonly #heard: MatchEvent[] = [];
  readonly #sightings: Writable<Sighting>[] = [];
  readonly #events: MatchEvent[] = [];
  #visibleCount = 0;
  #heardCount = 0;
  readonly #eye = vec3.create();
  readonly #aim = vec3.create();
  readonly #point = vec3.create();
  readonly #way = vec3.create();

  /** @param index -1 for one that was added by hand, and so never gives up its place. */
  constructor(
    match: MatchCore,
    owner: Contestant,
    readonly bot: Bot,
    readonly index: number,
  ) {
    this.#match = match;
    this.#owner = owner;
    const { id, team, state } = owner;
    this.#view = {
      tick: 0,
      phase: 'waiting',
      id,
      team,
      self: state,
      seen: this.#seen,
      heard: this.#heard,
    };
  }

  hear(event: Readonly<MatchEvent>): void {
    const isOwn = event.player === this.#owner.id || event.other === this.#owner.id;
    if (this.#heardCount >= MAX_HEARD && !isOwn) return;
    copyEvent((this.#events[this.#heardCount++] ??= createEvent()), event);
  }

  think(): void {
    const { tick, progress, roster } = this.#match;
    const owner = this.#owner;
    const view = this.#view;
    view.tick = tick;
    view.phase = progress.phase;
    view.team = owner.team;
    if ((tick + owner.id) % LOOK_INTERVAL === 0) this.#look();
    let count = 0;
    for (let i = 0; i < this.#visibleCount; i++) {
      const other = this.#visible[i];
      // One who has left or respawned since the look is somewhere else now.
      if (roster.byId[other.id] !== other || other.status === 'spectating') continue;
      if (tick - other.spawnedAt <= (tick + owner.id) % LOOK_INTERVAL) continue;
      this.#seen[count] = describe((this.#sightings[count] ??= createSighting()), other);
      count++;
    }
    this.#seen.length = count;
    for (let i = 0; i < this.#heardCount; i++) this.#heard[i] = this.#events[i];
    this.#heard.length = this.#heardCount;
    this.#heardCount = 0;
    this.bot.think(owner.command, view);
  }

  #look(): void {
    const owner = this.#owner;
    const { actors } = this.#match.roster;
    eyeOf(this.#eye, owner.state);
    aimOf(this.#aim, owner.state.yaw, owner.state.pitch);
    this.#visibleCount = 0;
    for (let i = 0; i < actors.length; i++) {
      if (actors[i] !== owner && this.#sees(actors[i]))
        this.#visible[this.#visibleCount++] = actors[i];
    }
  }

  #sees(other: Contestant): boolean {
    const { perception, arena } = this.#match;
    if (other.status === 'frozen' && other.isMateOf(this.#owner)) return true;
    const point = eyeOf(this.#point, other.state);
    const distance = vec3.length(vec3.subtract(this.#way, point, this.#eye));
    if (distance > TOUCHING && vec3.dot(this.#way, this.#aim) < HALF_FIELD * distance) return false;
    if (!perception.maySeePlayer(this.#owner, other)) return false;
    if (arena.world.tracer.lineOfSight(this.#eye, point)) return true;
    point[1] = other.state.position[1] + heightOf(other.state) / 3;
    return arena.world.tracer.lineOfSight(this.#eye, point);
  }
}

function createSighting(): Writable<Sighting> {
  return {
    id: 0,
    team: 0,
    position: vec3.create(),
    velocity: vec3.create(),
    yaw: 0,
    crouched: false,
    grounded: false,
    isFrozen: false,
    isShielded: false,
    isPowered: false,
    heat: 0,
    weapon: 'bolt',
  };
}

function describe(out: Writable<Sighting>, { id, team, state }: Contestant): Sighting {
  out.id = id;
  out.team = team;
  vec3.copy(out.position as Vec3, state.position);
  vec3.copy(out.velocity as Vec3, state.velocity);
  out.yaw = state.yaw;
  out.crouched = state.crouched;
  out.grounded = state.grounded;
  out.isFrozen = state.status === 'frozen';
  out.isShielded = state.isShielded;
  out.isPowered = state.isPowered;
  out.heat = state.heat / HEAT_STEPS;
  out.weapon = state.weapon;
  return out;
}
