import { splitBinding } from './mapping/names.js';

const SIGNS: Readonly<Record<string, string>> = {
  ArrowUp: '↑',
  ArrowDown: '↓',
  ArrowLeft: '←',
  ArrowRight: '→',
  Backquote: '`',
  Backslash: '\\',
  BracketLeft: '[',
  BracketRight: ']',
  Comma: ',',
  Equal: '=',
  Minus: '-',
  Period: '.',
  Quote: "'",
  Semicolon: ';',
  Slash: '/',
};

/**
 * A binding in English, as a menu shows it: `ShiftLeft+KeyE` is "Left Shift + E".
 * @param layout What is printed on each key, as `navigator.keyboard.getLayoutMap()` gives it.
 */
export function describeBinding(
  binding: string,
  layout?: { get(code: string): string | undefined },
): string {
  function describe(name: string): string {
    const [, modifier, rest] = /^(\w+)\+(.+)$/.exec(name) ?? [];
    if (rest) return `${modifier} + ${describe(rest)}`;
    const printed = layout?.get(name) ?? (Object.hasOwn(SIGNS, name) ? SIGNS[name] : name);
    if (printed.length === 1) return printed === 'ß' ? printed : printed.toUpperCase();
    return printed
      .replace(/^(Key|Digit)(?=.$)|^@/, '')
      .replace(/^(Shift|Control|Alt|Meta)(Left|Right)$/, '$2$1')
      .replace(/([a-z](?=[A-Z\d])|\d(?=[A-Z]))/g, '$1 ');
  }
  return splitBinding(binding)
    .map((step) => step.map(describe).join(' + '))
    .join(', ');
}
