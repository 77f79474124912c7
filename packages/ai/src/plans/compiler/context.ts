import { Mistake, type Problems, type Span } from '../problems.js';
import { Op, type Address } from '../tables.js';
import type { Name } from '../text/cursor.js';
import { nearestName } from '../text/suggest.js';
import { plainName } from '../text/tokens.js';
import type { Contents, Detail, Entry, Message, Role, ValueType } from '../vocabulary/entries.js';

export type Code = readonly number[];

export interface Value {
  readonly type: ValueType;
  readonly code: Code;
}

/** Where a block can lead. */
export interface Exits {
  /** Behaviours, by name. */
  readonly targets: Set<string>;
  /** The one that it leads to whatever happens. */
  certain?: string;
  restarts?: boolean;
}

export interface Target {
  readonly name: string;
  /** -1 for a template. */
  readonly index: number;
  readonly parameters: readonly Detail[];
}

/** What one line can see besides the plan's own names. */
export interface Scope {
  readonly locals: ReadonlyMap<string, Value>;
  readonly exits: Exits;
  /** Whether unknown names pass, because there is no vocabulary or the heading was wrong. */
  readonly trusts: boolean;
}

export interface Declared extends Name {
  readonly what: string;
}

/** Addresses and jumps have 16 bits. */
const MAX_CODE = 0xffff;

/** Numbers its items as they come. */
class Pool<Item> {
  readonly items: Item[] = [];
  readonly #indices = new Map<Item, number>();

  indexOf(item: Item): number {
    if (!this.#indices.has(item)) this.#indices.set(item, this.items.push(item) - 1);
    return this.#indices.get(item) ?? 0;
  }
}

/** All that is known of the plan so far. */
export class Context {
  readonly code: number[] = [Op.end];
  readonly constants = new Pool<number>();
  readonly texts = new Pool<string>();
  readonly entries = new Pool<Entry>();
  /** Settings, memories and definitions. */
  readonly values = new Map<string, Value>();
  readonly routines = new Map<string, { readonly code: Code; readonly exits: Exits }>();
  readonly messages: Map<string, Message>;
  readonly targets = new Map<string, Target>();
  readonly declared = new Map<string, Declared>();
  /** As `what name`, such as `routine alarm`. */
  readonly used = new Set<string>();
  /** What was taken on trust, as `action "walk"`. */
  readonly trusted = new Set<string>();
  /** Routines and definitions are copied into their users, so all that is made counts. */
  #made = 0;

  constructor(
    readonly problems: Problems,
    readonly vocabulary: Contents | undefined,
  ) {
    this.messages = new Map(vocabulary?.messages);
  }

  scope(locals: Scope['locals'] = new Map(), trusts = !this.vocabulary): Scope {
    return { locals, exits: { targets: new Set() }, trusts };
  }

  entriesOf(role: Role): Entry[] {
    return this.vocabulary?.entries.filter((entry) => entry.role === role) ?? [];
  }

  constant(value: number): Code {
    return [Op.constant, this.constants.indexOf(value)];
  }

  /** Adds finished code to the plan. */
  place(code: Code, span: Span): Address {
    if (this.code.length + code.length >= MAX_CODE) throw tooLong(span);
    const address = this.code.length;
    for (const word of code) this.code.push(word);
    this.code.push(Op.end);
    return address;
  }

  copy(code: Code, span: Span): Code {
    if ((this.#made += code.length) > MAX_CODE) throw tooLong(span);
    return code;
  }

  /** @param space Names must differ within one. */
  declare(what: string, space: string, name: Name): void {
    const earlier = this.declared.get(`${space} ${name.name}`);
    if (earlier) {
      const file = earlier.library === name.library ? '' : ` of ${earlier.library ?? 'the plan'}`;
      const message = `"${name.name}" is already a ${earlier.what}, on line ${earlier.line}${file}`;
      throw new Mistake(name, 'duplicate-name', message, 'Rename one of them.');
    }
    this.declared.set(`${space} ${name.name}`, { ...name, what });
  }

  /** Lets a name pass that only the game can know, with a warning if it is nearly one of `near`. */
  trust(what: string, name: Name, near: Iterable<string> = []): void {
    const key = `${what} "${name.name}"`;
    if (this.vocabulary || this.trusted.has(key)) return;
    const nearest = this.trusted.size < MAX_COMPARED && nearestName(name.name.split(' '), near);
    this.trusted.add(key);
    if (nearest && !` ${name.name} `.includes(` ${nearest} `)) {
      const message = `"${name.name}" is unknown, unless it is the game's`;
      this.problems.warn(name, 'unknown-name', message, `Did you mean "${nearest}"?`);
    }
  }
}

/** Each trusted name is compared with all of the plan's own, which a huge file would make slow. */
const MAX_COMPARED = 200;

function tooLong(span: Span): Mistake {
  const suggestion = 'Split it up. A routine or definition counts again wherever it is used.';
  return new Mistake(span, 'too-large', 'the plan is too long', suggestion);
}

/** Names for reading a list of parameters or details. */
export function localsOf(list: readonly Detail[], op: number): [string, Value][] {
  return list.map(({ name, type }, index) => [plainName(name), { type, code: [op, index] }]);
}
