import { ZfxError } from '@zfx/core';
import { cleanText } from '../session/control.js';
import type { Caller, Link, LinkListener } from '../transport/types.js';
import { Connection, MAX_NAME_CHARACTERS } from './connection.js';
import { Host, shutdownError } from './host.js';
import { ServerRoom } from './room.js';
import type { Room, RoomOptions, Server, ServerCounters, ServerOptions } from './types.js';

const DEFAULT_DRAIN_SECONDS = 30;
/** A longer timer would fire at once. */
const MAX_TIMER_SECONDS = 2 ** 31 / 1000 - 1;

/** Creates a server that no one can reach yet: give it to a transport. */
export function createServer<Data = unknown>(options: ServerOptions<Data> = {}): Server<Data> {
  return new RoomServer(options);
}

class RoomServer<Data> extends ServerRoom<Data> implements Server<Data> {
  #markClosed!: () => void;
  readonly closed = new Promise<void>((resolve) => (this.#markClosed = resolve));
  #cancelDeadline: (() => void) | undefined;

  constructor(options: ServerOptions<Data>) {
    super(new Host(options), '', {});
    this.host.mainRoom = this;
  }

  get rooms(): ReadonlyMap<string, Room<Data>> {
    return this.host.rooms;
  }

  get draining(): boolean {
    return this.host.state === 'draining';
  }

  accept(link: Link, caller: Caller = {}): LinkListener {
    return new Connection(this.host, link, caller).listener;
  }

  createRoom(name: string, options: RoomOptions = {}): Room<Data> {
    const { capacity = 1 } = options;
    if (this.host.state === 'closed') throw shutdownError();
    if (name === '' || cleanText(name, MAX_NAME_CHARACTERS) !== name) {
      const rule = `1 to ${MAX_NAME_CHARACTERS} printable characters, with no space at either end`;
      throw new ZfxError('network/bad-room-name', `a room's name must have ${rule}`);
    }
    if (this.host.rooms.has(name)) {
      throw new ZfxError('network/room-exists', `there is a room '${name}' already`);
    }
    if (!(capacity >= 1)) {
      throw new ZfxError('network/bad-option', `capacity must be at least 1, not ${capacity}`);
    }
    const room = new ServerRoom(this.host, name, options);
    this.host.rooms.set(name, room);
    return room;
  }

  counters(): ServerCounters {
    return this.host.counters();
  }

  drain(seconds = DEFAULT_DRAIN_SECONDS): Promise<void> {
    const { host } = this;
    if (host.state !== 'open') return this.closed;
    host.state = 'draining';
    host.onEmpty = () => this.dispose();
    this.#cancelDeadline = host.timeline.after(Math.min(seconds, MAX_TIMER_SECONDS), host.onEmpty);
    if (host.byToken.size === 0) this.dispose();
    return this.closed;
  }

  override dispose(): void {
    const { host } = this;
    if (host.state === 'closed') return;
    host.state = 'closed';
    for (const room of [this, ...host.rooms.values()]) room.close(shutdownError(), true);
    for (const connection of host.connections) connection.fail(shutdownError());
    host.cancelBeat?.();
    this.#cancelDeadline?.();
    this.#markClosed();
  }
}
