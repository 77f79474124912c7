import { ZfxError, type Logger } from '@zfx/core';
import { cleanText, createSecret } from '../session/control.js';
import { addTraffic, createTally } from '../session/traffic.js';
import { HEARTBEAT_SECONDS } from '../session/wire.js';
import { realTimeline, type Timeline } from '../time.js';
import type { RoomListing } from '../types.js';
import { AddressTable } from './addresses.js';
import { MAX_NAME_CHARACTERS, type Connection } from './connection.js';
import { resolveLimits, type Limits } from './limits.js';
import { ServerPeer } from './peer.js';
import type { ServerRoom } from './room.js';
import type { ServerCounters, ServerOptions } from './types.js';

const MAX_ID = 65535;

export const shutdownError = (): ZfxError =>
  new ZfxError('network/shutdown', 'the server has shut down');

const increment = (counts: Map<string, number>, code: string): unknown =>
  counts.set(code, (counts.get(code) ?? 0) + 1);

/** Tells of what the game's own code threw. */
export function reporterFor({
  log,
  onError,
}: Pick<ServerOptions, 'log' | 'onError'>): (error: unknown) => void {
  return (error) => {
    log?.error((error instanceof Error && error.stack) || String(error), 'network/server-fault');
    if (onError) onError(error);
    else if (!log) console.error(error);
  };
}

/** What the rooms of one server share. */
export class Host<Data> {
  readonly run = createSecret();
  readonly protocol: string;
  readonly timeline: Timeline;
  readonly limits: Limits;
  readonly authenticate: NonNullable<ServerOptions<Data>['authenticate']>;
  readonly report: (error: unknown) => void;
  readonly #log: Logger | undefined;
  readonly rooms = new Map<string, ServerRoom<Data>>();
  readonly connections = new Set<Connection<Data>>();
  readonly byToken = new Map<string, ServerPeer<Data>>();
  mainRoom: ServerRoom<Data> | undefined;
  state: 'open' | 'draining' | 'closed' = 'open';
  /** Called when the last client has left. */
  onEmpty: (() => void) | undefined;
  cancelBeat: (() => void) | undefined;
  readonly #addresses: AddressTable;
  readonly #ids = new Set<number>();
  readonly #refusals = new Map<string, number>();
  readonly #leaves = new Map<string, number>();
  readonly #pastTraffic = createTally();
  #lastId = 0;
  #joins = 0;

  constructor(options: ServerOptions<Data>) {
    this.protocol = options.protocol ?? '';
    this.timeline = options.timeline ?? realTimeline;
    this.limits = resolveLimits(options.limits);
    this.authenticate = options.authenticate ?? (() => true);
    this.report = reporterFor(options);
    this.#log = options.log;
    this.#addresses = new AddressTable(this.limits);
  }

  guard(action: () => void): void {
    try {
      action();
    } catch (error) {
      this.report(error);
    }
  }

  /** Throws if the link is not wanted. Returns what frees its address's share. */
  register(connection: Connection<Data>): (() => void) | undefined {
    if (this.state === 'closed') throw shutdownError();
    const { address } = connection.caller;
    const release = address ? this.#addresses.claim(address, this.timeline.now()) : undefined;
    this.connections.add(connection);
    return release;
  }

  /** Throws if no newcomer can be taken. */
  checkOpen(): void {
    if (this.state === 'open') return;
    throw new ZfxError('network/draining', 'the server is about to shut down; try again later');
  }

  enrol(roomName: string, name: string, data: Data, greet: (peer: ServerPeer<Data>) => void): void {
    this.checkOpen();
    const room = roomName === '' ? this.mainRoom : this.rooms.get(roomName);
    if (!room) {
      const message = `there is no room '${cleanText(roomName, MAX_NAME_CHARACTERS)}'`;
      throw new ZfxError('network/no-room', `${message}; it may have closed`);
    }
    if (this.#ids.size + 1 > this.limits.maxClients) {
      throw new ZfxError('network/full', 'the server is full; try again later');
    }
    if (room.peers.size + 1 > room.capacity) {
      throw new ZfxError('network/full', `all ${room.capacity} places are taken; try another room`);
    }
    // Counting on, rather than filling gaps, keeps a newcomer from being taken for one who left.
    do this.#lastId = (this.#lastId % MAX_ID) + 1;
    while (this.#ids.has(this.#lastId));
    const token = createSecret();
    const peer = new ServerPeer(room, { id: this.#lastId, name, token, data });
    this.#ids.add(peer.id);
    this.byToken.set(token, peer);
    this.#joins++;
    this.#log?.info(`Client ${peer.id} joined, as '${name}'.`, 'network/joined');
    this.cancelBeat ??= this.timeline.after(HEARTBEAT_SECONDS, this.#beat);
    greet(peer);
    room.add(peer);
  }

  forget(peer: ServerPeer<Data>, token: string, reason: ZfxError): void {
    this.#ids.delete(peer.id);
    this.byToken.delete(token);
    addTraffic(this.#pastTraffic, peer.traffic);
    increment(this.#leaves, reason.code);
    this.#log?.info(`Client ${peer.id} is gone: ${reason.message}`, reason.code);
    if (this.#ids.size === 0) this.onEmpty?.();
  }

  countRefusal({ code, message }: ZfxError): void {
    increment(this.#refusals, code);
    this.#log?.info(`A caller was refused: ${message}`, code);
  }

  listRooms(): RoomListing[] {
    return [...this.rooms.values()]
      .filter((room) => room.listed)
      .map(({ name, peers, capacity, details }) => ({
        name,
        clients: peers.size,
        capacity,
        details,
      }));
  }

  counters(): ServerCounters {
    const traffic = { ...this.#pastTraffic };
    for (const peer of this.byToken.values()) addTraffic(traffic, peer.traffic);
    return {
      clients: this.#ids.size,
      connections: this.connections.size,
      joins: this.#joins,
      refusals: new Map(this.#refusals),
      leaves: new Map(this.#leaves),
      traffic,
    };
  }

  /** Runs only while there are clients, so that an idle server holds no timer. */
  readonly #beat = (): void => {
    const isNeeded = this.#ids.size > 0;
    this.cancelBeat = isNeeded ? this.timeline.after(HEARTBEAT_SECONDS, this.#beat) : undefined;
    for (const peer of this.byToken.values()) peer.beat();
  };
}
