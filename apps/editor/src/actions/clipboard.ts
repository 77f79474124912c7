import type { Parts } from '../ui/app.js';
import { needsOf } from './needs.js';
import type { Action } from './registry.js';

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
    if (!isWritten) refuse('The browser keeps the clipboard from menus. Use the shortcut.');
    return isWritten;
  };
  const refuse = (text: string): void => void (editor.message.value = { kind: 'refusal', text });
  const paste = async (isInPlace: boolean): Promise<void> => {
    const at = views.placement();
    let text;
    try {
      text = await navigator.clipboard.readText();
    } catch {
      return refuse('The browser keeps the clipboard from menus. Use the shortcut.');
    }
    editor.paste(text, isInPlace ? {} : { at });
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
      run: () => paste(false),
    },
    {
      id: 'edit.pasteInPlace',
      title: 'Paste at original position',
      keys: ['Mod+Shift+V'],
      isNative: true,
      run: () => paste(true),
    },
  ];
}
