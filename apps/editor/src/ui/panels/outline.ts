// The outliner's rows. Only open branches are walked, and labels are left to the rows in sight.
import { search } from '../../actions/search.js';
import type { Editor, Id, Item } from '../../model/index.js';

export type Heading = 'Sectors' | 'Layers' | 'Portals';

export type OutlineRow = {
  /** Lasts through edits, so that a branch stays open. */
  readonly key: string;
  readonly depth: number;
  /** Undefined for a leaf. */
  readonly isOpen?: boolean | undefined;
} & (
  | { readonly kind: 'heading'; readonly title: Heading }
  | { readonly kind: 'sector'; readonly name: string; readonly owned: readonly Id[] }
  | { readonly kind: 'layer'; readonly id: Id }
  | { readonly kind: 'item'; readonly id: Id; readonly isUnderSector?: boolean }
  | { readonly kind: 'shapes'; readonly ids: readonly Id[] }
);

/** More loose shapes than this get a folder, so that they do not bury the entities. */
const MAX_LOOSE = 8;

const isShape = ({ kind }: Item): boolean =>
  kind === 'brush' || kind === 'patch' || kind === 'polygon';

/** @param flipped The keys of branches that the user opened; or closed, of those that start open. */
export function outline(editor: Editor, flipped: ReadonlySet<string>): OutlineRow[] {
  const rows: OutlineRow[] = [];
  /** An object has a row under its layer, and another under its sector. */
  let isUnderSector = false;
  const addAll = (ids: readonly Id[], owner: string, depth: number): void => {
    const items = ids.map((id) => editor.item(id)!);
    const shapes = items.filter(isShape);
    const others = items.filter((item) => !isShape(item));
    const isFolded = shapes.length > MAX_LOOSE && others.length > 0;
    if (isFolded) {
      const key = `shapes ${owner}`;
      const isOpen = flipped.has(key);
      rows.push({ kind: 'shapes', key, depth, isOpen, ids: shapes.map(({ id }) => id) });
      if (isOpen) for (const item of shapes) addItem(item, depth + 1);
    }
    for (const item of isFolded ? others : [...others, ...shapes]) addItem(item, depth);
  };
  const addItem = (item: Item, depth: number): void => {
    const { id } = item;
    const key = isUnderSector ? `owned ${id}` : String(id);
    const isBranch =
      item.kind === 'mesh' ||
      (item.kind === 'entity' && ['group', 'door', 'solid'].includes(item.role));
    const isOpen = isBranch ? flipped.has(key) : undefined;
    rows.push({ kind: 'item', key, depth, id, isOpen, isUnderSector });
    if (isOpen) addAll(editor.childrenOf(id), key, depth + 1);
  };
  const addHeading = (title: Heading): boolean => {
    const isOpen = !flipped.has(title);
    rows.push({ kind: 'heading', key: title, depth: 0, title, isOpen });
    return isOpen;
  };

  const { portals = [] } = editor.document.peek();
  if (addHeading('Sectors')) {
    isUnderSector = true;
    for (const [name, owned] of editor.sectorContents()) {
      const key = `sector ${name}`;
      const isOpen = owned.length > 0 ? flipped.has(key) : undefined;
      rows.push({ kind: 'sector', key, depth: 1, name, owned, isOpen });
      if (isOpen) addAll(owned, key, 2);
    }
    isUnderSector = false;
  }
  if (portals.length > 0 && addHeading('Portals')) {
    for (const portal of portals) addItem(editor.item(editor.idOf(portal))!, 1);
  }
  if (addHeading('Layers')) {
    for (const { id } of editor.layers.peek()) {
      const key = `layer ${id}`;
      const isOpen = !flipped.has(key);
      rows.push({ kind: 'layer', key, depth: 1, id, isOpen });
      if (isOpen) addAll(editor.childrenOf(id), key, 2);
    }
  }
  return rows;
}

export interface Revealed {
  /** Of the object's row. */
  readonly key: string;
  /** The branches to flip, and those to leave unflipped, for the row to be there. */
  readonly flipped: Set<string>;
}

/** Under its sector if that is open or active, and else under its layer. */
export function revealing(editor: Editor, id: Id, flipped: ReadonlySet<string>): Revealed {
  const next = new Set(flipped);
  const item = editor.item(id);
  const path = [id];
  for (let at = editor.parentOf(id); at; at = editor.parentOf(at)) path.push(at);
  const sector = openSectorOf(editor, path, flipped);
  const keyOf = (each: Id): string => (sector ? `owned ${each}` : String(each));
  const holders = (sector ? path.slice(1, sector.top + 1) : path.slice(1, -1)).map(keyOf);
  for (const key of holders) next.add(key);
  const root = sector?.key ?? `layer ${path.at(-1)}`;
  if (sector) next.add(root);
  else for (const key of [item?.kind === 'portal' ? 'Portals' : 'Layers', root]) next.delete(key);
  if (item && isShape(item)) next.add(`shapes ${holders.at(0) ?? root}`);
  return { key: keyOf(id), flipped: next };
}

/** @param path An object, and all that hold it. `top` is the one of them that the sector lists. */
function openSectorOf(
  editor: Editor,
  path: readonly Id[],
  flipped: ReadonlySet<string>,
): { key: string; top: number } | undefined {
  const { sectors = [] } = editor.document.peek();
  const isOpen = (name: string): boolean =>
    flipped.has(`sector ${name}`) || name === editor.activeSector.peek();
  if (flipped.has('Sectors') || !sectors.some(({ name }) => isOpen(name))) return undefined;
  for (const [name, owned] of editor.sectorContents()) {
    const top = isOpen(name) ? path.findIndex((id) => owned.includes(id)) : -1;
    if (top >= 0) return { key: `sector ${name}`, top };
  }
  return undefined;
}

/** By label, and failing that by an entity's keys and values or a shape's textures. */
export function searchOutline(editor: Editor, query: string): OutlineRow[] {
  const notesOf = ({ kind, node }: Item): string => {
    if (kind === 'entity') return node.properties.flat().join(' ');
    if (kind === 'brush') return node.faces.map(({ texture }) => texture).join(' ');
    return kind === 'patch' || kind === 'polygon' ? node.texture : '';
  };
  const items = [...editor.items()]
    .filter((item) => item.kind !== 'entity' || (item.role !== 'world' && item.role !== 'layer'))
    .sort((a, b) => Number(isShape(a)) - Number(isShape(b)) || a.id - b.id);
  const sectors = search([...editor.sectorContents()], query, ([name]) => name);
  return [
    ...sectors.map(([name, owned]): OutlineRow => ({
      kind: 'sector',
      key: `sector ${name}`,
      depth: 0,
      name,
      owned,
    })),
    ...search(items, query, ({ id }) => editor.labelOf(id), notesOf).map(({ id }): OutlineRow => ({
      kind: 'item',
      key: String(id),
      depth: 0,
      id,
    })),
  ];
}
