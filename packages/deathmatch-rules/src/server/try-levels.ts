import { ZfxError, type Warning } from '@zfx/core';
import { MAX_LEVEL_NAME } from '../protocol.js';
import { badSetting } from '../settings.js';
import type { MatchMode } from '../types.js';
import type { ArenaStock } from './arenas.js';
import type { MatchServerOptions } from './types.js';

/** Builds each level's arena into the stock, and gives the options without those that failed. */
export function tryLevels(
  options: MatchServerOptions,
  stock: ArenaStock,
  mode: MatchMode,
): { options: MatchServerOptions; warnings: Warning[] } {
  const warnings: Warning[] = [];
  const unplayable = new Set<string>();
  for (const name of Object.keys(options.levels)) {
    try {
      if (name === '' || name.length > MAX_LEVEL_NAME)
        throw badSetting('levels', name, `names of 1 to ${MAX_LEVEL_NAME} characters`);
      const stocked = stock.take(name, mode);
      stock.giveBack(stocked);
      for (const warning of stocked.arena.warnings)
        warnings.push({ ...warning, file: warning.file ?? name });
    } catch (error) {
      if (!options.onUnplayable || !(error instanceof ZfxError)) throw error;
      unplayable.add(name);
      options.onUnplayable(error, name);
    }
  }
  return { options: unplayable.size > 0 ? without(unplayable, options) : options, warnings };
}

function without(names: ReadonlySet<string>, options: MatchServerOptions): MatchServerOptions {
  const levels = Object.entries(options.levels).filter(([name]) => !names.has(name));
  if (levels.length === 0) {
    throw new ZfxError('deathmatch/no-level', 'none of the levels can be played');
  }
  const { levels: rotation = [], ...settings } = options.defaults ?? {};
  const rest = rotation.filter((name) => !names.has(name));
  return {
    ...options,
    levels: Object.fromEntries(levels),
    defaults: rest.length > 0 ? { ...settings, levels: rest } : settings,
  };
}
