import type { Mapper } from './mapper.js';
import { Action } from './trigger.js';

interface Watcher {
  readonly action: Action;
  readonly listener: (down: boolean) => void;
  /** What the listener was last told. */
  down: boolean;
  removed: boolean;
}

/** Bindings that call a function, in place of being asked about. */
export class Watchers {
  readonly #mapper: Mapper;
  #all: readonly Watcher[] = [];

  constructor(mapper: Mapper) {
    this.#mapper = mapper;
  }

  add(binding: string, listener: (down: boolean) => void, context?: string): () => void {
    const mapper = this.#mapper;
    const action = new Action('a command');
    action.triggers = [mapper.compile(binding, action)];
    if (context !== undefined) action.contexts.push(context);
    const watcher = { action, listener, down: false, removed: false };
    this.#all = [...this.#all, watcher];
    mapper.actions.push(action);
    mapper.hear();
    return () => {
      if (watcher.removed) return;
      watcher.removed = true;
      this.#all = this.#all.filter((other) => other !== watcher);
      mapper.actions.splice(mapper.actions.indexOf(action), 1);
      mapper.hear();
      tell(watcher, false);
    };
  }

  notify(): void {
    const all = this.#all;
    for (let i = 0; i < all.length; i++) {
      const watcher = all[i];
      const { pressed, released, down } = watcher.action;
      if (released) tell(watcher, false);
      if (pressed && !watcher.removed) tell(watcher, true);
      if (!down) tell(watcher, false);
    }
  }
}

function tell(watcher: Watcher, down: boolean): void {
  if (watcher.down !== down) watcher.listener((watcher.down = down));
}
