import { effect, signal, type Signal } from '@preact/signals';

/** A later layout gets another number, so that each version reads only its own. */
const PREFERENCES = 'zfx-editor/preferences/1/';

/** Undefined where the browser blocks it. */
export function localStore(): Storage | undefined {
  try {
    return localStorage;
  } catch {
    return undefined;
  }
}

/** A signal that outlasts the page, if it can. A stored value of another type is ignored. */
export function preference(name: string, initial: number): Signal<number>;
export function preference(name: string, initial: boolean): Signal<boolean>;
export function preference(name: string, initial: number | boolean): Signal<number | boolean> {
  const value = signal(initial);
  const key = PREFERENCES + name;
  try {
    const stored: unknown = JSON.parse(localStore()?.getItem(key) ?? 'null');
    if (typeof stored === typeof initial) value.value = stored as typeof initial;
  } catch {
    // A damaged one is as good as none.
  }
  let written = value.peek();
  effect(() => {
    if (value.value === written) return;
    written = value.value;
    try {
      localStore()?.setItem(key, JSON.stringify(written));
    } catch {
      // No work is lost with it, and autosave warns of full storage.
    }
  });
  return value;
}
