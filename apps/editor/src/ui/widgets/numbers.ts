/** Enough to show an eighth of a unit, and few enough to hide rounding. */
const DECIMALS = 4;

export function formatNumber(value: number): string {
  return String(Number(value.toFixed(DECIMALS)));
}

export function countOf(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString('en')} ${count === 1 ? one : many}`;
}

/** Reads a number or a sum such as `128 + 3 * 16`. A comma may be the decimal mark. */
export function evaluate(text: string): number | undefined {
  const tokens = text.replaceAll(',', '.').match(/(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|\S/gi) ?? [];
  let at = 0;
  const take = (mark: string): boolean => tokens[at] === mark && ++at > 0;
  const factor = (): number => {
    if (take('-') || take('−')) return -factor();
    if (take('+')) return factor();
    if (!take('(')) return Number(tokens[at++]);
    const inner = sum();
    return take(')') ? inner : NaN;
  };
  const product = (): number => {
    for (let value = factor(); ;) {
      if (take('*')) value *= factor();
      else if (take('/')) value /= factor();
      else return value;
    }
  };
  const sum = (): number => {
    for (let value = product(); ;) {
      if (take('+')) value += product();
      else if (take('-')) value -= product();
      else return value;
    }
  };
  // Nobody types more, and the parser recurses.
  const value = tokens.length <= 200 ? sum() : NaN;
  return at === tokens.length && Number.isFinite(value) ? value : undefined;
}

/** A new value, or a change to each of several values. */
export interface NumberEdit {
  readonly kind: 'set' | 'add' | 'multiply';
  readonly value: number;
}

/** `16` sets; `+=16`, `-=16`, `*=2` and `/=2` change what is there. */
export function parseNumberEdit(text: string): NumberEdit | undefined {
  const [, mark, rest] = /^\s*(?:([-+*/])=)?(.*)$/s.exec(text)!;
  const value = evaluate(rest);
  if (value === undefined || (mark === '/' && value === 0)) return undefined;
  if (mark === '+' || mark === '-') return { kind: 'add', value: mark === '+' ? value : -value };
  if (mark) return { kind: 'multiply', value: mark === '*' ? value : 1 / value };
  return { kind: 'set', value };
}

export function applyEdit(old: number, { kind, value }: NumberEdit): number {
  return kind === 'set' ? value : kind === 'add' ? old + value : old * value;
}

/** Stands for values that differ among the selected things. */
export const MIXED = Symbol('mixed');
export type Mixed<Value> = Value | typeof MIXED;

/** The value that all of a list, which is not empty, have. */
export function common<Item, Value>(
  items: readonly Item[],
  read: (item: Item) => Value,
): Mixed<Value> {
  const first = read(items[0]);
  return items.every((item) => read(item) === first) ? first : MIXED;
}
