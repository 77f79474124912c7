import { ZfxError, type Progress } from '@zfx/core';
import { ARENA_TUNING, type CharacterTuning } from '@zfx/movement';
import type { WorldOptions } from '@zfx/world';
import type { ReadonlyVec3 } from '@zfx/zfx3d';
import { positive } from '../checks.js';
import { checkPoint } from './query/navigation.js';

/** Give the game's own options for `createWorld`. Here `mode` defaults to `deathmatch`. */
export interface NavMeshOptions extends WorldOptions {
  /** The body's size and abilities. Default `ARENA_TUNING`. */
  readonly tuning?: CharacterTuning | undefined;
  /** Metres between the places that are tried, up to the body's width. Default: a quarter of that. */
  readonly cellSize?: number | undefined;
  /**
   * Places for the feet from which the mesh spreads, beside a level's spawn points. Default for
   * triangles: each one that faces up.
   */
  readonly seeds?: readonly ReadonlyVec3[] | undefined;
  readonly onProgress?: ((progress: Progress) => void) | undefined;
  /** Makes the promise reject with the signal's reason. */
  readonly signal?: AbortSignal | undefined;
}

export interface Settings extends NavMeshOptions {
  readonly tuning: CharacterTuning;
  readonly cellSize: number;
  readonly seeds: readonly ReadonlyVec3[];
}

export function settingsOf(options: NavMeshOptions): Settings {
  const { tuning = ARENA_TUNING, seeds = [], mode = 'deathmatch' } = options;
  for (const name of ['width', 'height', 'speed', 'gravity'] as const) positive(name, tuning[name]);
  const cellSize = positive('cellSize', options.cellSize ?? tuning.width / 4);
  if (cellSize > tuning.width) {
    const message = `cellSize is ${cellSize}, which would miss thin walls. Give at most the body's width, ${tuning.width}.`;
    throw new ZfxError('ai/bad-option', message);
  }
  seeds.forEach(checkPoint);
  return { ...options, tuning, seeds, mode, cellSize };
}
