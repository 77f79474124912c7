import type { FreePolygon, PolygonMesh } from '@zfx/level';
import { entityClass } from '@zfx/level';
import { isVolume, type Triangles } from '@zfx/level/geometry';
import type { Change, Editor, EntityItem, Id, Item } from '../../model/index.js';
import { once } from '../../model/memory.js';
import { COLORS } from '../colors.js';
import type { HitKind } from '../types.js';
import { createMarker, markerColor, type Marker } from './markers.js';
import { shapeOfBrush, shapeOfPatch, shapeOfPolygon, shapeOfPortal } from './shape.js';
import { smoothPolygons, type Shape } from './shape.js';

/** `ghost` is hidden, and shown faintly in perspective. `inactive` is shown but cannot be edited. */
export type Look = 'normal' | 'selected' | 'inactive' | 'ghost' | 'hidden';

/** One object as the views show it. Any change makes another entry. */
export interface Entry {
  readonly id: Id;
  readonly kind: HitKind;
  readonly node: object;
  readonly shape: Shape;
  readonly look: Look;
  /** Of its outline. */
  readonly color: string;
  /** Whether it only marks a space, as a trigger does. */
  readonly isVolume: boolean;
  readonly marker?: Marker;
}

export type EntryListener = (before: Entry | undefined, after: Entry | undefined) => void;

/** The document as shapes. It follows edits lazily, and works only on what they touched. */
export class Contents {
  readonly entries: Map<Id, Entry> = new Map();
  readonly #editor: Editor;
  readonly #listeners: EntryListener[] = [];
  readonly #shapes = new WeakMap<object, Shape | undefined>();
  readonly #smoothed = new WeakMap<PolygonMesh, Map<FreePolygon, Triangles | undefined>>();
  readonly #changed = new Set<Id>();
  readonly #stop: () => void;
  #selected: ReadonlySet<Id> = new Set();
  /** What the look of every object depends on, as last seen. */
  #settings: readonly unknown[] = [];
  /** The world's keys at the last sync. They bear on where each light ends. */
  #worldKeys: unknown;
  #keepsLights = false;

  constructor(editor: Editor) {
    this.#editor = editor;
    this.#stop = editor.onChange((changes) => changes.forEach((change) => this.#note(change)));
  }

  listen(listener: EntryListener): void {
    this.#listeners.push(listener);
  }

