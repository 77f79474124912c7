import type { ReadonlySignal, Signal } from '@preact/signals';
import type { Brush, BrushFace, FreePolygon, LevelDocument, LevelEntity } from '@zfx/level';
import type { MapPoint, Patch, PolygonMesh, Portal } from '@zfx/level';
import type { EntityDefinition } from '@zfx/world';

/** Names an object through every edit, undo and redo. Above 0; not saved. */
export type Id = number;

/** X, Y or Z of map space. */
export type Axis = 0 | 1 | 2;

export interface Bounds {
  readonly min: MapPoint;
  readonly max: MapPoint;
}

/** `point` is any other entity without shapes, and `solid` any other with them. */
export type EntityRole =
  'world' | 'layer' | 'group' | 'light' | 'spawn' | 'door' | 'point' | 'solid';

interface ItemOf<Kind, Node> {
  readonly id: Id;
  readonly kind: Kind;
  /** The document's own object. Never change it. */
  readonly node: Node;
  /** The entity or mesh whose list holds it; 0 for entities and portals. */
  readonly owner: Id;
}

export type EntityItem = ItemOf<'entity', LevelEntity> & { readonly role: EntityRole };

/** An object of the document. It is the same item until its node or owner changes. */
export type Item =
  | ItemOf<'brush', Brush>
  | ItemOf<'patch', Patch>
  | ItemOf<'polygon', FreePolygon>
  | ItemOf<'mesh', PolygonMesh>
  | ItemOf<'portal', Portal>
  | EntityItem;

export type ItemKind = Item['kind'];
export type ItemNode = Item['node'];
export type NodeOf<Kind extends ItemKind> = Extract<Item, { kind: Kind }>['node'];

/** A face of a brush, by its place in `faces`. */
export interface FaceRef {
  readonly id: Id;
  readonly face: number;
}

/** A corner of a brush, polygon or portal, or a patch's control point. */
export interface VertexRef {
  readonly id: Id;
  readonly point: MapPoint;
}

/**
 * What a click takes. `object` takes anything: the outermost closed group, a whole mesh, or one
 * brush of a door. `entity` takes the whole door; `polygon` reaches into meshes.
 */
export type SelectionMode =
  'object' | 'face' | 'vertex' | 'polygon' | 'mesh' | 'portal' | 'light' | 'entity' | 'spawn';

export type SelectHow = 'replace' | 'add' | 'remove' | 'toggle';

/** Faces exclude objects. Vertices go with objects, and then are what transforms act on. */
export interface Selection {
  /** As chosen: a group or a mesh stands for all in it. */
  readonly objects: ReadonlySet<Id>;
  readonly faces: readonly FaceRef[];
  readonly vertices: readonly VertexRef[];
}

export interface Toggles {
  readonly grid: boolean;
  readonly snap: boolean;
  readonly textureLock: boolean;
  readonly vertices: boolean;
  readonly normals: boolean;
  /** Whether the 3D view shows only outlines. */
  readonly wireframe: boolean;
  /** Whether the 3D view sees into rooms from outside. */
  readonly cutaway: boolean;
  /** The names of entities. */
  readonly labels: boolean;
  readonly inactiveSectors: boolean;
  /** Whether the 3D view shows hidden objects. */
  readonly hiddenIn3d: boolean;
  readonly lit: boolean;
  readonly links: boolean;
}

export interface Message {
  readonly kind: 'info' | 'refusal';
  readonly text: string;
}

/** One object's change. Without `before` it is new; without `after` it is gone. */
export interface Change {
  readonly id: Id;
  readonly before: Item | undefined;
  readonly after: Item | undefined;
}

/** The next document, in the making. Reads see what was written. */
export interface Draft {
  /** Replaces a node and keeps its id. Of an entity or a mesh, the lists of shapes are ignored. */
  set(id: Id, node: ItemNode): void;
  get(id: Id): Item | undefined;
  /** @param owner Default: the open group, or else the current layer; and the active sector. */
  add<Kind extends ItemKind>(kind: Kind, node: NodeOf<Kind>, owner?: Id): Id;
  /** Hands a shape to another entity or mesh. */
  moveTo(id: Id, owner: Id): void;
  /** With all that it holds. Meshes, groups and brush entities left empty go too. */
  remove(id: Id): void;
  /** What is selected afterwards. By default, what remains of the selection. */
  select(selection: Iterable<Id> | Partial<Selection>): void;
  /** Ends the edit, which changes nothing, and shows the reason. */
  refuse(reason: string): never;
}

/** Many tries that end as one step of the history. */
export interface Transaction {
  /**
   * Runs edits on the state AT THE START, so pass the whole offset of a drag each time.
   * If one is refused, the last accepted try stays, and this returns false.
   */
  update(edits: () => unknown): boolean;
  commit(): void;
  cancel(): void;
}

