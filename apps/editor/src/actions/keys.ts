// A chord is written `Mod+Alt+Shift+K`, in that order. `Mod` is Cmd on a Mac and Ctrl elsewhere.

/** What is read of a `KeyboardEvent`. */
export interface KeyPress {
  readonly key: string;
  readonly code: string;
  readonly ctrlKey: boolean;
  readonly metaKey: boolean;
  readonly altKey: boolean;
  readonly shiftKey: boolean;
  getModifierState?(name: string): boolean;
}

const LABELS: Readonly<Record<string, string>> = {
  ArrowUp: '↑',
  ArrowDown: '↓',
  ArrowLeft: '←',
  ArrowRight: '→',
  Escape: 'Esc',
  Delete: 'Del',
  PageUp: 'PgUp',
  PageDown: 'PgDn',
};
const MAC_MODIFIERS = { Alt: '⌥', Shift: '⇧', Mod: '⌘' };

/**
 * The chords that a key press may mean, likeliest first. Letters go by what the key types, so that
 * undo is Z on every layout; where it types no Latin letter, and for digits, its place counts too.
 */
export function chordsOf(press: KeyPress, isMac: boolean): string[] {
  const { key, code } = press;
  if (isMac ? press.ctrlKey : press.metaKey) return [];
  // Windows reports AltGr as Ctrl and Alt, which the user never meant.
  const isAltGraph = !isMac && press.getModifierState?.('AltGraph');
  const mod = (isMac ? press.metaKey : press.ctrlKey) && !isAltGraph ? 'Mod+' : '';
  const held = mod + (press.altKey && !isAltGraph ? 'Alt+' : '');
  const shifted = held + (press.shiftKey ? 'Shift+' : '');

  if (key === ' ') return [`${shifted}Space`];
  if (/^[a-z]$/i.test(key)) return [shifted + key.toUpperCase()];
  if (key.length > 1 && key !== 'Dead') return [shifted + key];
  // A symbol or digit may need Shift just to be typed.
  const isAscii = /^[!-~]$/.test(key);
  const typed = isAscii && !/\d/.test(key) ? [held + key] : [];
  if (code.startsWith('Numpad') && /\d/.test(key)) return [held + key];
  const place = /^Digit(\d)$/.exec(code) ?? (isAscii ? null : /^Key([A-Z])$/.exec(code));
  if (!place || isAltGraph) return typed;
  return [...typed, shifted + place[1]];
}

function partsOf(chord: string): string[] {
  return chord.split(/\+(?=.)/);
}

/** As the platform's own menus would print it. */
export function formatChord(chord: string, isMac: boolean): string {
  const parts = partsOf(chord);
  const last = parts.pop()!;
  const key = LABELS[last] ?? last;
  if (!isMac) return [...parts.map((part) => (part === 'Mod' ? 'Ctrl' : part)), key].join('+');
  const held = Object.entries(MAC_MODIFIERS).filter(([name]) => parts.includes(name));
  return held.map(([, symbol]) => symbol).join('') + key;
}

/** As `aria-keyshortcuts` spells it. */
export function ariaChord(chord: string, isMac: boolean): string {
  return chord.replace('Mod', isMac ? 'Meta' : 'Control').replace(/(^|\+)\+$/, '$1Plus');
}
