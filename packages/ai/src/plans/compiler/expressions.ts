import { Mistake } from '../problems.js';
import { Op } from '../tables.js';
import type { Cursor } from '../text/cursor.js';
import { ANY, FLAG, NUMBER, type ValueType } from '../vocabulary/entries.js';
import { checked, takeAtom, typed } from './atoms.js';
import type { Code, Context, Scope, Value } from './context.js';

type Operators = readonly (readonly [op: number, ...spellings: string[]])[];

const ORDERS: Operators = [
  [Op.below, 'is below', 'is less than', 'is under', '<'],
  [Op.above, 'is above', 'is more than', 'is greater than', 'is over', '>'],
  [Op.atMost, 'is at most', 'is not above', '<='],
  [Op.atLeast, 'is at least', 'is not below', '>='],
];
// prettier-ignore
const EQUALITIES: Operators = [[Op.unequal, 'is not'], [Op.equal, 'is', '=']];
// prettier-ignore
const HEDGES: Operators = [[Op.not, 'not'], [Op.very, 'very'], [Op.somewhat, 'somewhat']];
// prettier-ignore
const SUMS: Operators = [[Op.add, '+'], [Op.subtract, '-']];
// prettier-ignore
const PRODUCTS: Operators = [[Op.multiply, '*'], [Op.divide, '/']];

const NOT_A_TIME = /^(?:- [\d.]+(?: \w+)?|[\d.]+ (?:m|met[er]+s?|degrees?|percent|%))$/;

/** Reads values and conditions. The methods run from the loosest binding to the tightest. */
export class Expressions {
  readonly #context: Context;
  readonly #scope: Scope;
  readonly #at: Cursor;

  constructor(context: Context, scope: Scope, at: Cursor) {
    this.#context = context;
    this.#scope = scope;
    this.#at = at;
  }

  /** A whole expression of this type. */
  whole(wanted: ValueType): Code {
    return typed(this.#at, wanted, () => this.any(wanted));
  }

  /** A whole expression that is a length of time. Units are not types, so a plain one is checked. */
  duration(): Code {
    const at = this.#at;
    const start = at.at;
    const code = this.whole(NUMBER);
    if (!NOT_A_TIME.test(at.textFrom(start))) return code;
    const message = `"${at.textFrom(start).replace('- ', '-')}" is not a length of time`;
    throw new Mistake(at.spanFrom(start), 'range', message, 'Write it as in "2 seconds".');
  }

  /** One that ends before "and", "from" and "is", so that a phrase can go on with them. */
  part(wanted: ValueType): Code {
    return typed(this.#at, wanted, () => this.#sum(wanted));
  }

  any(wanted = ANY): Value {
    const both = (): Value => this.#chain([[Op.and, 'and']], FLAG, () => this.#hedged(wanted));
    return this.#chain([[Op.or, 'or']], FLAG, both);
  }

  #hedged(wanted: ValueType): Value {
    const op = this.#take(HEDGES);
    if (op === undefined) return this.#compared(wanted);
    return { type: FLAG, code: [...typed(this.#at, FLAG, () => this.#hedged(FLAG)), op] };
  }

  #compared(wanted: ValueType): Value {
    const at = this.#at;
    const start = at.at;
    const left = this.#sum(wanted);
    if (at.take('from')) {
      const value = checked(left, NUMBER, at, start);
      return { type: FLAG, code: [...value, ...this.#range('energy from 60 to 20'), Op.ramp] };
    }
    const order = this.#take(ORDERS);
    if (order !== undefined)
      return {
        type: FLAG,
        code: [...checked(left, NUMBER, at, start), ...this.part(NUMBER), order],
      };
    const equality = this.#take(EQUALITIES);
    if (equality === undefined) return left;
    return { type: FLAG, code: [...left.code, ...this.part(left.type), equality] };
  }

  #sum(wanted: ValueType): Value {
    return this.#chain(SUMS, NUMBER, () => this.#chain(PRODUCTS, NUMBER, () => this.#unit(wanted)));
  }

  #unit(wanted: ValueType): Value {
    const at = this.#at;
    if (at.take('(')) {
      const inner = this.any(wanted);
      at.expect(')', 'Close the bracket.');
      return inner;
    }
    if (at.take('random'))
      return { type: NUMBER, code: [...this.#range('random 2 to 4 seconds'), Op.random] };
    if (at.take('-')) {
      const value = typed(at, NUMBER, () => this.#unit(NUMBER));
      return { type: NUMBER, code: [...this.#context.constant(0), ...value, Op.subtract] };
    }
    return takeAtom(this.#context, this.#scope, at, wanted);
  }

  /** `2 to 4 minutes`, where the unit holds for both. */
  #range(example: string): Code {
    const at = this.#at;
    const start = at.at;
    const first = at.token;
    let low = typed(at, NUMBER, () => this.#unit(NUMBER));
    // A trusted name may have taken the "to" and what follows it.
    if (this.#scope.trusts && first?.kind === 'word' && at.token?.text !== 'to')
      return [...low, ...low];
    const isBare = first?.kind === 'number' && at.at === start + 1;
    at.expect('to', `Write it as in "${example}".`);
    const second = at.token;
    const high = typed(at, NUMBER, () => this.#unit(NUMBER));
    if (isBare && second?.kind === 'number' && Number(second.text) !== 0) {
      const factor = this.#context.constants.items[high[1]] / Number(second.text);
      low = this.#context.constant(Number(first.text) * factor);
    }
    return [...low, ...high];
  }

  #chain(operators: Operators, type: ValueType, operand: () => Value): Value {
    const at = this.#at;
    const start = at.at;
    let left = operand();
    for (;;) {
      const end = at.at;
      const op = this.#take(operators);
      if (op === undefined) return left;
      const next = at.at;
      at.at = end;
      const code = checked(left, type, at, start);
      at.at = next;
      left = { type, code: [...code, ...typed(at, type, operand), op] };
    }
  }

  #take(operators: Operators): number | undefined {
    return operators.find(([, ...spellings]) => this.#at.takeAny(...spellings))?.[0];
  }
}