  /** Catches up with the editor, and tells the listeners. It subscribes to no signal. */
  sync(): void {
    const editor = this.#editor;
    const changed = this.#changed;
    const { hiddenIn3d, inactiveSectors } = editor.toggles.peek();
    const { opened, hidden, activeSector, openGroup } = editor;
    const settings = [opened, hidden, activeSector, openGroup]
      .map((setting): unknown => setting.peek())
      .concat(hiddenIn3d, inactiveSectors);
    const worldKeys = editor.world().node.properties;
    this.#keepsLights = worldKeys === this.#worldKeys;
    this.#worldKeys = worldKeys;
    if (!this.#keepsLights || settings.some((setting, i) => setting !== this.#settings[i])) {
      this.#settings = settings;
      for (const id of this.entries.keys()) changed.add(id);
      for (const { id } of editor.items()) changed.add(id);
    }
    const selected = editor.selected.peek();
    if (selected !== this.#selected) {
      for (const id of this.#selected) if (!selected.has(id)) changed.add(id);
      for (const id of selected) if (!this.#selected.has(id)) changed.add(id);
      this.#selected = selected;
    }
    for (const id of changed) this.#refresh(id);
    changed.clear();
  }

  /** Of a brush, patch or polygon, even one that has left the document. */
  shapeOf(item: Pick<Item, 'kind' | 'node'>): Shape | undefined {
    const { kind, node } = item as Item;
    if (!this.#shapes.has(node)) {
      let shape: Shape | undefined;
      if (kind === 'brush') shape = shapeOfBrush(node);
      else if (kind === 'patch') shape = shapeOfPatch(node);
      else if (kind === 'polygon') shape = shapeOfPolygon(node);
      else if (kind === 'portal') shape = shapeOfPortal(node);
      this.#shapes.set(node, shape);
    }
    return this.#shapes.get(node);
  }

  dispose(): void {
    this.#stop();
  }

  #note({ id, before, after }: Change): void {
    this.#changed.add(id);
    if (before?.kind === 'mesh' && after?.kind === 'mesh') {
      const isSmooth = before.node.smoothing || after.node.smoothing;
      if (!isSmooth && before.owner === after.owner && before.node.sector === after.node.sector)
        return;
      for (const polygon of after.node.polygons) this.#changed.add(this.#editor.idOf(polygon));
    } else if (before?.kind === 'entity' && after?.kind === 'entity' && !isPoint(after)) {
      const { properties, sector } = before.node;
      // Its class, lock or sector may decide how all in it and below it looks.
      if (properties !== after.node.properties || sector !== after.node.sector) {
        if (!sameApartFromPlace(before, after)) this.#settings = [];
      }
    }
  }

  #refresh(id: Id): void {
    const before = this.entries.get(id);
    const item = this.#editor.item(id);
    const after = item && this.#entryOf(item, before);
    const isSame =
      before?.shape === after?.shape &&
      before?.look === after?.look &&
      before?.color === after?.color &&
      before?.isVolume === after?.isVolume;
    if (isSame) return;
    if (after) this.entries.set(id, after);
    else this.entries.delete(id);
    for (const listener of this.#listeners) listener(before, after);
  }

  #entryOf(item: Item, before: Entry | undefined): Entry | undefined {
    const editor = this.#editor;
    const { id, kind, node } = item;
    if (kind === 'mesh') return undefined;
    if (kind === 'entity') {
      if (!isPoint(item)) return undefined;
      const { marker, shape } =
        before?.node === node && (this.#keepsLights || item.role !== 'light')
          ? before
          : createMarker(item, editor.entityBox(entityClass(node)), editor.world().node);
      const look = this.#lookOf(id);
      return { id, kind, node, shape, marker, look, color: markerColor(item), isVolume: false };
    }
    const owner = editor.item(item.owner);
    const shape =
      kind === 'polygon' && owner?.kind === 'mesh' && owner.node.smoothing
        ? this.#smoothShape(node, owner.node)
        : this.shapeOf(item);
    if (!shape) return undefined;
    const entity = (owner?.kind === 'mesh' ? editor.item(owner.owner) : owner) as
      EntityItem | undefined;
    const isBrushEntity = entity?.role === 'solid' || entity?.role === 'door';
    const volume = isBrushEntity && isVolume(classOf(entity.node));
    let color: string = COLORS[owner?.kind === 'mesh' ? 'mesh' : kind];
    const isDetail = isBrushEntity && classOf(entity.node).startsWith('func_detail');
    if (isDetail) color = kind === 'brush' ? COLORS.detail : color;
    else if (isBrushEntity) color = volume ? COLORS.trigger : COLORS.brushEntity;
    else if (kind === 'brush' && entity?.role === 'group') color = COLORS.group;
    return { id, kind, node, shape, look: this.#lookOf(id), color, isVolume: volume };
  }

  #smoothShape(polygon: FreePolygon, mesh: PolygonMesh): Shape | undefined {
    let all = this.#smoothed.get(mesh);
    if (!all) this.#smoothed.set(mesh, (all = smoothPolygons(mesh)));
    const triangles = all.get(polygon);
    if (!triangles) return undefined;
    if (!this.#shapes.has(triangles))
      this.#shapes.set(triangles, shapeOfPolygon(polygon, triangles));
    return this.#shapes.get(triangles);
  }

  #lookOf(id: Id): Look {
    const editor = this.#editor;
    const toggles = editor.toggles.peek();
    if (editor.hidden.peek().has(id)) return toggles.hiddenIn3d ? 'ghost' : 'hidden';
    if (this.#selected.has(id)) return 'selected';
    if (editor.isEditable(id)) return 'normal';
    const sector = editor.activeSector.peek();
    const isElsewhere = sector !== undefined && editor.sectorOf(id) !== sector;
    return isElsewhere && !toggles.inactiveSectors ? 'hidden' : 'inactive';
  }
}

const classOf = /* @__PURE__ */ once(entityClass);

function isPoint({ role, node }: EntityItem): boolean {
  if (role === 'world' || role === 'layer' || role === 'group') return false;
  const { brushes, patches, polygons = [], meshes = [] } = node;
  return brushes.length + patches.length + polygons.length + meshes.length === 0;
}

/** A drag rewrites these keys at each step, and they change no look. */
const PLACE_KEYS = /^(?:origin|angles?|_tb_transformation)$/;

function sameApartFromPlace(a: EntityItem, b: EntityItem): boolean {
  const describe = ({ node }: EntityItem): string =>
    JSON.stringify([node.sector, node.properties.filter(([key]) => !PLACE_KEYS.test(key))]);
  return describe(a) === describe(b);
}
