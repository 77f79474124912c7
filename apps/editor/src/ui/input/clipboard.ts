import type { App } from '../app.js';
import { isEditing, isField } from './keyboard.js';

/** The browser's own events need no permission, and reach other tabs and other programs. */
export function listenToClipboard(app: App): void {
  const { editor, views, files } = app;
  const isOurs = (event: Event): boolean =>
    isEditing(app) &&
    !isField(event.target) &&
    !isField(document.activeElement) &&
    !views.busy.value;

  for (const type of ['copy', 'cut'] as const) {
    addEventListener(type, (event) => {
      // Words that were marked, as in an error message, are copied as words.
      if (!isOurs(event) || !event.clipboardData || getSelection()?.toString()) return;
      const text = editor[type]();
      if (text === undefined) return;
      event.clipboardData.setData('text/plain', text);
      event.preventDefault();
    });
    // Safari raises neither without marked words, unless this is cancelled.
    addEventListener(`before${type}`, (event) => isOurs(event) && event.preventDefault());
  }

  // The event does not tell which keys raised it.
  let isInPlace = false;
  addEventListener(
    'keydown',
    (event) => (isInPlace = event.shiftKey && event.key !== 'Insert'),
    true,
  );
  addEventListener('keyup', () => (isInPlace = false), true);
  addEventListener('paste', (event) => {
    const data = event.clipboardData;
    if (!isOurs(event) || !data) return;
    event.preventDefault();
    if (data.files.length > 0) void files.drop(data);
    else editor.paste(data.getData('text/plain'), isInPlace ? {} : { at: views.placement() });
  });
}
