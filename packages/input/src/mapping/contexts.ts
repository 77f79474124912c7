import { find } from '../errors.js';
import type { ContextOptions } from '../types.js';
import type { Mapper } from './mapper.js';

/** A stack of named groups of actions. The top one is heard, and those that it lets through. */
export class Contexts<Context extends string = string> {
  readonly #mapper: Mapper;
  readonly #all: ReadonlyMap<string, ContextOptions<string>>;
  #stack: readonly Context[] = [];

  /** @internal */
  constructor(mapper: Mapper, all: Readonly<Record<string, ContextOptions<string>>>) {
    this.#mapper = mapper;
    this.#all = new Map(Object.entries(all));
    for (const [name, { actions }] of this.#all) {
      for (const action of actions) mapper.action(action).contexts.push(name);
    }
    this.set(...([...this.#all.keys()].slice(0, 1) as Context[]));
  }

  /** From the bottom up. */
  get stack(): readonly Context[] {
    return this.#stack;
  }

  get top(): Context | undefined {
    return this.#stack.at(-1);
  }

  /** Puts a context on top, or raises it if it is in the stack. */
  push(name: Context): void {
    this.set(...this.#stack.filter((other) => other !== name), name);
  }

  /** Takes out the top context, or a named one wherever it is. */
  pop(name: Context | undefined = this.top): void {
    if (name !== undefined) this.check(name);
    this.set(...this.#stack.filter((other) => other !== name));
  }

  /** Replaces the stack, given from the bottom up. */
  set(...names: Context[]): void {
    const options = names.map((name) => this.check(name));
    const lowest = options.findLastIndex(({ passThrough }) => !passThrough);
    this.#stack = names;
    this.#mapper.hear(names.slice(Math.max(0, lowest)));
  }

  /** @internal */
  check(name: string): ContextOptions<string> {
    return find('context', this.#all, name);
  }
}
