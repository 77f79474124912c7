// An entity's keys, read and written without changing the entity.
import { entityClass, entityValue, type LevelEntity } from '@zfx/level';
import type { EntityRole } from './types.js';

export type Keys = Readonly<Record<string, string | undefined>>;

/** Decimals of a number in a key: far below anything seen, and above a rotation's rounding. */
const DECIMALS = 6;

const SPAWN = /^info_player_(?!intermission)|^team_ctf_(?:red|blue)(?:player|spawn)$/;

export function numberText(...values: readonly number[]): string {
  return values.map((value) => String(Number(value.toFixed(DECIMALS)))).join(' ');
}

/** A key keeps its place, and `undefined` removes it. The same entity if nothing differs. */
export function withKeys(entity: LevelEntity, keys: Keys): LevelEntity {
  let { properties } = entity;
  for (const [key, value] of Object.entries(keys)) {
    const at = properties.findLastIndex((property) => property[0] === key);
    if (properties[at]?.[1] === value) continue;
    if (value === undefined) properties = properties.filter((property) => property[0] !== key);
    else if (at < 0) properties = [...properties, [key, value]];
    else properties = properties.with(at, [key, value]);
  }
  return properties === entity.properties ? entity : { ...entity, properties };
}

/** Sets a field, or drops it for `undefined`. The same object if it has that value already. */
export function withField<T extends object, Key extends keyof T>(
  object: T,
  key: Key,
  value: T[Key] | undefined,
): T {
  if (object[key] === value) return object;
  const next = { ...object, [key]: value };
  if (value === undefined) delete next[key];
  return next;
}

export function createEntity(classname: string, keys: Keys = {}): LevelEntity {
  return withKeys({ properties: [['classname', classname]], brushes: [], patches: [] }, keys);
}

export function hasShapes({ brushes, patches, polygons, meshes }: LevelEntity): boolean {
  return brushes.length + patches.length + (polygons?.length ?? 0) + (meshes?.length ?? 0) > 0;
}

export function roleOf(entity: LevelEntity): EntityRole {
  const name = entityClass(entity);
  if (name === 'worldspawn') return 'world';
  if (name === 'func_group') {
    return entityValue(entity, '_tb_type') === '_tb_layer' ? 'layer' : 'group';
  }
  if (name.startsWith('func_door')) return 'door';
  if (hasShapes(entity)) return 'solid';
  if (name.startsWith('light')) return 'light';
  return SPAWN.test(name) ? 'spawn' : 'point';
}

/** Whether it only holds others, and is nothing in the game. */
export function isFolder(role: EntityRole): boolean {
  return role === 'world' || role === 'layer' || role === 'group';
}

/** The `_tb_id` of the group or layer that an entity is in. */
export function folderKey(entity: LevelEntity): string | undefined {
  return entityValue(entity, '_tb_group') ?? entityValue(entity, '_tb_layer');
}

/** `wanted` if it is free; otherwise it with the next free number. Letter case does not count. */
export function freeName(wanted: string, taken: Iterable<string>): string {
  const names = new Set(Array.from(taken, (name) => name.toLowerCase()));
  if (!names.has(wanted.toLowerCase())) return wanted;
  const stem = wanted.replace(/\d{1,9}$/, '');
  let number = 2;
  while (names.has(`${stem}${number}`.toLowerCase())) number++;
  return `${stem}${number}`;
}
