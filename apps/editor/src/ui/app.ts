import { effect, signal, type ReadonlySignal } from '@preact/signals';
import { createContext } from 'preact';
import { useContext, useMemo } from 'preact/hooks';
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

export function watchSettling(editor: Editor): ReadonlySignal<number> {
  const settled = signal(0);
  effect(() => {
    void editor.document.value;
    void editor.hidden.value;
    if (editor.dragging.value) return undefined;
    const timer = setTimeout(() => settled.value++, SETTLE_TIME);
    return () => clearTimeout(timer);
  });
  return settled;
}

/**
 * For what has to look at the whole level: it is worked out only once edits pause, and so adds
 * nothing to a drag or an undo. `read` must not subscribe, and its ids may be gone by now.
 */
export function useSettled<Value>(read: () => Value, inputs: readonly unknown[] = []): Value {
  return useMemo(read, [useApp().settled.value, ...inputs]);
}
