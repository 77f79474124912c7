// What the tests of the model build with.
import type { LevelDocument, MapPoint } from '@zfx/level';
import { entityValue } from '@zfx/level';
import { readLevelDocument, writeLevelDocument } from '@zfx/level/document';
import type { Box } from '@zfx/level/geometry';
import { expect } from 'vitest';
import { boxBrush } from '../src/geometry/index.js';
import type { Editor, EntityItem, Id, Item, ItemKind } from '../src/model/index.js';

/** Runs an edit that must be accepted, and gives the first thing that it left selected. */
export function made(editor: Editor, isDone: boolean): Id {
  expect(isDone, editor.message.value?.text).toBe(true);
  return [...editor.selection.value.objects][0];
}

export function addBox(editor: Editor, box: Box, texture = 'stone'): Id {
  return made(editor, editor.addBrushes([boxBrush(box, texture)]));
}

export function addQuad(editor: Editor, x = 0, z = 0): Id {
  const corners = [0, 1, 2, 3].map((i): MapPoint => [x + (i % 3 ? 64 : 0), i > 1 ? 64 : 0, z]);
  return made(editor, editor.addPolygon(corners));
}

export function all<Kind extends ItemKind>(editor: Editor, kind: Kind) {
  const items = [...editor.items()].sort((a, b) => a.id - b.id);
  return items.filter((item): item is Extract<Item, { kind: Kind }> => item.kind === kind);
}

export function keyOf(editor: Editor, id: Id, key: string): string | undefined {
  return entityValue((editor.item(id) as EntityItem).node, key);
}

export const chosen = (editor: Editor): Id[] => [...editor.selection.value.objects];

export function reloaded(editor: Editor): LevelDocument {
  return readLevelDocument(writeLevelDocument(editor.document.value)).document;
}

export function expectRefusal(editor: Editor, edit: () => unknown, reason: RegExp): void {
  const { document, selection } = editor;
  const before = [document.value, selection.value, editor.steps().done.length];
  expect(edit()).toBeFalsy();
  expect(editor.message.value).toEqual({ kind: 'refusal', text: expect.stringMatching(reason) });
  [document.value, selection.value, editor.steps().done.length].forEach((value, i) =>
    expect(value).toBe(before[i]),
  );
}
