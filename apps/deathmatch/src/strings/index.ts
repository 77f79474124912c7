import { computed, type ReadonlySignal } from '@preact/signals';
import { createStringTable } from '@zfx/core';
import de from './de.txt?raw';
import en from './en.txt?raw';

export type Translate = (
  label: string,
  values?: Readonly<Record<string, string | number>>,
) => string;

/** Whatever reads a text from it, reads it again when the language changes. */
export interface Strings {
  readonly language: ReadonlySignal<string>;
  readonly t: Translate;
  readonly has: (label: string) => boolean;
}

/** @param preferred What `auto` stands for, the best first. */
export function createStrings(
  wanted: ReadonlySignal<string>,
  preferred: readonly string[],
): Strings {
  const table = createStringTable();
  table.load(en, { file: 'en.txt' });
  table.load(de, { file: 'de.txt' });
  const language = computed(() => {
    table.setLanguage(wanted.value === 'auto' ? preferred : wanted.value);
    return table.language;
  });
  return {
    language,
    t: (label, values) => language.value && table.get(label, values),
    has: (label) => table.has(label),
  };
}

/** A fault in the player's language. Its own message, which names files and values, is English. */
export function explain(
  { t, has }: Strings,
  { code }: { readonly code: string },
): { readonly what: string; readonly advice: string } {
  const [what, advice = ''] = t(has(`error.${code}`) ? `error.${code}` : 'error.other').split('\n');
  return { what, advice };
}
