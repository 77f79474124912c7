import type { CommandOf, EventName, EventOf, KindName, MatchOf, StateOf } from './definition.js';

/** An entity as a client draws it. Test `kind` to narrow the type of `state`. */
export type RemoteEntity<S, K extends KindName<S> = KindName<S>> = {
  [Name in K]: {
    /** The same as on the server. */
    readonly id: number;
    readonly kind: Name;
    /** At `viewTick`, blended between snapshots. */
    readonly state: Readonly<StateOf<S, Name>>;
    readonly owned: boolean;
  };
}[K];

export interface SceneHooks<S> {
  /** An entity has been spawned, or has become relevant. Its state is ready. */
  readonly onEnter?: (entity: RemoteEntity<S>) => void;
  /** It has been despawned or hidden. If it comes back, it is a new object. */
  readonly onLeave?: (entity: RemoteEntity<S>) => void;
}

/** The world at one moment: what a replica and a playback both give, so one code draws both. */
export interface ReplicatedScene<S> {
  /** The moment, in ticks. */
  readonly viewTick: number;
  readonly match: Readonly<MatchOf<S>>;
  /** In no fixed order. */
  readonly entities: readonly RemoteEntity<S>[];
  entity(id: number): RemoteEntity<S> | undefined;
  /**
   * Hears each event once, when `viewTick` reaches it. The value is used again: copy what you keep.
   * @returns A function that stops it.
   */
  on<E extends EventName<S>>(
    name: E,
    listener: (value: Readonly<EventOf<S, E>>, tick: number) => void,
  ): () => void;
}

/** What a predicted step is told of its tick. `dt` is seconds. */
export interface StepContext<S> {
  readonly tick: number;
  readonly dt: number;
  /** The step may change it, as by opening a door. */
  readonly match: MatchOf<S>;
  /** True once for each tick; false when it is replayed or tried ahead. Play sounds only then. */
  readonly isFirst: boolean;
}

export interface ReplicaOptions<S> extends SceneHooks<S> {
  /**
   * Advances the avatar in place, as the server does. It may depend only on its arguments and on
   * what never changes. Without it the avatar is not predicted, and `avatar` is that of `entities`.
   */
  readonly step?: (
    avatar: StateOf<S, 'avatar'>,
    command: Readonly<CommandOf<S>>,
    context: StepContext<S>,
  ) => void;
  /** Runs just before `command` is taken for a tick: the place to read presses. */
  readonly onTick?: (tick: number) => void;
  /**
   * The avatar's fields whose corrections are blended in, each with the largest error that is.
   * Beyond it the avatar jumps. For example `{ position: 2 }`.
   */
  readonly smooth?: { readonly [K in keyof StateOf<S, 'avatar'>]?: number };
  /** Seconds in which a correction halves. Default 0.05. */
  readonly smoothHalfLife?: number;
}

/** Totals, which only grow. */
export interface ReplicaCounters {
  readonly snapshots: number;
  readonly snapshotBytes: number;
  /** Snapshots that were repeated or overtaken, and so ignored. */
  readonly ignoredSnapshots: number;
  readonly commands: number;
  /** Snapshots with which a prediction of the avatar was compared, and those that differed. */
  readonly checks: number;
  readonly corrections: number;
  /** Updates in which the others stood still for lack of a newer snapshot. */
  readonly starvedUpdates: number;
}

/** A client's side of a match. It has no clock and no socket; see `joinReplication`. */
export interface Replica<S> extends ReplicatedScene<S> {
  /** Write the player's input to it. It is copied for each tick. */
  readonly command: CommandOf<S>;
  /** The avatar to draw: predicted to `time`, with corrections smoothed. */
  readonly avatar: Readonly<StateOf<S, 'avatar'>> | undefined;
  /** The avatar in the newest snapshot. */
  readonly confirmedAvatar: Readonly<StateOf<S, 'avatar'>> | undefined;
  /** The match as predicted for the last whole tick of `time`. */
  readonly predictedMatch: Readonly<MatchOf<S>>;
  /** The moment that is predicted, in ticks: ahead of the server, so that commands come in time. */
  readonly time: number;
  /** The tick of the newest snapshot, or -1. */
  readonly confirmedTick: number;
  readonly counters: ReplicaCounters;
  /** Takes a snapshot. Throws `network/malformed` or `network/schema-mismatch`. */
  receive(bytes: Uint8Array): void;
  /**
   * Moves everything to `now`, in seconds on any steady clock. Call it each frame, after reading
   * input and before drawing.
   * @returns A packet for the server's `Player.receive`, if one is due. The next call overwrites it.
   */
  update(now: number): Uint8Array | undefined;
  /** Forgets the server, for a fresh start. Every entity leaves. */
  reset(): void;
}
