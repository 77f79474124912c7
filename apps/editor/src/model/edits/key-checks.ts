import type { LevelEntity } from '@zfx/level';
import type { Definitions } from '../definitions.js';
import { roleOf, withKeys, type Keys } from '../keys.js';
import { refuse } from './subjects.js';

const OUTLINE_KEY = /^_tb_(?:id|type|group|layer)$/;

export function checkKey(key: string): void {
  if (!key.trim()) refuse('A key needs a name.');
  if (OUTLINE_KEY.test(key)) refuse(`"${key}" is set by grouping, and by layers.`);
}

/** A class that the user may give an entity. A family such as `light*` gives its stem. */
export function newClass(classname: string | undefined): string {
  const name = classname?.trim().replace(/\*$/, '') || refuse('An entity needs its classname.');
  if (/^worldspawn$/i.test(name)) refuse('A level has only one worldspawn.');
  if (/^func_group$/i.test(name)) refuse('Group the objects to make a func_group.');
  return name;
}

/** Clearing a key that is not text removes it, so that its default applies. */
export function setChecked(definitions: Definitions, start: LevelEntity, keys: Keys): LevelEntity {
  let entity = start;
  for (const [key, given] of Object.entries(keys)) {
    checkKey(key);
    if (withKeys(entity, { [key]: given }) === entity) continue;
    let value = given;
    if (key === 'classname') {
      const role = roleOf(entity);
      if (role === 'layer' || role === 'group') refuse(`A ${role} keeps its class.`);
      value = newClass(given);
    }
    const fault = value === undefined ? undefined : definitions.faultOf(entity, key, value);
    if (fault && (value!.trim() || key === 'origin')) refuse(`"${key}" ${fault}.`);
    entity = withKeys(entity, { [key]: fault ? undefined : value });
  }
  return entity;
}
