import { computed, signal, type ReadonlySignal, type Signal } from '@preact/signals';
import { clamp } from '@zfx/core';
import type { ToolOption } from './types.js';

type Of<Kind> = Extract<ToolOption, { kind: Kind }>;

export function numberOption(
  label: string,
  initial: number,
  [min, max, step]: readonly [number, number, number],
  shown?: () => boolean,
): Of<'number'> & { readonly read: () => number } {
  const value = signal(initial);
  const read = (): number =>
    Number.isFinite(value.value) ? clamp(value.value, min, max) : initial;
  return { kind: 'number', label, value, min, max, step, read, shown: shown && computed(shown) };
}

export function toggleOption(label: string, initial: boolean): Of<'toggle'> {
  return { kind: 'toggle', label, value: signal(initial) };
}

/** The first is chosen, unless a signal is given. */
export function choiceOption(
  label: string,
  entries: readonly (readonly [value: string, label: string])[],
  { value, shown }: { value?: Signal<string>; shown?: () => boolean } = {},
): Of<'choice'> {
  const choices: ReadonlySignal<{ value: string; label: string }[]> = signal(
    entries.map(([value, label]) => ({ value, label })),
  );
  value ??= signal(entries[0][0]);
  return { kind: 'choice', label, value, choices, shown: shown && computed(shown) };
}
