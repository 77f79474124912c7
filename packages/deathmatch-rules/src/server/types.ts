import type { Emitter, Warning, ZfxError } from '@zfx/core';
import type { Level, LevelDocument } from '@zfx/level';
import type { JoinRequest, Limits, Server, Timeline } from '@zfx/network';
import type { BotFactory } from '../match/bot-types.js';
import type { Match } from '../match/types.js';
import type { MatchMode, MatchPhase, MatchSettings, Standing } from '../types.js';

/** What a match is created with. */
export interface MatchRequest extends Partial<MatchSettings> {
  /** The rotation, by name. Default: all the server's. */
  readonly levels?: readonly string[];
  /** Whether the match list and quick play offer it. Default true. */
  readonly listed?: boolean;
}

export interface MatchServerOptions {
  /** By the name that clients are told to load. */
  readonly levels: Readonly<Record<string, Level | LevelDocument>>;
  readonly bots?: BotFactory | undefined;
  /** For what a request leaves out, and for the matches that quick play opens. */
  readonly defaults?: MatchRequest | undefined;
  /** Default 16. */
  readonly maxMatches?: number | undefined;
  /** Whether clients may create matches with settings of their own. Default true. */
  readonly allowCreate?: boolean | undefined;
  /** Return false, or throw a `ZfxError` with words for the player, to keep someone out. */
  readonly admit?: ((request: JoinRequest) => boolean) | undefined;
  /**
   * Told of each level that cannot be played. It is then left out, of `defaults` too, instead of
   * stopping the server from starting.
   */
  readonly onUnplayable?: ((error: ZfxError, level: string) => void) | undefined;
  readonly limits?: Partial<Limits> | undefined;
  readonly timeline?: Timeline | undefined;
  /** Default: by chance. */
  readonly seed?: number | undefined;
}

/** A match on a server, from one level to the next. */
export interface HostedMatch {
  /** What a link to it holds. */
  readonly id: string;
  readonly settings: MatchSettings;
  /** The game on the present level. */
  readonly current: Match;
  /** Those connected or expected back, spectators included. */
  readonly people: number;
  /** Goes on at once to the next level, or to this one of the server's. */
  changeLevel(name?: string): void;
  /** Sends everyone away with these words. */
  close(message?: string): void;
}

/** For logs and metrics. `match` is a match's id. Names and chat are the players' own text. */
export interface MatchServerEvents {
  open: { match: string; settings: MatchSettings };
  close: { match: string; reason: 'empty' | 'closed' | 'fault' };
  level: { match: string; level: string };
  end: { match: string; level: string; winner: number; standings: readonly Standing[] };
  join: { match: string; name: string; address: string | undefined; isReturning: boolean };
  leave: { match: string; name: string; reason: string };
  chat: { match: string; name: string; text: string; isTeam: boolean };
  /** With a `match`, that match was closed. If nothing listens, it goes to `console.error`. */
  fault: { match: string | undefined; error: unknown };
  /** Real seconds that one tick of one match took. The object is used again. */
  tick: { match: string; seconds: number };
}

export interface MatchServerCounters {
  /** At present. */
  readonly matches: number;
  readonly people: number;
  readonly bots: number;
  /** Totals. Ticks are dropped when the server is over a quarter of a second behind. */
  readonly ticks: number;
  readonly droppedTicks: number;
  readonly freezes: number;
  readonly finishedGames: number;
  readonly faults: number;
}

export interface MatchServer {
  /** Give it to a transport: `attachWebSockets`, `acceptPort` or `createLocalTransport`. */
  readonly network: Server;
  readonly matches: ReadonlyMap<string, HostedMatch>;
  /** Of the levels, each once. */
  readonly warnings: readonly Warning[];
  /** Opens a match that stays when it is empty, and is opened again after a fault. */
  createMatch(request?: MatchRequest, id?: string): HostedMatch;
  readonly on: Emitter<MatchServerEvents>['on'];
  /** Takes a reading. Those of connections and traffic are in `network.counters()`. */
  counters(): MatchServerCounters;
  /** Lets nobody in, tells the players, and closes each match when its game ends or time is up. */
  drain(seconds?: number): Promise<void>;
  dispose(): void;
}

/** A line of the match list. */
export interface MatchListing {
  readonly id: string;
  readonly title: string;
  readonly level: string;
  readonly mode: MatchMode;
  readonly phase: MatchPhase;
  /** People who play. Bots make way, so it is full when this is `maxPlayers`. */
  readonly players: number;
  readonly bots: number;
  readonly spectators: number;
  readonly maxPlayers: number;
}

export interface ServerListing {
  readonly matches: readonly MatchListing[];
  /** Those that a new match may ask for. */
  readonly levels: readonly string[];
  readonly allowCreate: boolean;
}
