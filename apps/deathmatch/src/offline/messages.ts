import type { Warning } from '@zfx/core';
import type { MatchRequest } from '@zfx/deathmatch-rules';
import type { Level, LevelDocument } from '@zfx/level';
import type { ReadonlyVec3 } from '@zfx/zfx3d';

/** The id of a worker's one match. */
export const OFFLINE_MATCH = 'bots';

export interface Opening {
  /** Its `levels` are the rotation. */
  readonly request: MatchRequest & { readonly levels: readonly string[] };
  /** The first of them. The others are asked for in their turn. */
  readonly level: Level | LevelDocument;
  /** Where the player's feet are put at first. */
  readonly start?: ReadonlyVec3 | undefined;
}

/** From the page, on the port that also carries the match. */
export type Order =
  | { readonly order: 'open'; readonly opening: Opening }
  | { readonly order: 'level'; readonly name: string; readonly level: Level | LevelDocument }
  | { readonly order: 'pause'; readonly paused: boolean }
  | { readonly order: 'shown' }
  | { readonly order: 'close' };

/** From the worker. */
export type Report =
  | { readonly report: 'opened' }
  | { readonly report: 'need'; readonly name: string }
  | { readonly report: 'warning'; readonly warning: Warning }
  | { readonly report: 'failed'; readonly code: string; readonly message: string };
