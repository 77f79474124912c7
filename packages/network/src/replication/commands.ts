import { BitReader, BitWriter, malformed } from '../schema/bits.js';
import { DeltaCoder } from './delta.js';
import { unwrap16 } from './history.js';
import { copyRow, type Layout } from './layout.js';

/** Ticks of commands that each end keeps. */
export const COMMAND_HISTORY = 256;
/** The most in one packet. */
export const MAX_COMMANDS = 64;
/** Times within a tick are whole 64ths, so that the server can reproduce them exactly. */
export const FRACTION_BITS = 6;
export const FRACTIONS = 1 << FRACTION_BITS;
const COUNT_BITS = 7;
/** Bounds what a command may say of its screen; far beyond any rewind. */
export const MAX_VIEW_LAG = 2 ** 16;
export const MAX_FRAME_LAG = 255;

/** Commands by tick, each with what the player's screen showed. */
export class CommandRing {
  readonly rows: Int32Array;
  readonly ticks = new Int32Array(COMMAND_HISTORY).fill(-1);
  /** How far the others were drawn behind the command's tick, in 64ths of a tick. */
  readonly viewLags = new Int32Array(COMMAND_HISTORY);
  /** The newest frame that the picture could use. */
  readonly viewFrames = new Int32Array(COMMAND_HISTORY);
  /** `Player.viewShare`, in 64ths. */
  readonly viewShares = new Uint8Array(COMMAND_HISTORY);

  constructor(readonly layout: Layout) {
    this.rows = new Int32Array(COMMAND_HISTORY * layout.width);
  }

  /** The slot of a tick's command, or -1. */
  find(tick: number): number {
    const slot = tick & (COMMAND_HISTORY - 1);
    return tick >= 0 && this.ticks[slot] === tick ? slot : -1;
  }

  claim(tick: number): number {
    const slot = tick & (COMMAND_HISTORY - 1);
    this.ticks[slot] = tick;
    return slot;
  }

  copy(tick: number, from: CommandRing, source: number): void {
    const slot = this.claim(tick);
    const { width } = this.layout;
    copyRow(this.rows, slot * width, from.rows, source * width, width);
    this.viewLags[slot] = from.viewLags[source];
    this.viewFrames[slot] = from.viewFrames[source];
    this.viewShares[slot] = from.viewShares[source];
  }
}

/** Puts all of a command at rest but its angles: the player stands still, looking the same way. */
export function letGo(layout: Layout, row: Int32Array): void {
  for (let i = 0; i < layout.width; i++) {
    if (layout.scales[i].kind !== 'angle') row[i] = layout.rest[i];
  }
}

/** What a client sends: its acknowledgement, its clock, and a run of commands. */
export class CommandPacket {
  ackFrame = 0;
  ackMask = 0;
  /** The low 16 bits of the client's own clock, in ticks, when this was due to be sent. */
  stamp = 0;
  firstTick = 0;
  count = 0;
  readonly #coder = new DeltaCoder();
  readonly #writer = new BitWriter();
  readonly #reader = new BitReader();

  constructor(readonly ring: CommandRing) {}

  write(): Uint8Array {
    const { ring } = this;
    const { layout, rows } = ring;
    const writer = this.#writer;
    writer.length = 0;
    writer.bits(this.ackFrame, 16);
    writer.bits(this.ackMask, 32);
    writer.bits(this.stamp, 16);
    writer.bits(this.firstTick, 16);
    writer.bits(this.count, COUNT_BITS);
    this.#coder.against(layout.rest, 0);
    for (let i = 0, lag = 0; i < this.count; i++) {
      const slot = ring.find(this.firstTick + i);
      const change = ring.viewLags[slot] - lag;
      lag += change;
      writer.count((change << 1) ^ (change >> 31));
      writer.count(Math.min(this.ackFrame - ring.viewFrames[slot], MAX_FRAME_LAG));
      writer.bits(ring.viewShares[slot], FRACTION_BITS);
      this.#coder.write(writer, layout, layout.width, rows, slot * layout.width);
      this.#coder.against(rows, slot * layout.width);
    }
    return writer.finish();
  }

  /** Puts the commands in the ring's first slots. `tick` and `frame` are the server's. */
  read(bytes: Uint8Array, tick: number, frame: number): void {
    const { ring } = this;
    const { layout, rows } = ring;
    const reader = this.#reader.start(bytes);
    this.ackFrame = unwrap16(reader.bits(16), frame);
    this.ackMask = reader.bits(32);
    this.stamp = reader.bits(16);
    this.firstTick = unwrap16(reader.bits(16), tick);
    this.count = reader.bits(COUNT_BITS);
    if (this.count > MAX_COMMANDS) throw malformed('a packet has too many commands');
    this.#coder.against(layout.rest, 0);
    for (let slot = 0, lag = 0; slot < this.count; slot++) {
      const change = reader.count();
      lag += (change >>> 1) ^ -(change & 1);
      const frameLag = reader.count();
      if (lag < 0 || lag > MAX_VIEW_LAG || frameLag > MAX_FRAME_LAG) {
        throw malformed('the time of a view is out of range');
      }
      ring.viewLags[slot] = lag;
      ring.viewFrames[slot] = this.ackFrame - frameLag;
      ring.viewShares[slot] = reader.bits(FRACTION_BITS);
      this.#coder.read(reader, layout, layout.width, rows, slot * layout.width);
      this.#coder.against(rows, slot * layout.width);
    }
    reader.finish();
  }
}
