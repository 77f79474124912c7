import type { MapPoint, PatchPoint } from '@zfx/level';
import { boxCentre } from '../../geometry/vectors.js';
import { samePoint } from '../../geometry/index.js';
import { boxToBox, brushProblem, faceCorners, mirroring, rotation } from '../../geometry/index.js';
import { scaling, snapBrush, transformPoint, transformVertices } from '../../geometry/index.js';
import { translation, type Point, type Transform } from '../../geometry/index.js';
import type { TransformCommands } from '../commands.js';
import type { DocumentDraft } from '../draft.js';
import { numberText, withKeys } from '../keys.js';
import { boxOfPoints, cornersOf, placeOf, toBox } from '../nodes.js';
import { selectedPoints, type Context } from '../store.js';
import type { FaceRef, Item, ItemNode } from '../types.js';
import { transformed } from './orient.js';
import { finite, refuse, some, wholeSelection } from './subjects.js';

type Mover = (point: Point) => MapPoint;

/** Of all but a brush. The same node if no corner moves. */
function withCorners(item: Item, move: Mover): ItemNode {
  if (cornersOf(item).every((at) => move(at).every((value, i) => value === at[i])))
    return item.node;
  const corner = (at: PatchPoint): PatchPoint => [...move(placeOf(at)), at[3], at[4]];
  switch (item.kind) {
    case 'patch':
      return { ...item.node, rows: item.node.rows.map((row) => row.map(corner)) };
    case 'polygon':
      return { ...item.node, corners: item.node.corners.map(corner) };
    case 'portal':
      return { ...item.node, corners: item.node.corners.map(move) };
    case 'entity':
      return withKeys(item.node, { origin: numberText(...move(cornersOf(item)[0])) });
    default:
      return item.node;
  }
}

const isAmong = (points: readonly Point[], point: Point): boolean =>
  points.some((other) => samePoint(other, point));

const isIdentity = (by: Transform): boolean =>
  by.every((value, i) => value === Number(i % 5 === 0));

export function transformCommands(context: Context): TransformCommands {
  const { workspace, index, store, definitions } = context;

  /** Moves the selected corners, and keeps them, or the faces that they make, selected. */
  function reshape(
    draft: DocumentDraft,
    move: Mover,
    by: (at: Point) => Transform,
    each: boolean,
  ): void {
    const { selection } = workspace.state;
    const faces: FaceRef[] = [];
    for (const [id, points] of selectedPoints(index, selection)) {
      const item = index.get(id)!;
      if (item.kind !== 'brush') {
        const onlyThose: Mover = (at) => (isAmong(points, at) ? move(at) : placeOf(at));
        draft.set(id, withCorners(item, onlyThose));
        continue;
      }
      let brush = item.node;
      for (const batch of each ? points.map((point) => [point]) : [points]) {
        if (!isIdentity(by(batch[0]))) brush = transformVertices(brush, batch, by(batch[0]));
      }
      draft.set(id, brush);
      if (selection.faces.length === 0) continue;
      const outlines = selection.faces
        .filter((ref) => ref.id === id)
        .map(({ face }) => faceCorners(item.node, face).map(move));
      brush.faces.forEach((_, face) => {
        const corners = faceCorners(brush, face);
        const isMoved = outlines.some((outline) => corners.every((at) => isAmong(outline, at)));
        if (corners.length > 0 && isMoved) faces.push({ id, face });
      });
    }
    const vertices = selection.vertices.map(({ id, point }) => ({ id, point: move(point) }));
    draft.select({ objects: selection.objects, faces, vertices });
  }

  const hasPoints = (): boolean => {
    const { faces, vertices } = workspace.state.selection;
    return faces.length + vertices.length > 0;
  };

  /** Not the middle of the markers' boxes, so that a spawn point turns about its origin. */
  function centre(): MapPoint {
    const { selection } = workspace.state;
    const points = hasPoints()
      ? [...selectedPoints(index, selection).values()].flat()
      : index.leavesOf(selection.objects).flatMap(cornersOf);
    return boxCentre(boxOfPoints(some(points)));
  }

  const apply = (label: string, make: () => Transform): boolean =>
    workspace.edit(label, (draft) => {
      const items = index.itemsOf(index.expand(wholeSelection(context)));
      if (!hasPoints()) some(items);
      const by = make();
      finite(...by);
      if (isIdentity(by)) return;
      if (hasPoints()) {
        const move: Mover = (at) => transformPoint(by, at);
        return reshape(draft, move, () => by, false);
      }
      const { textureLock } = store.toggles.peek();
      for (const item of items) draft.set(item.id, transformed(item, by, textureLock, definitions));
    });

  return {
    move: (offset) => apply('Move', () => translation(offset)),
    rotate: (axis, degrees, about) =>
      apply('Rotate', () => rotation(axis, degrees, about ?? centre())),
    scale: (factors, about) =>
      apply('Scale', () => {
        if (factors.includes(0)) refuse('Scaling by zero would leave nothing.');
        return scaling(factors, about ?? centre());
      }),
    resize: (bounds) =>
      apply('Resize', () => {
        const from = store.selectionBounds.peek() ?? refuse('Nothing is selected.');
        const loses = (axis: number): boolean =>
          from.max[axis] > from.min[axis] && !(bounds.max[axis] > bounds.min[axis]);
        if ([0, 1, 2].some(loses)) refuse('That size would leave nothing.');
        return boxToBox(toBox(from), toBox(bounds));
      }),
    mirror: (axis, about) => apply('Mirror', () => mirroring(axis, about ?? centre())),
    flipFaces: () =>
      workspace.edit('Flip faces', (draft) => {
        const leaves = index.leavesOf(workspace.state.selection.objects);
        for (const { id, kind, node } of leaves) {
          if (kind === 'patch') draft.set(id, { ...node, rows: node.rows.toReversed() });
          if (kind === 'polygon') draft.set(id, { ...node, corners: node.corners.toReversed() });
          if (kind === 'portal') draft.set(id, { ...node, corners: node.corners.toReversed() });
        }
        if (draft.written.size === 0) refuse('Select polygons, patches or portals to flip.');
      }),
    snapToGrid: (size = store.grid.peek()) =>
      workspace.edit('Snap to grid', (draft) => {
        if (!(size > 0 && size < Infinity)) refuse('The grid must be above zero.');
        const snap: Mover = (at) => at.map((v) => Math.round(v / size) * size + 0) as MapPoint;
        if (hasPoints()) {
          const toGrid = (at: Point): Transform =>
            translation(snap(at).map((value, axis) => value - at[axis]) as MapPoint);
          return reshape(draft, snap, toGrid, true);
        }
        for (const item of some(index.leavesOf(workspace.state.selection.objects))) {
          if (item.kind !== 'brush') draft.set(item.id, withCorners(item, snap));
          else if (!brushProblem(item.node)) draft.set(item.id, snapBrush(item.node, size));
        }
      }),
  };
}
