import type { CharacterTuning } from '@zfx/movement';
import type { Entity, Player } from '@zfx/network';
import { vec3, type Vec3 } from '@zfx/zfx3d';
import { Input } from '../play/input.js';
import type { Avatar, Spec } from '../play/schema.js';
import { ALL_KEYS, type Stoker } from '../play/step.js';
import { RULES } from '../rules.js';
import type { PlayerCommand, PlayerStatus, Team, Weapon } from '../types.js';
import type { BotSeat } from './bot-seat.js';
import type { MatchPlayer } from './types.js';

/** Ticks of past places that are kept. A power of two. */
export const TRAIL = 16;

/** What a player keeps when it drops out and returns. */
export const TALLIES = [
  'score',
  'freezes',
  'timesFrozen',
  'rescues',
  'bestStreak',
  'shots',
  'hits',
] as const;

/** Someone in a match, with all that only the server knows. */
export class Contestant implements MatchPlayer, Stoker {
  readonly id: number;
  readonly state: Avatar;
  readonly tuning: CharacterTuning = RULES.movement;
  readonly keys = ALL_KEYS;
  /** For one who is steered in this process. A client's commands come through `link`. */
  readonly input = new Input();
  readonly command: PlayerCommand = this.input.command;
  name = '';
  team: Team = 0;
  isAway = false;
  score = 0;
  freezes = 0;
  timesFrozen = 0;
  rescues = 0;
  bestStreak = 0;
  shots = 0;
  hits = 0;
  ping = 0;
  /** Whether its standing has changed since clients were told. */
  hasNews = true;
  bot: BotSeat | undefined = undefined;
  /** Whether it holds one of the places, even while it waits to enter. */
  hasPlace = false;
  /** The tick before which it may not enter again, so that leaving is no way out of the ice. */
  entersAt = 0;
  awaySince = 0;
  streak = 0;
  lastAttacker: Contestant | undefined = undefined;
  lastAttackedAt = 0;
  spawnedAt = 0;
  /** Ticks spent under water, in a solid, and beside a rescuer. */
  ticksUnder = 0;
  ticksStuck = 0;
  ticksWarmed = 0;
  /** Whether it is frozen where no team-mate could come. */
  isLost = false;
  /** This tick's shot, and the eye before this tick's step. */
  fired: Weapon | undefined = undefined;
  readonly eyeBefore: Vec3 = vec3.create();
  /** The cells of its eye, its feet, and where it is about to be; -1 if unknown. */
  readonly cells = new Int32Array(3).fill(-1);
  /** Whose eyes and ears it has: its own, or those of whom it follows. */
  viewpoint: Contestant = this;
  /** Its feet in the last ticks. */
  readonly trail = new Float64Array(3 * TRAIL);
  readonly #leave: (contestant: Contestant) => void;

  constructor(
    readonly link: Player<Spec>,
    readonly avatar: Entity<Spec, 'avatar'>,
    readonly isRemote: boolean,
    leave: (contestant: Contestant) => void,
  ) {
    this.state = avatar.state;
    this.id = this.state.id = link.id;
    this.#leave = leave;
  }

  get isBot(): boolean {
    return this.bot !== undefined;
  }

  get status(): PlayerStatus {
    return this.state.status;
  }

  isMateOf(other: Contestant): boolean {
    return this.team !== 0 && this.team === other.team;
  }

  remove(): void {
    this.#leave(this);
  }
}