/** Such as that of a texture's image. */
export interface OutsideChange {
  undo(): void;
  redo(): void;
}

export interface History {
  /** The labels of the steps that undo and redo would take. */
  readonly undo: string | undefined;
  readonly redo: string | undefined;
}

export interface EditorOptions {
  /** Default: an empty level. */
  readonly document?: LevelDocument;
  /** Default: the deathmatch's. */
  readonly definitions?: readonly EntityDefinition[];
  /** Texels. Needed to fit a texture, and to map polygons. Unknown ones count as 64 by 64. */
  readonly textureSize?: (name: string) => { width: number; height: number } | undefined;
}

export interface Store {
  readonly document: ReadonlySignal<LevelDocument>;
  readonly selection: ReadonlySignal<Selection>;
  /** The selected objects with all that they hold: what to highlight. */
  readonly selected: ReadonlySignal<ReadonlySet<Id>>;
  /** Around the selected vertices, or else faces, or else objects. */
  readonly selectionBounds: ReadonlySignal<Bounds | undefined>;
  /** The selected entities and the owners of selected shapes; the world if there are none. */
  readonly selectedEntities: ReadonlySignal<readonly EntityItem[]>;
  readonly mode: ReadonlySignal<SelectionMode>;
  /** All that is hidden, by hand or with its layer. The same set until that changes. */
  readonly hidden: ReadonlySignal<ReadonlySet<Id>>;
  /** By name. While there is one, it gets what is new, and other sectors are not editable. */
  readonly activeSector: ReadonlySignal<string | undefined>;
  /** The group that is being edited from inside. */
  readonly openGroup: ReadonlySignal<Id | undefined>;
  /** Where new objects go. The world is the default layer. */
  readonly currentLayer: ReadonlySignal<Id>;
  readonly history: ReadonlySignal<History>;
  /** Whether the document differs from the one last opened or saved. */
  readonly dirty: ReadonlySignal<boolean>;
  /** Whether a transaction is open. Slow followers should wait until it is not. */
  readonly dragging: ReadonlySignal<boolean>;
  /** Counts the calls of `open`. */
  readonly opened: ReadonlySignal<number>;

  /** For new faces. */
  readonly texture: Signal<string>;
  /** Map units. */
  readonly grid: Signal<number>;
  readonly toggles: Signal<Toggles>;
  /** The id of the mouse tool; at first `select`. */
  readonly tool: Signal<string>;
  /** A new object each time. The next accepted edit clears a refusal. */
  readonly message: Signal<Message | undefined>;
  readonly definitions: readonly EntityDefinition[];

  /** Replaces the document, and forgets the history. `dirty` is for recovered work. */
  open(document?: LevelDocument, options?: { dirty?: boolean }): void;
  /** @param document The one that was written. Default: the current one. */
  markSaved(document?: LevelDocument): void;
  /** Makes a step of a change that has been made, and that the document does not hold. */
  record(label: string, change: OutsideChange): void;
  toggle(name: keyof Toggles): void;

  // These read the current document, and subscribe to nothing.
  item(id: Id): Item | undefined;
  /** Every object, in no order. */
  items(): Iterable<Item>;
  /** Of a node of this document or of one in its history; 0 for any other. */
  idOf(node: ItemNode): Id;
  /** The worldspawn, which every open document has. */
  world(): EntityItem;
  /** In the outline of layers, groups, entities and meshes. Layers and portals have none. */
  parentOf(id: Id): Id | undefined;
  childrenOf(id: Id): Id[];
  boundsOf(id: Id): Bounds | undefined;
  /** Of a brush, polygon or portal; a patch's control points; an entity's origin. */
  verticesOf(id: Id): readonly MapPoint[];
  sectorOf(id: Id): string | undefined;
  /** Such as `func_door gate`. It is the user's text. */
  labelOf(id: Id): string;
  /** Not hidden, locked, outside the open group or in an inactive sector. Picking skips the rest. */
  isEditable(id: Id): boolean;
  faceOf(ref: FaceRef): BrushFace | undefined;
  definitionOf(classname: string): EntityDefinition | undefined;
  /** Tells exactly what changed, before the effects of `document` run. Returns its undoing. */
  onChange(listener: (changes: readonly Change[]) => void): () => void;

  /** One step of the history. Returns false if it was refused. */
  edit(label: string, change: (draft: Draft) => void): boolean;
  /** Several edits as one step: all or none. */
  batch(label: string, edits: () => unknown): boolean;
  /** Commits the transaction that is still open, if any; so does an edit outside its `update`. */
  begin(label: string): Transaction;
  /** During a transaction it cancels that. */
  undo(): boolean;
  redo(): boolean;
  /** Labels: `done` oldest first, and `undone` the next to redo first. Subscribe by `history`. */
  steps(): { done: readonly string[]; undone: readonly string[] };
}
