import type { Level, LevelDocument } from '@zfx/level';
import type { Arena } from '../arena/types.js';
import type { MatchEvent, MatchProgress, MatchSettings, PlayerCommand } from '../types.js';
import type { PlayerState, Standing, Team } from '../types.js';
import type { Bot, BotFactory } from './bot-types.js';

export interface MatchOptions {
  readonly level: Level | LevelDocument;
  /** The level's. Default: its file. */
  readonly name?: string | undefined;
  readonly settings?: Partial<MatchSettings> | undefined;
  /** Makes the bots that `fillTo` asks for. Without it there are none. */
  readonly bots?: BotFactory | undefined;
  /** The same seed, level and commands give the same match. Default 0. */
  readonly seed?: number | undefined;
}

export interface PlayerOptions {
  readonly name?: string | undefined;
  /** Default: the one with fewer people. */
  readonly team?: Team | undefined;
  readonly spectate?: boolean | undefined;
  /** Gives its commands. Without it, write them to the player's `command`. */
  readonly bot?: Bot | undefined;
}

/** Someone in a match, as the server knows them. */
export interface MatchPlayer extends Standing {
  /** Write to it to set a scene, as by `teleportCharacter`. */
  readonly state: PlayerState;
  readonly command: PlayerCommand;
  remove(): void;
}

/** Totals, which only grow. */
export interface MatchCounters {
  readonly shots: number;
  readonly hits: number;
  /** Of every cause, and those by a rival's shot. */
  readonly freezes: number;
  readonly freezesByShot: number;
  readonly rescues: number;
  readonly pickups: number;
  /** Falls out of the world. */
  readonly leftWorld: number;
}

/** One game on one level. It has no clock and no socket. */
export interface Match {
  readonly arena: Arena;
  readonly settings: MatchSettings;
  readonly tick: number;
  readonly progress: MatchProgress;
  /** Spectators too, in order of joining. */
  readonly players: readonly MatchPlayer[];
  readonly counters: MatchCounters;
  /** It has ended, and the end screen has had its time. */
  readonly isOver: boolean;
  /** A bot leaves for it if need be. Throws `deathmatch/full`. */
  add(options?: PlayerOptions): MatchPlayer;
  /** Runs one sixtieth of a second. */
  step(): void;
  /** Hears all that happens, wherever. Returns a function that stops it. */
  onEvent(listener: (event: Readonly<MatchEvent>) => void): () => void;
  dispose(): void;
}
