import { find } from '../errors.js';
import type { Mapper } from './mapper.js';
import { isSameBinding } from './names.js';

/** One binding that sets off two actions which can be heard in the same context. */
export interface Conflict<Action extends string = string> {
  readonly binding: string;
  readonly actions: readonly [Action, Action];
}

export interface AssignOptions {
  /** Which of the action's bindings to replace. Default: none; it is added after them. */
  readonly slot?: number;
  /**
   * What to do if another action has the binding. `keep`, the default, leaves it on both. `take`
   * removes it from the other, `swap` gives the other the replaced one, and `refuse` changes nothing.
   */
  readonly conflict?: 'keep' | 'take' | 'swap' | 'refuse';
}

/** Which controls set off each action. */
export class Bindings<Action extends string = string> {
  /** In the order of their listing. */
  readonly actions: readonly Action[];
  /** @internal Saved bindings of actions that this program does not have. */
  readonly foreign = new Map<string, unknown>();
  readonly #mapper: Mapper;
  readonly #onChange: (action: string) => void;
  readonly #defaults = new Map<string, readonly string[]>();
  readonly #current = new Map<string, readonly string[]>();

  /** @internal */
  constructor(
    mapper: Mapper,
    defaults: Readonly<Record<Action, readonly string[]>>,
    onChange: (action: string) => void,
  ) {
    this.#mapper = mapper;
    this.#onChange = onChange;
    this.actions = Object.keys(defaults) as Action[];
    for (const action of this.actions) {
      this.#defaults.set(action, this.#compile(action, [defaults[action]].flat()));
    }
  }

  get(action: Action): readonly string[] {
    return find('action', this.#current, action);
  }

  isDefault(action: Action): boolean {
    return String(this.get(action)) === String(this.#defaults.get(action));
  }

  /** Replaces an action's bindings. If one is bad, it throws and nothing changes. */
  set(action: Action, bindings: readonly string[]): void {
    if (JSON.stringify(bindings) === JSON.stringify(this.get(action))) return;
    this.#compile(action, bindings);
    this.#mapper.hear();
    this.#onChange(action);
  }

  /** Brings back the defaults of one action, or of all. */
  reset(action?: Action): void {
    for (const one of action === undefined ? this.actions : [action]) {
      this.set(one, find('action', this.#defaults, one));
    }
  }

  /**
   * Gives an action one binding.
   * @returns The other actions that had it, among those that can be heard at the same time.
   */
  assign(action: Action, binding: string, options: AssignOptions = {}): Action[] {
    const own = [...this.get(action)];
    const { slot = own.length, conflict = 'keep' } = options;
    this.#mapper.compile(binding, this.#mapper.action(action));
    const rivals = this.#rivals(action, binding);
    if (rivals.length > 0 && conflict === 'refuse') return rivals;
    const replaced = own.splice(slot, 1, binding);
    this.set(action, own);
    if (conflict === 'keep') return rivals;
    const inReturn = replaced.filter((old) => conflict === 'swap' && !isSameBinding(old, binding));
    for (const rival of rivals) {
      this.set(
        rival,
        this.get(rival).flatMap((old) => (isSameBinding(old, binding) ? inReturn : old)),
      );
    }
    return rivals;
  }

  /** Each clashing pair, once. */
  conflicts(): Conflict<Action>[] {
    return this.actions.flatMap((action, index) =>
      this.get(action).flatMap((binding) =>
        this.#rivals(action, binding)
          .filter((rival) => this.actions.indexOf(rival) > index)
          .map((rival) => ({ binding, actions: [action, rival] as const })),
      ),
    );
  }

  #rivals(action: Action, binding: string): Action[] {
    const own = this.#mapper.action(action).contexts;
    return this.actions.filter((other) => {
      const { contexts } = this.#mapper.action(other);
      const meets = !own.length || !contexts.length || contexts.some((one) => own.includes(one));
      return other !== action && meets && this.get(other).some((b) => isSameBinding(b, binding));
    });
  }

  #compile(name: Action, bindings: readonly string[]): readonly string[] {
    const action = this.#mapper.action(name);
    const triggers = bindings.map((binding) => this.#mapper.compile(binding, action));
    const isFirst = (_: unknown, i: number): boolean => bindings.indexOf(bindings[i]) === i;
    const list = Object.freeze(bindings.filter(isFirst));
    action.triggers = triggers.filter(isFirst);
    this.#current.set(name, list);
    return list;
  }
}
