import { ZfxError } from '@zfx/core';
import type { AudioBackend, BusOutput } from './backend.js';
import { resolveReverb } from './reverbs.js';
import type { Bus, BusOptions, Effect } from './types.js';
import { checked, MAX_VOLUME, tame } from './values.js';

/** Seconds for a change of volume: a dragged slider makes no steps. */
const GLIDE = 0.03;

export class MixBus implements Bus {
  readonly name: string;
  readonly parent: MixBus | undefined;
  readonly output: BusOutput;
  readonly reverb: number;
  duck: { by: MixBus; volume: number; attack: number; release: number } | undefined;
  sounding = false;
  readonly #changed: () => void;
  #volume: number;
  #muted = false;
  #ducked = false;
  #gain = NaN;

  constructor(
    name: string,
    options: BusOptions,
    parent: MixBus | undefined,
    output: BusOutput,
    changed: () => void,
  ) {
    this.name = name;
    this.parent = parent;
    this.output = output;
    this.#changed = changed;
    this.reverb = checked(`${name}.reverb`, options.reverb ?? parent?.reverb ?? 1, 0, MAX_VOLUME);
    this.#volume = checked(`${name}.volume`, options.volume ?? 1, 0, MAX_VOLUME);
    if (options.effects) this.setEffects(options.effects);
  }

  get volume(): number {
    return this.#volume;
  }

  set volume(volume: number) {
    this.#volume = tame(volume, this.#volume, 0, MAX_VOLUME);
    this.#changed();
  }

  get muted(): boolean {
    return this.#muted;
  }

  set muted(muted: boolean) {
    this.#muted = muted;
    this.#changed();
  }

  get level(): number {
    return this.output.level;
  }

  /** With its parents', and without ducking. */
  get totalVolume(): number {
    return this.#muted ? 0 : this.#volume * (this.parent?.totalVolume ?? 1);
  }

  setEffects(effects: readonly Effect[]): void {
    effects.forEach(checkEffect);
    this.output.setEffects(effects);
  }

  isWithin(bus: MixBus): boolean {
    return this === bus || (this.parent?.isWithin(bus) ?? false);
  }

  markSounding(): void {
    this.sounding = true;
    this.parent?.markSounding();
  }

  apply(): void {
    const { duck } = this;
    const ducked = duck?.by.sounding ?? false;
    const gain = this.#muted ? 0 : this.#volume * (duck && ducked ? duck.volume : 1);
    let seconds = Number.isNaN(this.#gain) ? 0 : GLIDE;
    if (duck && ducked !== this.#ducked) seconds = ducked ? duck.attack : duck.release;
    if (gain !== this.#gain) this.output.setGain(gain, seconds);
    this.#gain = gain;
    this.#ducked = ducked;
  }
}

/** Builds the tree of buses, parents first. */
export function createBuses(
  backend: AudioBackend,
  wanted: Readonly<Record<string, BusOptions>>,
  changed: () => void,
): MixBus[] {
  const all = new Map<string, BusOptions>(
    Object.entries({ master: {}, effects: {}, music: { reverb: 0 }, ui: { reverb: 0 } }),
  );
  for (const [name, options] of Object.entries(wanted)) {
    all.set(name, { ...all.get(name), ...options });
  }
  const buses: MixBus[] = [];
  const begun = new Set<string>();
  function build(name: string): MixBus {
    const built = buses.find((bus) => bus.name === name);
    if (built) return built;
    const options = all.get(name);
    if (!options) throw unknownBus(name, [...all.keys()]);
    if (begun.has(name)) throw new ZfxError('audio/bad-option', `bus "${name}" feeds itself`);
    begun.add(name);
    const isRoot = name === 'master' && options.parent === undefined;
    const parent = isRoot ? undefined : build(options.parent ?? 'master');
    const output = parent ? backend.createBus(parent.output) : backend.master;
    const bus = new MixBus(name, options, parent, output, changed);
    buses.push(bus);
    return bus;
  }
  for (const [name, { duck }] of all) {
    const bus = build(name);
    bus.duck = duck && {
      by: build(duck.by),
      volume: checked(`${name}.duck.volume`, duck.volume ?? 0.3, 0, 1),
      attack: checked(`${name}.duck.attack`, duck.attack ?? 0.05, 0.001, 60),
      release: checked(`${name}.duck.release`, duck.release ?? 0.5, 0.001, 60),
    };
  }
  return buses;
}

export function findBus(buses: readonly MixBus[], name: string): MixBus {
  for (const bus of buses) if (bus.name === name) return bus;
  const names = buses.map((bus) => bus.name);
  throw unknownBus(name, names);
}

function unknownBus(name: string, names: readonly string[]): ZfxError {
  const message = `there is no bus "${name}"; the buses are ${names.join(', ')}`;
  return new ZfxError('audio/unknown-bus', message);
}

function checkEffect(effect: Effect): void {
  if (typeof effect === 'function') return;
  switch (effect.type) {
    case 'lowpass':
    case 'highpass':
      return void checked('frequency', effect.frequency, 10, 24_000);
    case 'echo':
      checked('delay', effect.delay, 0.005, 5);
      return void checked('feedback', effect.feedback, 0, 0.95);
    case 'reverb':
      return void resolveReverb(effect);
    default: {
      const message = `${JSON.stringify(effect)} is not a lowpass, highpass, echo or reverb`;
      throw new ZfxError('audio/bad-option', message);
    }
  }
}
