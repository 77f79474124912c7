import type { Mind } from '../running/mind-types.js';

/** What passes between a game and a plan. A string is a text, or a member of a kind. */
export type PlanValue = number | boolean | string;

/** Given to each action and activity after its own values. It is reused, so do not keep it. */
export interface PlanStep {
  /** The length of this step. */
  readonly seconds: number;
  /** For an activity that blends, its behaviour's share from 0 to 1. Otherwise 1. */
  readonly weight: number;
  /** From 0 up to 1, drawn from the character's own seed. */
  random(): number;
}

type ValueOf<Type, Kinds> = Type extends 'number'
  ? number
  : Type extends 'flag'
    ? boolean
    : Type extends keyof Kinds
      ? Kinds[Type]
      : string;

/** The values of a phrase's slots: `'walk to {place} at {speed: number}'` has two. */
type Slots<Phrase, Kinds> = Phrase extends `${string}{${infer Slot}}${infer Rest}`
  ? [ValueOf<Slot extends `${string}: ${infer Type}` ? Type : Slot, Kinds>, ...Slots<Rest, Kinds>]
  : [];

type TypeName<Kinds> = 'number' | 'flag' | (keyof Kinds & string);

/**
 * All that a plan can reach. Each method leaves this one as it is, and returns a larger one.
 * A slot in a phrase is `{type}` or `{label: type}`: `number`, `flag`, `text` or a kind.
 * @typeParam Self The game's own object for one character.
 */
export interface Vocabulary<Self, Kinds = unknown> {
  /** What a plan's `for` line says. */
  readonly name: string;
  /** A type with a fixed list of members, such as places, sounds or animations. */
  kind<Name extends string, const Member extends string>(
    name: Name,
    members: readonly Member[],
  ): Vocabulary<Self, Kinds & Record<Name, Member>>;
  /** Something that a plan can ask. A flag may be a degree from 0 to 1. It must change nothing. */
  fact<Phrase extends string, Type extends TypeName<Kinds>>(
    phrase: Phrase,
    type: Type,
    read: (
      self: Self,
      ...values: Slots<Phrase, Kinds>
    ) => Type extends 'flag' ? boolean | number : ValueOf<Type, Kinds>,
  ): Vocabulary<Self, Kinds>;
  /** Something that is done once. */
  action<Phrase extends string>(
    phrase: Phrase,
    run: (self: Self, ...values: [...Slots<Phrase, Kinds>, step: PlanStep]) => void,
  ): Vocabulary<Self, Kinds>;
  /**
   * Something that is done in every step, written after `keep`.
   * @param options With `blends`, it goes on with a falling weight while its behaviour fades out.
   */
  activity<Phrase extends string>(
    phrase: Phrase,
    run: (self: Self, ...values: [...Slots<Phrase, Kinds>, step: PlanStep]) => void,
    options?: { readonly blends?: boolean },
  ): Vocabulary<Self, Kinds>;
  /** Something that happens, such as a collision or an animation's event, and its details. */
  message(name: string, details?: Record<string, TypeName<Kinds>>): Vocabulary<Self, Kinds>;
  /** Those whom `send … to NAME` reaches. They may run other plans. */
  audience(name: string, list: (self: Self) => Iterable<Mind>): Vocabulary<Self, Kinds>;
  /** A way to `choose`: it gives the index of one of the scores, or -1 for none. */
  decision(
    name: string,
    pick: (self: Self, scores: readonly number[], step: PlanStep) => number,
  ): Vocabulary<Self, Kinds>;
  /** Adds all of a library. */
  include<More>(library: Vocabulary<Self, More>): Vocabulary<Self, Kinds & More>;
  /** The names and types without the code, as `zfx check` reads them. */
  toJSON(): VocabularyData;
}

/** What `JSON.stringify(vocabulary)` writes, and `readVocabulary` and `zfx check` read. */
export interface VocabularyData {
  readonly format: 'zfx-vocabulary';
  readonly version: 1;
  readonly name: string;
  readonly kinds: Record<string, readonly string[]>;
  /** The type of each phrase. */
  readonly facts: Record<string, string>;
  readonly actions: readonly string[];
  readonly activities: Record<string, { readonly blends: boolean }>;
  readonly messages: Record<string, Record<string, string>>;
  readonly audiences: readonly string[];
  readonly decisions: readonly string[];
}
