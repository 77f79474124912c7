import { CommandPacket, CommandRing, FRACTIONS, MAX_COMMANDS, MAX_VIEW_LAG } from './commands.js';
import { AVATAR_KIND, MATCH_KIND, type Replication, type ReplicationSpec } from './definition.js';
import { EVENT_LIFETIME } from './event-outbox.js';
import { slotOf, unwrap16 } from './history.js';
import { checkOption } from './options.js';
import { Predictor, type PredictorOptions } from './predictor.js';
import type { Replica, ReplicaCounters, ReplicaOptions } from './replica-types.js';
import { Scene, type Hooks } from './scene.js';
import { SnapshotReader } from './snapshot-reader.js';
import { SteeredOffset } from './steering.js';

/** Seconds. After a longer wait, as in a hidden tab, the missed ticks are skipped. */
const MAX_CATCH_UP = 0.5;
/** Earlier commands that each packet repeats. Any older would come too late anyway. */
const REDUNDANCY = 5;
/** The weight of the newest gap in the running mean of the gaps between packets. */
const GAP_WEIGHT = 0.1;
/** The shares of late packets that are not waited for. Repeats make up for most late commands. */
const LATE_COMMANDS = 0.1;
const LATE_SNAPSHOTS = 0.02;
/**
 * The most seconds of waiting for late packets. Commands get enough for a stream to repair a loss,
 * since a late one is gone for good. A late snapshot only holds the picture still.
 */
const COMMAND_BUFFER = 0.3;
const SNAPSHOT_BUFFER = 0.15;
/** Snapshots running with no word of commands. Slow frames or lost datagrams explain fewer. */
const STALL_SNAPSHOTS = 3;
/** The most samples that one stall counts for: alone, it is still within `LATE_COMMANDS`. */
const MAX_STALL_WEIGHT = 12;

/** Creates a client's side of a match. */
export function createReplica<S extends ReplicationSpec>(
  replication: Replication<S>,
  options: ReplicaOptions<S> = {},
): Replica<S> {
  const core = new ReplicaCore(replication, options as CoreOptions);
  return core as unknown as Replica<S>;
}

interface CoreOptions extends Hooks, PredictorOptions {
  readonly onTick?: (tick: number) => void;
}

/** `Replica` without the game's types. Its own clock counts ticks, and is never steered. */
class ReplicaCore extends Scene {
  readonly command: object;
  avatar: object | undefined = undefined;
  confirmedAvatar: object | undefined = undefined;
  readonly predictedMatch: object;
  time = 0;
  confirmedTick = -1;
  readonly counters = {
    snapshots: 0,
    snapshotBytes: 0,
    ignoredSnapshots: 0,
    commands: 0,
    checks: 0,
    corrections: 0,
    starvedUpdates: 0,
  } satisfies ReplicaCounters;
  readonly #options: CoreOptions;
  readonly #packet: CommandPacket;
  readonly #predictor: Predictor;
  readonly #confirmed: object;
  /** How far ahead of the clock commands must be, and how far behind it the others are drawn. */
  readonly #lead: SteeredOffset;
  readonly #delay: SteeredOffset;
  #clock = NaN;
  #sentAt = -Infinity;
  /** Ticks: 1, unless frames are slower than ticks. */
  #packetGap = 1;
  /** Snapshots since the last that said how late commands come. */
  #unanswered = 0;
  /** The tick of the last command, and the newest frame at the last update; -1 for none. */
  #tick = -1;
  #frame = -1;

  constructor({ wire, spec }: Replication, options: CoreOptions) {
    super(new SnapshotReader(wire), options);
    checkOption('smoothHalfLife', options.smoothHalfLife ?? 0, 0, 10);
    const fields = { ...spec.avatar.fields, ...spec.avatar.ownerFields };
    this.#options = options;
    this.command = wire.command.create();
    this.#packet = new CommandPacket(new CommandRing(wire.command));
    this.#predictor = new Predictor(wire, this.#packet.ring, this.command, options, fields);
    this.predictedMatch = this.#predictor.match;
    this.#confirmed = wire.kinds[AVATAR_KIND].layout.create();
    this.#lead = new SteeredOffset(wire.tickRate, LATE_COMMANDS, COMMAND_BUFFER);
    this.#delay = new SteeredOffset(wire.tickRate, LATE_SNAPSHOTS, SNAPSHOT_BUFFER);
  }

