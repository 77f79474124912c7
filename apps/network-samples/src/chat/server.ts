import { ZfxError } from '@zfx/core';
import type { Peer, Room, Server } from '@zfx/network';
import { CHAT, MAX_LINE_CHARACTERS } from '../protocol.js';

const MAX_ROOMS = 64;
const SECONDS_PER_LINE = 0.1;
const BURST_LINES = 200;
/** A UTF-16 unit takes at most three bytes of UTF-8. */
const MAX_LINE_BYTES = MAX_LINE_CHARACTERS * 3;

/** Passes each line to all in the room, tagged with the id that its connection has. */
export function hostChat(room: Room): void {
  // What one says goes to everyone, so it needs a tighter limit than the server's own.
  const quietAt = new WeakMap<Peer, number>();
  room.listen(CHAT, ({ sender, payload, time }) => {
    const peer = room.peers.get(sender)!;
    const until = Math.max(time, quietAt.get(peer) ?? 0) + SECONDS_PER_LINE;
    quietAt.set(peer, until);
    if (until - time > BURST_LINES * SECONDS_PER_LINE) peer.kick('you said too much, too fast');
    else if (payload.length > MAX_LINE_BYTES) peer.kick('that line is too long');
    else room.broadcast(CHAT, payload, { sender });
  });
}

/** Makes a room for someone who hosts. It lasts while anyone is in it. */
export function openChatRoom(server: Server, name: string): void {
  if (server.rooms.size >= MAX_ROOMS) {
    throw new ZfxError('chat/too-many-rooms', 'the server has no room to spare; join one instead');
  }
  hostChat(server.createRoom(name, { capacity: 255, closeWhenEmpty: true }));
}
