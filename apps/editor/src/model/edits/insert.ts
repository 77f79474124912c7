import { entityValue, type LevelDocument, type LevelEntity, type MapPoint } from '@zfx/level';
import { emptyBox, growBox, type Box } from '@zfx/level/geometry';
import { boxCentre } from '../../geometry/vectors.js';
import { translation } from '../../geometry/index.js';
import type { PasteOptions } from '../commands.js';
import { nameOf } from '../definitions.js';
import type { DocumentDraft } from '../draft.js';
import { createEntity, folderKey, freeName, isFolder, roleOf, withField } from '../keys.js';
import { withKeys } from '../keys.js';
import { createItem, faultOf, isLeaf, leafBox, listOf, LISTS } from '../nodes.js';
import { buildOutline } from '../outline.js';
import type { Context } from '../store.js';
import { keepTargets } from '../tidy.js';
import type { EntityItem, Id, Item, ItemKind, ItemNode } from '../types.js';
import { transformed } from './orient.js';
import { finite, plural, some } from './subjects.js';

/** Every object of a document that is not the open one. They have no ids. */
export function looseItems(document: LevelDocument): Item[] {
  const items = [
    ...document.entities.map((node) => createItem(0, 'entity', node, 0)),
    ...(document.portals ?? []).map((node) => createItem(0, 'portal', node, 0)),
  ];
  for (const { node } of items) {
    for (const [kind, name] of LISTS) {
      for (const child of listOf(node, name)) items.push(createItem(0, kind, child, 0));
    }
  }
  return items;
}

/** Takes the middle of a box's base to a point, by whole steps along X and Y. */
export function offsetTo(box: Box, at: MapPoint, step: number): MapPoint {
  const [x, y] = boxCentre(box).map((value, axis) => {
    const far = at[axis] - value;
    return step > 0 ? Math.round(far / step) * step + 0 : far;
  });
  return [x, y, at[2] - box[2]];
}

export function boxOfItems(items: readonly Item[]): Box {
  return items.filter(isLeaf).reduce((box, leaf) => growBox(box, leafBox(leaf)), emptyBox());
}

/**
 * Gives copies names of their own. A button copied with its door opens the copy; a door copied
 * alone keeps its name, and so opens with the first.
 */
function createRenamer(
  { index, definitions }: Context,
  copies: readonly LevelEntity[],
): (entity: LevelEntity) => LevelEntity {
  const teamOf = (entity: LevelEntity): string =>
    roleOf(entity) === 'door' ? (entityValue(entity, 'team')?.toLowerCase() ?? '') : '';
  const aimsOf = (entity: LevelEntity): string[] =>
    definitions.targetsOf(entity).map(([, name]) => name);
  if (!copies.some((copy) => nameOf(copy) || teamOf(copy))) return (entity) => entity;
  const { entities } = index.document;
  const aimedAt = new Set(copies.flatMap(aimsOf));
  const taken = new Set(
    [...entities, ...copies].flatMap((e) => [nameOf(e), teamOf(e), ...aimsOf(e)]),
  );
  const renames = (read: typeof nameOf, needs: (name: string) => boolean): Map<string, string> => {
    const present = new Set(entities.map(read));
    const names = new Map<string, string>();
    for (const name of new Set(copies.map(read))) {
      if (!name || !present.has(name) || !needs(name)) continue;
      names.set(name, freeName(name, taken));
      taken.add(names.get(name)!);
    }
    return names;
  };
  const names = renames(nameOf, (name) => aimedAt.has(name));
  const teams = renames(teamOf, () => true);
  return (entity) => {
    const keys = [...definitions.targetsOf(entity), ['targetname', nameOf(entity)]]
      .map(([key, name]) => [key, names.get(name)])
      .concat([['team', teams.get(teamOf(entity))]]);
    return withKeys(
      entity,
      Object.fromEntries(keys.filter(([, name]) => name)) as Record<string, string>,
    );
  };
}

/**
 * Adds all of another document, and selects it. Its world and layers dissolve.
 * @param homes For a duplicate: where each outermost object goes.
 * @param into The sector that gets it all. Default: the active one, unless it brings several.
 */
