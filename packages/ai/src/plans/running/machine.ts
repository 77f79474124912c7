import { nextSeed, randomOf } from '../../random.js';
import { NOTHING, Op, TRUE_FROM, Way, type Address, type Tables } from '../tables.js';
import { MAX_VALUES, TEXT, type Entry, type Message } from '../vocabulary/entries.js';
import type { PlanValue } from '../vocabulary/types.js';
import { BEHAVIOUR, GIVEN, MEMORIES, PARAMETERS, PROFILE, SEED, TIME } from './layout.js';
import { degree, finite, fromGame, notMember, toGame } from './values.js';

/** Passes a message to an audience, or with none, to the sender. */
export type Post = (message: Message, details: number[], from: number, to?: Entry) => void;

/** Runs a plan's code for one character. */
export class Machine {
  /** Of the message that is being answered. */
  readonly details = new Float64Array(MAX_VALUES);
  /** The change that the last code asked for. A blend below 0 means the behaviour's own. */
  readonly wish = { behaviour: -1, restarts: false, given: 0, values: [0.5], blendSeconds: 0.5 };
  readonly step = { seconds: 0.5, weight: 0.5, random: (): number => this.#random() };
  readonly #stack = [0.5];
  readonly #scores: number[] = [];
  readonly #self: unknown;
  readonly #post: Post;

  constructor(
    readonly tables: Tables,
    readonly state: Float64Array,
    self: unknown,
    post: Post,
  ) {
    this.#self = self;
    this.#post = post;
  }

  /**
   * @param frame Where the behaviour's frame is in the state.
   * @param base How much of the stack is in use.
   * @returns The value, if the code has one.
   */
  run(address: Address, frame: number, base = 0): number {
    if (address === NOTHING) return 0;
    const { tables, state, wish } = this;
    const { code, entries } = tables;
    const stack = this.#stack;
    let top = base - 1;
    for (let at = address; ;) {
      const op = code[at++];
      switch (op) {
        case Op.end:
          return top < base ? 0 : stack[top];
        case Op.constant:
          stack[++top] = tables.constants[code[at++]];
          break;
        case Op.setting:
          stack[++top] = tables.profiles[state[PROFILE]].values[code[at++]];
          break;
        case Op.parameter: {
          const index = code[at++];
          const { value } = tables.behaviours[state[frame + BEHAVIOUR]].parameters[index];
          const isGiven = state[frame + GIVEN] & (1 << index);
          top++;
          stack[top] = isGiven ? state[frame + PARAMETERS + index] : this.run(value, frame, top);
          break;
        }
        case Op.memory:
          stack[++top] = state[MEMORIES + code[at++]];
          break;
        case Op.detail:
          stack[++top] = this.details[code[at++]];
          break;
        case Op.time:
          stack[++top] = state[frame + TIME];
          break;
        case Op.fact: {
          const fact = entries[code[at++]];
          top -= fact.slots.length - 1;
          const answer = this.#call(fact, top);
          stack[top] = fromGame(answer, fact.result);
          if (Number.isNaN(stack[top])) throw notMember(fact.phrase, answer, fact.result);
          break;
        }
        case Op.call: {
          const action = entries[code[at++]];
          top -= action.slots.length;
          this.#call(action, top + 1);
          break;
        }
        case Op.store:
          state[MEMORIES + code[at++]] = stack[top--];
          break;
        case Op.jump:
          at += code[at] + 1;
          break;
        case Op.jumpUnless:
          at += stack[top--] >= TRUE_FROM ? 1 : code[at] + 1;
          break;
        case Op.not:
          stack[top] = 1 - degree(stack[top]);
          break;
        case Op.very:
          stack[top] *= stack[top];
          break;
        case Op.somewhat:
          stack[top] = Math.sqrt(degree(stack[top]));
          break;
        case Op.ramp: {
          top -= 2;
          const past = stack[top] - stack[top + 1];
          const width = stack[top + 2] - stack[top + 1];
          stack[top] = width === 0 ? Number(past >= 0) : degree(past / width);
          break;
        }
        case Op.random:
          top--;
          stack[top] += (stack[top + 1] - stack[top]) * this.#random();
          break;
        case Op.become:
          wish.behaviour = code[at];
          wish.given = code[at + 1];
          wish.restarts = false;
          wish.blendSeconds = stack[top--];
          for (let i = tables.behaviours[wish.behaviour].parameters.length - 1; i >= 0; i--)
            wish.values[i] = wish.given & (1 << i) ? stack[top--] : 0;
          return 0;
        case Op.restart:
          wish.behaviour = state[frame + BEHAVIOUR];
          wish.restarts = true;
          return 0;
        case Op.send: {
          const message = tables.messages[code[at++]];
          const audience = code[at++];
          top -= message.details.length;
          this.#post(message, stack, top + 1, audience > 0 ? entries[audience - 1] : undefined);
          break;
        }
        case Op.choose: {
          const count = code[at + 1];
          top -= count;
          const option = this.#choose(code[at], top + 1, count);
          at += 3 + count + code[at + 2 + option];
          break;
        }
        default:
          top--;
          stack[top] = combine(op, stack[top], stack[top + 1]);
      }
    }
  }

  #random(): number {
    return randomOf((this.state[SEED] = nextSeed(this.state[SEED])));
  }

