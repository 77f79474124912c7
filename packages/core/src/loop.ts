import { checkPositive, createClock, DEFAULT_MAX_DELTA, type Clock } from './clock.js';
import { messageOf, ZfxError } from './errors.js';
import { createDisplayDriver, createTimerDriver, type FrameDriver } from './frame-driver.js';
import type { Logger } from './log.js';

/** Ticks. Without it, four frames of 1/240 s can add up to just under one tick of 1/60 s. */
const TICK_ROUNDING = 1e-6;

export interface LoopOptions {
  /** Gets what the game needs. Runs once on each `start`; frames wait for it. */
  readonly acquire?: () => void | Promise<void>;
  /** Advances the game by one tick. `dt` is always `1 / tickRate` seconds. */
  readonly update: (dt: number) => void;
  /**
   * Draws, once a frame, paused or not.
   * @param alpha Where to draw between the tick before last (0) and the last tick (1).
   * @param frameDt Real seconds since the last frame.
   */
  readonly render?: (alpha: number, frameDt: number) => void;
  /** Runs once for each `acquire` that succeeded, when the loop stops; never inside a frame. */
  readonly release?: () => void;
  /**
   * Hears what `update` or `render` threw. The rest of that frame is dropped, and the loop goes on
   * unless this stops it. Without `onError`, the loop stops, releases and rethrows.
   */
  readonly onError?: (error: unknown) => void;
  /** Ticks per game second. Default 60. */
  readonly tickRate?: number;
  /** The most real seconds that one frame catches up on. Default 0.25, or two ticks if longer. */
  readonly maxCatchUp?: number;
  /**
   * What starts frames. `auto` (the default) is `requestAnimationFrame` where there is one, else
   * timers; `manual` leaves it to `advance`.
   */
  readonly driver?: 'auto' | 'timer' | 'manual';
  /** Hears of each frame that throws. */
  readonly log?: Logger;
}

/** A fixed-step game loop. It holds no canvas or device, so outlives their resizing and loss. */
export interface Loop {
  /** Frame delta, frame rate, pause and time scale. */
  readonly clock: Omit<Clock, 'tick' | 'advance' | 'resync'>;
  /** Ticks finished so far. */
  readonly ticks: number;
  /** Whether the loop has been started, and not stopped since. */
  readonly running: boolean;
  /** Acquires, then runs frames. Rejects, and stays stopped, if `acquire` fails. */
  start(): Promise<void>;
  /** Ends the frames and releases. A later `start` goes on from the same tick. */
  stop(): void;
  /** Runs one frame by hand, as if `seconds` of real time had passed. Needs a finished `start`. */
  advance(seconds: number): void;
  /** The same as `stop`. */
  dispose(): void;
}

/** Creates a stopped loop. */
export function createLoop(options: LoopOptions): Loop {
  return new FixedStepLoop(options);
}

class FixedStepLoop implements Loop {
  readonly clock: Clock;
  ticks = 0;
  running = false;
  readonly #dt: number;
  readonly #driver: FrameDriver | undefined;
  /** Ticks that are due and have not run; below 1 between frames. */
  #owed = 0;
  #acquiring: Promise<void> | undefined;
  #acquired = false;
  #inFrame = false;

  constructor(private readonly options: LoopOptions) {
    const { tickRate = 60, driver = 'auto' } = options;
    checkPositive('loop/bad-option', 'tickRate', tickRate);
    this.#dt = 1 / tickRate;
    const { maxCatchUp = Math.max(DEFAULT_MAX_DELTA, 2 * this.#dt) } = options;
    checkPositive('loop/bad-option', 'maxCatchUp', maxCatchUp);
    this.clock = createClock({ maxDelta: maxCatchUp });
    if (driver === 'manual') return;
    this.#driver = (driver === 'timer' ? createTimerDriver : createDisplayDriver)((now) => {
      this.clock.tick(now);
      this.#runFrame();
    });
  }

  async start(): Promise<void> {
    this.running = true;
    if (this.#acquired || this.#acquiring) return this.#acquiring;
    try {
      const pending = this.options.acquire?.();
      if (pending) await (this.#acquiring = pending);
    } catch (error) {
      this.running = false;
      throw error;
    } finally {
      this.#acquiring = undefined;
    }
    this.#acquired = true;
    this.clock.resync();
    // The first frame takes no time, so a wait for it would be lost to the game.
    if (this.running) this.#driver?.request(0);
    else this.#scheduleOrRelease();
  }

  stop(): void {
    this.running = false;
    if (!this.#inFrame) this.#scheduleOrRelease();
  }

  dispose(): void {
    this.stop();
  }

  advance(seconds: number): void {
    if (this.#inFrame) throw new ZfxError('loop/nested-frame', 'advance was called inside a frame');
    if (!this.#acquired) throw new ZfxError('loop/not-started', 'await start() before advance()');
    this.clock.advance(seconds);
    this.#runFrame();
  }

  #runFrame(): void {
    this.#inFrame = true;
    try {
      this.#updateAndRender();
    } catch (error) {
      this.#owed = Math.max(0, this.#owed % 1);
      this.#handle(error);
    } finally {
      this.#inFrame = false;
      this.#scheduleOrRelease();
    }
  }

  #updateAndRender(): void {
    const { clock, options } = this;
    this.#owed += clock.delta / this.#dt;
    while (this.#owed >= 1 - TICK_ROUNDING && this.running && !clock.paused) {
      this.#owed -= 1;
      options.update(this.#dt);
      this.ticks++;
    }
    // What an update that paused or stopped the loop left over must not burst out later.
    if (this.#owed >= 1) this.#owed %= 1;
    if (this.running) options.render?.(Math.max(0, this.#owed), clock.realDelta);
  }

  #handle(error: unknown): void {
    const { log, onError } = this.options;
    log?.error(`A frame threw: ${messageOf(error)}`, 'loop/callback-threw');
    try {
      if (!onError) throw error;
      onError(error);
    } catch (unhandled) {
      this.running = false;
      throw unhandled;
    }
  }

  #scheduleOrRelease(): void {
    if (!this.#acquired) return;
    this.#driver?.cancel();
    if (this.running) {
      const speed = this.clock.paused ? 0 : this.clock.timeScale;
      const untilTick = speed > 0 ? (1 - this.#owed) / speed : 1;
      this.#driver?.request(Math.min(1, untilTick) * this.#dt);
    } else {
      this.#acquired = false;
      this.options.release?.();
    }
  }
}
