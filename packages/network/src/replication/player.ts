import type { PlayerCounters } from './authority-types.js';
import { COMMAND_HISTORY, CommandRing, FRACTIONS, letGo, type CommandPacket } from './commands.js';
import type { EntityTable, Owner, TableEntity } from './entity-table.js';
import { copyRow } from './layout.js';
import type { Viewer } from './viewer.js';

/** Seconds for which a missing command is taken to repeat the last. */
const REPEAT_SECONDS = 0.25;

/** What a player needs of its authority. */
export interface PlayerHost {
  readonly tick: number;
  readonly table: EntityTable;
  /** Scratch for reading. */
  readonly packet: CommandPacket;
  readonly maxRewindTicks: number;
  removePlayer(player: HostedPlayer): void;
}

/**
 * Buffers one player's commands. Each names the tick that it is for, and a tick takes one, so
 * there is no rate to police: sending more or faster cannot buy a step.
 */
export class HostedPlayer implements Owner {
  readonly command: object;
  commandMissing = false;
  viewTick: number;
  viewShare = 0;
  /** The newest frame that its screen could use. */
  viewFrame = -1;
  avatar: TableEntity | undefined = undefined;
  /** A bot has none. */
  viewer: Viewer | undefined = undefined;
  readonly counters = {
    snapshots: 0,
    snapshotBytes: 0,
    deferred: 0,
    missingCommands: 0,
    lostEvents: 0,
  } satisfies PlayerCounters;
  readonly #host: PlayerHost;
  readonly #ring: CommandRing;
  readonly #row: Int32Array;
  #lastCommandTick = -1;
  #viewLag = 0;

  constructor(
    host: PlayerHost,
    readonly id: number,
    public bytesPerSecond: number,
    readonly send: ((bytes: Uint8Array) => void) | undefined,
  ) {
    const layout = host.table.wire.command;
    this.#host = host;
    this.#ring = new CommandRing(layout);
    this.#row = layout.rest.slice();
    this.command = layout.create();
    this.viewTick = host.tick;
  }

  receive(bytes: Uint8Array): void {
    const { packet, tick, table } = this.#host;
    const { viewer } = this;
    if (!viewer) return;
    packet.read(bytes, tick, table.frame);
    viewer.acknowledge(packet.ackFrame, packet.ackMask);
    const lateness = (tick - packet.stamp) & 0xffff;
    const isWorse = (lateness - viewer.lateness) << 16 > 0;
    if (viewer.lateness < 0 || isWorse) viewer.lateness = lateness;
    for (let i = 0; i < packet.count; i++) {
      const due = packet.firstTick + i;
      if (due > tick && due <= tick + COMMAND_HISTORY) this.#ring.copy(due, packet.ring, i);
    }
  }

  remove(): void {
    this.#host.removePlayer(this);
  }

  /** Readies `command` and the view for the tick that is starting. */
  takeCommand(): void {
    const { tick, table, maxRewindTicks } = this.#host;
    const ring = this.#ring;
    const { layout } = ring;
    if (!this.viewer) {
      this.viewTick = tick;
      return;
    }
    const slot = ring.find(tick);
    this.commandMissing = slot < 0;
    if (slot >= 0) {
      copyRow(this.#row, 0, ring.rows, slot * layout.width, layout.width);
      this.#lastCommandTick = tick;
      this.#viewLag = ring.viewLags[slot];
      this.viewFrame = ring.viewFrames[slot];
      this.viewShare = ring.viewShares[slot] / FRACTIONS;
    } else if (this.#lastCommandTick >= 0) {
      this.counters.missingCommands++;
      const silence = (tick - this.#lastCommandTick) / table.wire.tickRate;
      if (silence > REPEAT_SECONDS) letGo(layout, this.#row);
    }
    this.viewTick = tick - Math.min(this.#viewLag / FRACTIONS, maxRewindTicks);
    layout.unpack(this.command, this.#row, 0);
  }
}
