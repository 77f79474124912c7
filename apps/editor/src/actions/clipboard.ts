import type { Editor } from '../model/index.js';
import type { Parts } from '../ui/app.js';
import type { Point } from '../views/types.js';
import { needsOf } from './needs.js';
import type { Action } from './registry.js';

const refuse = (editor: Editor): void => {
  const text = 'The browser keeps the clipboard from menus. Use the shortcut.';
  editor.message.value = { kind: 'refusal', text };
};

/** @param at Default: where it was copied from. */
export async function pasteFromMenu(editor: Editor, at?: Point): Promise<void> {
  let text;
  try {
    text = await navigator.clipboard.readText();
  } catch {
    return refuse(editor);
  }
  editor.paste(text, at && { at: [...at] });
}

/** The keys raise the browser's own events; a menu has to ask for the clipboard. */
export function clipboardActions({ editor, views }: Parts): Action[] {
  const { objects } = needsOf(editor);

  const write = (text: string | undefined): boolean => {
    if (text === undefined) return false;
    // Unlike `navigator.clipboard`, this needs no permission and works over plain HTTP.
    let isWritten = false;
    const fill = (event: ClipboardEvent): void => {
      event.clipboardData?.setData('text/plain', text);
      event.preventDefault();
      event.stopPropagation();
      isWritten = true;
    };
    addEventListener('copy', fill, true);
    document.execCommand('copy');
    removeEventListener('copy', fill, true);
    if (!isWritten) refuse(editor);
    return isWritten;
  };

  return [
    {
      id: 'edit.cut',
      title: 'Cut',
      keys: ['Mod+X'],
      isNative: true,
      lacks: objects,
      run: () => write(editor.copy()) && editor.cut(),
    },
    {
      id: 'edit.copy',
      title: 'Copy',
      icon: 'copy',
      keys: ['Mod+C'],
      isNative: true,
      lacks: objects,
      run: () => write(editor.copy()),
    },
    {
      id: 'edit.copyMap',
      title: 'Copy for TrenchBroom',
      help: 'As .map text.',
      lacks: objects,
      run: () => write(editor.copy('map')),
    },
    {
      id: 'edit.paste',
      title: 'Paste',
      help: 'Under the pointer. It takes what another tab or TrenchBroom copied.',
      keys: ['Mod+V'],
      isNative: true,
      run: () => pasteFromMenu(editor, views.placement()),
    },
    {
      id: 'edit.pasteInPlace',
      title: 'Paste at original position',
      keys: ['Mod+Shift+V'],
      isNative: true,
      run: () => pasteFromMenu(editor),
    },
  ];
}
