import type { MapPoint } from '@zfx/level';
import { entityClass } from '@zfx/level';
import { boxesTouch } from '@zfx/level/geometry';
import { samePoint } from '../../geometry/index.js';
import { faceCorners } from '../../geometry/index.js';
import type { SelectCommands } from '../commands.js';
import { isFolder } from '../keys.js';
import { boxOfPoints, cornersOf, isLayer, isLeaf, leafBox, toBox } from '../nodes.js';
import { isOutside, nothing, toSelection } from '../state.js';
import type { Context } from '../store.js';
import type { FaceRef, Id, Item, SelectHow, SelectionMode, VertexRef } from '../types.js';
import { hideCommands } from './hide.js';

const faceKey = ({ id, face }: FaceRef): string => `${id} ${face}`;
const vertexKey = ({ id, point }: VertexRef): string =>
  `${id} ${point.map((value) => Math.round(value * 64)).join(' ')}`;

/** A toggle of several takes them all, unless all are taken already. */
function combine<T>(old: Iterable<T>, given: T[], how: SelectHow, keyOf: (of: T) => unknown): T[] {
  const all = new Map(how === 'replace' ? [] : Array.from(old, (each) => [keyOf(each), each]));
  const removes =
    how === 'remove' || (how === 'toggle' && given.every((each) => all.has(keyOf(each))));
  for (const each of given) {
    if (removes) all.delete(keyOf(each));
    else all.set(keyOf(each), each);
  }
  return [...all.values()];
}

function isOfMode(item: Item, mode: SelectionMode): boolean {
  if (item.kind !== 'entity') return item.kind === mode;
  const { role } = item;
  return role === 'light' || role === 'spawn'
    ? mode === role
    : mode === 'entity' && !isFolder(role);
}

const texturesOf = (item: Item): string[] => {
  if (item.kind === 'brush') return item.node.faces.map(({ texture }) => texture);
  return 'texture' in item.node ? [item.node.texture] : [];
};

