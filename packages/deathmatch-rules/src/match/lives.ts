import { Contents } from '@zfx/level';
import { pushCharacter, teleportCharacter } from '@zfx/movement';
import { vec3, type ReadonlyVec3 } from '@zfx/zfx3d';
import { heightOf } from '../play/aim.js';
import { arrive } from '../play/step.js';
import { RULES, TICK_RATE, ticksOf } from '../rules.js';
import type { Cause } from '../types.js';
import type { Contestant } from './contestant.js';
import type { MatchCore } from './match.js';
import { chooseSpawn } from './spawns.js';

/** Metres outside the level's bounds at which one has left the world. */
const BRINK = 8;
/** Seconds in a solid after which one counts as crushed, and so gets out. */
const STUCK_TIME = 2;
/** More than any energy and plates. */
export const FATAL = 1000;

/** One piece of harm. Its maker uses it again. */
export interface Blow {
  attacker: Contestant | undefined;
  cause: Cause;
  amount: number;
  /** Metres a second along `direction`. */
  push: number;
  shot: number;
  readonly position: ReadonlyVec3;
  readonly direction: ReadonlyVec3;
}

/** Spawning, harm and freezing. */
export class Lives {
  readonly #match: MatchCore;
  readonly #push = vec3.create();
  readonly #mishap = {
    attacker: undefined as Contestant | undefined,
    cause: 'void' as Cause,
    amount: 0,
    push: 0,
    shot: 0,
    position: vec3.create(),
    direction: vec3.create(),
  };

  constructor(match: MatchCore) {
    this.#match = match;
  }

  /** Puts a player at a safe spawn point, with nothing but full energy. */
  spawn(player: Contestant): void {
    const match = this.#match;
    const { state } = player;
    const { position, yaw } = chooseSpawn(match, player);
    teleportCharacter(state, position, yaw);
    arrive(state, player.link.command, yaw);
    state.mode = 'walk';
    state.crouched = state.hasBeam = false;
    state.weapon = 'bolt';
    state.eyeHeight = RULES.movement.eyeHeight;
    state.pitch = state.liquid = state.liquidDepth = state.plates = state.cells = 0;
    player.spawnedAt = match.tick;
    this.revive(player);
    match.announcer.tell(match.announcer.begin('spawn', player.id, position));
  }

  /** Brings a player to life where it is. */
  revive(player: Contestant): void {
    const match = this.#match;
    const { state } = player;
    state.status = 'active';
    state.energy = RULES.energy.full;
    state.shieldUntil = match.tick + ticksOf(RULES.shieldTime);
    state.thawAt = state.rescue = state.overdriveUntil = 0;
    player.streak = player.ticksUnder = player.ticksStuck = player.ticksWarmed = 0;
    player.lastAttacker = player.fired = undefined;
    player.isLost = false;
    player.hasNews = true;
    match.settle(player);
  }

  /** Makes a player a camera, which is free only if it has no place. */
  watch(player: Contestant, isNew: boolean): void {
    const { arena, stepper } = this.#match;
    const { state } = player;
    if (isNew) {
      const { position, yaw } = arena.spawns[0];
      teleportCharacter(state, position, yaw);
      arrive(state, player.link.command, yaw);
      // One who waits for its place takes no step, which would set it.
      state.eyeHeight = RULES.movement.eyeHeight;
    }
    state.status = 'spectating';
    state.mode = player.hasPlace ? 'walk' : 'noclip';
    player.fired = undefined;
    player.hasNews = true;
    stepper.bodies.remove(stepper.bodyOf(player.id));
  }

  /** Returns whether it drained anything. */
  strike(victim: Contestant, blow: Readonly<Blow>): boolean {
    const match = this.#match;
    const { state } = victim;
    const { attacker, cause } = blow;
    const isFriendly = attacker !== undefined && attacker.isMateOf(victim);
    if (match.progress.phase === 'ended' || state.status === 'spectating') return false;
    if (isFriendly && !match.settings.friendlyFire && cause !== 'telefrag') return false;
    if (blow.amount < FATAL && attacker && match.tick < state.shieldUntil) return false;
    if (blow.push > 0) pushCharacter(state, vec3.scale(this.#push, blow.direction, blow.push));
    if (state.status === 'frozen') {
      if (!attacker) this.#lose(victim);
      return false;
    }
    const absorbed = attacker
      ? Math.min(state.plates, Math.round(blow.amount * RULES.plates.share))
      : 0;
    state.plates -= absorbed;
    state.energy = Math.max(0, state.energy - (blow.amount - absorbed));
    if (attacker) {
      victim.lastAttacker = attacker;
      victim.lastAttackedAt = match.tick;
    }
    const event = match.announcer.begin('hit', victim.id, blow.position);
    event.other = attacker?.id ?? -1;
    event.cause = cause;
    event.amount = blow.amount;
    vec3.copy(event.direction, blow.direction);
    match.announcer.tell(event, blow.shot);
    if (state.energy === 0) this.#freeze(victim, cause, attacker);
    return true;
  }

  /** Harm that comes from the level. */
  harm(victim: Contestant, amount: number, cause: Cause, attacker?: Contestant): void {
    const blow = this.#mishap;
    blow.attacker = attacker;
    blow.cause = cause;
    blow.amount = Math.min(FATAL, Math.round(amount));
    vec3.copy(blow.position, victim.state.position)[1] += heightOf(victim.state) / 2;
    if (blow.amount > 0) this.strike(victim, blow);
  }

  /** Cold water, solids and the void. */
  endure(player: Contestant): void {
    const { state } = player;
    const { min, max } = this.#match.arena.bounds;
    const at = state.position;
    const outside = Math.max(
      min[1] - at[1],
      min[0] - at[0],
      at[0] - max[0],
      min[2] - at[2],
      at[2] - max[2],
    );
    // To the side there may be a way back, as on a long jump, so only a fall counts at once.
    if (at[1] < min[1] - BRINK || outside > 8 * BRINK) return this.harm(player, FATAL, 'void');
    player.ticksStuck = state.stuck ? player.ticksStuck + 1 : 0;
    if (player.ticksStuck > ticksOf(STUCK_TIME)) return this.harm(player, FATAL, 'crush');
    const isUnder = state.liquidDepth === 3 && (state.liquid & Contents.water) !== 0;
    player.ticksUnder = isUnder && state.status === 'active' ? player.ticksUnder + 1 : 0;
    if (player.ticksUnder > ticksOf(RULES.breath.time) && player.ticksUnder % TICK_RATE === 0) {
      this.harm(player, RULES.breath.damage, 'water');
    }
  }

  #freeze(victim: Contestant, cause: Cause, attacker: Contestant | undefined): void {
    const { tick, settings, roster, referee, announcer, counters } = this.#match;
    const { state, lastAttacker } = victim;
    const isRecent = tick - victim.lastAttackedAt <= ticksOf(RULES.creditTime);
    const suspect = attacker ?? (isRecent ? lastAttacker : undefined);
    const by = suspect && roster.byId[suspect.id] === suspect ? suspect : undefined;
    state.status = 'frozen';
    state.overdriveUntil = state.shieldUntil = 0;
    state.thawAt = tick + ticksOf(settings.mode === 'team' ? RULES.thaw.teamTime : RULES.thaw.time);
    victim.hasNews = true;
    const hasMates = roster.actors.some((it) => it !== victim && it.isMateOf(victim));
    if (!attacker || cause === 'telefrag' || !hasMates) this.#lose(victim);
    counters.freezes++;
    if (cause === 'void') counters.leftWorld++;
    const isEarned = by !== undefined && !by.isMateOf(victim);
    if (isEarned && attacker && cause !== 'telefrag') counters.freezesByShot++;
    if (isEarned && by.status === 'active') {
      const { full, reward } = RULES.energy;
      by.state.energy = Math.max(by.state.energy, Math.min(full, by.state.energy + reward));
      by.streak++;
    }
    referee.scoreFreeze(victim, by);
    const event = announcer.begin('freeze', victim.id, state.position);
    event.other = by?.id ?? -1;
    event.cause = cause;
    event.amount = isEarned ? by.streak : 0;
    announcer.tell(event);
  }

  /** Nobody should have to wade into lava for a team-mate. */
  #lose(player: Contestant): void {
    player.isLost = true;
    player.state.thawAt = Math.min(
      player.state.thawAt,
      this.#match.tick + ticksOf(RULES.thaw.time),
    );
  }
}
