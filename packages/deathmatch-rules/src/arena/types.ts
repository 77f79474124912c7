import type { Warning } from '@zfx/core';
import type { EnginePoint, Level, LevelBounds, LevelDocument } from '@zfx/level';
import type { World } from '@zfx/world';
import type { Item, MatchMode, Team } from '../types.js';

/** A place where an item lies. */
export interface Pickup {
  /** Its index in the world's entities. */
  readonly entity: number;
  readonly item: Item;
  /** Points, cells or seconds. */
  readonly amount: number;
  /** The floor under it, or where it hangs. */
  readonly position: EnginePoint;
  /** Seconds from being taken to being back. */
  readonly wait: number;
}

export interface ArenaPlace {
  /** The feet of a spawn point, or the eye of the end screen's view. */
  readonly position: EnginePoint;
  readonly yaw: number;
  readonly pitch: number;
  /** The team that it is kept for, or 0. */
  readonly team: Team;
}

export interface ArenaOptions {
  /** What errors and clients call it. Default: the level's file. */
  readonly name?: string | undefined;
  readonly mode?: MatchMode | undefined;
  readonly seed?: number | undefined;
}

/** A level as the game sees it. */
export interface Arena {
  readonly name: string;
  /** A document has no visibility, so on one every player is sent every other. */
  readonly level: Level | LevelDocument;
  /** Of its collision and entities. Its textures and light do not count. */
  readonly checksum: number;
  readonly world: World;
  readonly bounds: LevelBounds;
  readonly spawns: readonly ArenaPlace[];
  readonly pickups: readonly Pickup[];
  /** Where the end screen looks from, if the level says. */
  readonly overlook: ArenaPlace | undefined;
  /** Broken entities, and the unknown classes in one line. */
  readonly warnings: readonly Warning[];
  /** Seconds until it can be taken: 0 if it is there, and Infinity if it is gone for good. */
  waitFor(pickup: Pickup): number;
  dispose(): void;
}
