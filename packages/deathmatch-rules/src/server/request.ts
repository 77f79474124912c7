import { ZfxError } from '@zfx/core';
import { cleanText } from '@zfx/network';
import { badSetting, resolveSettings } from '../settings.js';
import type { MatchSettings } from '../types.js';
import type { MatchRequest, MatchServerOptions } from './types.js';

const MAX_ROTATION = 256;

/** A request that has been checked. */
export interface Plan {
  readonly settings: MatchSettings;
  readonly levels: readonly string[];
  readonly listed: boolean;
  readonly isPermanent: boolean;
}

export function checkLevelName(name: unknown, { levels }: MatchServerOptions): void {
  if (typeof name === 'string' && Object.hasOwn(levels, name)) return;
  const message = `this server has no level "${cleanText(String(name), 40)}"; it has ${Object.keys(levels).join(', ')}`;
  throw new ZfxError('deathmatch/no-level', message);
}

/** The request may come from anyone. */
export function planOf(request: unknown, options: MatchServerOptions, isPermanent: boolean): Plan {
  if (typeof request !== 'object' || request === null || Array.isArray(request)) {
    throw badSetting('match', request, 'an object of settings');
  }
  const stated = Object.entries(request).filter(([, value]) => value !== undefined);
  const merged: MatchRequest = { ...options.defaults, ...Object.fromEntries(stated) };
  const { levels = Object.keys(options.levels), listed = true, ...settings } = merged;
  if (!Array.isArray(levels) || levels.length === 0 || levels.length > MAX_ROTATION) {
    throw badSetting('levels', levels, `a list of 1 to ${MAX_ROTATION} names`);
  }
  if (typeof listed !== 'boolean') throw badSetting('listed', listed, 'true or false');
  for (const name of levels) checkLevelName(name, options);
  return {
    settings: resolveSettings(settings),
    levels: [...(levels as string[])],
    listed,
    isPermanent,
  };
}
