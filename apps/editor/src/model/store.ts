import { batch, computed, signal, type ReadonlySignal } from '@preact/signals';
import { entityValue, type LevelDocument, type MapPoint, type TextureSize } from '@zfx/level';
import { faceCorners } from '../geometry/index.js';
import { defaultDefinitions, Definitions } from './definitions.js';
import type { ItemIndex } from './item-index.js';
import { createEntity } from './keys.js';
import { boxOfPoints, cornersOf, toBounds } from './nodes.js';
import type { State } from './state.js';
import type { EditorOptions, EntityItem, Id, Item, Selection, Store } from './types.js';
import type { Toggles } from './types.js';
import { Workspace } from './workspace.js';

const UNKNOWN_SIZE: TextureSize = { width: 64, height: 64 };

/** Without it, whatever a first light does not reach would be black. */
const FIRST_MINLIGHT = '24';

const newLevel = (): LevelDocument => ({
  entities: [createEntity('worldspawn', { _minlight: FIRST_MINLIGHT })],
});

/** What the commands work with. */
export interface Context {
  readonly store: Store;
  readonly workspace: Workspace;
  readonly index: ItemIndex;
  readonly definitions: Definitions;
  readonly sizeOf: (texture: string) => TextureSize;
}

/** Worked out when read, and again after the signal has changed. */
export function after<T>(cause: ReadonlySignal<unknown>, work: () => T): ReadonlySignal<T> {
  return computed(() => {
    void cause.value;
    return work();
  });
}

/** The corners that are selected by themselves or with a face. */
export function selectedPoints(index: ItemIndex, selection: Selection): Map<Id, MapPoint[]> {
  const points = new Map<Id, MapPoint[]>();
  const add = (id: Id, point: MapPoint): unknown =>
    points.get(id)?.push(point) ?? points.set(id, [point]);
  for (const { id, point } of selection.vertices) add(id, point);
  for (const { id, face } of selection.faces) {
    const item = index.get(id);
    if (item?.kind === 'brush') for (const point of faceCorners(item.node, face)) add(id, point);
  }
  return points;
}

function entitiesOf(index: ItemIndex, { objects, faces }: Selection): EntityItem[] {
  const entities = new Set<Item>();
  for (const id of [...objects, ...faces.map((face) => face.id)]) {
    let item = index.get(id);
    while (item?.owner) item = index.get(item.owner);
    if (item?.kind === 'entity') entities.add(item);
  }
  // The world holds what is loose, and is rarely meant along with another.
  const all = [...entities] as EntityItem[];
  const others = all.filter(({ role }) => role !== 'world' && role !== 'layer');
  return others.length > 0 ? others : [index.get(index.outline.world) as EntityItem];
}

function labelOf(item: Item | undefined): string {
  if (item?.kind === 'mesh') return item.node.name || 'mesh';
  if (item?.kind === 'portal') return `portal ${item.node.id}`;
  if (item?.kind !== 'entity') return item?.kind ?? '';
  const { node, role } = item;
  if (role === 'world') return 'Default layer';
  if (role === 'layer' || role === 'group') return entityValue(node, '_tb_name') || role;
  const words = [entityValue(node, 'classname') || 'entity', entityValue(node, 'targetname')];
  return words.filter(Boolean).join(' ');
}

export function createContext(options: EditorOptions): Context {
  const workspace = new Workspace();
  const { index, current, structure } = workspace;
  const definitions = new Definitions(options.definitions ?? defaultDefinitions());
  workspace.open(options.document ?? newLevel());
  const part = <Key extends keyof State>(key: Key): ReadonlySignal<State[Key]> =>
    computed(() => current.value[key]);
  const document = part('document');
  const selection = part('selection');
  const byHand = part('hidden');
  const saved = signal<LevelDocument | undefined>(index.document);
  const opened = signal(0);
  const toggles = signal<Toggles>({
    grid: true,
    snap: true,
    textureLock: true,
    vertices: false,
    normals: false,
    wireframe: false,
    cutaway: true,
    labels: true,
    inactiveSectors: true,
    hiddenIn3d: false,
    lit: true,
    links: true,
  });
  let lastEntities: readonly EntityItem[] = [];

  const store: Store = {
    document,
    selection,
    selected: after(structure, () => index.expand(selection.value.objects)),
    selectionBounds: after(document, () => {
      const points = [...selectedPoints(index, selection.value).values()].flat();
      return toBounds(points.length ? boxOfPoints(points) : index.boxOf(selection.value.objects));
    }),
    selectedEntities: after(document, () => {
      const next = entitiesOf(index, selection.value);
      const isSame =
        next.length === lastEntities.length && next.every((item, i) => item === lastEntities[i]);
      return isSame ? lastEntities : (lastEntities = next);
    }),
    mode: part('mode'),
    hidden: after(structure, () => byHand.value && workspace.hidden),
    activeSector: part('activeSector'),
    openGroup: part('openGroup'),
    currentLayer: part('currentLayer'),
    history: workspace.history,
    dirty: computed(() => document.value !== saved.value),
    dragging: workspace.dragging,
    opened,
    texture: signal('default'),
    grid: signal(16),
    toggles,
    tool: signal('select'),
    message: workspace.message,
    definitions: definitions.all,

    open(next = newLevel(), { dirty = false } = {}) {
      batch(() => {
        workspace.open(next);
        saved.value = dirty ? undefined : index.document;
        opened.value = opened.peek() + 1;
      });
    },
    markSaved: (written = index.document) => void (saved.value = written),
    record: (label, change) => workspace.recordOutside(label, change),
    toggle: (name) => void (toggles.value = { ...toggles.peek(), [name]: !toggles.peek()[name] }),
    item: (id) => index.get(id),
    items: () => index.all(),
    idOf: (node) => index.idOf(node),
    world: () => index.get(index.outline.world) as EntityItem,
    parentOf: (id) => index.parentOf(id),
    childrenOf: (id) => index.childrenOf(id),
    boundsOf: (id) => toBounds(index.boxOf([id])),
    verticesOf: (id) => index.itemsOf([id]).flatMap(cornersOf),
    sectorOf: (id) => index.sectorOf(id),
    labelOf: (id) => labelOf(index.get(id)),
    isEditable: (id) => workspace.isEditable(id),
    faceOf({ id, face }) {
      const item = index.get(id);
      return item?.kind === 'brush' ? item.node.faces[face] : undefined;
    },
    definitionOf: (classname) => definitions.of(classname),
    onChange(listener) {
      workspace.listeners.add(listener);
      return () => void workspace.listeners.delete(listener);
    },
    edit: (label, change) => workspace.edit(label, change),
    batch: (label, edits) => workspace.step(label, edits),
    begin: (label) => workspace.begin(label),
    undo: () => workspace.travel('undo'),
    steps: () => workspace.steps(),
    redo: () => workspace.travel('redo'),
  };
  const sizeOf = (name: string): TextureSize => options.textureSize?.(name) ?? UNKNOWN_SIZE;
  return { store, workspace, index, definitions, sizeOf };
}