  /** Spelled out for each count, as spreading would allocate. */
  #call(entry: Entry, from: number): unknown {
    const { run, slots } = entry;
    const self = this.#self;
    if (slots.length === 0) return run(self, this.step);
    const a = this.#slot(entry, from, 0);
    if (slots.length === 1) return run(self, a, this.step);
    const b = this.#slot(entry, from, 1);
    if (slots.length === 2) return run(self, a, b, this.step);
    const c = this.#slot(entry, from, 2);
    if (slots.length === 3) return run(self, a, b, c, this.step);
    return run(self, a, b, c, this.#slot(entry, from, 3), this.step);
  }

  #slot({ slots }: Entry, from: number, index: number): PlanValue {
    const value = this.#stack[from + index];
    return slots[index] === TEXT ? this.tables.texts[value] : toGame(value, slots[index]);
  }

  /** @returns An option's index, or `count` for none. */
  #choose(way: number, from: number, count: number): number {
    const stack = this.#stack;
    if (way >= Way.game) {
      const scores = this.#scores;
      scores.length = count;
      for (let i = 0; i < count; i++) scores[i] = stack[from + i];
      const { run } = this.tables.entries[way - Way.game];
      const picked = run(this.#self, scores, this.step) as number;
      return Number.isInteger(picked) && picked >= 0 && picked < count ? picked : count;
    }
    let chosen = count;
    let mark = 0;
    for (let i = 0; i < count; i++) {
      const score = stack[from + i];
      if (score <= 0) continue;
      // At random, each replaces the choice so far by its share of the chances so far.
      const wins = way === Way.best ? score > mark : this.#random() * (mark + score) < score;
      if (wins) chosen = i;
      mark = way === Way.best ? Math.max(mark, score) : mark + score;
    }
    return chosen;
  }
}

function combine(op: number, a: number, b: number): number {
  // prettier-ignore
  switch (op) {
    case Op.and: return Math.min(a, b);
    case Op.or: return Math.max(a, b);
    case Op.add: return finite(a + b);
    case Op.subtract: return finite(a - b);
    case Op.multiply: return finite(a * b);
    case Op.divide: return b === 0 ? 0 : finite(a / b);
    case Op.equal: return Number(a === b);
    case Op.unequal: return Number(a !== b);
    case Op.below: return Number(a < b);
    case Op.above: return Number(a > b);
    case Op.atMost: return Number(a <= b);
    default: return Number(a >= b);
  }
}
