import { ZfxError } from '@zfx/core';
import type { AudioBackend, Clip } from './backend.js';
import { nameOf, readError, readSource } from './files.js';
import type { AudioOptions, Samples, Sound, SoundOptions } from './types.js';
import { checked, type Report } from './values.js';

const MAX_SECONDS_MADE = 600;

export class LoadedSound implements Sound {
  readonly name: string;
  defaults: SoundOptions = {};
  clip: Clip | undefined;
  error: ZfxError | undefined;
  /** Whether it has loaded or failed. */
  settled = false;
  ready: Promise<Sound> = Promise.resolve(this);
  /** How many of its voices have an output in this update. */
  heard = 0;
  readonly #forget: (sound: LoadedSound) => void;

  constructor(name: string, forget: (sound: LoadedSound) => void) {
    this.name = name;
    this.#forget = forget;
  }

  get duration(): number {
    return this.clip?.duration ?? 0;
  }

  dispose(): void {
    this.#forget(this);
    this.clip = undefined;
    this.settled = true;
  }
}

interface SoundsHost {
  readonly backend: AudioBackend;
  readonly options: AudioOptions;
  readonly report: Report;
  readonly changed: () => void;
  readonly stopVoicesOf: (sound: LoadedSound) => void;
}

/** Loads each name once, and makes sounds from samples. */
export class Sounds {
  readonly #host: SoundsHost;
  readonly #named = new Map<string, LoadedSound>();
  readonly #forget = (sound: LoadedSound): void => {
    if (this.#named.get(sound.name) === sound) this.#named.delete(sound.name);
    this.#host.stopVoicesOf(sound);
  };

  constructor(host: SoundsHost) {
    this.#host = host;
  }

  /** The sound at once, which may still be loading. */
  open(source: string | Blob | Uint8Array): LoadedSound {
    let sound = typeof source === 'string' ? this.#named.get(source) : undefined;
    if (sound) return sound;
    sound = new LoadedSound(nameOf(source), this.#forget);
    if (typeof source === 'string') this.#named.set(source, sound);
    sound.ready = this.#load(sound, source);
    return sound;
  }

  create(samples: Samples): LoadedSound {
    const rate = checked('sampleRate', samples.sampleRate ?? 48_000, 8000, 96_000);
    const sound = new LoadedSound('a sound from samples', this.#forget);
    sound.clip = this.#host.backend.createClip(channelsOf(samples, rate), rate);
    sound.settled = true;
    return sound;
  }

  clear(): void {
    this.#named.clear();
  }

  async #load(sound: LoadedSound, source: string | Blob | Uint8Array): Promise<Sound> {
    const { backend, options, report, changed } = this.#host;
    try {
      if (backend.state !== 'unavailable') {
        const clip = await backend.decode(await readSource(source, options), sound.name);
        if (!sound.settled) sound.clip = clip;
      }
    } catch (cause) {
      sound.error = readError(cause, sound.name);
    }
    sound.settled = true;
    changed();
    if (sound.error) report(sound.error);
    return sound;
  }
}

function channelsOf(samples: Samples, rate: number): Float32Array[] {
  let channels: Float32Array[];
  if ('channels' in samples) {
    channels = samples.channels.map((c) => (c instanceof Float32Array ? c : Float32Array.from(c)));
  } else {
    const seconds = checked('seconds', samples.seconds, 0, MAX_SECONDS_MADE);
    const channel = new Float32Array(Math.round(seconds * rate));
    for (let i = 0; i < channel.length; i++) channel[i] = samples.sample(i / rate);
    channels = [channel];
  }
  const length = channels[0]?.length;
  if (!length || channels.length > 2 || channels.some((channel) => channel.length !== length)) {
    const message = 'a sound needs one or two channels, of equal length and not empty';
    throw new ZfxError('audio/bad-samples', message);
  }
  for (const channel of channels) {
    // One NaN would lodge in the filters and silence the whole mix.
    const bad = channel.findIndex((value) => !Number.isFinite(value));
    if (bad >= 0) throw new ZfxError('audio/bad-samples', `sample ${bad} is ${channel[bad]}`);
  }
  return channels;
}
