import { computed, effect, signal, untracked, type ReadonlySignal } from '@preact/signals';
import { createContext } from 'preact';
import { useContext, useMemo, useRef } from 'preact/hooks';
import type { Actions } from '../actions/registry.js';
import type { Compiler } from '../compile/index.js';
import type { Files } from '../files/index.js';
import type { Editor } from '../model/index.js';
import type { Play } from '../play/index.js';
import type { TextureLibrary } from '../textures/index.js';
import type { Tools } from '../tools/index.js';
import type { Views } from '../views/types.js';
import type { Prefabs } from './prefabs.js';
import type { Shell } from './shell.js';

/** All that an action works with. */
export interface Parts {
  readonly editor: Editor;
  readonly views: Views;
  readonly tools: Tools;
  readonly textures: TextureLibrary;
  readonly compiler: Compiler;
  readonly files: Files;
  readonly play: Play;
  readonly prefabs: Prefabs;
  readonly shell: Shell;
}

export interface App extends Parts {
  readonly actions: Actions;
  /** Rises once edits have paused. */
  readonly settled: ReadonlySignal<number>;
  /** Rises with the document and the selection, but during a drag only now and then. */
  readonly paced: ReadonlySignal<number>;
}

export const AppContext = createContext<App | undefined>(undefined);

export function useApp(): App {
  return useContext(AppContext)!;
}

/** Milliseconds. Longer than a held key takes to repeat, and too short to look like a wait. */
const SETTLE_TIME = 120;

/** Milliseconds. Numbers that change faster cannot be read. */
const DRAG_PACE = 150;

export function watchPace(editor: Editor): ReadonlySignal<number> {
  const paced = signal(0);
  const tick = (): void => void (paced.value = paced.peek() + 1);
  let timer: ReturnType<typeof setTimeout> | undefined;
  effect(() => {
    void editor.document.value;
    void editor.selection.value;
    if (!editor.dragging.value) return tick();
    timer ??= setTimeout(() => {
      timer = undefined;
      tick();
    }, DRAG_PACE);
  });
  return paced;
}

/** Follows one of the editor's signals, without drawing a panel anew for each frame of a drag. */
export function usePaced<Value>(source: ReadonlySignal<Value>): Value {
  void useApp().paced.value;
  return source.peek();
}

export function watchSettling(editor: Editor, views: Views): ReadonlySignal<number> {
  const settled = signal(0);
  effect(() => {
    void editor.document.value;
    void editor.hidden.value;
    if (editor.dragging.value) return undefined;
    let isCurrent = true;
    // The picture of an edit goes before what is said about it.
    const timer = setTimeout(() => {
      void views.drawn().then(() => isCurrent && settled.value++);
    }, SETTLE_TIME);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  });
  return settled;
}

/**
 * For what has to look at the whole level: it is worked out only once edits pause, and so adds
 * nothing to a drag or an undo. `read` must not subscribe, and its ids may be gone by now.
 * @param digest Keeps the panel from being drawn anew while this gives the same for the value.
 */
export function useSettled<Value>(
  read: () => Value,
  inputs: readonly unknown[] = [],
  digest: (value: Value) => unknown = (value) => value,
): Value {
  const { settled } = useApp();
  const latest = useRef(read);
  latest.current = read;
  return useMemo(() => {
    let last: { value: Value; digest: unknown } | undefined;
    return computed(() => {
      void settled.value;
      const value = untracked(latest.current);
      const next = { value, digest: digest(value) };
      return (last = last && last.digest === next.digest ? last : next).value;
    });
  }, inputs).value;
}
