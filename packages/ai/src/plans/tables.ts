import type { Detail, Entry, Message } from './vocabulary/entries.js';

/** The instructions of a stack machine. Jumps only go forward, so all code ends. */
// prettier-ignore
export const Op = {
  end: 0,
  // With one operand: an index.
  constant: 1, setting: 2, parameter: 3, memory: 4, detail: 5, fact: 6, call: 7, store: 8,
  // With one operand: how many words to skip.
  jump: 9, jumpUnless: 10,
  // On the stack alone.
  time: 11, not: 12, very: 13, somewhat: 14, ramp: 15, random: 16, and: 17, or: 18,
  add: 19, subtract: 20, multiply: 21, divide: 22,
  equal: 23, unequal: 24, below: 25, above: 26, atMost: 27, atLeast: 28,
  /** Behaviour, and a bit for each parameter given. Takes their values, then the blend's seconds. */
  become: 29,
  restart: 30,
  /** Message, and 1 + the audience's entry or 0. Takes the details. */
  send: 31,
  /** Way, count, then a distance to skip for each option and for none. Takes the scores. */
  choose: 32,
} as const;

/** The ways to choose. From `game` on, the rest is an entry's index. */
export const Way = { best: 0, random: 1, game: 2 } as const;

/** An index into the code. The code at 0 does nothing and gives 0. */
export type Address = number;
export const NOTHING: Address = 0;
/** Values are kept within this, so that sums and products stay finite. */
export const LARGEST = 1e15;
/** A fuzzy flag counts as true from here up. */
export const TRUE_FROM = 0.5;

export interface Reaction {
  readonly trigger: 'start' | 'end' | 'message' | 'when' | 'after' | 'every';
  /** Its heading, by which it is overridden and found again after a reload. */
  readonly key: string;
  readonly message: string;
  readonly condition: Address;
  readonly seconds: Address;
  readonly body: Address;
}

export interface Activity {
  readonly key: string;
  readonly blends: boolean;
  readonly body: Address;
}

/** A part of a script: what is done first, and then until the wait is over. */
export interface Stage {
  readonly key: string;
  readonly body: Address;
  readonly activity: Activity | undefined;
  readonly until: Address;
  readonly seconds: Address;
  /** The stage that follows. One past the last ends the script. */
  readonly next: number;
}

export interface Parameter extends Detail {
  readonly value: Address;
}

/** With all that it inherits. */
export interface Behaviour {
  readonly name: string;
  readonly parameters: readonly Parameter[];
  readonly blendSeconds: Address;
  readonly activities: readonly Activity[];
  /** Those on starting, ending and messages. */
  readonly reactions: readonly Reaction[];
  /** Those that need a clock. */
  readonly timed: readonly Reaction[];
  readonly script: readonly Stage[];
}

export interface Tables {
  readonly code: Uint16Array;
  readonly constants: Float64Array;
  readonly texts: readonly string[];
  readonly entries: readonly Entry[];
  readonly messages: readonly Message[];
  /** The first has no name. */
  readonly profiles: readonly { readonly name: string; readonly values: readonly number[] }[];
  readonly memories: readonly (Detail & { readonly value: number })[];
  readonly behaviours: readonly Behaviour[];
  readonly tracks: readonly { readonly name: string; readonly start: number }[];
}
