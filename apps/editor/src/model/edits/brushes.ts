import type { Brush } from '@zfx/level';
import { boxesTouch } from '@zfx/level/geometry';
import { brushProblem, clipBrush, extrudeFace, hollowBrush } from '../../geometry/index.js';
import { intersectBrushes, mergeBrushes, pushFace } from '../../geometry/index.js';
import { facePlane, subtractBrushes } from '../../geometry/index.js';
import { dot, normalOf } from '../../geometry/vectors.js';
import type { BrushCommands } from '../commands.js';
import type { DocumentDraft } from '../draft.js';
import { withField } from '../keys.js';
import { leafBox } from '../nodes.js';
import type { Context } from '../store.js';
import type { FaceRef, Id } from '../types.js';
import { finite, refuse, selectedOf, some, type ItemOfKind } from './subjects.js';

type BrushItem = ItemOfKind<'brush'>;

/** The first piece is still that brush, with its id and its comments. */
function replace(draft: DocumentDraft, { id, node, owner }: BrushItem, pieces: Brush[]): Id[] {
  if (pieces.length === 0) draft.remove(id);
  return pieces.map((piece, i) => {
    if (i > 0) return draft.add('brush', withField(piece, 'comments', undefined), owner);
    draft.set(id, withField(piece, 'comments', node.comments));
    return id;
  });
}

/** Normals with a larger dot product differ by rounding. */
const SAME_WAY = 1 - 1e-9;

/** Where a face of `before` is now, or -1. A push may cost a brush a face, and so shift the rest. */
function placeIn(brush: Brush, before: Brush, face: number): number {
  if (brush.faces.length === before.faces.length) return face;
  const way = normalOf(facePlane(before.faces[face]));
  return brush.faces.findIndex((other) => dot(normalOf(facePlane(other)), way) > SAME_WAY);
}

export function brushCommands(context: Context): BrushCommands {
  const { workspace, index, store } = context;
  const brushes = (): BrushItem[] =>
    some(
      selectedOf(context, 'brush').filter(({ node }) => !brushProblem(node)),
      'Select a brush first.',
    );

  /** The pieces are selected as their brush was: by themselves, or with their group. */
  const split = (label: string, piecesOf: (brush: Brush) => Brush[]): boolean =>
    workspace.edit(label, (draft) => {
      const objects = new Set(workspace.state.selection.objects);
      const all = brushes();
      for (const item of all) {
        const ids = replace(draft, item, piecesOf(item.node));
        if (objects.has(item.id)) for (const id of ids) objects.add(id);
      }
      draft.select(objects);
    });

  const join = (label: string, joined: (all: Brush[]) => Brush): boolean =>
    workspace.edit(label, (draft) => {
      const [first, ...rest] = brushes();
      some(rest, 'Select two brushes or more.');
      const all = [first, ...rest];
      const sector = all.map(({ id }) => index.sectorOf(id)).find((name) => name !== undefined);
      const brush = draft.inSector(joined(all.map(({ node }) => node)), sector, first.owner);
      draft.select(replace(draft, first, [brush]));
      for (const { id } of rest) draft.remove(id);
    });

  function eachFace(
    faces: readonly FaceRef[] = workspace.state.selection.faces,
    visit: (item: BrushItem, face: number) => void,
  ): void {
    for (const { id, face } of some([...faces], 'Select a face first.')) {
      const item = index.get(id);
      if (item?.kind !== 'brush' || !item.node.faces[face]) refuse('That face is no longer there.');
      visit(item, face);
    }
  }

  return {
    clip: (points, keep) =>
      split('Clip', (brush) => {
        finite(...points.flat());
        const { back, front } = clipBrush(brush, points);
        const kept = keep === 'both' ? [back, front] : [keep === 'back' ? back : front];
        return kept.filter((piece) => piece !== undefined);
      }),
    hollow: (thickness = store.grid.peek()) =>
      split('Hollow', (brush) => hollowBrush(brush, thickness)),
    mergeBrushes: () => join('Merge brushes', mergeBrushes),
    intersect: () => join('Intersect', intersectBrushes),
    subtract: () =>
      workspace.edit('Subtract', (draft) => {
        const cutters = brushes();
        const cutterIds = new Set(cutters.map(({ id }) => id));
        const reach = index.boxOf(cutterIds);
        const pieces: Id[] = [];
        for (const item of index.all()) {
          if (item.kind !== 'brush' || cutterIds.has(item.id)) continue;
          const box = leafBox(item);
          if (!boxesTouch(box, reach, 0) || !workspace.isEditable(item.id)) continue;
          if (brushProblem(item.node)) continue;
          const near = cutters.filter((cutter) => boxesTouch(leafBox(cutter), box, 0));
          const tools = near.map(({ node }) => node);
          const left = subtractBrushes(item.node, tools);
          if (left[0] !== item.node) pieces.push(...replace(draft, item, left));
        }
        if (draft.written.size === 0) refuse('The selected brushes cut into no other.');
        for (const id of cutterIds) draft.remove(id);
        draft.select(pieces);
      }),
    moveFaces: (distance, faces) =>
      workspace.edit('Move faces', (draft) => {
        finite(distance);
        eachFace(faces, ({ id, node }, face) => {
          const now = draft.get(id)!.node as Brush;
          const at = placeIn(now, node, face);
          if (distance !== 0 && at >= 0) draft.set(id, pushFace(now, at, distance));
        });
        const { selection } = workspace.state;
        if (!selection.faces.some(({ id }) => draft.written.has(id))) return;
        const kept = selection.faces.map(({ id, face }) => {
          return {
            id,
            face: placeIn(draft.get(id)!.node as Brush, index.get(id)!.node as Brush, face),
          };
        });
        draft.select({ faces: kept });
      }),
    extrude: (distance, faces) =>
      workspace.edit('Extrude', (draft) => {
        finite(distance);
        const ids: Id[] = [];
        eachFace(faces, ({ id, node, owner }, face) => {
          const sector = index.sectorOf(id) ?? workspace.state.activeSector;
          const brush = draft.inSector(extrudeFace(node, face, distance), sector, owner);
          ids.push(draft.add('brush', brush, owner));
        });
        draft.select(ids);
      }),
  };
}
