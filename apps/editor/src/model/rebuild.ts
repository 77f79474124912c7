import type { LevelDocument, LevelEntity, Portal } from '@zfx/level';
import type { ItemIndex } from './item-index.js';
import { withField } from './keys.js';
import { listOf, LISTS } from './nodes.js';
import type { Id, Item, ItemKind, ItemNode } from './types.js';

/** Up to so many changes in a list are looked for one by one, which beats hashing all of it. */
const FEW = 8;

/** The document with what was written. Only the lists on the way to a change are made anew. */
export function rebuild(
  index: ItemIndex,
  written: ReadonlyMap<Id, Item | undefined>,
): LevelDocument {
  const now = (id: Id): Item | undefined => (written.has(id) ? written.get(id) : index.get(id));
  /** By owner, those of its present and former members that differ. 0 is the document. */
  const touched = new Map<Id, Set<Id>>();
  const touch = (id: Id): void => {
    for (const item of [index.get(id), now(id)]) {
      if (!item) continue;
      const members = touched.get(item.owner);
      if (members) members.add(id);
      else {
        touched.set(item.owner, new Set([id]));
        if (item.owner) touch(item.owner);
      }
    }
  };
  for (const id of written.keys()) touch(id);

  const listFor = (owner: Id, kind: ItemKind, base: readonly ItemNode[]): readonly ItemNode[] => {
    const replaced = new Map<ItemNode, ItemNode | undefined>();
    const added: ItemNode[] = [];
    for (const id of touched.get(owner) ?? []) {
      const before = index.get(id);
      const after = now(id);
      if ((after ?? before)!.kind !== kind) continue;
      const node = after?.owner === owner ? nodeFor(after) : undefined;
      if (before?.owner !== owner) added.push(node!);
      else if (node !== before.node) replaced.set(before.node, node);
    }
    if (replaced.size + added.length === 0) return base;
    let list: (ItemNode | undefined)[];
    if (replaced.size > FEW)
      list = base.map((old) => (replaced.has(old) ? replaced.get(old) : old));
    else {
      list = base.slice();
      for (const [old, node] of replaced) list[base.indexOf(old)] = node;
    }
    if ([...replaced.values()].includes(undefined)) list = list.filter((node) => node);
    return (added.length > 0 ? list.concat(added) : list) as ItemNode[];
  };

  const nodeFor = ({ id, kind, node }: Item): ItemNode => {
    if (kind !== 'entity' && kind !== 'mesh') return node;
    let holder = node as LevelEntity;
    for (const [inner, name] of LISTS) {
      if (kind === 'mesh' && inner !== 'polygon') continue;
      const list = listFor(id, inner, listOf(index.get(id)?.node, name));
      if (list.length === 0 && !holder[name]?.length) continue;
      const isOptional = kind === 'entity' && (inner === 'polygon' || inner === 'mesh');
      holder = withField(holder, name, list.length || !isOptional ? (list as never) : undefined);
    }
    return index.claim(holder, id);
  };

  const { document } = index;
  const entities = listFor(0, 'entity', document.entities) as LevelEntity[];
  const lastPortals = document.portals ?? [];
  const portals = listFor(0, 'portal', lastPortals) as Portal[];
  const next = withField(document, 'entities', entities);
  if (portals === lastPortals) return next;
  return withField(next, 'portals', portals.length > 0 ? portals : undefined);
}
