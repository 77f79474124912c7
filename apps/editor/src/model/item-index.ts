import type { LevelDocument } from '@zfx/level';
import { emptyBox, growBox, type Box } from '@zfx/level/geometry';
import { isFolder } from './keys.js';
import { once } from './memory.js';
import { createItem, isLayer, isLeaf, leafBox, listOf, LISTS } from './nodes.js';
import { buildOutline, outlineKeys, type Outline } from './outline.js';
import type { Change, EntityItem, Id, Item, ItemKind, ItemNode } from './types.js';

/**
 * The objects of one document by id. It follows to any other document by comparing the two, list
 * by list, so an edit and its undoing alike cost only what differs.
 */
export class ItemIndex {
  document: LevelDocument = { entities: [] };
  nextId = 1;
  /** Grows when something comes, goes, or changes its place in the outline. */
  structure = 0;
  /** Grows with `structure`, and when any entity's keys change. */
  keys = 0;
  readonly #items = new Map<Id, Item>();
  #ids = new WeakMap<ItemNode, Id>();
  /** What each object was when the changes were last taken. */
  readonly #earlier = new Map<Id, Item | undefined>();
  #outline: Outline | undefined;
  #entities: EntityItem[] | undefined;
  #sectorsInside: Map<Id, Set<string | undefined>> | undefined;
  readonly #shapesBox = once(({ node }: Item): Box =>
    this.boxOf(LISTS.flatMap(([, name]) => listOf(node, name).map((shape) => this.idOf(shape)))),
  );

  get(id: Id): Item | undefined {
    return this.#items.get(id);
  }

  all(): Iterable<Item> {
    return this.#items.values();
  }

  idOf(node: ItemNode): Id {
    return this.#ids.get(node) ?? 0;
  }

  /** Binds a node to an id. A node stands for one object, so one that is taken is copied. */
  claim<Node extends ItemNode>(node: Node, id: Id): Node {
    const own = (this.#ids.get(node) ?? id) === id ? node : { ...node };
    this.#ids.set(own, id);
    return own;
  }

  /** In the document's order. */
  entities(): readonly EntityItem[] {
    this.#entities ??= this.document.entities.map(
      (node) => this.get(this.idOf(node)) as EntityItem,
    );
    return this.#entities;
  }

  get outline(): Outline {
    return (this.#outline ??= buildOutline(this.entities()));
  }

  parentOf(id: Id): Id | undefined {
    return this.get(id)?.owner || this.outline.parents.get(id);
  }

  /** From its parent up to its layer. */
  ancestorsOf(id: Id): Id[] {
    const ids: Id[] = [];
    for (let at = this.parentOf(id); at !== undefined; at = this.parentOf(at)) ids.push(at);
    return ids;
  }

  childrenOf(id: Id): Id[] {
    const item = this.get(id);
    if (item?.kind !== 'entity' && item?.kind !== 'mesh') return [];
    const ids = [...(this.outline.children.get(id) ?? [])];
    for (const [, name] of LISTS) {
      for (const node of listOf(item.node, name)) ids.push(this.idOf(node));
    }
    return ids;
  }

  /** The nearest group or layer above it. */
  folderOf(id: Id): Id {
    const found = this.ancestorsOf(id).find((above) => {
      const item = this.get(above)!;
      return item.kind === 'entity' && isFolder(item.role);
    });
    return found ?? this.outline.world;
  }

  /** They and all that they hold. */
  expand(ids: Iterable<Id>): Set<Id> {
    const all = new Set(ids);
    for (const id of all) for (const child of this.childrenOf(id)) all.add(child);
    return all;
  }

  leavesOf(ids: Iterable<Id>): Item[] {
    return this.itemsOf(this.expand(ids)).filter(isLeaf);
  }

  itemsOf(ids: Iterable<Id>): Item[] {
    return Array.from(ids, (id) => this.get(id)).filter((item) => item !== undefined);
  }

  /** Without those that are inside another of them. */
  outermost(ids: ReadonlySet<Id>): Item[] {
    return this.itemsOf(ids).filter(({ id }) => !this.ancestorsOf(id).some((up) => ids.has(up)));
  }

  boxOf(ids: Iterable<Id>): Box {
    const box = emptyBox();
    const items = this.itemsOf(ids);
    for (const item of items) {
      const own = isLeaf(item) ? leafBox(item) : this.#shapesBox(item);
      if (own[0] <= own[3]) growBox(box, own);
      for (const member of this.outline.children.get(item.id) ?? []) items.push(this.get(member)!);
    }
    return box;
  }

  sectorOf(id: Id): string | undefined {
    for (let item = this.get(id); item; item = this.get(item.owner)) {
      if (item.node.sector !== undefined) return item.node.sector;
    }
    return undefined;
  }

  /**
   * By group, mesh and brush entity, the sectors of all that it holds. `undefined` among them stands
   * for what is in none.
   */
  sectorsInside(): ReadonlyMap<Id, ReadonlySet<string | undefined>> {
    if (this.#sectorsInside) return this.#sectorsInside;
    const inside = new Map<Id, Set<string | undefined>>();
    for (const item of this.all()) {
      if (!isLeaf(item)) continue;
      const sector = this.sectorOf(item.id);
      for (let at = this.parentOf(item.id); at !== undefined; at = this.parentOf(at)) {
        const sectors = inside.get(at) ?? new Set();
        if (sectors.has(sector) || isLayer(this.get(at))) break;
        inside.set(at, sectors.add(sector));
      }
    }
    return (this.#sectorsInside = inside);
  }

  /** Empties the index. Ids are not used again, so what others keep by id cannot be mistaken. */
  clear(): void {
    this.follow({ entities: [] });
    this.#ids = new WeakMap();
  }

  follow(next: LevelDocument): void {
    const last = this.document;
    if (next === last) return;
    const gone = new Set<Id>();
    const come: Item[] = [];
    this.#compare('entity', last.entities, next.entities, 0, gone, come);
    this.#compare('portal', last.portals ?? [], next.portals ?? [], 0, gone, come);
    for (const item of come) {
      gone.delete(item.id);
      this.#put(item.id, item);
    }
    for (const id of gone) this.#put(id, undefined);
    this.document = next;
    this.#entities = this.#sectorsInside = undefined;
  }

  takeChanges(): Change[] {
    const changes: Change[] = [];
    for (const [id, before] of this.#earlier) {
      const after = this.get(id);
      if (before !== after) changes.push({ id, before, after });
    }
    this.#earlier.clear();
    return changes;
  }

  #put(id: Id, item: Item | undefined): void {
    const last = this.get(id);
    if (!this.#earlier.has(id)) this.#earlier.set(id, last);
    const same = [last, this.#earlier.get(id)].find(
      (known) => known?.node === item?.node && known?.owner === item?.owner,
    );
    if (item) this.#items.set(id, same ?? item);
    else this.#items.delete(id);

    if (last?.kind === 'entity' && item?.kind === 'entity' && last.role === item.role) {
      if (last.node.properties === item.node.properties) return;
      this.keys++;
      if (outlineKeys(last.node) === outlineKeys(item.node)) return;
    }
    if (last?.kind === 'entity' || item?.kind === 'entity') this.#outline = undefined;
    else if (last?.owner === item?.owner) return;
    this.structure++;
    this.keys++;
  }

  #compare(
    kind: ItemKind,
    before: readonly ItemNode[],
    after: readonly ItemNode[],
    owner: Id,
    gone: Set<Id>,
    come: Item[],
  ): void {
    if (before === after) return;
    // A node that stands as far from the start, or from the end, in both lists has not changed.
    const shift = after.length - before.length;
    const old = new Map<Id, ItemNode>();
    for (let i = 0; i < before.length; i++) {
      const node = before[i];
      if (node === after[i] || (i + shift >= 0 && node === after[i + shift])) continue;
      old.set(this.idOf(node), node);
    }
    const descend = (id: Id, from: ItemNode | undefined, to: ItemNode | undefined): void => {
      if (kind !== 'entity' && kind !== 'mesh') return;
      for (const [inner, name] of LISTS) {
        this.#compare(inner, listOf(from, name), listOf(to, name), id, gone, come);
      }
    };
    for (let i = 0; i < after.length; i++) {
      const node = after[i];
      if (node === before[i] || (i - shift >= 0 && node === before[i - shift])) continue;
      let id = this.idOf(node);
      if (!id) this.#ids.set(node, (id = this.nextId++));
      const was = old.get(id);
      old.delete(id);
      if (was === node) continue;
      come.push(createItem(id, kind, node, owner));
      descend(id, was, node);
    }
    for (const [id, node] of old) {
      gone.add(id);
      descend(id, node, undefined);
    }
  }
}
