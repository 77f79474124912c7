import type { CharacterCommand, CharacterState, CharacterTuning, ViewAngles } from '@zfx/movement';
import type { ReadonlyVec3 } from '@zfx/zfx3d';
import type { Navigation, NavLink, NavPath, PathOptions } from '../types.js';

export interface FollowerOptions extends PathOptions {
  readonly navigation: Navigation;
  /** What the mesh was built for. Default `ARENA_TUNING`. */
  readonly tuning?: CharacterTuning | undefined;
  /** Share of a run at which it goes between links, above 0. Default 1. */
  readonly pace?: number | undefined;
  /** For its choice of side when it is blocked. Default 0. */
  readonly seed?: number | undefined;
}

/**
 * - `idle`: it has no goal.
 * - `moving`, or `waiting` for a lift.
 * - `arrived`.
 * - `unreachable`: it has got as near as it can. It keeps looking for a way.
 */
export type FollowerStatus = 'idle' | 'moving' | 'waiting' | 'arrived' | 'unreachable';

/** Takes one character to a goal, by the commands that a player would send. */
export interface Follower {
  readonly status: FollowerStatus;
  /** Undefined until the first update after `goTo`. */
  readonly path: NavPath | undefined;
  /** The index of the waypoint that it heads for. */
  readonly next: number;
  /** The link that it is on. Leave its movement alone meanwhile. */
  readonly link: NavLink | undefined;
  /** Whether to press the use key in this tick, by `world.use(actor)`. */
  readonly use: boolean;
  /** Seconds for which it has got no nearer, in spite of all that it tried. */
  readonly stuckTime: number;
  /** Sets the goal. It may be called every tick for one that moves. A link is finished first. */
  goTo(goal: ReadonlyVec3): void;
  /** Forgets the goal and the path at once. Call it when the character is put elsewhere. */
  stop(): void;
  /**
   * Writes this tick's command.
   * @param look Where to look meanwhile. Default: the way ahead. A ladder overrules it.
   */
  update(
    out: CharacterCommand,
    state: Readonly<CharacterState>,
    dt: number,
    look?: Readonly<ViewAngles>,
  ): FollowerStatus;
}
