// What an action may lack. Menus ask on every opening, so each is cheap.
import type { Editor, Item } from '../model/index.js';

type Need = () => string | undefined;

export function need(isMet: () => unknown, reason: string): Need {
  return () => (isMet() ? undefined : reason);
}

export function chosenItems(editor: Editor): Item[] {
  return [...editor.selection.value.objects].flatMap((id) => editor.item(id) ?? []);
}

/** Whether the selection holds such a thing, at any depth. */
export function holds(editor: Editor, test: (item: Item) => boolean): boolean {
  for (const id of editor.selected.value) {
    const item = editor.item(id);
    if (item && test(item)) return true;
  }
  return false;
}

export function needsOf(
  editor: Editor,
): Record<'objects' | 'anything' | 'faces' | 'brushes' | 'shapes' | 'surfaces', Need> {
  const objects = (): number => editor.selection.value.objects.size;
  const faces = (): number => editor.selection.value.faces.length;
  const shapes = (): boolean => holds(editor, ({ kind }) => kind !== 'entity' && kind !== 'portal');
  return {
    objects: need(objects, 'Select something first.'),
    anything: need(() => objects() + faces(), 'Select something first.'),
    faces: need(faces, 'Select faces first: Shift and click.'),
    brushes: need(() => holds(editor, ({ kind }) => kind === 'brush'), 'Select brushes first.'),
    shapes: need(shapes, 'Select brushes, polygons or meshes first.'),
    surfaces: need(() => faces() || shapes(), 'Select faces or shapes first.'),
  };
}

export const AXES = [
  [0, 'X'],
  [1, 'Y'],
  [2, 'Z'],
] as const;
