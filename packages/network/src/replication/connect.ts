import { ZfxError } from '@zfx/core';
import type { Client } from '../client/types.js';
import type { Peer, Room } from '../server/types.js';
import type { Authority, Player } from './authority-types.js';
import type { AuthorityCore } from './authority.js';
import type { Replica } from './replica-types.js';

/** The type of packet that snapshots and commands travel in. */
const REPLICATION_PACKET = 0xfe00;
/** Seconds. A server that falls further behind drops ticks, and its clients follow. */
const MAX_CATCH_UP = 0.25;
/** Ticks. A timer that is due at a tick may fire a rounding error before it. */
const TICK_ROUNDING = 1e-6;

/** For `hostReplication`. */
export interface HostOptions<S, Data = unknown> {
  /** A client has come, or was there already. Its player has its id. Spawn its avatar here. */
  readonly onJoin?: (player: Player<S>, peer: Peer<Data>) => void;
  /** It has gone for good. Its player is removed right after. */
  readonly onLeave?: (player: Player<S>, peer: Peer<Data>) => void;
  /** Hears what a tick threw; ticks go on unless this stops them. Without it, they stop and throw. */
  readonly onError?: (error: unknown) => void;
}

/** An authority joined to a room. */
export interface ReplicationHost {
  /** Stops the ticks, and removes the room's players. The room stays open. */
  dispose(): void;
}

/** Makes each client of a room a player, and steps the authority on the room's timeline. */
export function hostReplication<S, Data>(
  authority: Authority<S>,
  room: Room<Data>,
  { onJoin, onLeave, onError }: HostOptions<S, Data> = {},
): ReplicationHost {
  const { timeline } = room;
  const { tickRate } = (authority as unknown as AuthorityCore).wire;
  const players = new Map<number, Player<S>>();
  const unreliable = { reliable: false };
  let start = timeline.now();
  let ticks = 0;
  let isRunning = true;
  let cancel = timeline.after(1 / tickRate, runTicks);

  function runTicks(): void {
    let due = Math.floor((timeline.now() - start) * tickRate + TICK_ROUNDING);
    if (due - ticks > MAX_CATCH_UP * tickRate) [start, ticks, due] = [timeline.now(), -1, 0];
    for (; ticks < due && isRunning; ticks++) {
      try {
        authority.step();
      } catch (error) {
        if (onError) onError(error);
        else {
          stop();
          throw error;
        }
      }
    }
    const wait = start + (ticks + 1) / tickRate - timeline.now();
    if (isRunning) cancel = timeline.after(Math.max(0, wait), runTicks);
  }

  function join(peer: Peer<Data>): void {
    const player = authority.addPlayer(peer.id, (bytes) => {
      room.send(peer.id, REPLICATION_PACKET, bytes, unreliable);
    });
    players.set(peer.id, player);
    onJoin?.(player, peer);
  }

  function leave({ peer }: { peer: Peer<Data> }): void {
    const player = players.get(peer.id);
    players.delete(peer.id);
    try {
      if (player) onLeave?.(player, peer);
    } finally {
      player?.remove();
    }
  }

  function stop(): void {
    isRunning = false;
    cancel();
    for (const undo of subscriptions.splice(0)) undo();
    for (const player of players.values()) player.remove();
    players.clear();
  }

  const subscriptions = [
    room.on('join', join),
    room.on('leave', leave),
    room.listen(REPLICATION_PACKET, ({ sender, payload }) => players.get(sender)?.receive(payload)),
  ];
  for (const peer of [...room.peers.values()]) join(peer);
  return { dispose: stop };
}

/** A replica joined to a client. */
export interface ReplicaLink {
  /**
   * Call it each frame instead of the replica's `update`. Throws `network/schema-mismatch` or
   * `network/malformed` if the server sent what cannot be read; the client has then been closed.
   */
  update(): void;
  /** Parts the two, and leaves the client open. */
  dispose(): void;
}

/** Feeds a replica from a client, sends its commands, and resets it when the client starts afresh. */
export function joinReplication<S>(replica: Replica<S>, client: Client): ReplicaLink {
  const unreliable = { reliable: false };
  let fault: ZfxError | undefined;
  const subscriptions = [
    client.on('welcome', () => replica.reset()),
    client.listen(REPLICATION_PACKET, ({ payload }) => {
      try {
        replica.receive(payload);
      } catch (error) {
        if (!(error instanceof ZfxError)) throw error;
        fault = error;
        client.dispose();
      }
    }),
  ];
  return {
    update() {
      if (fault) throw fault;
      const packet = replica.update(client.timeline.now());
      if (packet) client.send(REPLICATION_PACKET, packet, unreliable);
    },
    dispose() {
      for (const undo of subscriptions.splice(0)) undo();
    },
  };
}
