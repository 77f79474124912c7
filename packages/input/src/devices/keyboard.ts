import type { Hub } from '../hub.js';
import { isKey } from '../mapping/names.js';
import { isForTextField, worksFocusedControl } from './page-controls.js';
import type { PointerLock } from './pointer-lock.js';

const MODIFIER = /^(Shift|Control|Alt|Meta)/;

/** Reports a window's keys until `signal` is aborted. */
export function listenToKeyboard(
  view: Window,
  hub: Hub,
  lock: PointerLock,
  signal: AbortSignal,
): void {
  const { mapper, capture } = hub;
  const isBoundModifier = (name: string): boolean =>
    mapper.isBound(`${name}Left`) || mapper.isBound(`${name}Right`);

  /** Ctrl+S is the browser's, unless the game uses Ctrl, say to crouch. */
  const isForBrowser = (event: KeyboardEvent): boolean =>
    (event.ctrlKey && !isBoundModifier('Control')) ||
    (event.metaKey && !isBoundModifier('Meta')) ||
    (event.altKey && !isBoundModifier('Alt'));

  function findShortcuts(event: KeyboardEvent): string[] {
    const { ctrlKey, metaKey, altKey, shiftKey } = event;
    if (!(ctrlKey || metaKey || altKey || shiftKey)) return [];
    const systems = [`${ctrlKey ? 'Ctrl+' : ''}${metaKey ? 'Meta+' : ''}`];
    if (ctrlKey !== metaKey) systems.push('Mod+');
    const others = `${altKey ? 'Alt+' : ''}${shiftKey ? 'Shift+' : ''}`;
    const bound = [event.key.toLowerCase(), latinLetter(event), event.code].map((key) =>
      systems.map((system) => system + others + key).filter((name) => mapper.isBound(name)),
    );
    return bound.find((names) => names.length > 0) ?? [];
  }

  /** A repeat brings back a key that was held while the focus was away. */
  function press({ code, repeat, timeStamp }: KeyboardEvent): void {
    hub.report('keyboard', mapper.control(code), 1, !repeat, timeStamp / 1000);
  }

  /** While rebinding, a key is for nothing else on the page. */
  function onEarlyKeyDown(event: KeyboardEvent): void {
    // A key that goes down anew was let go unseen.
    if (!event.repeat) capture.swallowed.delete(event.code);
    if (!(capture.isWaiting || capture.swallowed.has(event.code)) || !isKey(event.code)) return;
    press(event);
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  function onKeyDown(event: KeyboardEvent): void {
    const { code } = event;
    if (event.isComposing || isForTextField(event)) return;
    // The button that started the game still has the focus.
    if (!lock.locked && worksFocusedControl(event)) return;
    const shortcuts = findShortcuts(event);
    if (shortcuts.length > 0) {
      if (!event.repeat)
        for (const name of shortcuts) hub.tap('keyboard', name, event.timeStamp / 1000);
      event.preventDefault();
    } else if (isKey(code) && (MODIFIER.test(code) || !isForBrowser(event))) {
      press(event);
      if (mapper.isBound(code)) event.preventDefault();
    }
  }

  function onKeyUp(event: KeyboardEvent): void {
    // Space presses a focused button as it goes up.
    if (capture.swallowed.has(event.code)) event.preventDefault();
    hub.release(event.code, event.timeStamp / 1000);
    // macOS reports no key that goes up while Meta is down.
    if (event.key === 'Meta') hub.releaseAll((name) => isKey(name) && !MODIFIER.test(name));
    // Windows reports only the last of two Shift keys.
    if (event.key === 'Shift' && !event.shiftKey) hub.releaseAll((name) => /^Shift[LR]/.test(name));
  }

  function onFocus(event: FocusEvent): void {
    if (isForTextField(event)) hub.releaseAll(isKey);
  }

  // The page may keep a press to itself by stopping it, but never a release.
  view.addEventListener('keydown', onEarlyKeyDown, { signal, capture: true });
  view.addEventListener('keydown', onKeyDown, { signal });
  view.addEventListener('keyup', onKeyUp, { signal, capture: true });
  view.addEventListener('focusin', onFocus, { signal, capture: true });
}

/** Where a key gives no ASCII (Cyrillic, or Option on a Mac), shortcuts go by its US letter. */
function latinLetter({ key, code }: KeyboardEvent): string {
  const isForeign = key === 'Dead' || key.charCodeAt(0) > 0x7f;
  return isForeign && code.startsWith('Key') ? code[3].toLowerCase() : '';
}
