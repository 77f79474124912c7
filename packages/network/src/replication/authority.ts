import type { Authority, AuthorityOptions } from './authority-types.js';
import { CommandPacket, CommandRing } from './commands.js';
import { AVATAR_KIND, findEvent, findKind } from './definition.js';
import type { Replication, ReplicationSpec, Wire } from './definition.js';
import { EntityTable, type Owner, type TableEntity } from './entity-table.js';
import { EventLog } from './event-outbox.js';
import { Mark, slotOf } from './history.js';
import { checkOption } from './options.js';
import { HostedPlayer, type PlayerHost } from './player.js';
import { SnapshotWriter } from './snapshot-writer.js';
import { Viewer } from './viewer.js';

/** With the headers of every layer, this stays within the 1280 bytes that any path carries. */
const DATAGRAM_BYTES = 1100;
/** Keeps a budget in bits a small integer. */
export const MAX_SNAPSHOT_BYTES = 2 ** 26;
/** Ticks are 32-bit integers; at 60 a second this leaves 200 days. */
const MAX_FIRST_TICK = 2 ** 30;

/** Takes every snapshot, as a recorder does. */
export interface Observer {
  readonly viewer: Viewer;
  observe(writer: SnapshotWriter): void;
}

/** Creates the server's side of a match. */
export function createAuthority<S extends ReplicationSpec>(
  replication: Replication<S>,
  options: AuthorityOptions<S>,
): Authority<S> {
  const core = new AuthorityCore(replication.wire, options as unknown as CoreOptions);
  return core as unknown as Authority<S>;
}

interface CoreOptions extends Omit<AuthorityOptions<unknown>, 'relevance'> {
  readonly relevance?: (player: Owner, entity: TableEntity) => number;
}

/** `Authority` without the game's types. */
export class AuthorityCore implements PlayerHost {
  tick: number;
  /** Replaced when one comes or goes, so that a loop over it is not disturbed. */
  players: readonly HostedPlayer[] = [];
  observers: readonly Observer[] = [];
  readonly match: object;
  readonly entities: readonly TableEntity[];
  readonly table: EntityTable;
  readonly packet: CommandPacket;
  readonly log: EventLog;
  readonly maxRewindTicks: number;
  readonly #options: CoreOptions;
  readonly #writer: SnapshotWriter;
  readonly #bytesPerSecond: number;
  readonly #scratch: Int32Array;

  constructor(
    readonly wire: Wire,
    options: CoreOptions,
  ) {
    const { tickRate, ticksPerFrame } = wire;
    const { maxRewind = 0.75, tick = 0 } = options;
    this.#bytesPerSecond = options.bytesPerSecond ?? (DATAGRAM_BYTES * tickRate) / ticksPerFrame;
    checkOption('bytesPerSecond', this.#bytesPerSecond, 1, Infinity);
    checkOption('maxRewind', maxRewind, 0, 1);
    checkOption('tick', tick, 0, MAX_FIRST_TICK);
    this.#options = options;
    this.tick = Math.floor(tick);
    this.maxRewindTicks = maxRewind * tickRate;
    this.table = new EntityTable(wire, Math.floor(tick / ticksPerFrame));
    this.match = this.table.match.state;
    this.entities = this.table.list;
    this.packet = new CommandPacket(new CommandRing(wire.command));
    this.log = new EventLog(wire);
    this.#writer = new SnapshotWriter(this.table);
    this.#scratch = new Int32Array(Math.max(...wire.kinds.map(({ layout }) => layout.width)));
  }

  spawn(name: string, owner?: HostedPlayer): TableEntity {
    const entity = this.table.add(findKind(this.wire, name), owner);
    if (owner && entity.type.index === AVATAR_KIND) owner.avatar = entity;
    return entity;
  }

  addPlayer(id: number, send?: (bytes: Uint8Array) => void): HostedPlayer {
    const player = new HostedPlayer(this, id, this.#bytesPerSecond, send);
    if (send) player.viewer = new Viewer(this.table, this.log, player, this.#options.relevance);
    this.players = [...this.players, player];
    return player;
  }

  removePlayer(player: HostedPlayer): void {
    this.players = this.players.filter((other) => other !== player);
    player.viewer = undefined;
    for (const entity of this.entities.filter(({ owner }) => owner === player)) entity.despawn();
  }

  emit(name: string, value: object, audience?: (player: HostedPlayer) => boolean): void {
    const serial = this.log.add(findEvent(this.wire, name), value, this.tick);
    for (const player of this.players) {
      if (player.viewer && (!audience || audience(player))) player.viewer.events.add(serial);
    }
    for (const { viewer } of this.observers) viewer.events.add(serial);
  }

  rewind(out: object, entity: TableEntity, player: HostedPlayer): boolean {
    const { id, type, header } = entity;
    if (!player.viewer) {
      type.layout.pack(this.#scratch, 0, entity.state);
      type.layout.unpack(out, this.#scratch, 0);
      return true;
    }
    const { ledger } = player.viewer;
    const time = player.viewTick / this.wire.ticksPerFrame;
    // A claim to have had only older frames must not reach further back than the time does.
    const oldest = Math.floor((this.tick - this.maxRewindTicks) / this.wire.ticksPerFrame);
    const newest = Math.max(player.viewFrame, oldest);
    const from = ledger.findNews(id, Math.min(Math.floor(time), newest));
    if (from < 0 || ledger.markOf(from, id) === Mark.left) return false;
    if (ledger.frames[slotOf(from)].headerOf(id) !== header) return false;
    // Withheld acknowledgements must not either: past the limit, the state at the limit is used.
    if (from >= oldest) ledger.sample(out, type, id, from, time, newest);
    else if (this.table.byId[id] !== entity) return false;
    else {
      const { rows, starts } = ledger.frames[slotOf(Math.min(oldest, this.table.frame))];
      type.layout.unpack(out, rows, starts[id]);
    }
    return true;
  }

  rewindMatch(out: object, player: HostedPlayer): boolean {
    return this.rewind(out, this.table.match, player);
  }

  step(): void {
    const { wire, table } = this;
    this.tick++;
    for (const player of this.players) player.takeCommand();
    try {
      this.#options.update(1 / wire.tickRate, this.tick);
    } finally {
      // Even after a fault, or frames and ticks would part.
      const isFrame = this.tick % wire.ticksPerFrame === 0;
      if (isFrame) table.capture();
      this.#round(table.match, isFrame);
      for (const { avatar } of this.players) if (avatar) this.#round(avatar, isFrame);
      if (isFrame) this.#sendSnapshots();
    }
  }

  /** Prediction rounds after each step too, so that both ends go on from the same numbers. */
  #round({ id, type: { layout }, state }: TableEntity, isCaptured: boolean): void {
    if (!isCaptured) return layout.quantise(state);
    const { rows, starts } = this.table.frames[slotOf(this.table.frame)];
    layout.unpack(state, rows, starts[id]);
  }

  #sendSnapshots(): void {
    const { tickRate, ticksPerFrame } = this.wire;
    const writer = this.#writer;
    writer.startFrame();
    for (const observer of this.observers) observer.observe(writer);
    for (const player of this.players) {
      const { viewer, counters } = player;
      if (!viewer?.startFrame()) continue;
      const budget = (player.bytesPerSecond * ticksPerFrame) / tickRate;
      const bytes = writer.write(viewer, Math.min(budget, MAX_SNAPSHOT_BYTES) | 0);
      counters.snapshots++;
      counters.snapshotBytes += bytes.length;
      counters.deferred = viewer.deferred;
      counters.lostEvents = viewer.events.lost;
      player.send!(bytes);
    }
  }
}
