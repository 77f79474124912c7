import type { ReadonlyVec3 } from '@zfx/zfx3d';
import type { Arena } from '../arena/types.js';
import type { BotSkill, MatchEvent, MatchPhase, MatchSettings } from '../types.js';
import type { PlayerCommand, PlayerState, Team, Weapon } from '../types.js';

/** Another player, as it looks from outside. */
export interface Sighting {
  readonly id: number;
  readonly team: Team;
  /** Of the feet. */
  readonly position: ReadonlyVec3;
  readonly velocity: ReadonlyVec3;
  readonly yaw: number;
  readonly crouched: boolean;
  readonly grounded: boolean;
  readonly isFrozen: boolean;
  readonly isShielded: boolean;
  readonly isPowered: boolean;
  /** How brightly its furnace burns, from 0 to 1. */
  readonly heat: number;
  readonly weapon: Weapon;
}

/** All that a bot is told. Its lists and their items are used again: copy what you keep. */
export interface BotView {
  readonly tick: number;
  readonly phase: MatchPhase;
  readonly id: number;
  readonly team: Team;
  readonly self: Readonly<PlayerState>;
  /**
   * Those within 120° ahead with nothing in between, judged ten times a second, and frozen
   * team-mates anywhere, as people see them marked.
   */
  readonly seen: readonly Sighting[];
  /**
   * What happened within earshot in the last tick, and every hit on or by the bot. Others' bolts
   * can be dodged from the `position` and `direction` of their `fire`.
   */
  readonly heard: readonly Readonly<MatchEvent>[];
}

/** A player whose commands come from a function. */
export interface Bot {
  /** Default: `Bot` and a number. */
  readonly name?: string;
  /**
   * Called each tick, also while it is frozen. The command keeps its values between calls, but a
   * spawn or a teleporter turns its `yaw`. It is clamped as a person's is.
   */
  think(command: PlayerCommand, view: BotView): void;
  dispose?(): void;
}

export interface BotSetup {
  /** Its doors, lifts and pickups are known to every player. Read its world; do not change it. */
  readonly arena: Arena;
  readonly settings: MatchSettings;
  readonly skill: BotSkill;
  /** Differs for each bot, and follows from the match's. */
  readonly seed: number;
  /** The lowest number from 0 that no other bot in the match has, as for choosing a name. */
  readonly index: number;
}

/** Makes a bot. What is slow, such as navigation, should be ready before a match starts. */
export type BotFactory = (setup: BotSetup) => Bot;
