import { entityValue, type LevelEntity } from '@zfx/level';
import { folderKey, isFolder } from './keys.js';
import { isLayer } from './nodes.js';
import type { EntityItem, Id } from './types.js';

/** Which group or layer each entity is in. */
export interface Outline {
  readonly world: Id;
  readonly layers: readonly Id[];
  readonly parents: ReadonlyMap<Id, Id>;
  readonly children: ReadonlyMap<Id, readonly Id[]>;
}

/** All of an entity's keys that its place in the outline, and its layer's state, depend on. */
export function outlineKeys({ properties }: LevelEntity): string {
  let text = '';
  for (const [key, value] of properties) {
    if (key.startsWith('_tb_') && key !== '_tb_transformation') text += `${key}\n${value}\n`;
  }
  return text;
}

/** What names no folder, or would be inside itself, is in the default layer. */
export function buildOutline(entities: readonly EntityItem[]): Outline {
  const world = entities.find(({ role }) => role === 'world')!.id;
  const folders = new Map<string | undefined, Id>();
  for (const { id, node, role } of entities) {
    const key = isFolder(role) ? entityValue(node, '_tb_id') : undefined;
    if (key !== undefined) folders.set(key, id);
  }
  const layers = [world];
  const parents = new Map<Id, Id>();
  const children = new Map<Id, Id[]>();
  for (const entity of entities) {
    const { id } = entity;
    if (isLayer(entity)) {
      if (id !== world) layers.push(id);
      continue;
    }
    let parent = folders.get(folderKey(entity.node)) ?? world;
    if (entity.role === 'group') {
      let above: Id | undefined = parent;
      while (above !== undefined && above !== id) above = parents.get(above);
      if (above === id) parent = world;
    }
    parents.set(id, parent);
    if (!children.get(parent)?.push(id)) children.set(parent, [id]);
  }
  return { world, layers, parents, children };
}
