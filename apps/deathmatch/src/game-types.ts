import type { ReadonlySignal } from '@preact/signals';
import type { Emitter, Warning, ZfxError } from '@zfx/core';
import type { MatchClient, MatchClientEvents, MatchClientState } from '@zfx/deathmatch-rules';
import type { MatchRequest, MatchView, ServerListing } from '@zfx/deathmatch-rules';
import type { ReadonlyVec3, Vec3 } from '@zfx/zfx3d';
import type { GameInput } from './settings/index.js';
import type { GameSound } from './sound/index.js';

export type BackendName = 'webgpu' | 'webgl2';

/**
 * `starting` until the GPU is ready, and `failed` if it never will be. `menu` is without a match.
 * The rest are the match's: `connecting` also covers starting the bots' server.
 */
export type GameState = 'starting' | 'failed' | 'menu' | Exclude<MatchClientState, 'closed'>;

export interface LevelChoice {
  /** What a request's `levels` hold. */
  readonly name: string;
  readonly title: string;
}

/** A dedicated server, and what it offers now. */
export interface ServerInfo extends Omit<ServerListing, 'levels'> {
  readonly levels: readonly LevelChoice[];
}

export interface LoadProgress {
  readonly step: 'download' | 'prepare' | 'bots';
  /** The title of the level. */
  readonly level: string;
  /** From 0 to 1, if that is known. */
  readonly done: number | undefined;
}

/** Changed in place, a few times a second. Times are milliseconds, averaged. */
export interface FrameStats {
  readonly framesPerSecond: number;
  /** From one frame to the next, and the part of it that the page's script took. */
  readonly frameTime: number;
  readonly cpuTime: number;
  readonly draws: number;
  readonly triangles: number;
  readonly lights: number;
  /** The share of the canvas's full width that is drawn, up to 1. */
  readonly resolution: number;
}

/** The events of whichever client is current, so that listeners outlive a match. */
export interface GameEvents extends MatchClientEvents {
  /** The seconds since the last one. Input has been polled and the client updated, menu or not. */
  frame: number;
}

/** All that the interface sees and calls. No method throws or rejects unless it says so. */
export interface Game {
  readonly state: ReadonlySignal<GameState>;
  /** From `connecting` until the menu. While `reconnecting`, its `error` says why. */
  readonly client: ReadonlySignal<MatchClient | undefined>;
  /** The client's, while a level is played. What is in it changes in place: read it at `frame`. */
  readonly view: ReadonlySignal<MatchView | undefined>;
  readonly progress: ReadonlySignal<LoadProgress | undefined>;
  /** Why it `failed`, or why it is back at the menu, in words for the player. */
  readonly error: ReadonlySignal<ZfxError | undefined>;
  /** Of the level that is played. */
  readonly warnings: ReadonlySignal<readonly Warning[]>;
  /** The one in use. A change of the setting needs a reload. */
  readonly backend: ReadonlySignal<BackendName | undefined>;
  /** True while the GPU is lost. It comes back by itself. */
  readonly isGpuLost: ReadonlySignal<boolean>;
  /** Whether the match is against bots in this page, and so stands still while paused. */
  readonly isOffline: ReadonlySignal<boolean>;
  /** Show the match's menu while this is true. Losing the pointer or the tab sets it. */
  readonly isPaused: ReadonlySignal<boolean>;
  /** Those that `playBots` takes. With a level opened by `zfx play`, that one is first. */
  readonly levels: ReadonlySignal<readonly LevelChoice[]>;
  /** The name of that level. */
  readonly opened: ReadonlySignal<string | undefined>;
  /** Whether the page came from a server. If not, `host`, `join` and `listMatches` need an address. */
  readonly hasServer: ReadonlySignal<boolean>;
  /** The link to the match for others. None against bots. */
  readonly link: ReadonlySignal<string | undefined>;
  /** The link to the match that was last joined or tried, and so the one that `error` is about. */
  readonly lastLink: string | undefined;
  /** In the editor there is no main menu, and `leave` returns to the editor. */
  readonly isEmbedded: boolean;
  readonly stats: FrameStats;
  /** The game moves, aims, fires and follows by it. The interface reads its own actions at `frame`. */
  readonly input: GameInput;
  readonly sound: GameSound;
  readonly on: Emitter<GameEvents>['on'];

  /** These three leave any present match. Call them from a click, so that the pointer can be taken. */
  playBots(request?: MatchRequest): void;
  host(request: MatchRequest, address?: string): void;
  /** `match` is an id or a whole link. With none, the server picks. */
  join(options?: { match?: string; address?: string; spectate?: boolean }): void;
  /** Rejects with a `ZfxError` in words for the player. */
  listMatches(address?: string): Promise<ServerInfo>;
  /** Back to the menu, from a match or from loading one. */
  leave(): void;
  pause(): void;
  /** Call it from a click or a key, so that the pointer can be taken. */
  resume(): void;
  /** While chat or the console is open: the player stands still, and a lost pointer does not pause. */
  setTyping(isTyping: boolean): void;
  clearError(): void;
  /** A level's title by its name. */
  titleOf(level: string): string;
  /** For markers: `out` gets x and y in CSS pixels, and the distance ahead. False if it is behind. */
  project(out: Vec3, position: ReadonlyVec3): boolean;
}
