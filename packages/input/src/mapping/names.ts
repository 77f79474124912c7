/** By `MouseEvent.button`. */
export const MOUSE_BUTTONS: readonly string[] = [
  'MouseLeft',
  'MouseMiddle',
  'MouseRight',
  'MouseBack',
  'MouseForward',
];

/** In the order of the Gamepad API's standard layout. */
// prettier-ignore
export const PAD_BUTTONS: readonly string[] = [
  'PadSouth', 'PadEast', 'PadWest', 'PadNorth',
  'PadLeftBumper', 'PadRightBumper', 'PadLeftTrigger', 'PadRightTrigger',
  'PadSelect', 'PadStart', 'PadLeftStick', 'PadRightStick',
  'PadUp', 'PadDown', 'PadLeft', 'PadRight', 'PadHome',
];

/** The values of `KeyboardEvent.code`. Rare families are known by how they start. */
const KEY_CODE =
  /^(Key[A-Z]|Digit\d|F[1-9]\d?|Arrow(Up|Down|Left|Right)|(Shift|Control|Alt|Meta|Bracket)(Left|Right)|Space|Enter|Tab|Escape|Back(space|quote|slash)|Minus|Equal|Semicolon|Quote|Comma|Period|Slash|Insert|Delete|Home|End|Page(Up|Down)|(Caps|Num|Scroll)Lock|PrintScreen|Pause|ContextMenu|Help|(Non)?Convert|KanaMode|Lang\d|(Numpad|Intl|Media|Audio|Browser|Launch)\w+)$/;
const OTHER_CONTROL =
  /^(Wheel(Up|Down)|Pad((Left|Right)Stick(Left|Right|Up|Down)|Button(1[7-9]|2\d|3[01])|Axis[2-9](Minus|Plus)))$/;

export function isKey(control: string): boolean {
  return KEY_CODE.test(control);
}

export function isBuiltIn(control: string): boolean {
  return (
    isKey(control) ||
    MOUSE_BUTTONS.includes(control) ||
    PAD_BUTTONS.includes(control) ||
    OTHER_CONTROL.test(control)
  );
}

/** The one spelling of a shortcut such as `Shift+Mod+Z`, or nothing if `text` is none. */
export function shortcutName(text: string): string | undefined {
  const [, prefix, key] = /^((?:(?:Mod|Ctrl|Meta|Alt|Shift)\+)+)(.+)$/.exec(text) ?? [];
  if (!key || (key.length > 1 && !isKey(key))) return undefined;
  const order = prefix.includes('Mod') ? ['Mod+'] : ['Ctrl+', 'Meta+'];
  const modifiers = [...order, 'Alt+', 'Shift+'].filter((name) => prefix.includes(name));
  return modifiers.join('') + (key.length > 1 ? key : key.toLowerCase());
}

/** A binding's steps, each a list of the names that must be down together. */
export function splitBinding(text: string): string[][] {
  return text
    .trim()
    .split(/\s+/)
    .map((step) => {
      const shortcut = shortcutName(step);
      return shortcut ? [shortcut] : step.split('+');
    });
}

/** Whether one gesture sets off both, however each is spelled. */
export function isSameBinding(a: string, b: string): boolean {
  const spell = (text: string, mod: string): string =>
    splitBinding(text.replaceAll('Mod+', mod))
      .map((step) => step.sort().join('+'))
      .join(' ');
  return ['Ctrl+', 'Meta+'].some((mod) => spell(a, mod) === spell(b, mod));
}
