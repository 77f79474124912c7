import { ZfxError } from '@zfx/core';
import { find, quote, unknownControl } from '../errors.js';
import { isBuiltIn, shortcutName, splitBinding } from './names.js';
import { Signal } from './signal.js';
import { Action, isDown, Trigger } from './trigger.js';

/** Far beyond any real binding. A sequence's steps must fit the bits of a small integer. */
const MAX_STEPS = 30;
const MAX_LENGTH = 1000;

/** Turns the levels of controls into the state of actions. It knows no device. */
export class Mapper {
  /** In the order of their making, so that each comes after those that it is built from. */
  readonly actions: Action[] = [];
  readonly named = new Map<string, Action>();
  readonly controls: Signal[] = [];
  readonly #controlsByName = new Map<string, Signal>();
  readonly #gap: number;
  /** The contexts that are heard, from the bottom up. */
  #heard: readonly string[] = [];
  /** The controls of enabled triggers. */
  #bound = new Set<Signal>();

  constructor(actions: readonly string[], sequenceGap: number) {
    this.#gap = sequenceGap;
    for (const name of actions) this.named.set(name, new Action(name));
    this.actions.push(...this.named.values());
  }

  action(name: string): Action {
    return this.named.get(name) ?? find('action', this.named, name);
  }

  /** Makes a name known. */
  declare(name: string): Signal {
    let control = this.#controlsByName.get(name);
    if (!control) this.controls.push((control = new Signal(name)));
    this.#controlsByName.set(name, control);
    return control;
  }

  findControl(name: string): Signal | undefined {
    const known = this.#controlsByName.get(name);
    return known ?? (isBuiltIn(name) || shortcutName(name) === name ? this.declare(name) : known);
  }

  control(name: string): Signal {
    const control = this.findControl(name);
    if (control) return control;
    throw unknownControl(quote(name));
  }

  /** Whether the control would do something now. */
  isBound(name: string): boolean {
    const control = this.#controlsByName.get(name);
    return control !== undefined && this.#bound.has(control);
  }

  /** Throws if `binding` cannot be one of `action`. */
  compile(binding: string, action: Action): Trigger {
    const subject = (text: unknown): string => `${quote(text)}, bound to ${quote(action.name)},`;
    if (typeof binding !== 'string' || binding.length > MAX_LENGTH) {
      throw unknownControl(subject(binding));
    }
    const read = (name: string): Signal => {
      const signal = name[0] === '@' ? this.action(name.slice(1)) : this.findControl(name);
      if (!signal) throw unknownControl(subject(binding));
      const place = this.actions.indexOf(action);
      if (signal instanceof Action && place >= 0 && this.actions.indexOf(signal) >= place) {
        const message = `${subject(name)} must be an action that is listed before it.`;
        throw new ZfxError('input/bad-binding', message);
      }
      return signal;
    };
    const steps = splitBinding(binding);
    if (steps.length > MAX_STEPS) {
      const message = `${subject(binding)} has more than ${MAX_STEPS} steps.`;
      throw new ZfxError('input/bad-binding', message);
    }
    return new Trigger(steps.map((step) => step.map(read)));
  }

  /** @param time Seconds. */
  set(control: Signal, level: number, isNew: boolean, time: number): void {
    const wasDown = control.down;
    control.set(level, control.isDownAt(level), isNew);
    if (control.down && !wasDown) this.#preferLongestChord(control);
    this.#update(time, isNew);
  }

  /** Works out which triggers count. Call it after any change of bindings or contexts. */
  hear(contexts: readonly string[] = this.#heard): void {
    this.#heard = contexts;
    const rankOf = (action: Action): number =>
      contexts.findLastIndex((name) => action.contexts.includes(name));
    const takenAt = new Map<Signal, number>();
    for (const action of this.actions) {
      for (const { steps, chord } of action.triggers) {
        if (steps.length > 1 || chord.length > 1) continue;
        takenAt.set(chord[0], Math.max(rankOf(action), takenAt.get(chord[0]) ?? -1));
      }
    }

    const bound = new Set<Signal>();
    for (const action of this.actions) {
      const rank = action.contexts.length === 0 ? Infinity : rankOf(action);
      action.active = rank >= 0;
      if (!action.active) action.began = false;
      for (const trigger of [...action.triggers, ...action.direct]) {
        const controls = trigger.steps.flat();
        const enabled = action.active && controls.every((one) => (takenAt.get(one) ?? -1) <= rank);
        // The button that closes a menu must not also jump.
        if (enabled && !trigger.enabled) {
          trigger.spent = trigger.chord.some((one) => one.down && this.#bound.has(one));
        }
        trigger.enabled = enabled;
        if (enabled) for (const one of controls) bound.add(one);
      }
    }
    this.#bound = bound;
    this.#update(0, false);
  }

  latch(): void {
    for (let i = 0; i < this.controls.length; i++) this.controls[i].latch();
    for (let i = 0; i < this.actions.length; i++) this.actions[i].latch();
  }

  #update(time: number, isNew: boolean): void {
    for (let i = 0; i < this.actions.length; i++) this.actions[i].update(time, this.#gap, isNew);
  }

  /** A press that completes a chord does not also set off what is bound to a part of it. */
  #preferLongestChord(control: Signal): void {
    const completed = this.actions.flatMap(({ triggers }) =>
      triggers.filter(
        ({ enabled, steps, chord }) =>
          enabled && steps.length === 1 && chord.includes(control) && isDown(chord),
      ),
    );
    const longest = Math.max(...completed.map(({ chord }) => chord.length));
    for (const trigger of completed) if (trigger.chord.length < longest) trigger.spent = true;
  }
}
