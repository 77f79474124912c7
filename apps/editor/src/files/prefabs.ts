import { readLevelDocument } from '@zfx/level/document';
import { withTextures } from './read-level.js';
import type { Session } from './session.js';

export async function writePrefab({ options, packer }: Session): Promise<string | undefined> {
  const document = options.editor.prefab();
  return document && (await packer.file(document, (name) => packer.isOwn(name))).text;
}

export async function placePrefab(
  { options: { editor, textures } }: Session,
  text: string,
  [x, y, z]: readonly [number, number, number],
): Promise<boolean> {
  if (!editor.paste(text, { at: [x, y, z] })) return false;
  // A `.map` can be pasted too, and holds none.
  if (!/^[ \t]*texture[ \t]+"/im.test(text)) return true;
  const opened = editor.opened.peek();
  const { sources } = await withTextures(readLevelDocument(text).document);
  if (editor.opened.peek() === opened) textures.extendLevel(sources);
  return true;
}