  receive(bytes: Uint8Array): void {
    const { reader, counters } = this;
    if (!reader.read(bytes)) return void counters.ignoredSnapshots++;
    counters.snapshots++;
    counters.snapshotBytes += bytes.length;
    if (this.#frame < 0) return;
    if (reader.lateness < 0) return void this.#unanswered++;
    // All that a stall held up is reported once, though it made every command late while it lasted.
    const hasStalled = this.#unanswered >= STALL_SNAPSHOTS && !Number.isNaN(this.#lead.value);
    const weight = hasStalled ? Math.min(2 * this.#unanswered, MAX_STALL_WEIGHT) : 1;
    this.#unanswered = 0;
    const near = reader.newest * reader.wire.ticksPerFrame - Math.floor(this.#clock);
    // A command must come a tick before its own, and so must its first repeat.
    this.#lead.add(unwrap16(reader.lateness, near) + 1 + this.#packetGap, weight);
  }

  update(now: number): Uint8Array | undefined {
    const { reader, counters } = this;
    const { tickRate, ticksPerFrame } = reader.wire;
    if (!Number.isFinite(now)) checkOption('now', now, -Number.MAX_VALUE, Number.MAX_VALUE);
    const elapsed = Math.max(0, now * tickRate - this.#clock) || 0;
    this.#clock = now * tickRate;
    if (reader.newest < 0) return undefined;
    const hasWaited = elapsed > MAX_CATCH_UP * tickRate;

    if (reader.newest !== this.#frame) {
      // To have lasted until now, the picture had to be this far behind.
      const lasted = this.#frame < 0 ? reader.newest - 2 : this.#frame;
      if (!hasWaited || this.#frame < 0) this.#delay.add(this.#clock - lasted * ticksPerFrame);
      this.#confirm();
    }
    this.#lead.steer(elapsed);
    this.#delay.steer(elapsed);
    // Before the picture moves on: the player aimed at the last one.
    const packet = this.#issueCommands(hasWaited);
    this.#frame = reader.newest;

    this.viewTick = Math.round((this.#clock - this.#delay.value) * FRACTIONS) / FRACTIONS;
    if (this.viewTick > this.confirmedTick) counters.starvedUpdates++;
    this.show(true);
    if (this.#options.step && reader.avatarId > 0) {
      this.#predictor.advance(this.#tick);
      this.#predictor.draw(this.time, elapsed / tickRate);
      this.avatar = this.#predictor.drawn;
      counters.checks = this.#predictor.checks;
      counters.corrections = this.#predictor.corrections;
    } else this.avatar = this.entity(reader.avatarId)?.state;
    const shown = Math.floor(this.viewTick);
    reader.events.deliver(shown - EVENT_LIFETIME * tickRate, shown);
    return packet;
  }

  reset(): void {
    this.reader.reset();
    this.#lead.reset();
    this.#delay.reset();
    this.#predictor.reset();
    this.#packet.ring.ticks.fill(-1);
    this.#tick = this.#frame = this.confirmedTick = -1;
    this.avatar = this.confirmedAvatar = undefined;
    this.clear();
  }

  #confirm(): void {
    const { ledger, newest, avatarId, wire } = this.reader;
    const frame = ledger.frames[slotOf(newest)];
    this.confirmedTick = newest * wire.ticksPerFrame;
    this.confirmedAvatar = avatarId > 0 ? this.#confirmed : undefined;
    if (avatarId > 0) {
      wire.kinds[AVATAR_KIND].layout.unpack(this.#confirmed, frame.rows, frame.starts[avatarId]);
    }
    if (avatarId > 0 && this.#options.step) {
      this.#predictor.reconcile(frame, avatarId, this.confirmedTick);
    } else {
      this.#predictor.reset();
      wire.kinds[MATCH_KIND].layout.unpack(this.predictedMatch, frame.rows, frame.starts[0]);
    }
  }

  #issueCommands(hasWaited: boolean): Uint8Array | undefined {
    const { reader } = this;
    const packet = this.#packet;
    const drawnTime = this.time;
    packet.count = 0;
    if (Number.isNaN(this.#lead.value)) {
      // Until the server has said how late packets come, they only ask.
      this.time = this.confirmedTick;
      if (this.#clock - this.#sentAt < 1) return undefined;
      packet.stamp = Math.floor(this.#clock);
    } else {
      this.time = this.#clock + this.#lead.value;
      const due = Math.floor(this.time);
      const behind = due - this.#tick;
      const hasJumped = behind < 0 || behind > MAX_COMMANDS - REDUNDANCY;
      if (hasWaited || hasJumped || this.#tick < 0) this.#tick = due - 1;
      if (this.#tick === due) return undefined;
      // Timed from when its first command fell due, so that slow frames count as lateness.
      packet.stamp = Math.floor(this.#tick + 1 - this.#lead.value);
      this.#packetGap += (due - this.#tick - this.#packetGap) * GAP_WEIGHT;
      const oldest = this.#tick + 1 - REDUNDANCY;
      while (this.#tick < due) this.#takeCommand(++this.#tick, drawnTime);
      while (due - packet.count >= oldest && packet.ring.find(due - packet.count) >= 0) {
        packet.count++;
      }
      packet.firstTick = due + 1 - packet.count;
    }
    this.#sentAt = this.#clock;
    packet.ackFrame = reader.newest;
    packet.ackMask = reader.ackMask();
    return packet.write();
  }

  #takeCommand(tick: number, drawnTime: number): void {
    const { ring } = this.#packet;
    this.#options.onTick?.(tick);
    const slot = ring.claim(tick);
    ring.layout.pack(ring.rows, slot * ring.layout.width, this.command);
    ring.viewLags[slot] = Math.min(Math.max(0, (tick - this.viewTick) * FRACTIONS), MAX_VIEW_LAG);
    ring.viewFrames[slot] = this.#frame;
    const share = Math.round((drawnTime - (tick - 1)) * FRACTIONS);
    ring.viewShares[slot] = Math.min(Math.max(0, share), FRACTIONS - 1);
    this.counters.commands++;
  }
}
