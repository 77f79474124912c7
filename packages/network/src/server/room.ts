import { createEmitter, ZfxError } from '@zfx/core';
import { encodeText } from '../session/control.js';
import { notice, PacketInbox } from '../session/inbox.js';
import { checkPacket, packetFrame } from '../session/wire.js';
import type { Timeline } from '../time.js';
import { PacketType, SERVER_ID } from '../types.js';
import type { Packet, RoomDetails } from '../types.js';
import type { Host } from './host.js';
import type { Limits } from './limits.js';
import type { ServerPeer } from './peer.js';
import type { BroadcastOptions, Room, RoomEvents, RoomOptions, RoomSendOptions } from './types.js';

/** An inbox that nobody has polled for this long belongs to a game that only listens. */
const NEGLECT_SECONDS = 10;

export class ServerRoom<Data> implements Room<Data> {
  readonly name: string;
  readonly capacity: number;
  readonly listed: boolean;
  readonly host: Host<Data>;
  readonly timeline: Timeline;
  readonly limits: Limits;
  readonly peers = new Map<number, ServerPeer<Data>>();
  details: RoomDetails;
  readonly #events = createEmitter<RoomEvents<Data>>();
  readonly on = this.#events.on;
  readonly #inbox: PacketInbox;
  readonly #closeWhenEmpty: boolean;
  #isClosed = false;

  constructor(host: Host<Data>, name: string, options: RoomOptions) {
    [this.host, this.name, this.timeline, this.limits] = [host, name, host.timeline, host.limits];
    this.capacity = Math.min(options.capacity ?? Infinity, host.limits.maxClients);
    this.listed = options.listed ?? true;
    this.details = options.details ?? {};
    this.#closeWhenEmpty = options.closeWhenEmpty ?? false;
    this.#inbox = new PacketInbox(host.timeline);
  }

  poll(): Packet | undefined {
    return this.#inbox.poll();
  }

  listen(type: number, listener: (packet: Packet) => void): () => void {
    return this.#inbox.listen(type, listener);
  }

  send(to: number, type: number, payload: Uint8Array, options?: RoomSendOptions): boolean {
    checkPacket(type, payload, this.limits.maxPacketBytes);
    const peer = this.peers.get(to);
    const sender = options?.sender ?? SERVER_ID;
    if (!peer) return false;
    if (options?.reliable === false) return peer.sendUnreliable(type, sender, payload);
    return peer.sendReliable(packetFrame(true, type, sender, payload));
  }

  broadcast(type: number, payload: Uint8Array, options?: BroadcastOptions): void {
    checkPacket(type, payload, this.limits.maxPacketBytes);
    const sender = options?.sender ?? SERVER_ID;
    const frame =
      options?.reliable === false ? undefined : packetFrame(true, type, sender, payload);
    for (const peer of this.peers.values()) {
      if (peer.id === options?.except) continue;
      if (frame) peer.sendReliable(frame);
      else peer.sendUnreliable(type, sender, payload);
    }
  }

  dispose(): void {
    this.close(new ZfxError('network/room-closed', 'the room has closed'), false);
  }

  close(reason: ZfxError, retry: boolean): void {
    if (this.#isClosed) return;
    this.#isClosed = true;
    this.host.rooms.delete(this.name);
    for (const peer of this.peers.values()) peer.leave(reason, retry);
    this.tell('close', undefined);
  }

  add(peer: ServerPeer<Data>): void {
    for (const { id, name } of this.peers.values()) {
      peer.sendReliable(packetFrame(true, PacketType.join, id, encodeText(name)));
    }
    this.peers.set(peer.id, peer);
    this.#announce(PacketType.join, peer.id, peer.name);
    if (this.peers.has(peer.id)) this.tell('join', peer);
  }

  remove(peer: ServerPeer<Data>, token: string, reason: ZfxError): void {
    this.peers.delete(peer.id);
    const isNeglected = this.timeline.now() - this.#inbox.lastPoll > NEGLECT_SECONDS;
    if (isNeglected && this.#inbox.bytes > this.limits.maxBacklogBytes) {
      this.#inbox.keepOnly(this.peers);
    }
    this.#announce(PacketType.leave, peer.id, reason.code);
    this.tell('leave', { peer, reason });
    this.closeIfDone();
    this.host.forget(peer, token, reason);
  }

  closeIfDone(): void {
    if (this.#closeWhenEmpty && this.peers.size === 0) this.dispose();
  }

  /** Throws if the sender has to go. */
  deliver(packet: Packet): void {
    this.#inbox.deliver(packet);
    if (this.#inbox.bytesFrom(packet.sender) <= this.limits.maxBacklogBytes) return;
    throw new ZfxError('network/backlog', 'the client sent more than the server has been polling');
  }

  /** Emits. A fault in the game's listener must not leave the roster half changed. */
  tell<Name extends keyof RoomEvents>(name: Name, payload: RoomEvents<Data>[Name]): void {
    this.host.guard(() => this.#events.emit(name, payload));
  }

  #announce(type: number, id: number, text: string): void {
    const payload = encodeText(text);
    const frame = packetFrame(true, type, id, payload);
    if (!this.#isClosed) for (const peer of this.peers.values()) peer.sendReliable(frame);
    this.host.guard(() => this.#inbox.deliver(notice(type, id, payload, this.timeline.now())));
  }
}