export function insert(
  context: Context,
  draft: DocumentDraft,
  source: LevelDocument,
  { at, offset = [0, 0, 0] }: PasteOptions,
  homes?: ReadonlyMap<ItemNode, Id>,
  into?: string,
): void {
  const { index, store, workspace, definitions } = context;
  const items = looseItems(source);
  const broken = new Set(items.filter(faultOf).map(({ node }) => node));
  const sound = items.filter((item) => isLeaf(item) && !broken.has(item.node));
  const box = boxOfItems(some(sound, 'There is nothing in it to add.'));
  const { snap, textureLock } = store.toggles.peek();
  const start = at ? offsetTo(box, at, snap ? store.grid.peek() : 0) : [0, 0, 0];
  const shift = offset.map((value, axis) => value + start[axis]) as MapPoint;
  finite(...shift);
  const by = shift.some(Boolean) ? translation(shift) : undefined;

  const used = new Set(items.flatMap(({ node }) => node.sector ?? []));
  const sector = into ?? (used.size > 1 ? undefined : workspace.state.activeSector);
  if (sector === undefined && !homes) {
    const lacking = [...used].filter((name) => !draft.sectors.some((it) => it.name === name));
    const sectors = lacking.map(
      (name) => source.sectors?.find((it) => it.name === name) ?? { name },
    );
    const added = sectors.map((each) => withField(each, 'line', undefined));
    if (added.length > 0) draft.sectors = [...draft.sectors, ...added];
    draft.next.activeSector = undefined;
  }

  /** Adds an object and what it holds. Undefined if none of it is sound. */
  function add(kind: ItemKind, original: ItemNode, owner: Id, node = original): Id | undefined {
    const item = createItem(0, kind, node, 0);
    if (broken.has(original)) return undefined;
    const isGroup = item.kind === 'entity' && isFolder(item.role);
    if (!isGroup && !isLeaf(item) && !hasSound(node)) return undefined;
    let copy = by ? transformed(item, by, textureLock || !homes, definitions) : node;
    if (sector !== undefined) {
      // Only shapes have their owner's sector.
      const from = kind === 'entity' ? 0 : owner;
      copy = draft.inSector(copy, isGroup ? undefined : sector, from);
    }
    for (const [, name] of LISTS) if (name in copy) copy = { ...copy, [name]: [] };
    const id = draft.add(kind, copy as never, owner);
    addShapes(node, () => id);
    return id;
  }
  const hasSound = (node: ItemNode): boolean =>
    LISTS.some(([kind, name]) =>
      listOf(node, name).some((child) => (kind === 'mesh' ? hasSound(child) : !broken.has(child))),
    );
  const addShapes = (node: ItemNode, ownerFor: (shape: ItemNode) => Id): Id[] =>
    LISTS.flatMap(([kind, name]) =>
      listOf(node, name).flatMap((shape) => add(kind, shape, ownerFor(shape)) ?? []),
    );

  const homeOf = (node: ItemNode): Id => homes?.get(node) ?? draft.home;
  const rename = createRenamer(context, source.entities);
  const entities = [createEntity('worldspawn'), ...source.entities].map(
    (node, i) => createItem(i, 'entity', node, 0) as EntityItem,
  );
  const { layers, children } = buildOutline(entities);
  const outermost = layers.flatMap((layer) => addShapes(entities[layer].node, homeOf));
  const queue = layers.flatMap((layer) => (children.get(layer) ?? []).map((i) => [i, 0]));
  for (const [i, group] of queue) {
    const { node, role } = entities[i];
    let copy = rename(node);
    if (role === 'group' && (entityValue(node, '_tb_id') ?? folderKey(node)) !== undefined) {
      // A copy is a group of its own: TrenchBroom would overwrite it from those it was linked to.
      const unlinked = { _tb_linked_group_id: undefined, _tb_transformation: undefined };
      copy = withKeys(copy, { _tb_id: draft.freshFolderKey(), ...unlinked });
    }
    const id = add('entity', node, group || homeOf(node), copy);
    if (id === undefined) continue;
    if (!group) outermost.push(id);
    for (const child of children.get(i) ?? []) queue.push([child, id]);
  }

  const portals = (source.portals ?? []).filter((portal) => !broken.has(portal));
  const present = new Set(index.document.portals?.map(({ id }) => id));
  let last = [...present, ...portals.map(({ id }) => id)].reduce((a, b) => Math.max(a, b), 0);
  const numbers = new Map<number, number>();
  const fresh = portals.map(({ id }) => {
    const number = present.has(id) || numbers.has(id) ? ++last : id;
    if (!numbers.has(id)) numbers.set(id, number);
    return number;
  });
  portals.forEach((portal, i) => {
    const kept = keepTargets(portal, (id) => numbers.has(id) || homes !== undefined);
    const targets = kept.targets?.map((id) => numbers.get(id) ?? id);
    outermost.push(
      add('portal', portal, 0, withField({ ...kept, id: fresh[i] }, 'targets', targets))!,
    );
  });

  draft.select(outermost);
  if (['face', 'vertex'].includes(workspace.state.mode)) draft.next.mode = 'object';
  if (broken.size > 0)
    workspace.say(`Left out ${plural(broken.size, 'object')} with no valid shape.`);
}
