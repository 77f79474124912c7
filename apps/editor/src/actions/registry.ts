import type { IconName } from '../ui/widgets/icons.js';
import { chordsOf, type KeyPress } from './keys.js';

/** Something that the user can do. Menus, shortcuts, the palette and tooltips all show these. */
export interface Action {
  readonly id: string;
  readonly title: string;
  /** One sentence, for its tooltip and the palette. */
  readonly help?: string;
  readonly icon?: IconName;
  /** Chords. The first is the one that is shown. */
  readonly keys?: readonly string[];
  /** Holding its key repeats it. */
  readonly repeats?: boolean;
  /** Its key is left to the browser, which answers with an event of its own. */
  readonly isNative?: boolean;
  /** Its key works in a field too, because it types nothing and the browser's meaning is worse. */
  readonly isGlobal?: boolean;
  /** What it lacks just now, as a sentence; nothing if it can run. */
  readonly lacks?: () => string | undefined;
  readonly checked?: () => boolean;
  /** Its title just now, if that changes: "Undo Move". */
  readonly label?: () => string;
  readonly run: () => unknown;
}

export interface Actions {
  readonly all: readonly Action[];
  readonly isMac: boolean;
  /** @throws If there is none. */
  get(id: string): Action;
  forKey(press: KeyPress): Action | undefined;
  /** Runs it, or tells the user why it cannot run. */
  run(action: string | Omit<Action, 'id'>): void;
}

export interface ActionsOptions {
  readonly isMac: boolean;
  readonly onRefusal: (reason: string) => void;
  readonly onError: (action: Omit<Action, 'id'>, error: unknown) => void;
}

/** @throws If two actions have one id or one chord. */
export function createActions(all: readonly Action[], options: ActionsOptions): Actions {
  const byId = new Map<string, Action>();
  const byChord = new Map<string, Action>();
  const claim = (table: Map<string, Action>, key: string, action: Action): void => {
    const other = table.get(key);
    if (other) throw new Error(`"${key}" belongs to both ${other.id} and ${action.id}`);
    table.set(key, action);
  };
  for (const action of all) {
    claim(byId, action.id, action);
    for (const chord of action.keys ?? []) claim(byChord, chord, action);
  }

  const get = (id: string): Action => {
    const action = byId.get(id);
    if (!action) throw new Error(`There is no action "${id}"`);
    return action;
  };
  return {
    all,
    isMac: options.isMac,
    get,
    forKey(press) {
      const chord = chordsOf(press, options.isMac).find((each) => byChord.has(each));
      return chord === undefined ? undefined : byChord.get(chord);
    },
    run(which) {
      const action = typeof which === 'string' ? get(which) : which;
      const lack = action.lacks?.();
      if (lack) return options.onRefusal(lack);
      const fail = (error: unknown): void => options.onError(action, error);
      try {
        const result = action.run();
        if (result instanceof Promise) result.catch(fail);
      } catch (error) {
        fail(error);
      }
    },
  };
}
