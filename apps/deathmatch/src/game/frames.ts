import type { FrameStats } from '../game-types.js';
import type { Stage } from './stage.js';

/** Milliseconds. Where frames are further apart, steps come between them. */
const MAX_STEP_GAP = 30;
/** Seconds that one step or frame counts for at most, as after a hidden tab. */
const MAX_DELTA = 0.25;
/** Milliseconds over which the figures are averaged. */
const STATS_PERIOD = 500;

export interface FrameWork {
  /** Input, the network and prediction. */
  step(seconds: number): void;
  /** @returns Whether it drew a moving picture, so that the time to the next frame tells. */
  draw(seconds: number): boolean;
  fail(error: unknown): void;
}

/**
 * Steps and draws at the display's rate. When a slow GPU or a hidden tab holds frames back, it
 * goes on stepping, so that the player's commands reach the server in time.
 */
export class Frames {
  readonly stats: { -readonly [Name in keyof FrameStats]: number } = {
    framesPerSecond: 0,
    frameTime: 0,
    cpuTime: 0,
    draws: 0,
    triangles: 0,
    lights: 0,
    resolution: 1,
  };
  readonly #stage: Stage;
  readonly #work: FrameWork;
  /** Each step puts it off, so it never wakes the page while frames come in time. */
  #timer: ReturnType<typeof setTimeout>;
  #request: number;
  #steppedAt = performance.now();
  #drawnAt = NaN;
  #wasMoving = false;
  #count = 0;
  #elapsed = 0;
  #busy = 0;

  constructor(stage: Stage, work: FrameWork) {
    this.#stage = stage;
    this.#work = work;
    this.#request = requestAnimationFrame(this.#frame);
    this.#timer = setTimeout(this.#between, MAX_STEP_GAP);
  }

  dispose(): void {
    cancelAnimationFrame(this.#request);
    clearTimeout(this.#timer);
  }

  readonly #between = (): void => {
    if (document.hidden) this.#wasMoving = false;
    try {
      this.#step(performance.now());
    } catch (error) {
      this.#work.fail(error);
    }
  };

  readonly #frame = (time: number): void => {
    this.#request = requestAnimationFrame(this.#frame);
    const start = performance.now();
    const interval = time - this.#drawnAt || 0;
    this.#drawnAt = time;
    try {
      this.#step(start);
      const isMoving = this.#work.draw(Math.min(MAX_DELTA, interval / 1000));
      if (isMoving && this.#wasMoving) this.#record(interval, performance.now() - start);
      this.#wasMoving = isMoving;
    } catch (error) {
      this.#work.fail(error);
    }
  };

  #step(now: number): void {
    const seconds = Math.min(MAX_DELTA, (now - this.#steppedAt) / 1000);
    this.#steppedAt = now;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(this.#between, MAX_STEP_GAP);
    this.#work.step(seconds);
  }

  #record(interval: number, busy: number): void {
    const { stats } = this;
    const { governor, renderer, scale } = this.#stage;
    governor.record(interval);
    this.#count++;
    this.#busy += busy;
    if ((this.#elapsed += interval) < STATS_PERIOD) return;
    stats.frameTime = this.#elapsed / this.#count;
    stats.framesPerSecond = 1000 / stats.frameTime;
    stats.cpuTime = this.#busy / this.#count;
    stats.draws = renderer!.stats.draws;
    stats.triangles = renderer!.stats.triangles;
    stats.lights = renderer!.stats.lights;
    stats.resolution = scale;
    this.#count = this.#elapsed = this.#busy = 0;
  }
}
