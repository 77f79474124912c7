import { computed } from '@preact/signals';
import { brushEdges, faceCorners, samePoint } from '../geometry/index.js';
import { add, distance, length, mapAxes, mean, snap, type Point } from '../geometry/vectors.js';
import type { Id, VertexRef } from '../model/index.js';
import { COLORS } from '../views/colors.js';
import type { ToolDrag, ToolPointer } from '../views/types.js';
import { drawTrail, editingDrag, numberText, offsetText } from './drag.js';
import type { Kit } from './kit.js';
import { rectangleDrag } from './move.js';
import { toggleOption } from './options.js';
import { followMove, GRAB_REACH, nearest, pixelsTo } from './pointer.js';
import { howOf, pickUnder, selectDrag } from './select.js';
import type { EditorTool } from './types.js';

/** More would be a carpet, and slow to draw. */
const MAX_HANDLES = 4000;
/** Pixels. Handles this close in an orthographic view lie behind one another, and go together. */
const STACKED = 0.5;

/** A corner, or the middle of an edge or a face, which stands for its corners. */
interface Handle {
  readonly id: Id;
  readonly kind: 'corner' | 'edge' | 'face';
  readonly at: Point;
  readonly points: readonly Point[];
}

/** Pixels by which a handle counts as farther, so that a corner wins over what lies behind it. */
const HANDICAP = { corner: 0, edge: 2, face: 3 };

const keyOf = (id: Id, point: Point): string => `${id} ${point.join()}`;

