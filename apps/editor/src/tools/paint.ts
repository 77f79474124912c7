import type { BrushFace } from '@zfx/level';
import { adjustFaceMapping, copyFaceStyle, faceCorners, faceUv } from '../geometry/index.js';
import type { Draft } from '../model/index.js';
import { COLORS } from '../views/colors.js';
import type { Hit, ToolDrag, ToolPointer } from '../views/types.js';
import { editingDrag, signedText } from './drag.js';
import type { Kit } from './kit.js';
import { choiceOption } from './options.js';
import { onPlane } from './pointer.js';
import type { EditorTool } from './types.js';

/** A surface that the brush has passed over, and what was held down. */
interface Dab {
  readonly hit: Hit;
  readonly whole: boolean;
  readonly aligned: boolean;
}

export function createPaintTool(kit: Kit): EditorTool {
  const { editor } = kit;
  const mode = choiceOption('Dragging', [
    ['paint', 'Paints'],
    ['slide', 'Slides the texture'],
  ]);
  /** The face that was last picked, whose alignment Ctrl carries on. */
  let source: BrushFace | undefined;
  let hovered: Dab | undefined;
  let picks = false;

  function dabUnder({ view, x, y, shift, ctrl, alt }: ToolPointer): Dab | undefined {
    const hit = view.pick(x, y, {
      anything: true,
      filter: (kind) => kind !== 'entity' && kind !== 'portal',
    });
    return hit && (alt || editor.isEditable(hit.id))
      ? { hit, whole: shift, aligned: ctrl }
      : undefined;
  }

  function faceOf({ id, face }: Hit): BrushFace | undefined {
    return face === undefined ? undefined : editor.faceOf({ id, face });
  }

  function textureOf(hit: Hit): string | undefined {
    const item = editor.item(hit.id);
    return item?.kind === 'polygon' || item?.kind === 'patch'
      ? item.node.texture
      : faceOf(hit)?.texture;
  }

  function paint(draft: Draft, { hit, whole, aligned }: Dab): void {
    const texture = editor.texture.peek();
    const item = draft.get(hit.id);
    if (item?.kind === 'polygon' || item?.kind === 'patch') {
      if (item.node.texture !== texture) draft.set(hit.id, { ...item.node, texture });
    } else if (item?.kind === 'brush') {
      const faces = item.node.faces.map((face, i) => {
        if (!whole && i !== hit.face) return face;
        if (aligned && source)
          return copyFaceStyle({ ...source, texture }, face, kit.textureSize(texture));
        return face.texture === texture ? face : { ...face, texture };
      });
      if (faces.some((face, i) => face !== item.node.faces[i]))
        draft.set(hit.id, { ...item.node, faces });
    }
  }

  function stroke(start: ToolPointer): ToolDrag {
    const dabs = new Map<string, Dab>();
    const touch = (pointer: ToolPointer): void => {
      const dab = dabUnder(pointer);
      if (dab) dabs.set(`${dab.hit.id} ${dab.hit.face} ${dab.whole}`, dab);
    };
    touch(start);
    const edit = (): boolean =>
      editor.edit('Paint', (draft) => dabs.forEach((dab) => paint(draft, dab)));
    return editingDrag(kit, 'Paint', (pointer) => {
      touch(pointer);
      return { key: String(dabs.size), edit };
    });
  }

  function slide(start: ToolPointer): ToolDrag | undefined {
    const hit = dabUnder(start)?.hit;
    const [item, face] = hit ? [editor.item(hit.id), faceOf(hit)] : [];
    if (!hit || !face || item?.kind !== 'brush') return undefined;
    const size = kit.textureSize(face.texture);
    const from = faceUv(face, hit.point, size);
    return editingDrag(kit, 'Slide texture', (pointer) => {
      const point = onPlane(pointer, hit.point, hit.normal);
      if (!point) return undefined;
      const to = faceUv(face, point, size);
      const offset: [number, number] = [
        Math.round((from[0] - to[0]) * size.width),
        Math.round((from[1] - to[1]) * size.height),
      ];
      const slid = adjustFaceMapping(face, { offset }, size);
      const faces = item.node.faces.map((each) => (each === face ? slid : each));
      return {
        key: offset.join(),
        edit: () =>
          editor.edit('Slide texture', (draft) => draft.set(hit.id, { ...item.node, faces })),
        readout: `U ${signedText(offset[0])}  V ${signedText(offset[1])}`,
      };
    });
  }

  function click(pointer: ToolPointer): void {
    const dab = dabUnder(pointer);
    if (!dab) return;
    if (pointer.alt) {
      source = faceOf(dab.hit);
      editor.texture.value = textureOf(dab.hit) ?? editor.texture.peek();
    } else editor.edit('Paint', (draft) => paint(draft, dab));
  }

  return {
    id: 'paint',
    title: 'Paint',
    hint: 'Click or drag to paint with the current texture; Shift paints a whole brush. Alt-click picks one up, and Ctrl then carries on its alignment.',
    options: [mode],
    hover(pointer) {
      hovered = pointer && dabUnder(pointer);
      picks = pointer?.alt ?? false;
    },
    click,
    drag(start) {
      hovered = undefined;
      if (!start.alt) return mode.value.peek() === 'slide' ? slide(start) : stroke(start);
      click(start);
      return undefined;
    },
    draw(overlay) {
      const item = hovered && editor.item(hovered.hit.id);
      if (!hovered || !item) return;
      const { hit, whole } = hovered;
      const style = { color: COLORS.hover, width: 2 };
      if (item.kind === 'polygon') overlay.polygon(editor.verticesOf(item.id), style);
      if (item.kind === 'brush') {
        item.node.faces.forEach((_, i) => {
          const corners = whole || i === hit.face ? faceCorners(item.node, i) : [];
          if (corners.length > 0) overlay.polygon(corners, style);
        });
      }
      overlay.readout(picks ? `Pick ${textureOf(hit) ?? ''}` : editor.texture.value);
    },
    cursor: () => (picks ? 'copy' : 'crosshair'),
    deactivate: () => void (hovered = undefined),
  };
}
