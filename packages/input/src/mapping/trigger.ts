import { Signal } from './signal.js';

/** One binding at work: a sequence of chords. A plain key is one chord of one. */
export class Trigger {
  readonly steps: readonly (readonly Signal[])[];
  /** The last step. The trigger lasts while this is down. */
  readonly chord: readonly Signal[];
  /** Whether its action's context is heard, and no higher one has taken its controls. */
  enabled = false;
  /** Whether the press that is under way went to something else. */
  spent = false;
  level = 0;
  down = false;
  /** A bit for each step that is down. */
  #downSteps = 0;
  /** Bit n is set if the latest presses were the first n + 1 steps. */
  #matches = 0;
  #lastStepAt = 0;
  #isComplete = false;

  constructor(steps: readonly (readonly Signal[])[]) {
    this.steps = steps;
    this.chord = steps[steps.length - 1];
    this.#downSteps = this.#findDownSteps();
  }

  /** @param time Seconds. */
  update(time: number, gap: number, isNew: boolean): void {
    const { chord, steps } = this;
    let level = 1;
    for (let i = 0; i < chord.length; i++) level = Math.min(level, chord[i].level);
    const down = isDown(chord);
    if (level === 0) this.spent = false;
    if (steps.length > 1) this.#follow(time, gap, isNew);
    if (!down) this.#isComplete = false;
    const counts = this.enabled && !this.spent && (steps.length === 1 || this.#isComplete);
    this.level = counts ? level : 0;
    this.down = counts && down;
  }

  /** Presses that are no step of this sequence do not break it: a player can strafe and dash. */
  #follow(time: number, gap: number, isNew: boolean): void {
    const before = this.#downSteps;
    this.#downSteps = this.#findDownSteps();
    const begun = this.#downSteps & ~before;
    if (!this.enabled) this.#matches = 0;
    if (begun === 0 || !isNew || !this.enabled) return;
    if (time - this.#lastStepAt > gap) this.#matches = 0;
    this.#lastStepAt = time;
    this.#matches = ((this.#matches << 1) | 1) & begun;
    if (this.#matches >> (this.steps.length - 1) === 0) return;
    this.#isComplete = true;
    this.#matches = 0;
  }

  #findDownSteps(): number {
    let bits = 0;
    for (let i = 0; i < this.steps.length; i++) if (isDown(this.steps[i])) bits |= 1 << i;
    return bits;
  }
}

export function isDown(chord: readonly Signal[]): boolean {
  for (let i = 0; i < chord.length; i++) if (!chord[i].down) return false;
  return true;
}

/** A named thing to do, which any of its triggers sets off. */
export class Action extends Signal {
  /** The contexts that list it. With none, it is always heard. */
  readonly contexts: string[] = [];
  /** Those of its bindings. */
  triggers: Trigger[] = [];
  /** Those of sources that drive it with no binding, as a touch button does. */
  direct: Trigger[] = [];
  active = false;

  update(time: number, gap: number, isNew: boolean): void {
    const { triggers, direct } = this;
    let level = 0;
    let down = false;
    for (let i = 0; i < triggers.length + direct.length; i++) {
      const trigger = i < triggers.length ? triggers[i] : direct[i - triggers.length];
      trigger.update(time, gap, isNew);
      level = Math.max(level, trigger.level);
      down ||= trigger.down;
    }
    this.set(level, down, isNew);
  }
}