export function createVertexTool(kit: Kit): EditorTool {
  const { editor } = kit;
  const edges = toggleOption('Edges', true);
  const faces = toggleOption('Faces', true);
  let hovered: Handle | undefined;

  const handles = computed(() => {
    void editor.document.value;
    const all: Handle[] = [];
    const ids = [...editor.selected.value, ...editor.selection.value.vertices.map(({ id }) => id)];
    for (const id of new Set(ids)) {
      const item = editor.item(id);
      if (!item || item.kind === 'entity' || item.kind === 'mesh') continue;
      if (all.length > MAX_HANDLES) break;
      const addAll = (kind: Handle['kind'], sets: readonly (readonly Point[])[]): void => {
        for (const points of sets)
          if (points.length > 0) all.push({ id, kind, at: mean(points), points });
      };
      const corners = editor.verticesOf(id);
      addAll(
        'corner',
        corners.map((corner) => [corner]),
      );
      if (item.kind === 'patch') continue;
      const brush = item.kind === 'brush' ? item.node : undefined;
      if (edges.value.value) {
        addAll(
          'edge',
          brush ? brushEdges(brush) : corners.map((a, i) => [a, corners.at(i - 1) ?? a]),
        );
      }
      if (brush && faces.value.value)
        addAll(
          'face',
          brush.faces.map((_, i) => faceCorners(brush, i)),
        );
    }
    return all;
  });
  const chosen = computed(
    () => new Set(editor.selection.value.vertices.map(({ id, point }) => keyOf(id, point))),
  );
  const isChosen = ({ id, points }: Handle): boolean =>
    points.every((point) => chosen.value.has(keyOf(id, point)));

  function handleUnder(pointer: ToolPointer): Handle | undefined {
    const { view } = pointer;
    // In perspective, of two that coincide the nearer is meant.
    const depth = (at: Point): number =>
      view.axis === undefined ? distance(at, view.eye) * 1e-6 : 0;
    const measure = ({ at, kind }: Handle): number =>
      pixelsTo(pointer, at) + HANDICAP[kind] + depth(at);
    return nearest(handles.value, measure, GRAB_REACH + HANDICAP.edge);
  }

  /** With those of other shapes in the same place, so that neighbours stay joined. */
  function verticesOf(handle: Handle, { view }: ToolPointer): VertexRef[] {
    const [x, y] = view.project(handle.at) ?? [NaN, NaN];
    const isWith = ({ at, kind }: Handle): boolean => {
      if (kind !== handle.kind) return false;
      if (view.axis === undefined) return samePoint(at, handle.at);
      const pixel = view.project(at) ?? [NaN, NaN];
      return Math.hypot(pixel[0] - x, pixel[1] - y) < STACKED;
    };
    return refsOf(handles.value.filter(isWith));
  }

  function refsOf(some: readonly Handle[]): VertexRef[] {
    const refs = new Map<string, VertexRef>();
    for (const { id, points } of some) {
      for (const point of points) refs.set(keyOf(id, point), { id, point: [...point] });
    }
    return [...refs.values()];
  }

  function carry(start: ToolPointer, handle: Handle): ToolDrag {
    if (!isChosen(handle))
      editor.selectVertices(verticesOf(handle, start), start.ctrl ? 'add' : 'replace');
    const follow = followMove(start, handle.at);
    const [corner] = handle.points;
    return editingDrag(kit, `Move ${handle.kind}`, (pointer) => {
      const wanted = follow(pointer);
      // A corner lands on the grid, even if it began off it.
      const offset = mapAxes((axis) => {
        const steps = snap(wanted[axis], kit.step);
        if (steps === 0 || handle.kind !== 'corner') return steps;
        return snap(corner[axis] + wanted[axis], kit.step) - corner[axis];
      });
      const at = add(handle.at, offset);
      return {
        key: offset.join(),
        edit: length(offset) === 0 ? undefined : (): boolean => editor.move(offset),
        readout: `${offsetText(offset)}  (${at.map(numberText).join(' ')})`,
        draw: (overlay) => drawTrail(overlay, handle.at, offset),
      };
    });
  }

  return {
    id: 'vertex',
    title: 'Vertex',
    hint: 'Drag a corner, an edge or a face of the selection. Alt lifts, Shift keeps to one axis, Ctrl adds. Delete removes corners.',
    options: [edges, faces],
    hover: (pointer) => void (hovered = pointer && handleUnder(pointer)),
    click(pointer) {
      const handle = handleUnder(pointer);
      const hit = pointer.view.pick(pointer.x, pointer.y);
      if (handle) editor.selectVertices(verticesOf(handle, pointer), howOf(pointer));
      else if (chosen.value.size > 0 && !pointer.ctrl) editor.selectVertices([]);
      else if (hit && editor.mode.peek() === 'vertex') editor.select([hit.id], howOf(pointer));
      else pickUnder(kit, pointer);
    },
    drag(start) {
      hovered = undefined;
      const handle = handleUnder(start);
      if (handle) return carry(start, handle);
      if (handles.value.length === 0) return selectDrag(kit, start);
      return rectangleDrag(kit, start, (isInside, _, { ctrl }) => {
        const inside = handles.value.filter(({ kind, at }) => kind === 'corner' && isInside(at));
        editor.selectVertices(refsOf(inside), ctrl ? 'add' : 'replace');
      });
    },
    draw(overlay) {
      for (const handle of handles.value) {
        const { kind, at } = handle;
        const color = isChosen(handle)
          ? COLORS.refused
          : kind === 'face'
            ? COLORS.link
            : COLORS.handle;
        const shape = kind === 'corner' ? 'square' : 'round';
        overlay.handle(at, { color, fill: color, shape, size: kind === 'corner' ? 7 : 5 });
      }
      if (!hovered || !handles.value.includes(hovered)) return;
      overlay.handle(hovered.at, { color: COLORS.hover, fill: COLORS.hover, size: 10 });
      if (hovered.kind === 'corner') overlay.readout(hovered.at.map(numberText).join(' '));
      else overlay.polygon(hovered.points, { color: COLORS.hover, width: 2.5 });
    },
    cursor: () => hovered && 'move',
    deactivate() {
      hovered = undefined;
      if (chosen.peek().size > 0 && editor.mode.peek() !== 'vertex') editor.selectVertices([]);
    },
  };
}
