import { wrapAngle } from '@zfx/core';
import { badSchema } from '../schema/types.js';
import { COMMAND_HISTORY, letGo, type CommandRing } from './commands.js';
import { AVATAR_KIND, MATCH_KIND, type Kind, type Wire } from './definition.js';
import type { Frame } from './history.js';
import { copyRow, sameRow, type Layout } from './layout.js';

/** Ticks past the newest snapshot at which prediction stops and waits. */
const MAX_AHEAD = COMMAND_HISTORY / 2;

interface Context {
  tick: number;
  readonly dt: number;
  match: object;
  isFirst: boolean;
}

export interface PredictorOptions {
  readonly step?: (avatar: object, command: object, context: Context) => void;
  readonly smooth?: Readonly<Record<string, number>>;
  readonly smoothHalfLife?: number;
}

/** Runs the avatar and the match ahead of the server, and again from a snapshot that differs. */
export class Predictor {
  /** The avatar to draw. */
  readonly drawn: object;
  readonly match: object;
  checks = 0;
  corrections = 0;
  readonly #kind: Kind;
  readonly #matchLayout: Layout;
  readonly #avatar: object;
  readonly #trialMatch: object;
  readonly #command: object;
  readonly #commandRow: Int32Array;
  readonly #context: Context;
  /** For each tick the avatar's row and then the match's; the last is for the tick tried ahead. */
  readonly #rows: Int32Array;
  readonly #stride: number;
  /** By number of the avatar: what is added when drawing, and the most that may be (0: none). */
  readonly #errors: Float64Array;
  readonly #limits: Float64Array;
  /** The rows from `#confirmed` to `#tick` are good; -1 for none. */
  #tick = -1;
  #confirmed = -1;
  #latestStepped = -1;
  #avatarId = 0;

