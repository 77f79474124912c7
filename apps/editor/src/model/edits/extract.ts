import type { LevelDocument, LevelEntity, Portal } from '@zfx/level';
import { createEntity, isFolder, withField, withKeys } from '../keys.js';
import { LISTS } from '../nodes.js';
import type { Context } from '../store.js';
import type { EntityItem, Id, Item, ItemNode } from '../types.js';
import { some, wholeSelection } from './subjects.js';

export interface Extract {
  readonly document: LevelDocument;
  /** The group or layer that each outermost object came from. */
  readonly homes: ReadonlyMap<ItemNode, Id>;
}

const LOOSE = { _tb_group: undefined, _tb_layer: undefined };

/** The selection as a level. Some of a door's brushes make a door; some of a mesh's polygons, no mesh. */
export function extract(context: Context, ids = wholeSelection(context)): Extract {
  const { index } = context;
  const world = createEntity('worldspawn');
  const entities = [world];
  const portals: Portal[] = [];
  const homes = new Map<ItemNode, Id>();
  const partial = new Map<Id, LevelEntity>();

  const holderFor = (shape: Item): LevelEntity => {
    const owner = index.get(shape.owner)!;
    if (owner.kind === 'mesh') return holderFor(owner);
    const { id, node, role } = owner as EntityItem;
    if (isFolder(role)) return world;
    if (!partial.has(id)) {
      const part = { ...withKeys(node, LOOSE), brushes: [], patches: [], polygons: [], meshes: [] };
      partial.set(id, part);
      entities.push(part);
      homes.set(part, index.folderOf(id));
    }
    return partial.get(id)!;
  };

  const items = some(index.outermost(ids)).sort((a, b) => a.id - b.id);
  for (const item of items) {
    let { node } = item;
    if (item.kind === 'portal') portals.push(item.node);
    else if (item.kind === 'entity') {
      entities.push((node = withKeys(item.node, LOOSE)));
      for (const member of index.itemsOf(index.expand([item.id])).slice(1)) {
        if (member.kind === 'entity') entities.push(member.node);
      }
    } else {
      const [holder, sector] = [holderFor(item), index.sectorOf(item.id)];
      node = withField(node, 'sector', sector === holder.sector ? undefined : sector);
      const [, name] = LISTS.find(([kind]) => kind === item.kind)!;
      (holder[name] ??= []).push(node as never);
    }
    homes.set(node, index.folderOf(item.id));
  }

  const inside = index.expand(items.map(({ id }) => id));
  const used = new Set(Array.from(inside, (id) => index.sectorOf(id)));
  for (const { sector } of partial.values()) used.add(sector);
  const sectors = index.document.sectors?.filter(({ name }) => used.has(name)) ?? [];
  const document: LevelDocument = { entities };
  if (sectors.length > 0) document.sectors = sectors;
  if (portals.length > 0) document.portals = portals;
  return { document, homes };
}
