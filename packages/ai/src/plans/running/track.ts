import { NOTHING, TRUE_FROM, type Address, type Behaviour, type Reaction } from '../tables.js';
import { BEHAVIOUR, BLEND_SECONDS, GIVEN, HAS_STARTED, PARAMETERS, PRESENT } from './layout.js';
import { AWAITS_STAGE, SPENT, STAGE, STAGE_CLOCK, TIME, WEIGHT, type Layout } from './layout.js';
import type { Machine } from './machine.js';

/** Seconds. Sixty sixtieths fall short of a second by rounding, and must count as one. */
const CLOCK_SLACK = 1e-6;
/** In one step. No plan that means to change this often could be seen doing it. */
export const MAX_CHANGES = 8;

/** One `start` line of one character: a view of its part of the state. */
export class Track {
  /** Where its numbers, its frames and its clocks are in the state. */
  readonly at: number;
  readonly present: number;
  readonly fading: number;
  readonly clocks: number;
  /** Asked for in this step, including those that were refused. */
  changes = 0;
  readonly #machine: Machine;
  readonly #state: Float64Array;

  constructor(machine: Machine, layout: Layout, index: number) {
    this.#machine = machine;
    this.#state = machine.state;
    this.at = layout.tracks[index];
    this.present = this.at + PRESENT;
    this.fading = this.at + layout.fading;
    this.clocks = this.at + layout.clocks;
  }

  get behaviour(): Behaviour {
    return this.behaviourIn(this.present);
  }

  behaviourIn(frame: number): Behaviour {
    return this.#machine.tables.behaviours[this.#state[frame + BEHAVIOUR]];
  }

  value(address: Address): number {
    return this.#machine.run(address, this.present);
  }

  start(): void {
    const progress = this.#state[this.at + HAS_STARTED];
    this.#state[this.at + HAS_STARTED] = 1;
    if (progress === 0) this.#enter();
    else if (progress === AWAITS_STAGE) this.#beginStage(this.#state[this.present + STAGE]);
  }

  pass(seconds: number): void {
    const state = this.#state;
    const blend = state[this.at + BLEND_SECONDS];
    const weight = blend > 0 ? state[this.at + WEIGHT] + seconds / blend : 1;
    state[this.at + WEIGHT] = weight > 1 - CLOCK_SLACK ? 1 : weight;
    state[this.present + TIME] += seconds;
    if (weight < 1) state[this.fading + TIME] += seconds;
  }

