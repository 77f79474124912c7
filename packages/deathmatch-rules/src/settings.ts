import { ZfxError } from '@zfx/core';
import { cleanText } from '@zfx/network';
import { MAX_NAME_LENGTH, MAX_PLAYERS } from './rules.js';
import type { MatchSettings, Standing } from './types.js';

const MAX_TITLE_LENGTH = 40;
const MAX_SPECTATORS = 32;
const DAY = 86400;

export function badSetting(key: string, value: unknown, wanted: string): ZfxError {
  const shown = cleanText(
    typeof value === 'number' ? String(value) : (JSON.stringify(value) ?? ''),
    40,
  );
  return new ZfxError('deathmatch/bad-setting', `"${key}" is ${shown}; give ${wanted}`);
}

/** Fills in the defaults. Throws `deathmatch/bad-setting`, naming what is wrong. */
export function resolveSettings(given: Partial<MatchSettings> = {}): MatchSettings {
  const whole = (key: keyof MatchSettings, fallback: number, min: number, max: number): number => {
    const value = given[key] ?? fallback;
    if (typeof value === 'number' && Number.isInteger(value) && value >= min && value <= max)
      return value;
    throw badSetting(key, value, `a whole number from ${min} to ${max}`);
  };
  const choice = <const T>(key: keyof MatchSettings, choices: readonly T[]): T => {
    const value = (given[key] ?? choices[0]) as T;
    if (choices.includes(value)) return value;
    throw badSetting(key, value, choices.join(' or '));
  };
  const { title = '' } = given;
  if (typeof title !== 'string') throw badSetting('title', title, 'text');
  const mode = choice('mode', ['deathmatch', 'team']);
  const fillTo = whole('fillTo', 0, 0, MAX_PLAYERS);
  const maxPlayers = whole('maxPlayers', Math.max(16, fillTo), 1, MAX_PLAYERS);
  const settings: MatchSettings = {
    title: cleanText(title, MAX_TITLE_LENGTH) || 'Coldsnap',
    mode,
    scoreLimit: whole('scoreLimit', mode === 'team' ? 30 : 15, 0, 9999),
    timeLimit: whole('timeLimit', 480, 0, DAY),
    friendlyFire: choice('friendlyFire', [false, true]),
    maxPlayers,
    maxSpectators: whole('maxSpectators', 8, 0, MAX_SPECTATORS),
    fillTo: Math.min(fillTo, maxPlayers),
    botSkill: choice('botSkill', ['normal', 'easy', 'hard']),
  };
  const unknown = Object.keys(given).find((key) => !Object.hasOwn(settings, key));
  if (unknown === undefined) return settings;
  const message = `there is no setting "${cleanText(unknown, 40)}"; there are ${Object.keys(settings).join(', ')}`;
  throw new ZfxError('deathmatch/bad-setting', message);
}

/** A printable name that nobody else has, whatever its case. */
export function uniqueName(wanted: string, taken: readonly string[]): string {
  const plain = cleanText(wanted.replace(/\s+/g, ' '), MAX_NAME_LENGTH).trim();
  const isVisible = /[^\p{Z}\p{M}\p{Default_Ignorable_Code_Point}]/u.test(plain);
  const base = isVisible ? plain : 'Stoker';
  const used = new Set(taken.map((name) => name.toLowerCase()));
  let name = base;
  for (let count = 2; used.has(name.toLowerCase()); count++) {
    name = `${cleanText(base, MAX_NAME_LENGTH - String(count).length - 1).trim()} ${count}`;
  }
  return name;
}

/** Best first, and spectators last. */
export function byRank(a: Ranked, b: Ranked): number {
  const watching = Number(a.status === 'spectating') - Number(b.status === 'spectating');
  return watching || b.score - a.score || a.timesFrozen - b.timesFrozen || a.id - b.id;
}
type Ranked = Pick<Standing, 'status' | 'score' | 'timesFrozen' | 'id'>;
