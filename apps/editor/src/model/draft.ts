import { entityValue, type LevelDocument, type LevelEntity, type Sector } from '@zfx/level';
import { Refusal } from '../geometry/index.js';
import type { ItemIndex } from './item-index.js';
import { folderKey, isFolder, withField, withKeys } from './keys.js';
import { createItem, faultOf, isLeaf, listOf, LISTS } from './nodes.js';
import { rebuild } from './rebuild.js';
import { layerFlag, toSelection, type State } from './state.js';
import type { Draft, EntityItem, Id, Item, ItemKind, ItemNode, NodeOf } from './types.js';
import type { Selection } from './types.js';

/** Writes over an index without touching it, so a refused edit leaves no trace. */
export class DocumentDraft implements Draft {
  /** What else the edit changes. */
  readonly next: { -readonly [Key in keyof State]?: State[Key] } = {};
  sectors: readonly Sector[];
  readonly #index: ItemIndex;
  readonly #state: State;
  readonly #written = new Map<Id, Item | undefined>();
  #lastFolderKey: number | undefined;

  constructor(index: ItemIndex, state: State) {
    this.#index = index;
    this.#state = state;
    this.sectors = index.document.sectors ?? [];
  }

  get written(): ReadonlyMap<Id, Item | undefined> {
    return this.#written;
  }

  /** Where new objects go. */
  get home(): Id {
    const { openGroup, currentLayer } = this.#state;
    if (openGroup !== undefined) return openGroup;
    for (const flag of ['hidden', 'locked'] as const) {
      if (layerFlag(this.#index, currentLayer, flag)) this.refuse(`The current layer is ${flag}.`);
    }
    return currentLayer;
  }

  get(id: Id): Item | undefined {
    const item = this.#written.has(id) ? this.#written.get(id) : this.#index.get(id);
    return item?.owner && !this.get(item.owner) ? undefined : item;
  }

  entity(id: Id): EntityItem {
    const item = this.#need(id);
    return item.kind === 'entity' ? item : this.refuse('That is not an entity.');
  }

  set(id: Id, node: ItemNode): void {
    const last = this.#need(id);
    if (node === last.node) return;
    const item = createItem(id, last.kind, this.#index.claim(node, id), last.owner);
    if (
      last.kind === 'entity' &&
      (last.role === 'world') !== ((item as EntityItem).role === 'world')
    ) {
      this.refuse('A level has one worldspawn, which keeps its class.');
    }
    // What came broken from a file may stay so.
    const fault = faultOf(item);
    if (fault && !faultOf(last)) this.refuse(fault);
    this.#written.set(id, item);
  }

  /** @param owner For an entity its group or layer, or 0 to leave its keys as they are. */
  add<Kind extends ItemKind>(kind: Kind, node: NodeOf<Kind>, owner?: Id): Id {
    const id = this.#index.nextId++;
    let own: ItemNode = withField<ItemNode, 'line'>(node, 'line', undefined);
    if (owner === undefined && own.sector === undefined) {
      const item = createItem(id, kind, own, 0);
      if (item.kind !== 'entity' || !isFolder(item.role)) {
        own = withField(own, 'sector', this.#state.activeSector);
      }
    }
    const holder = kind === 'portal' ? 0 : (owner ?? this.home);
    const isShape = kind !== 'portal' && kind !== 'entity';
    if (isShape) this.#checkOwner(kind, holder);
    else if (holder) own = this.#inFolder(own as LevelEntity, holder);
    const item = createItem(id, kind, this.#index.claim(own, id), isShape ? holder : 0);
    const fault = faultOf(item);
    if (fault) this.refuse(fault);
    this.#written.set(id, item);
    for (const [inner, name] of LISTS) {
      for (const child of listOf(own, name)) this.add(inner, child as NodeOf<typeof inner>, id);
    }
    return id;
  }

  /** Also an entity, to a group or layer. A shape stays in its sector. */
  moveTo(id: Id, owner: Id): void {
    const item = this.#need(id);
    if (item.kind === 'entity') return this.set(id, this.#inFolder(item.node, owner));
    if (item.kind === 'portal' || item.owner === owner) return;
    this.#checkOwner(item.kind, owner);
    const node = this.inSector(item.node, this.sectorOf(id), owner);
    this.#written.set(id, createItem(id, item.kind, this.#index.claim(node, id), owner));
  }

  sectorOf(id: Id): string | undefined {
    const item = this.get(id);
    return item && (item.node.sector ?? this.sectorOf(item.owner));
  }

  /** The node as a member of a sector. What it would have from its owner, it does not state. */
  inSector<Node extends ItemNode>(node: Node, sector: string | undefined, owner: Id): Node {
    return withField(node, 'sector', sector === this.sectorOf(owner) ? undefined : sector);
  }

  remove(id: Id): void {
    const item = this.get(id);
    if (!item) return;
    if (id === this.#index.outline.world) this.refuse('The world cannot be deleted.');
    this.#written.set(id, undefined);
    if (item.kind !== 'entity') return;
    const key = entityValue(item.node, '_tb_id');
    for (const child of this.#index.outline.children.get(id) ?? []) {
      const member = this.get(child) as EntityItem | undefined;
      if (member && folderKey(member.node) === key) this.remove(child);
    }
  }

  select(selection: Iterable<Id> | Partial<Selection>): void {
    this.next.selection = toSelection(selection);
  }

  refuse(reason: string): never {
    throw new Refusal(reason);
  }

  /** A `_tb_id` that nothing has, or points to. */
  freshFolderKey(): string {
    this.#lastFolderKey ??= this.#index.document.entities
      .flatMap((entity) => [entityValue(entity, '_tb_id'), folderKey(entity)].map(Number))
      .filter((key) => key < 2 ** 31)
      .reduce((most, key) => Math.max(most, Math.floor(key)), 0);
    return String(++this.#lastFolderKey);
  }

  finish(): LevelDocument {
    const document = rebuild(this.#index, this.#written);
    if (this.sectors === document.sectors) return document;
    if (this.sectors.length === 0 && !document.sectors?.length) return document;
    return withField(document, 'sectors', this.sectors.length ? [...this.sectors] : undefined);
  }

  #need(id: Id): Item {
    return this.get(id) ?? this.refuse('That object is no longer there.');
  }

  #checkOwner(kind: ItemKind, owner: Id): void {
    const item = this.#need(owner);
    if (item.kind === 'entity' || (item.kind === 'mesh' && kind === 'polygon')) return;
    this.refuse(`A ${isLeaf(item) ? item.kind : 'mesh'} cannot hold a ${kind}.`);
  }

  #inFolder(entity: LevelEntity, folder: Id): LevelEntity {
    const { node, role } = this.entity(folder);
    if (!isFolder(role)) this.refuse('Only a group or a layer can hold an entity.');
    let key = role === 'world' ? undefined : entityValue(node, '_tb_id');
    if (role !== 'world' && key === undefined) {
      // Radiant's groups hold only shapes, and have no id.
      key = this.freshFolderKey();
      const name = entityValue(node, '_tb_name') ?? role;
      this.set(folder, withKeys(node, { _tb_type: `_tb_${role}`, _tb_name: name, _tb_id: key }));
    }
    return withKeys(entity, {
      _tb_group: role === 'group' ? key : undefined,
      _tb_layer: role === 'layer' ? key : undefined,
    });
  }
}
