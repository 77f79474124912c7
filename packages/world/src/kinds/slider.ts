import type { Vec3 } from '@zfx/zfx3d';
import type { EnginePoint } from '@zfx/level';
import { point, UNIT } from '../boxes.js';
import type { EntitySelf } from '../kind.js';
import type { Actor } from '../types.js';

/** The first words of a sliding kind's state. */
export const SLIDER_STATE = ['phase', 'since'] as const;
const PHASE = 0;
/** In motion, the tick at which the whole trip would have begun. At the far end, when to leave. */
const SINCE = 1;

const AT_REST = 0;
const GOING = 1;
const THERE = 2;
const RETURNING = 3;

const NEVER = 2 ** 31 - 1;
/** Seconds by which a stay is overbooked, so that one who lingers changes the state seldom. */
const STAY_SLACK = 0.25;
/** Seconds between the blows of a mover that does not give way. */
const CRUSH_PERIOD = 0.1;

export interface SliderPlan {
  /** Offsets, from the one at rest to the far end. */
  readonly stops: readonly EnginePoint[];
  /** Seconds at the far end. Below 0 it stays. */
  readonly wait: number;
  /** Seconds at each stop between. */
  readonly pause?: number;
}

/** Goes out along a line, waits and comes back. Its place follows from a phase and a tick. */
export class Slider {
  readonly #stops: readonly EnginePoint[];
  readonly #state: Int32Array;
  readonly #self: EntitySelf;
  /** For each stop, the ticks into the trip at which it is reached. */
  readonly #arrivals: number[] = [0];
  readonly #pause: number;
  readonly #length: number;
  readonly #wait: number;
  readonly #slack: number;

  constructor(self: EntitySelf, { stops, wait, pause }: SliderPlan) {
    this.#self = self;
    this.#state = self.state;
    this.#stops = stops.map((stop) => point((i) => stop[i]));
    this.#pause = pause ? self.ticks(pause) : 0;
    this.#wait = wait < 0 ? NEVER : self.ticks(wait);
    this.#slack = self.ticks(STAY_SLACK);
    for (let i = 1; i < stops.length; i++) {
      const trip = ticksBetween(self, stops[i - 1], stops[i], self.number('speed'));
      this.#arrivals.push(this.#arrivals[i - 1] + (i > 1 ? this.#pause : 0) + trip);
    }
    this.#length = this.#arrivals[stops.length - 1];
  }

  get isAtRest(): boolean {
    return this.#state[PHASE] === AT_REST;
  }

  get isThere(): boolean {
    return this.#state[PHASE] === THERE;
  }

  /** Whether it is at the far end, or on its way there. */
  get isOut(): boolean {
    return this.isThere || this.#state[PHASE] === GOING;
  }

  place(out: Vec3, tick: number): void {
    const progress = this.#progress(tick);
    const arrivals = this.#arrivals;
    let leg = 1;
    while (progress > arrivals[leg]) leg++;
    const start = leg > 1 ? arrivals[leg - 1] + this.#pause : 0;
    const share = Math.max(0, progress - start) / (arrivals[leg] - start);
    const from = this.#stops[leg - 1];
    const to = this.#stops[leg];
    for (let i = 0; i < 3; i++) out[i] = from[i] + (to[i] - from[i]) * share;
  }

  /** @returns Whether it has just reached the far end. */
  update(): boolean {
    const self = this.#self;
    const state = this.#state;
    const phase = state[PHASE];
    if (phase === AT_REST) return false;
    const { tick } = self;
    if (phase === THERE) {
      if (tick >= state[SINCE]) this.comeBack();
      return false;
    }
    if (tick - state[SINCE] < this.#length) return false;
    state[PHASE] = phase === GOING ? THERE : AT_REST;
    state[SINCE] = phase === GOING ? Math.min(NEVER, tick + this.#wait) : 0;
    self.emit('stop');
    return phase === GOING;
  }

  /** Puts it at the far end for good. */
  startThere(): void {
    this.#state.set([THERE, NEVER]);
  }

  /** @returns Whether it was not on its way already. */
  go(actor?: Actor): boolean {
    if (this.isOut) return false;
    this.#turn(GOING, this.#progress(this.#self.tick), actor);
    return true;
  }

  comeBack(actor?: Actor): void {
    if (this.isOut) this.#turn(RETURNING, this.#length - this.#progress(this.#self.tick), actor);
  }

  /** If it is at the far end, keeps it there so many ticks more. */
  stay(ticks: number = this.#wait): void {
    const { state, tick } = this.#self;
    if (!this.isThere || ticks === NEVER || state[SINCE] >= tick + ticks) return;
    state[SINCE] = tick + ticks + this.#slack;
  }

  /** Takes back this tick's move. */
  hold(): void {
    if (!this.isAtRest && !this.isThere) this.#state[SINCE]++;
  }

  /** Takes back this tick's move, and heads the other way. */
  reverse(): void {
    if (this.isAtRest || this.isThere) return;
    this.hold();
    if (!this.go()) this.comeBack();
  }

  #turn(phase: number, done: number, actor: Actor | undefined): void {
    const self = this.#self;
    self.state[PHASE] = phase;
    self.state[SINCE] = self.tick - done;
    self.emit('start', actor);
  }

  /** Ticks of the way out that it has behind it. */
  #progress(tick: number): number {
    const state = this.#state;
    const phase = state[PHASE];
    if (phase === AT_REST || phase === THERE) return phase === THERE ? this.#length : 0;
    const done = Math.max(0, Math.min(this.#length, tick - state[SINCE]));
    return phase === GOING ? done : this.#length - done;
  }
}

/** @param speed Map units a second. */
export function ticksBetween(
  self: EntitySelf,
  a: EnginePoint,
  b: EnginePoint,
  speed: number,
): number {
  const square = a.reduce((sum, value, i) => sum + (b[i] - value) * (b[i] - value), 0);
  return self.ticks(Math.sqrt(square) / (speed * UNIT));
}

/** @param goesOn Whether it will be blocked again in the next tick. */
export function crush(self: EntitySelf, actor: Actor, goesOn: boolean): void {
  const amount = self.number('dmg');
  if (amount <= 0 || (goesOn && self.tick % self.ticks(CRUSH_PERIOD) !== 0)) return;
  harm(self, actor, amount, 'crush');
}

export function harm(self: EntitySelf, actor: Actor, amount: number, cause: string): void {
  self.emit('harm', actor, { amount, text: cause, position: feetOf(actor) });
}

export function feetOf({ state: { position } }: Actor): EnginePoint {
  return [position[0], position[1], position[2]];
}
