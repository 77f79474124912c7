import type { Emitter, Logger, ZfxError } from '@zfx/core';
import type { Timeline } from '../time.js';
import type { Acceptor, Caller } from '../transport/types.js';
import type { Inbox, Line, Member, RoomDetails, SendOptions, Traffic } from '../types.js';
import type { Limits } from './limits.js';

/** A client, as the server sees it. It stays the same object when the client reconnects. */
export interface Peer<Data = unknown> extends Member, Line {
  readonly address: string | undefined;
  /** What `authenticate` returned as `data`. */
  readonly data: Data;
  /** False while its place is held for it to come back, and once it has left. */
  readonly connected: boolean;
  /** Ends its stay. The client shows `message`, and does not reconnect. */
  kick(message?: string): void;
}

export interface RoomSendOptions extends SendOptions {
  /** Whom the packet is said to come from, when passing one on. Default 0, the server. */
  readonly sender?: number;
}

export interface BroadcastOptions extends RoomSendOptions {
  /** The id of a client to leave out. */
  readonly except?: number;
}

export interface RoomEvents<Data = unknown> {
  join: Peer<Data>;
  leave: { readonly peer: Peer<Data>; readonly reason: ZfxError };
  /** Its line broke. Reliable packets are kept for it until it is back or has left. */
  away: Peer<Data>;
  back: Peer<Data>;
  /** The room has been disposed of, and all have left: the time to stop its loop. */
  close: void;
}

export interface RoomOptions {
  /** Default: as many as the server takes. */
  readonly capacity?: number;
  /** Whether the lobby lists it. Default true. */
  readonly listed?: boolean;
  readonly details?: RoomDetails;
  /** Disposes of it when its last client leaves. Default false. */
  readonly closeWhenEmpty?: boolean;
}

/** Clients that know of each other, with an inbox of their own. */
export interface Room<Data = unknown> extends Inbox {
  readonly name: string;
  readonly capacity: number;
  details: RoomDetails;
  /** By id, in order of joining. */
  readonly peers: ReadonlyMap<number, Peer<Data>>;
  /** The server's. A client's `serverTime()` estimates its `now()`. */
  readonly timeline: Timeline;
  readonly limits: Limits;
  /**
   * Sends to one client. The payload is copied.
   * @returns False if the client has left, or an unreliable packet was skipped.
   */
  send(to: number, type: number, payload: Uint8Array, options?: RoomSendOptions): boolean;
  /** Sends to all in the room. One that fails does not affect the others. */
  broadcast(type: number, payload: Uint8Array, options?: BroadcastOptions): void;
  readonly on: Emitter<RoomEvents<Data>>['on'];
  /** Sends its clients away and takes it off the list. */
  dispose(): void;
}

/** What a client says of itself. None of it has been checked. */
export interface JoinRequest extends Caller {
  readonly name: string;
  /** The room asked for; '' for the server's own. */
  readonly room: string;
  readonly credentials: string;
}

/** What `authenticate` grants. `name` and `room` replace what was asked for. */
export interface Admission<Data = unknown> {
  readonly name?: string;
  readonly room?: string;
  readonly data?: Data;
}

export interface ServerOptions<Data = unknown> {
  /** Names the game and its version, as in 'arena/3'. A client with another is refused. */
  readonly protocol?: string;
  /**
   * Decides who gets in, and may create the room. To refuse, return false, or throw a `ZfxError`,
   * whose code and message the client gets.
   */
  readonly authenticate?: (
    request: JoinRequest,
  ) => Admission<Data> | boolean | Promise<Admission<Data> | boolean>;
  readonly limits?: Partial<Limits>;
  /** Its clock and timers. Default: real time. A test gives it a virtual one. */
  readonly timeline?: Timeline;
  /** Hears what the game's hooks and listeners throw. Without it or a `log`, the console does. */
  readonly onError?: (error: unknown) => void;
  /** Hears of those faults, and of who joins, leaves or is refused, with the reason. */
  readonly log?: Logger;
}

export interface ServerCounters {
  /** In all rooms, those who are away included. */
  readonly clients: number;
  /** Open links, those still shaking hands included. */
  readonly connections: number;
  readonly joins: number;
  /** Totals by the code of the reason. */
  readonly refusals: ReadonlyMap<string, number>;
  readonly leaves: ReadonlyMap<string, number>;
  /** Of all clients, past and present. */
  readonly traffic: Traffic;
}

/** A server is also the room of the clients that name none, so a small game needs no other. */
export interface Server<Data = unknown> extends Room<Data>, Acceptor {
  /** Those made by `createRoom`, by name. */
  readonly rooms: ReadonlyMap<string, Room<Data>>;
  readonly draining: boolean;
  /** Resolves once it has been disposed of. */
  readonly closed: Promise<void>;
  /** Throws `network/bad-room-name` or `network/room-exists`. */
  createRoom(name: string, options?: RoomOptions): Room<Data>;
  /** Takes a reading. */
  counters(): ServerCounters;
  /**
   * Refuses newcomers, and disposes of the server when all have left or `seconds` have passed.
   * Clients whose line breaks meanwhile may still come back.
   */
  drain(seconds?: number): Promise<void>;
  /** Tells every client that the server is going down. They try to reconnect. */
  dispose(): void;
}