  /** Runs the timers, the conditions and the script, up to the first change of behaviour. */
  watch(seconds: number): void {
    const state = this.#state;
    const { timed, script } = this.behaviour;
    for (let i = 0; i < timed.length; i++)
      if (this.#isDue(timed[i], this.clocks + i, seconds) && this.#do(timed[i].body)) return;

    const index = state[this.present + STAGE];
    if (index >= script.length) return;
    const { until, next } = script[index];
    // A step's activity runs once before it is asked whether it is done: the clock says if it has.
    const isOver =
      until === NOTHING
        ? (state[this.at + STAGE_CLOCK] -= seconds) < CLOCK_SLACK
        : state[this.at + STAGE_CLOCK] === SPENT && this.value(until) >= TRUE_FROM;
    if (isOver) this.#beginStage(next);
  }

  hear(message: string): void {
    for (const { message: heard, condition, body } of this.behaviour.reactions) {
      if (heard !== message) continue;
      if ((condition === NOTHING || this.value(condition) >= TRUE_FROM) && this.#do(body)) return;
    }
  }

  keepUp(): void {
    const state = this.#state;
    const weight = state[this.at + WEIGHT];
    if (weight < 1) this.#runActivities(this.fading, 1 - weight);
    this.#runActivities(this.present, weight);
    const { script } = this.behaviour;
    const index = state[this.present + STAGE];
    if (index < script.length && script[index].until !== NOTHING)
      state[this.at + STAGE_CLOCK] = SPENT;
  }

  /** Carries out the machine's wish. @returns Whether the behaviour was left. */
  change(): boolean {
    const state = this.#state;
    const { wish } = this.#machine;
    const target = wish.behaviour;
    wish.behaviour = -1;
    if (target === state[this.present + BEHAVIOUR] && !wish.restarts) {
      this.#takeParameters();
      return false;
    }
    if (++this.changes > MAX_CHANGES) return false;
    for (const { trigger, body } of this.behaviour.reactions)
      if (trigger === 'end') this.value(body);
    if (!wish.restarts) {
      this.switchTo(target);
      this.#takeParameters();
      this.blend(wish.blendSeconds);
    }
    this.#enter();
    return true;
  }

  /** Makes a behaviour the present one, and the present one fade. `blend` must follow. */
  switchTo(target: number): void {
    const state = this.#state;
    const { at, present, fading } = this;
    const weight = state[at + WEIGHT];
    // Turning back in a blend keeps both weights. A third behaviour replaces the lighter one.
    const turnsBack = weight < 1 && state[fading + BEHAVIOUR] === target;
    if (turnsBack || weight >= 0.5) state.copyWithin(fading, present, fading);
    state[at + WEIGHT] = turnsBack ? 1 - weight : 0;
    state.fill(0, present, fading);
    state[present + BEHAVIOUR] = target;
  }

  /** @param seconds Below 0 for the behaviour's own. */
  blend(seconds: number): void {
    const length = seconds < 0 ? this.value(this.behaviour.blendSeconds) : seconds;
    this.#state[this.at + BLEND_SECONDS] = length;
    if (length <= 0) this.#state[this.at + WEIGHT] = 1;
  }

  #takeParameters(): void {
    const { given, values } = this.#machine.wish;
    this.#state[this.present + GIVEN] = given;
    for (let i = 0; i < this.behaviour.parameters.length; i++)
      this.#state[this.present + PARAMETERS + i] = given & (1 << i) ? values[i] : 0;
  }

  /** @returns Whether the behaviour was left. */
  #do(body: Address): boolean {
    const { wish } = this.#machine;
    wish.behaviour = -1;
    this.value(body);
    return wish.behaviour >= 0 && this.change();
  }

  #enter(): void {
    const state = this.#state;
    const { reactions } = this.behaviour;
    state[this.present + TIME] = state[this.present + STAGE] = 0;
    this.setClocks();
    for (const { trigger, body } of reactions) if (trigger === 'start' && this.#do(body)) return;
    this.#beginStage(0);
  }

  setClocks(): void {
    const { timed } = this.behaviour;
    for (let i = 0; i < timed.length; i++) this.#state[this.clocks + i] = this.firstClock(timed[i]);
  }

  firstClock({ trigger, seconds }: Reaction): number {
    return trigger === 'when' ? 0 : Math.max(0, this.value(seconds));
  }

  #beginStage(index: number): void {
    const { script } = this.behaviour;
    this.#state[this.present + STAGE] = index;
    if (index >= script.length || this.#do(script[index].body)) return;
    this.#state[this.at + STAGE_CLOCK] = Math.max(0, this.value(script[index].seconds));
  }

  #isDue({ trigger, condition, seconds }: Reaction, clock: number, passed: number): boolean {
    const state = this.#state;
    if (trigger === 'when' && this.value(condition) < TRUE_FROM) {
      state[clock] = 0;
      return false;
    }
    if (state[clock] === SPENT) return false;
    const left =
      trigger === 'when'
        ? this.value(seconds) - (state[clock] += passed)
        : (state[clock] -= passed);
    if (left > CLOCK_SLACK) return false;
    // What a step overshoots counts toward the next beat, but missed beats are not made up.
    state[clock] = trigger === 'every' ? Math.max(0, left + this.value(seconds)) : SPENT;
    return true;
  }

  #runActivities(frame: number, weight: number): void {
    const machine = this.#machine;
    const { activities, script } = this.behaviourIn(frame);
    const index = this.#state[frame + STAGE];
    const staged = index < script.length ? script[index].activity : undefined;
    for (let i = 0; i <= activities.length; i++) {
      const activity = i < activities.length ? activities[i] : staged;
      if (!activity || (frame === this.fading && !activity.blends)) continue;
      machine.step.weight = activity.blends ? weight : 1;
      machine.run(activity.body, frame);
    }
    machine.step.weight = 1;
  }
}
