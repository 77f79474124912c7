import type { Emitter, Logger, ZfxError } from '@zfx/core';
import type { Timeline } from '../time.js';
import type { Transport } from '../transport/types.js';
import type { Inbox, Line, Member, SendOptions } from '../types.js';

export interface ClientOptions {
  readonly transport: Transport;
  /** Must equal the server's. */
  readonly protocol?: string;
  /** Shown to the others in the room. */
  readonly name?: string;
  /** Default: the server's own. A client stays in one room; for another, make a new client. */
  readonly room?: string;
  /** For the server's `authenticate`. A function is asked at each attempt. */
  readonly credentials?: string | (() => string);
  /** How long to keep trying after the line breaks. Default 120; may be 0 or Infinity. */
  readonly reconnectSeconds?: number;
  /** Its clock and timers. Default: real time. A test gives it a virtual one. */
  readonly timeline?: Timeline;
  /** Hears of each connection, and of why a line broke or an attempt failed. */
  readonly log?: Logger;
}

/**
 * A first attempt that fails gives `closed`, which is final. Only a client that was in is
 * `reconnecting`.
 */
export type ClientState = 'connecting' | 'connected' | 'reconnecting' | 'closed';

export interface Welcome {
  readonly id: number;
  /**
   * Why this is a fresh start: it is the `first`, the server has `restarted`, or the place that it
   * held has `expired`. In the last two cases, forget what the server said before.
   */
  readonly cause: 'first' | 'restarted' | 'expired';
  /** Reliable packets of the earlier stay that the server never confirmed. They are not resent. */
  readonly unconfirmed: number;
}

export interface ClientEvents {
  state: ClientState;
  /** A new stay begins, with an empty roster. Not emitted when a broken line is taken up again. */
  welcome: Welcome;
  join: Member;
  leave: Member;
  /** The server has confirmed packets, so `backlog` has fallen: the time to send more. */
  confirmed: void;
}

/** One end of a connection, which comes back by itself when its line breaks. */
export interface Client extends Inbox, Line {
  readonly state: ClientState;
  /** Why it is reconnecting or closed, in words for the player. Unset after `dispose`. */
  readonly error: ZfxError | undefined;
  /** -1 until it is first welcomed. */
  readonly id: number;
  /** The room that the server put it in. */
  readonly room: string;
  /** Everyone in the room, itself included, by id. */
  readonly members: ReadonlyMap<number, Member>;
  readonly timeline: Timeline;
  /** The largest payload that the server takes. */
  readonly maxPacketBytes: number;
  /** Estimates the server's `timeline.now()`. Small errors are corrected without going back. */
  serverTime(): number;
  /**
   * Sends to the server. The payload is copied. Reliable packets wait while the line is down.
   * @returns False if the client is closed, or an unreliable packet was skipped.
   */
  send(type: number, payload: Uint8Array, options?: SendOptions): boolean;
  /** Resolves when it is connected, or rejects with `error` when it is closed. */
  ready(): Promise<void>;
  readonly on: Emitter<ClientEvents>['on'];
  /** Leaves. What is already on the line arrives first. */
  dispose(): void;
}
