import { entityValue, type LevelDocument } from '@zfx/level';
import { samePoint } from '../geometry/index.js';
import type { ItemIndex } from './item-index.js';
import { cornersOf, isLayer, isLeaf } from './nodes.js';
import type { EntityItem, Id, Selection, SelectionMode } from './types.js';

/** All that undo brings back. */
export interface State {
  readonly document: LevelDocument;
  readonly selection: Selection;
  readonly mode: SelectionMode;
  /** The leaves that were hidden by hand. */
  readonly hidden: ReadonlySet<Id>;
  readonly activeSector: string | undefined;
  readonly openGroup: Id | undefined;
  readonly currentLayer: Id;
}

export function nothing(): Selection {
  return { objects: new Set(), faces: [], vertices: [] };
}

export function toSelection(chosen: Iterable<Id> | Partial<Selection>): Selection {
  return { ...nothing(), ...(Symbol.iterator in chosen ? { objects: new Set(chosen) } : chosen) };
}

export function layerFlag(index: ItemIndex, id: Id, flag: 'hidden' | 'locked'): boolean {
  return entityValue((index.get(id) as EntityItem).node, `_tb_layer_${flag}`) === '1';
}

/** With what hidden layers hold, and with each group, mesh and entity of which nothing shows. */
export function allHidden(index: ItemIndex, byHand: ReadonlySet<Id>): Set<Id> {
  const hidden = index.expand(index.outline.layers.filter((id) => layerFlag(index, id, 'hidden')));
  const counts = new Map<Id, number>();
  const hide = (id: Id): void => {
    hidden.add(id);
    const parent = index.parentOf(id);
    if (parent === undefined || isLayer(index.get(parent))) return;
    const showing = (counts.get(parent) ?? index.childrenOf(parent).length) - 1;
    counts.set(parent, showing);
    if (showing === 0) hide(parent);
  };
  for (const item of index.itemsOf(byHand)) if (isLeaf(item) && !hidden.has(item.id)) hide(item.id);
  return hidden;
}

/** Whether it, or anything that it holds, is in another sector than the active one. */
export function isOutside(index: ItemIndex, id: Id, activeSector: string | undefined): boolean {
  if (activeSector === undefined) return false;
  const isOther = (sector = activeSector): boolean => sector !== activeSector;
  if (isLeaf(index.get(id)!)) return isOther(index.sectorOf(id));
  return [...(index.sectorsInside().get(id) ?? [])].some(isOther);
}

/** Without what is gone or out of reach. The same selection if that is nothing. */
export function prune(
  index: ItemIndex,
  selection: Selection,
  isEditable: (id: Id) => boolean,
): Selection {
  const objects = [...selection.objects].filter(isEditable);
  const faces = selection.faces.filter(({ id, face }) => {
    const item = index.get(id);
    return item?.kind === 'brush' && face in item.node.faces && isEditable(id);
  });
  const vertices = selection.vertices.filter(
    ({ id, point }) =>
      isEditable(id) && cornersOf(index.get(id)!).some((corner) => samePoint(corner, point)),
  );
  const isSame =
    objects.length === selection.objects.size &&
    faces.length === selection.faces.length &&
    vertices.length === selection.vertices.length;
  return isSame ? selection : { objects: new Set(objects), faces, vertices };
}
