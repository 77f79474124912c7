import { facePlane } from '../geometry/index.js';
import type { FaceRef, SelectHow } from '../model/index.js';
import type { Hit, Tool, ToolDrag, ToolPointer } from '../views/types.js';
import { plainDrag } from './drag.js';
import type { Kit } from './kit.js';
import { moveDrag, rectangleDrag } from './move.js';
import { drawFaces, findGrip, gripCursor, resizeDrag, type Grip } from './resize.js';
import type { EditorTool } from './types.js';

export function howOf({ ctrl }: ToolPointer): SelectHow {
  return ctrl ? 'toggle' : 'replace';
}

/** A plain click, for every tool that has nothing else to do with it. */
export function pickUnder(kit: Kit, pointer: ToolPointer): void {
  const { editor } = kit;
  const { view, x, y } = pointer;
  const hit = view.pick(x, y);
  editor.pick(hit && { ...hit, point: [...hit.point] }, howOf(pointer));
  const active = editor.activeSector.peek();
  const passed = hit || active === undefined ? undefined : view.pick(x, y, { anything: true });
  const sector = passed && editor.sectorOf(passed.id);
  if (sector !== undefined && sector !== active)
    kit.say(`That is in ${sector}, and only ${active} is being edited.`);
}

function faceUnder({ view, x, y }: ToolPointer): (Hit & FaceRef) | undefined {
  const hit = view.pick(x, y, { filter: (kind) => kind === 'brush' });
  return hit?.face === undefined ? undefined : { ...hit, face: hit.face };
}

/** Moves what is selected under the pointer, or else selects by a rectangle. */
export function selectDrag(kit: Kit, start: ToolPointer): ToolDrag {
  const { editor } = kit;
  const { view, x, y } = start;
  const isSelected = (id: number): boolean => editor.selected.peek().has(id);
  const front = view.pick(x, y);
  // Walls lie under most presses, so only small things are picked up without a click first.
  if (front?.kind === 'entity' && !isSelected(front.id)) editor.pick({ id: front.id });
  const held = view.pick(x, y, { filter: (_, id) => isSelected(id) });
  if (held) return moveDrag(kit, start, held.point);
  return rectangleDrag(kit, start, (isInside, area, pointer) => {
    const how = pointer.ctrl ? 'add' : 'replace';
    if (!pointer.alt || editor.mode.peek() === 'face') return editor.selectWhere(isInside, how);
    const touched = view.pickRectangle(area, { touching: true });
    return editor.select(
      touched.flatMap((id) => editor.targetOf(id) ?? []),
      how,
    );
  });
}

/** @param vertices The tool that takes over in the vertex mode. */
export function createSelectTool(kit: Kit, vertices: Tool): EditorTool {
  const { editor } = kit;
  let grip: Grip | undefined;
  let cursor: string | undefined;
  const wantsVertices = (): boolean => editor.mode.value === 'vertex';

  /** Steps through all that lies under the pointer. */
  function drill({ view, x, y }: ToolPointer, by: number): void {
    const under = view.pickAll(x, y).flatMap(({ id }) => editor.targetOf(id) ?? []);
    const targets = [...new Set(under)];
    const at = targets.findIndex((id) => editor.selection.peek().objects.has(id));
    const next = targets.at(at < 0 ? 0 : (at + by) % targets.length);
    if (next !== undefined) editor.select([next]);
  }

  function sweepFaces(start: ToolPointer): ToolDrag {
    const before = editor.selection.peek();
    const take = (pointer: ToolPointer, how: SelectHow = 'add'): undefined => {
      const hit = faceUnder(pointer);
      if (hit) editor.selectFaces([{ id: hit.id, face: hit.face }], how);
    };
    take(start, start.ctrl ? 'add' : 'replace');
    const cancel = (): void =>
      before.faces.length > 0 ? editor.selectFaces(before.faces) : editor.select(before.objects);
    return plainDrag(kit, take, { cancel });
  }

  function selectedFaceGrip(pointer: ToolPointer): Grip | undefined {
    const { faces } = editor.selection.peek();
    const hit = faces.length > 0 ? faceUnder(pointer) : undefined;
    const face = hit && editor.faceOf(hit);
    const isHeld = faces.some(({ id, face }) => id === hit?.id && face === hit.face);
    return face && isHeld ? { plane: facePlane(face), at: hit.point, faces } : undefined;
  }

  return {
    id: 'select',
    title: 'Select',
    hint: 'Click selects; Ctrl adds, Shift takes a face, Alt goes behind. Drag moves; Alt lifts, Ctrl copies. Shift-drag a side resizes; with Ctrl it extrudes.',
    options: [],
    highlightsHover: true,
    hover(pointer) {
      vertices.hover?.(wantsVertices() ? pointer : undefined);
      grip = pointer && !wantsVertices() ? findGrip(kit, pointer) : undefined;
      cursor = pointer && grip && gripCursor(grip, pointer);
      if (!pointer || grip || wantsVertices() || editor.selected.peek().size === 0) return;
      const filter = (_: string, id: number): boolean => editor.selected.peek().has(id);
      if (pointer.view.pick(pointer.x, pointer.y, { filter })) cursor = 'move';
    },
    click(pointer) {
      grip = undefined;
      if (wantsVertices()) return vertices.click?.(pointer);
      if (pointer.alt) return drill(pointer, 1);
      const hit = pointer.shift ? faceUnder(pointer) : undefined;
      if (!hit) return pickUnder(kit, pointer);
      return editor.selectFaces([{ id: hit.id, face: hit.face }], howOf(pointer));
    },
    doubleClick(pointer) {
      const hit = pointer.view.pick(pointer.x, pointer.y);
      const target = hit && editor.item(editor.targetOf(hit.id) ?? 0);
      const owner = target && editor.item(target.owner);
      if (pointer.alt || pointer.ctrl) return;
      if (editor.selection.peek().faces.length > 0) editor.selectSiblings();
      else if (!target) editor.leaveGroup();
      else if (target.kind === 'entity' && target.role === 'group') editor.enterGroup(target.id);
      else if (owner?.kind !== 'entity' || !['world', 'layer'].includes(owner.role)) {
        if (owner) editor.selectSiblings();
      }
    },
    drag(start) {
      grip = undefined;
      if (wantsVertices()) return vertices.drag?.(start);
      const held = selectedFaceGrip(start) ?? findGrip(kit, start);
      if (held) return resizeDrag(kit, start, held);
      const sweeps = start.shift && start.view.axis === undefined && faceUnder(start);
      return sweeps ? sweepFaces(start) : selectDrag(kit, start);
    },
    wheel(pointer, steps) {
      // A pinch on a touchpad also says Ctrl, so this needs Shift as well.
      if (!pointer.ctrl || !pointer.shift) return false;
      drill(pointer, Math.sign(steps));
      return true;
    },
    draw(overlay, view) {
      if (wantsVertices()) vertices.draw?.(overlay, view);
      else if (grip && editor.selected.value.size > 0) drawFaces(kit, overlay, grip.faces);
    },
    cursor: () => (wantsVertices() ? vertices.cursor?.() : cursor),
    deactivate: () => void (grip = cursor = undefined),
  };
}
