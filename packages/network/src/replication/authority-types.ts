import type { CommandOf, EventName, EventOf, KindName, MatchOf, StateOf } from './definition.js';

/** Something that the server replicates. Test `kind` to narrow the type of `state`. */
export type Entity<S, K extends KindName<S> = KindName<S>> = {
  [Name in K]: {
    /** From 1. Used again once 64 snapshots have passed without it. */
    readonly id: number;
    readonly kind: Name;
    /** Write to it. Numbers out of range are sent clamped, and NaN as zero. */
    readonly state: StateOf<S, Name>;
    readonly owner: Player<S> | undefined;
    /** Does nothing the second time. */
    despawn(): void;
  };
}[K];

/** Totals for one player, which only grow. */
export interface PlayerCounters {
  readonly snapshots: number;
  readonly snapshotBytes: number;
  /** Times that an entity's news had to wait for lack of room. */
  readonly deferred: number;
  /** Ticks, after its first command, that had none. */
  readonly missingCommands: number;
  /** Events that were given up after two seconds, or pushed out by 1024 newer ones. */
  readonly lostEvents: number;
}

/** Someone who sends commands: a client, a spectator or a bot. */
export interface Player<S> {
  readonly id: number;
  /** This tick's, within the schema's ranges. A bot's is yours to write. */
  readonly command: CommandOf<S>;
  /**
   * None came in time for this tick. `command` then repeats the last, and after a quarter of a
   * second keeps only its angles.
   */
  readonly commandMissing: boolean;
  /** The moment, in ticks, that its screen showed of the others; no older than `maxRewind`. */
  readonly viewTick: number;
  /** Where its screen showed its own avatar, from before this tick's step (0) to after it (1). */
  readonly viewShare: number;
  /** The avatar that was last spawned for it, while that lasts. */
  readonly avatar: Entity<S, 'avatar'> | undefined;
  /** Starts as the authority's. */
  bytesPerSecond: number;
  readonly counters: PlayerCounters;
  /** Takes a packet from its replica. Throws `network/malformed`, having changed nothing. */
  receive(bytes: Uint8Array): void;
  /** Also despawns what it owns. */
  remove(): void;
}

export interface AuthorityOptions<S> {
  /** Runs the game for one tick. Each player's `command` is ready. */
  readonly update: (dt: number, tick: number) => void;
  /**
   * How much a player needs an entity: 0 hides it, and one of 4 is sent four times as often as one
   * of 1 when not all fit. A player is always sent what it owns. Default: 1.
   */
  readonly relevance?: (player: Player<S>, entity: Entity<S>) => number;
  /** The budget of each player's snapshots. Default: 1100 bytes each, which is one datagram. */
  readonly bytesPerSecond?: number;
  /** Seconds that `rewind` goes back at most, from 0 to 1. Default 0.75. */
  readonly maxRewind?: number;
  /** The tick to start after. Default 0. */
  readonly tick?: number;
}

/** The server's side of a match. It has no clock and no socket; see `hostReplication`. */
export interface Authority<S> {
  /** The tick that is running, or else the last. */
  readonly tick: number;
  readonly match: MatchOf<S>;
  readonly players: readonly Player<S>[];
  /** In no fixed order: when one is despawned the last takes its place. */
  readonly entities: readonly Entity<S>[];
  /** Makes an entity with its state at rest. Throws `network/too-many-entities`. */
  spawn<K extends KindName<S>>(kind: K, owner?: Player<S>): Entity<S, K>;
  /** @param send Takes each snapshot, and must copy what it keeps. A bot has none. */
  addPlayer(id: number, send?: (bytes: Uint8Array) => void): Player<S>;
  /** Sends an event of this tick to all players, or to those that `audience` allows. */
  emit<E extends EventName<S>>(
    name: E,
    value: Readonly<EventOf<S, E>>,
    audience?: (player: Player<S>) => boolean,
  ): void;
  /**
   * Fills `out` with an entity as a player's screen showed it when it gave this tick's command.
   * A bot sees the present.
   * @returns False, leaving `out` alone, if the screen did not show it.
   */
  rewind<K extends KindName<S>>(
    out: StateOf<S, K>,
    entity: Entity<S, K>,
    player: Player<S>,
  ): boolean;
  /** The same for the match's state. */
  rewindMatch(out: MatchOf<S>, player: Player<S>): boolean;
  /** Runs one tick, and sends snapshots if they are due. */
  step(): void;
}
