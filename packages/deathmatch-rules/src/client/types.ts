import type { Emitter, ZfxError } from '@zfx/core';
import type { Level, LevelDocument } from '@zfx/level';
import type { Timeline, Transport } from '@zfx/network';
import type { ReadonlyVec3 } from '@zfx/zfx3d';
import type { Arena } from '../arena/types.js';
import type { MatchRequest } from '../server/types.js';
import type { MatchEvent, MatchProgress, MatchSettings, PlayerCommand } from '../types.js';
import type { PlayerState, Stance, Standing, Team, Weapon } from '../types.js';

export interface MatchClientOptions {
  readonly transport: Transport;
  /** Fetches the level that the server names. Called again at each change of level. */
  readonly loadLevel: (name: string) => Level | LevelDocument | Promise<Level | LevelDocument>;
  readonly name?: string | undefined;
  /** The id of a match to join. With neither this nor `create`, the server picks one. */
  readonly match?: string | undefined;
  readonly create?: MatchRequest | undefined;
  readonly spectate?: boolean | undefined;
  /** An earlier client's `ticket`, to return as the same player after a reload. */
  readonly ticket?: string | undefined;
  readonly timeline?: Timeline | undefined;
}

/** A player to draw. The object stays the same for as long as it is in the list. */
export interface PlayerView {
  readonly id: number;
  readonly team: Team;
  /** The client's own player, as predicted. */
  readonly isSelf: boolean;
  /** Of the feet. */
  readonly position: ReadonlyVec3;
  /** Metres a second, without that of a lift. */
  readonly velocity: ReadonlyVec3;
  /** The same along its facing and to its right, to blend runs and strafes by. */
  readonly forwardSpeed: number;
  readonly rightSpeed: number;
  /** Pairs of steps taken, with their fraction. A `step` event comes at each half. */
  readonly stride: number;
  readonly yaw: number;
  readonly pitch: number;
  readonly stance: Stance;
  readonly crouched: boolean;
  readonly weapon: Weapon;
  /** How brightly its furnace burns, from 0 to 1. */
  readonly heat: number;
  readonly isFrozen: boolean;
  /** How far a team-mate has got with thawing it, from 0 to 1. */
  readonly rescue: number;
  readonly isShielded: boolean;
  readonly isPowered: boolean;
  /** Seconds since it last fired, and since it was last hit; Infinity if never. */
  readonly sinceFire: number;
  readonly sinceHit: number;
}

export interface BoltView {
  /** Differs for each bolt, while the objects are used again. */
  readonly serial: number;
  readonly owner: number;
  readonly position: ReadonlyVec3;
  readonly direction: ReadonlyVec3;
  /** Metres from the shooter's eye, where it began. Blend it in from the muzzle by this. */
  readonly distance: number;
  readonly isPowered: boolean;
}

/** One level's picture, as of the last `update`. All in it changes in place. */
export interface MatchView {
  /** Its `world` is as predicted: draw that with `worldAlpha`. */
  readonly arena: Arena;
  readonly worldAlpha: number;
  /** The predicted moment, with its fraction. Compare the ticks in `self` with it. */
  readonly tick: number;
  readonly self: Readonly<PlayerState>;
  /** The camera: the player's own eye, that of one who is followed, or the end screen's. */
  readonly eye: { readonly position: ReadonlyVec3; readonly yaw: number; readonly pitch: number };
  /** Whose eye that is, so as not to draw their body; -1 for nobody's. */
  readonly eyeOf: number;
  /** All who may be seen or heard, in no fixed order. */
  readonly players: readonly PlayerView[];
  readonly bolts: readonly BoltView[];
  readonly progress: MatchProgress;
  /** Of the phase; Infinity if no clock runs. */
  readonly secondsLeft: number;
  player(id: number): PlayerView | undefined;
}

/** For a network graph. Draw the differences of the totals. The last three start anew on each level. */
export interface NetworkFigures {
  /** Seconds. */
  readonly roundTrip: number;
  readonly jitter: number;
  /** Seconds by which the others are drawn behind the player. */
  readonly viewLag: number;
  readonly hasDatagrams: boolean;
  readonly bytesReceived: number;
  readonly bytesSent: number;
  readonly packetsLost: number;
  readonly snapshots: number;
  /** Snapshots that differed from the prediction, as every hit does. */
  readonly corrections: number;
  /** Frames in which the others stood still for lack of news. */
  readonly starvedFrames: number;
}

export type MatchClientState = 'connecting' | 'loading' | 'playing' | 'reconnecting' | 'closed';

export interface Notice {
  /** `value` is the old name for `renamed`, and the seconds left for `draining`. */
  readonly type:
    'joined' | 'left' | 'returned' | 'renamed' | 'draining' | 'chat-too-fast' | 'no-place';
  readonly name: string;
  readonly value: string;
}

export interface ChatLine {
  readonly player: number;
  readonly name: string;
  readonly text: string;
  readonly isTeam: boolean;
}

export interface MatchClientEvents {
  state: MatchClientState;
  /** A level's picture is ready, or has gone. Build or drop the scene. */
  view: MatchView | undefined;
  /** Comes during `update`, when the picture reaches it. */
  event: Readonly<MatchEvent>;
  standings: readonly Standing[];
  chat: ChatLine;
  notice: Notice;
}

/** A player's side of a match: all that a screen needs, and nothing of the DOM. */
export interface MatchClient {
  readonly state: MatchClientState;
  /** Why it is reconnecting or closed, in words for the player. */
  readonly error: ZfxError | undefined;
  /** The id of the match, for a link, and a secret to return by. Empty until it is in. */
  readonly match: string;
  readonly ticket: string;
  readonly settings: MatchSettings | undefined;
  readonly levelName: string;
  readonly nextLevelName: string;
  /** The player's own, on this level; -1 until it has one. */
  readonly id: number;
  /** Write to it each frame. A spawn or a teleporter turns it, and the beam's coming and going sets `weapon`. */
  readonly input: PlayerCommand;
  readonly view: MatchView | undefined;
  /** Best first, and spectators last. */
  readonly standings: readonly Standing[];
  readonly network: NetworkFigures;
  readonly on: Emitter<MatchClientEvents>['on'];
  standing(id: number): Standing | undefined;
  /** Call it each frame, after writing `input` and before drawing. */
  update(): void;
  say(text: string, options?: { readonly team?: boolean }): void;
  rename(name: string): void;
  /** Plays, in this team if that keeps the teams fair. */
  play(team?: Team): void;
  spectate(): void;
  /** As a spectator, looks through the eyes of a player, or of the next; -1 flies freely. */
  follow(id: number | 'next'): void;
  dispose(): void;
}