export function selectCommands(context: Context): SelectCommands {
  const { workspace, index } = context;
  const isEditable = (id: Id): boolean => workspace.isEditable(id);
  const leaves = (): Item[] => [...index.all()].filter((it) => isLeaf(it) && isEditable(it.id));

  function targetOf(id: Id): Id | undefined {
    if (!isEditable(id)) return undefined;
    const { mode, openGroup, activeSector } = workspace.state;
    const above = index.ancestorsOf(id);
    const end = openGroup === undefined ? above.length : above.indexOf(openGroup);
    // Of a group that reaches into another sector, only the parts are taken.
    const wholes = above.slice(0, end).filter((each) => !isOutside(index, each, activeSector));
    const chain = index.itemsOf([id, ...wholes]);
    if (mode === 'face') return chain[0].kind === 'brush' ? id : undefined;
    if (mode === 'vertex') return chain[0].kind === 'entity' ? undefined : id;
    if (mode !== 'object') return chain.find((item) => isOfMode(item, mode))?.id;
    const isWhole = (item: Item): boolean =>
      item.kind === 'mesh' || (item.kind === 'entity' && item.role === 'group');
    return chain.findLast(isWhole)?.id ?? id;
  }

  /** What clicks on these would take, each with those of them that lead to it. */
  function targetsOf(items: readonly Item[]): Map<Id, Item[]> {
    const targets = new Map<Id, Item[]>();
    for (const item of items) {
      const target = targetOf(item.id);
      if (target && !targets.get(target)?.push(item)) targets.set(target, [item]);
    }
    return targets;
  }

  function select(ids: Iterable<Id>, how: SelectHow = 'replace'): void {
    const { objects, vertices } = workspace.state.selection;
    const next = new Set(combine(objects, [...ids], how, (id) => id));
    const kept = how === 'add' ? vertices : [];
    workspace.choose({ selection: { objects: next, faces: [], vertices: kept } });
  }

  function selectFaces(given: Iterable<FaceRef>, how: SelectHow = 'replace'): void {
    const faces = combine(workspace.state.selection.faces, [...given], how, faceKey);
    workspace.choose({ selection: toSelection({ faces }) });
  }

  function selectVertices(given: Iterable<VertexRef>, how: SelectHow = 'replace'): void {
    const { objects, vertices: old } = workspace.state.selection;
    const vertices = combine(old, [...given], how, vertexKey);
    workspace.choose({ selection: { objects, faces: [], vertices } });
  }

  const facesOf = (items: readonly Item[]): FaceRef[] =>
    items.flatMap(({ id, kind, node }) =>
      kind === 'brush' ? node.faces.map((_, face) => ({ id, face })) : [],
    );
  const faceOutline = ({ id, face }: FaceRef): MapPoint[] => {
    const item = index.get(id)!;
    return item.kind === 'brush' ? faceCorners(item.node, face) : [];
  };

  /** Of the selected objects; with none, of all. */
  function vertices(): VertexRef[] {
    const { objects } = workspace.state.selection;
    return (objects.size > 0 ? index.leavesOf(objects) : leaves()).flatMap((item) =>
      item.kind === 'entity' ? [] : cornersOf(item).map((point) => ({ id: item.id, point })),
    );
  }

  function selectBy(
    passes: (points: readonly MapPoint[], item?: Item) => boolean,
    how: SelectHow | undefined,
    quantifier: 'every' | 'some' = 'every',
  ): void {
    const { mode } = workspace.state;
    const holds = (points: readonly MapPoint[], item?: Item): boolean =>
      points.length > 0 && passes(points, item);
    if (mode === 'vertex') {
      const found = vertices().filter(({ point }) => passes([point]));
      return selectVertices(found, how);
    }
    if (mode === 'face') {
      const found = facesOf(leaves()).filter((face) => holds(faceOutline(face)));
      return selectFaces(found, how);
    }
    const found = [...targetsOf(leaves())].filter(([, parts]) =>
      parts[quantifier]((part) => holds(cornersOf(part), part)),
    );
    select(new Map(found).keys(), how);
  }

  function invert(taken = workspace.state.selection): void {
    const { mode } = workspace.state;
    if (mode === 'vertex') {
      return selectVertices(combine(vertices(), [...taken.vertices], 'remove', vertexKey));
    }
    if (mode === 'face') {
      return selectFaces(combine(facesOf(leaves()), [...taken.faces], 'remove', faceKey));
    }
    const selected = index.expand(taken.objects);
    const rest = [...targetsOf(leaves())].filter(([, parts]) =>
      parts.every(({ id }) => !selected.has(id)),
    );
    select(new Map(rest).keys());
  }

  return {
    ...hideCommands(context),
    targetOf,
    select,
    selectFaces,
    selectVertices,
    setMode(mode) {
      const { objects, faces } = workspace.state.selection;
      if (mode === workspace.state.mode) return;
      let selection = toSelection([...objects, ...faces.map(({ id }) => id)]);
      if (mode === 'face') {
        selection = toSelection({ faces: faces.length ? faces : facesOf(index.leavesOf(objects)) });
      } else if (mode !== 'object' && mode !== 'vertex') {
        const inside = index.itemsOf(index.expand(objects));
        selection = toSelection(inside.filter((it) => isOfMode(it, mode)).map(({ id }) => id));
      }
      workspace.choose({ mode, selection });
    },
    pick(hit, how = 'replace') {
      const { mode, selection } = workspace.state;
      const target = hit && targetOf(hit.id);
      if (hit && target && mode === 'face' && hit.face !== undefined) {
        return selectFaces([{ id: target, face: hit.face }], how);
      }
      if (hit?.point && target && mode === 'vertex') {
        // Corners that meet are taken together, so that moving them tears nothing.
        const own = cornersOf(index.get(target)!).map((point) => ({ id: target, point }));
        const found = [...own, ...vertices()].filter(({ point }) => samePoint(point, hit.point!));
        if (found.length > 0) return selectVertices(found, how);
      }
      if (target && mode !== 'face') return select([target], how);
      if (how !== 'replace') return;
      if (selection.vertices.length > 0) selectVertices([]);
      else select([]);
    },
    selectInBox(bounds, how, { touching = false } = {}) {
      const box = toBox(bounds);
      const isInside = (point: MapPoint): boolean =>
        point.every((value, axis) => value >= box[axis] && value <= box[axis + 3]);
      if (!touching) return selectBy((points) => points.every(isInside), how);
      const touches = (points: readonly MapPoint[], item?: Item): boolean =>
        boxesTouch(item ? leafBox(item) : boxOfPoints(points), box, 0);
      selectBy(touches, how, 'some');
    },
    selectWhere: (isInside, how) => selectBy((points) => points.every((at) => isInside(at)), how),
    selectAll: () => invert(nothing()),
    selectNone: () => select([]),
    invertSelection: () => invert(),
    selectSiblings() {
      const { objects, faces } = workspace.state.selection;
      if (faces.length > 0) {
        return selectFaces(facesOf(index.itemsOf(new Set(faces.map(({ id }) => id)))));
      }
      const parents = index.itemsOf(new Set([...objects].map((id) => index.parentOf(id) ?? 0)));
      const holders = parents.filter((parent) => !isLayer(parent));
      select([...objects, ...holders.flatMap(({ id }) => index.childrenOf(id))]);
    },
    selectByTexture(texture) {
      const matches = (name: string): boolean => name.toLowerCase() === texture.toLowerCase();
      const users = leaves().filter((item) => texturesOf(item).some(matches));
      if (workspace.state.mode !== 'face') return select(users.map(({ id }) => id));
      selectFaces(facesOf(users).filter((face) => matches(context.store.faceOf(face)!.texture)));
    },
    selectByClass(classname) {
      const wanted = classname.trim().toLowerCase();
      select(index.entities().flatMap(({ id, node }) => (entityClass(node) === wanted ? id : [])));
    },
  };
}
