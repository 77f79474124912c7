import { entityClass, entityNumbers, entityValue } from '@zfx/level';
import type { Dialect, EntityKind } from './kind.js';
import type { Shapes } from './shapes.js';
import type { WorldOptions } from './types.js';

type Placed = Shapes['entities'][number];

const QUAKE_ONLY =
  /^(?:info_(?:intermission|teleport_destination|player_coop)$|item_(?:shells|spikes|rockets|cells|armor\d)$|monster_)/;
const QUAKE3_ONLY =
  /^(?:info_player_intermission$|misc_teleporter_dest$|ammo_|item_(?:armor|health)_|team_ctf_|weapon_(?:railgun|plasmagun)$|target_(?:speaker|location)$)/;

/** Worldspawn's `dialect` decides, or else the game that more of the entities belong to. */
export function dialectOf(entities: readonly Placed[]): Dialect {
  const stated = entityValue(entities[0], 'dialect');
  if (stated === 'quake' || stated === 'quake3') return stated;
  const count = (pattern: RegExp): number =>
    entities.filter((entity) => pattern.test(entityClass(entity))).length;
  return count(QUAKE3_ONLY) > count(QUAKE_ONLY) ? 'quake3' : 'quake';
}

const NOT_IN = { easy: 256, normal: 512, hard: 1024, deathmatch: 2048 };
const NOT_KEYS = { single: 'notsingle', deathmatch: 'notfree', team: 'notteam' };
const GAME_TYPES = { single: 'single', deathmatch: 'ffa', team: 'team' };

export function isExcluded(entity: Placed, dialect: Dialect, options: WorldOptions): boolean {
  const { mode = 'single', skill = 'normal' } = options;
  if (entityNumbers(entity, NOT_KEYS[mode])[0]) return true;
  if (dialect === 'quake3') {
    const types = entityValue(entity, 'gametype')?.toLowerCase().match(/\w+/g);
    return types ? !types.includes(GAME_TYPES[mode]) : false;
  }
  const [flags = 0] = entityNumbers(entity, 'spawnflags');
  return (flags & NOT_IN[mode === 'single' ? skill : 'deathmatch']) !== 0;
}

/** Of kinds that match, the last with just that name wins, or else the last with a `*`. */
export function createKindLookup(
  kinds: readonly EntityKind[],
): (classname: string) => EntityKind | undefined {
  const byName = new Map(kinds.map((kind) => [kind.name.toLowerCase(), kind]));
  const families = [...byName].filter(([name]) => name.endsWith('*'));
  return (classname) =>
    byName.get(classname) ??
    families.findLast(([name]) => classname.startsWith(name.slice(0, -1)))?.[1];
}