  constructor(
    wire: Wire,
    private readonly commands: CommandRing,
    private readonly live: object,
    private readonly options: PredictorOptions,
    avatarFields: Readonly<Record<string, { readonly flat?: { readonly size: number } }>>,
  ) {
    const { layout } = (this.#kind = wire.kinds[AVATAR_KIND]);
    this.#matchLayout = wire.kinds[MATCH_KIND].layout;
    this.drawn = layout.create();
    this.#avatar = layout.create();
    this.match = this.#matchLayout.create();
    this.#trialMatch = this.#matchLayout.create();
    this.#command = wire.command.create();
    this.#commandRow = new Int32Array(wire.command.width);
    this.#context = { tick: 0, dt: 1 / wire.tickRate, match: this.match, isFirst: false };
    this.#stride = layout.width + this.#matchLayout.width;
    this.#rows = new Int32Array((COMMAND_HISTORY + 1) * this.#stride);
    this.#errors = new Float64Array(layout.width);
    this.#limits = new Float64Array(layout.width);
    for (const [key, limit] of Object.entries(options.smooth ?? {})) {
      const size = avatarFields[key]?.flat?.size;
      if (size === undefined) throw badSchema(`smooth names ${key}, which the avatar lacks`);
      const start = layout.startOf(key);
      for (let i = start; i < start + size; i++)
        if (layout.scales[i].blends) this.#limits[i] = limit;
    }
  }

  reset(): void {
    this.#tick = this.#confirmed = this.#latestStepped = -1;
  }

  /** Takes the newest snapshot, whose tick is `tick`. */
  reconcile(frame: Frame, avatarId: number, tick: number): void {
    const { layout, snapAt } = this.#kind;
    const rows = this.#rows;
    const at = this.#rowOf(tick);
    const reached = this.#tick;
    const wasPredicted = avatarId === this.#avatarId && tick <= reached && tick >= this.#confirmed;
    this.#avatarId = avatarId;
    this.#confirmed = tick;
    if (wasPredicted) {
      const agrees = sameRow(rows, at, frame.rows, frame.starts[avatarId], layout.width);
      const { width } = this.#matchLayout;
      this.checks++;
      if (!agrees) this.corrections++;
      else if (sameRow(rows, at + layout.width, frame.rows, frame.starts[0], width)) return;
    }
    const old = COMMAND_HISTORY * this.#stride;
    copyRow(rows, old, rows, this.#rowOf(reached), layout.width);
    copyRow(rows, at, frame.rows, frame.starts[avatarId], layout.width);
    copyRow(rows, at + layout.width, frame.rows, frame.starts[0], this.#matchLayout.width);
    this.#matchLayout.unpack(this.match, rows, at + layout.width);
    this.#tick = tick;
    if (!wasPredicted) return void this.#errors.fill(0);

    this.advance(reached);
    const now = this.#rowOf(reached);
    let jumps = snapAt >= 0 && rows[old + snapAt] !== rows[now + snapAt];
    for (let i = 0; i < layout.width; i++) {
      if (!(this.#limits[i] > 0)) continue;
      const scale = layout.scales[i];
      const error = scale.decode(rows[old + i]) - scale.decode(rows[now + i]);
      this.#errors[i] += scale.kind === 'angle' ? wrapAngle(error) : error;
      jumps ||= Math.abs(this.#errors[i]) > this.#limits[i];
    }
    if (jumps) this.#errors.fill(0);
  }

  /** Predicts up to a tick. If the clock has been set back, it goes back. */
  advance(tick: number): void {
    const end = Math.max(this.#confirmed, Math.min(tick, this.#confirmed + MAX_AHEAD));
    if (end < this.#tick) {
      this.#tick = end;
      this.#matchLayout.unpack(this.match, this.#rows, this.#rowOf(end) + this.#kind.layout.width);
    }
    while (this.#tick < end) {
      const next = this.#tick + 1;
      const slot = this.commands.find(next);
      this.#context.isFirst = slot >= 0 && next > this.#latestStepped;
      this.#latestStepped = Math.max(this.#latestStepped, next);
      this.#readCommand(slot, true);
      const at = this.#rowOf(next);
      this.#step(at, this.match);
      this.#matchLayout.pack(this.#rows, at + this.#kind.layout.width, this.match);
      this.#matchLayout.unpack(this.match, this.#rows, at + this.#kind.layout.width);
      this.#tick = next;
    }
  }

  /**
   * Fills `drawn`. The coming tick is tried with the input as it stands, so that input shows in
   * the very next frame, even one in which no tick falls.
   */
  draw(time: number, elapsedSeconds: number): void {
    const { layout, snapAt } = this.#kind;
    const rows = this.#rows;
    const at = this.#rowOf(this.#tick);
    const trial = COMMAND_HISTORY * this.#stride;
    const share = time - this.#tick;
    const tries = share > 0 && share < 1;
    if (tries) {
      this.#matchLayout.unpack(this.#trialMatch, rows, at + layout.width);
      this.#context.isFirst = false;
      this.#readCommand(-1, false);
      this.#step(trial, this.#trialMatch);
    }
    layout.decode(rows, at);
    if (tries && (snapAt < 0 || rows[at + snapAt] === rows[trial + snapAt])) {
      layout.blend(rows, trial, share);
    }
    const kept = 0.5 ** (elapsedSeconds / (this.options.smoothHalfLife ?? 0.05));
    for (let i = 0; i < layout.width; i++) layout.numbers[i] += this.#errors[i] *= kept || 0;
    layout.store(this.drawn);
  }

  /** With no slot it takes the live input, or for a tick that was `skipped` only its angles. */
  #readCommand(slot: number, skipped: boolean): void {
    const { layout, rows } = this.commands;
    if (slot >= 0) return layout.unpack(this.#command, rows, slot * layout.width);
    layout.pack(this.#commandRow, 0, this.live);
    if (skipped) letGo(layout, this.#commandRow);
    layout.unpack(this.#command, this.#commandRow, 0);
  }

  #step(out: number, match: object): void {
    const { layout } = this.#kind;
    layout.unpack(this.#avatar, this.#rows, this.#rowOf(this.#tick));
    this.#context.tick = this.#tick + 1;
    this.#context.match = match;
    this.options.step!(this.#avatar, this.#command, this.#context);
    layout.pack(this.#rows, out, this.#avatar);
  }

  #rowOf(tick: number): number {
    return (tick & (COMMAND_HISTORY - 1)) * this.#stride;
  }
}
