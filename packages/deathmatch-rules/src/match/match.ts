import { createRandom } from '@zfx/core';
import { createAuthority, type Authority } from '@zfx/network';
import type { WorldEvent } from '@zfx/world';
import { vec3 } from '@zfx/zfx3d';
import { createArena } from '../arena/arena.js';
import type { Arena } from '../arena/types.js';
import { eyeOf } from '../play/aim.js';
import { tellWorldEvent } from '../play/events.js';
import { defineGame, type Game, type SharedState, type Spec } from '../play/schema.js';
import { arrive, Stepper } from '../play/step.js';
import { RULES } from '../rules.js';
import { resolveSettings } from '../settings.js';
import type { Cause, MatchEvent, MatchSettings } from '../types.js';
import type { Writable } from '../writable.js';
import { Announcer } from './announcer.js';
import { TRAIL, type Contestant } from './contestant.js';
import { FATAL, Lives } from './lives.js';
import { Perception } from './perception.js';
import { Referee } from './referee.js';
import { Roster } from './roster.js';
import { Shots } from './shots.js';
import { Thawing } from './thawing.js';
import type { Match, MatchCounters, MatchOptions, PlayerOptions } from './types.js';

/** Ticks between the steps that bots hear. */
const STEP_INTERVAL = 20;
/**
 * Seconds. It covers a round trip of 0.2 s and both buffers. A slower player must lead its targets,
 * or those who had long reached cover would pay for its line.
 */
const MAX_REWIND = 0.35;

/** Starts a game on a level. Throws `deathmatch/bad-setting`, and what `createArena` does. */
export function createMatch(options: MatchOptions): Match {
  return new MatchCore(options);
}

export class MatchCore implements Match {
  readonly arena: Arena;
  readonly settings: MatchSettings;
  readonly game: Game;
  readonly authority: Authority<Spec>;
  readonly progress: SharedState;
  readonly counters: Writable<MatchCounters> = {
    shots: 0,
    hits: 0,
    freezes: 0,
    freezesByShot: 0,
    rescues: 0,
    pickups: 0,
    leftWorld: 0,
  };
  readonly stepper: Stepper;
  readonly perception: Perception;
  readonly announcer = new Announcer(this);
  readonly lives = new Lives(this);
  readonly referee: Referee;
  readonly roster: Roster;
  readonly #thawing = new Thawing(this);
  readonly #shots: Shots;
  /** From 0 up to 1, following the seed. */
  readonly random: () => number;

  readonly #ownsArena: boolean;

  /** @param arena One that is lent, in place of a new one of `level`. */
  constructor({ level, name, settings, bots, seed = 0 }: MatchOptions, arena?: Arena) {
    this.settings = resolveSettings(settings);
    this.random = createRandom(seed);
    this.#ownsArena = !arena;
    this.arena = arena ?? createArena(level, { name, mode: this.settings.mode, seed: seed >>> 0 });
    this.game = defineGame(this.arena);
    this.stepper = new Stepper(this.arena.world);
    this.perception = new Perception(this.arena);
    const { byId } = (this.roster = new Roster(this, bots));
    this.authority = createAuthority(this.game, {
      maxRewind: MAX_REWIND,
      update: () => this.#update(),
      relevance: (viewer, { owner }) =>
        this.perception.relevance(byId[viewer.id]!, byId[owner!.id]!),
    });
    this.progress = this.authority.match;
    this.referee = new Referee(this);
    this.#shots = new Shots(this);
    this.roster.fill();
  }

  get tick(): number {
    return this.authority.tick;
  }

  get players(): readonly Contestant[] {
    return this.roster.all;
  }

  get isOver(): boolean {
    return this.progress.phase === 'ended' && this.tick >= this.progress.phaseEndsAt;
  }

  add(options: PlayerOptions = {}): Contestant {
    return this.roster.add(options);
  }

  step(): void {
    this.authority.step();
  }

  onEvent(listener: (event: Readonly<MatchEvent>) => void): () => void {
    return this.announcer.listeners.on('event', listener);
  }

  dispose(): void {
    for (const { bot } of this.roster.bots) bot!.bot.dispose?.();
    this.roster.bots = [];
    this.announcer.listeners.clear();
    if (this.#ownsArena) this.arena.dispose();
  }

  /** Notes where a player has got to, for others' steps, sight and shots. */
  settle(player: Contestant): void {
    const { state, trail } = player;
    this.perception.locate(player);
    if (state.status === 'spectating') return;
    this.stepper.bodies.placeCharacter(this.stepper.bodyOf(player.id), state, RULES.movement);
    for (let i = 0; i < 3; i++) trail[3 * (this.tick & (TRAIL - 1)) + i] = state.position[i];
  }

  #update(): void {
    const {
      roster,
      stepper,
      arena: { world },
    } = this;
    roster.update();
    const { all, actors } = roster;
    for (let i = 0; i < all.length; i++) this.#takeCommand(all[i]);
    world.step(actors);
    for (let i = 0; i < all.length; i++) {
      const player = all[i];
      player.fired = stepper.step(player, player.link.command, this.progress.phase);
      this.settle(player);
    }
    this.#takeWorldEvents();
    this.#shots.update();
    for (let i = 0; i < actors.length; i++) {
      this.lives.endure(actors[i]);
      if (roster.bots.length > 0) this.#makeNoise(actors[i]);
    }
    this.#thawing.update();
    this.referee.update();
    for (let i = 0; i < all.length; i++) stepper.publish(all[i].state);
    this.progress.words.set(world.state.words);
  }

  #takeCommand(player: Contestant): void {
    const { state, link } = player;
    eyeOf(player.eyeBefore, state);
    if (!player.isRemote) {
      player.input.follow(state);
      player.bot?.think();
      player.input.write(link.command);
    }
    const followed =
      state.status === 'spectating' && !player.hasPlace && link.command.follow > 0
        ? this.roster.byId[link.command.follow - 1]
        : undefined;
    player.viewpoint = followed && followed.status !== 'spectating' ? followed : player;
  }

  #takeWorldEvents(): void {
    const events = this.arena.world.takeEvents();
    for (let i = 0; i < events.length; i++) {
      const event = events[i];
      const player = event.actor < 0 ? undefined : this.roster.byId[event.actor];
      if (player) this.#befall(player, event);
      tellWorldEvent(this.announcer.scratch, event, this.arena, this.announcer.tell);
    }
  }

  #befall(player: Contestant, { type, yaw = 0, amount = 0, text, by = -1 }: WorldEvent): void {
    if (type === 'teleport') arrive(player.state, player.link.command, yaw);
    else if (type === 'pickup') this.counters.pickups++;
    else if (type === 'telefrag') this.lives.harm(player, FATAL, 'telefrag', this.roster.byId[by]);
    else if (type === 'harm')
      this.lives.harm(player, amount, text === 'trigger' ? 'hazard' : (text as Cause));
  }

  /** Clients work these out from what they draw. Crouching is silent. */
  #makeNoise({ id, state }: Contestant): void {
    const isStepping = (this.tick + id) % STEP_INTERVAL === 0 && state.grounded && !state.crouched;
    const isRunning = isStepping && vec3.length(state.velocity) > RULES.movement.crouchSpeed;
    const type = state.jumped ? 'jump' : state.landingSpeed > 0 ? 'land' : isRunning && 'step';
    if (type && state.status === 'active')
      this.announcer.tell(this.announcer.begin(type, id, state.position));
  }
}
