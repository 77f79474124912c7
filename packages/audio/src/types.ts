import type { Emitter, Logger, ZfxError } from '@zfx/core';
import type { AudioBackend } from './backend.js';

/** `[x, y, z]`, or an object such as a three.js `Vector3`. It is copied. */
export type Point = ArrayLike<number> | Readonly<Record<'x' | 'y' | 'z', number>>;

/** `locked` waits for a gesture. `paused` is by `audio.paused` or a hidden tab. */
export type AudioState = 'locked' | 'running' | 'paused' | 'unavailable';

export interface AudioOptions {
  /** Default: `webAudio()`, which is silent where there is no Web Audio. */
  readonly backend?: AudioBackend;
  /** The folder that names are relative to. Default: the page's. */
  readonly baseUrl?: string | URL;
  /** Reads names in place of `fetch`, as a file source of @zfx/assets does. */
  readonly files?: { read(path: string): Promise<Uint8Array> };
  /** Adds to `effects`, `music` and `ui`, or changes them. */
  readonly buses?: Readonly<Record<string, BusOptions>>;
  /** How many voices sound at once. Default 32. */
  readonly maxVoices?: number;
  /** Whether sound passes freely between two points, or the share of it that does. */
  readonly lineOfSight?: (from: readonly number[], to: readonly number[]) => boolean | number;
  /** The most calls of `lineOfSight` between two updates. Default 16. */
  readonly raysPerUpdate?: number;
  /** What a wall leaves: a share of the volume (0.4), and frequencies below `cutoff` (700 Hz). */
  readonly muffling?: { readonly volume?: number; readonly cutoff?: number };
  /** Metres a second, for the Doppler shift. Default 343; `Infinity` turns the shift off. */
  readonly speedOfSound?: number;
  /** For variation. Default `Math.random`. */
  readonly random?: () => number;
  /** Hears each fault once. Without it or a `log`, the console does. */
  readonly onError?: (error: ZfxError) => void;
  /** Hears of those faults, and of the device's `state`. */
  readonly log?: Logger;
}

/** How a sound plays. A sound holds defaults, which each play may override for itself. */
export interface SoundOptions {
  /** Default `effects`. */
  readonly bus?: string;
  /** Default 1. */
  readonly volume?: number;
  /** 2 is an octave up and twice as fast. Default 1. */
  readonly pitch?: number;
  /** Each play is up to this share quieter. Default 0. */
  readonly volumeVariation?: number;
  /** Each play is up to this share higher or lower. Default 0. */
  readonly pitchVariation?: number;
  readonly loop?: boolean;
  /** When voices run out, the higher priority sounds, and then the louder. Default 0. */
  readonly priority?: number;
  /** How many plays of this sound are heard at once. Default 8. */
  readonly maxInstances?: number;
  /** Metres within which it is at full volume. Beyond, twice as far is half as loud. Default 2. */
  readonly minDistance?: number;
  /** Metres at which it has faded to nothing. Default 60. */
  readonly maxDistance?: number;
  /** Radians from `direction`: full volume within the inner, `outerVolume` (0.2) past the outer. */
  readonly cone?: Readonly<{ innerAngle: number; outerAngle: number; outerVolume?: number }>;
  /** How much of it goes to the room's reverb. Default 1. */
  readonly reverb?: number;
  /** Whether walls muffle it. Default true. */
  readonly muffle?: boolean;
}

/** They override the sound's defaults, for this play alone. */
export interface PlayOptions extends SoundOptions {
  /** Without one, the sound is heard as recorded, wherever the listener is. */
  readonly position?: Point;
  readonly velocity?: Point;
  /** The cone's axis. Default -Z. */
  readonly direction?: Point;
  /** Seconds into the sound. */
  readonly offset?: number;
  /** Seconds to wait. */
  readonly delay?: number;
  /** Starts when this voice, at its present pitch, reaches its end or that of its loop. */
  readonly after?: Voice;
  /** Seconds. */
  readonly fadeIn?: number;
}

/** Sound made in code: values from -1 to 1. */
export type Samples = { readonly sampleRate?: number } & (
  | { /** One or two, of equal length. */ readonly channels: readonly ArrayLike<number>[] }
  | {
      readonly seconds: number;
      /** Called for each sample in turn, with its time. */
      readonly sample: (time: number) => number;
    }
);

/** Decoded samples, which any number of voices may play at once. */
export interface Sound {
  readonly name: string;
  /** Seconds. 0 if it failed. */
  readonly duration: number;
  /** Why it failed to load. Such a sound plays as silence. */
  readonly error: ZfxError | undefined;
  /** Stops its voices and frees its samples. Its name may then be loaded afresh. */
  dispose(): void;
}

/** One play of a sound. Changes are heard together, at the next `update`. */
export interface Voice {
  volume: number;
  pitch: number;
  /** Write into these three. They count only for a voice that was played with a position. */
  readonly position: number[];
  readonly velocity: number[];
  readonly direction: number[];
  /** Whether it has yet to end. */
  readonly playing: boolean;
  /** Whether it is being mixed: in range, and within the limits. */
  readonly audible: boolean;
  /** From 0 in the open to 1 behind a wall. */
  readonly muffled: number;
  /** Seconds into the sound, at the last update. */
  readonly time: number;
  /** @param fade Seconds. Default: just long enough to leave no click. */
  stop(fade?: number): void;
}

/** The ears. Write into the vectors; changes are heard at the next `update`. */
export interface Listener {
  readonly position: number[];
  readonly forward: number[];
  readonly up: number[];
  readonly velocity: number[];
  /** Takes position, forward and up from a camera's column-major world matrix. */
  setMatrix(matrix: ArrayLike<number>): void;
}

export interface ReverbSettings {
  /** Seconds to fall by 60 dB, from 0.05 to 10. */
  readonly decay: number;
  /** Beside the direct sound. Default 0.3. */
  readonly volume?: number;
  /** From 0 to 1: how much sooner the highs die. Default 0.5. */
  readonly damping?: number;
  /** Seconds until the first reflection, at most 0.5. Default 0.01. */
  readonly preDelay?: number;
}

/** A preset, or settings of your own. */
export type Reverb = 'none' | 'room' | 'corridor' | 'hall' | 'cave' | ReverbSettings;

export interface ReverbZoneOptions {
  /** The corners of a box. Where boxes overlap, the smaller wins. */
  readonly min: Point;
  readonly max: Point;
  readonly reverb: Reverb;
  /** Metres outside the box over which it fades. Default 1. */
  readonly blend?: number;
}

export interface ReverbZone {
  /** Its share of what the listener hears, from 0 to 1. */
  readonly weight: number;
  dispose(): void;
}

/** A step in a bus's chain. A function makes Web Audio nodes of your own. */
export type Effect =
  | { readonly type: 'lowpass' | 'highpass'; readonly frequency: number }
  | { readonly type: 'echo'; readonly delay: number; readonly feedback: number }
  | ({ readonly type: 'reverb' } & ReverbSettings)
  | ((context: BaseAudioContext) => { input: AudioNode; output: AudioNode });

export interface BusOptions {
  /** Default `master`. */
  readonly parent?: string;
  readonly volume?: number;
  /** How much of its voices goes to the room's reverb. Default 1; 0 for `music` and `ui`. */
  readonly reverb?: number;
  /** Sinks to `volume` (0.3) while bus `by` sounds, in `attack` (0.05) and `release` (0.5) seconds. */
  readonly duck?: Readonly<{ by: string; volume?: number; attack?: number; release?: number }>;
  readonly effects?: readonly Effect[];
}

/** A group of voices with one volume and one chain of effects. All end in `master`. */
export interface Bus {
  readonly name: string;
  volume: number;
  muted: boolean;
  /** The peak of the last 20 ms or so, for a meter. Metering starts with the first read. */
  readonly level: number;
  /** Cross-fades to another chain. */
  setEffects(effects: readonly Effect[]): void;
}

export interface MusicOptions {
  /** Seconds of cross-fade. Default 1. */
  readonly fade?: number;
  /** Default true. */
  readonly loop?: boolean;
  readonly volume?: number;
  /** Default `music`. */
  readonly bus?: string;
}

export interface AudioEvents {
  state: AudioState;
}

/**
 * A game's sound. Distances are metres, times are seconds, and a volume of 1 leaves a sound as it
 * is.
 */
export interface Audio {
  readonly state: AudioState;
  /** Holds every sound where it is. */
  paused: boolean;
  readonly listener: Listener;
  /** At the last update. `rays` counts calls of `lineOfSight`. */
  readonly stats: Readonly<{ playing: number; audible: number; rays: number }>;
  readonly on: Emitter<AudioEvents>['on'];
  /**
   * Loads a name once, or decodes a file's bytes. A fault does not reject: it goes to `onError`,
   * and the sound has an `error`.
   */
  load(source: string | Blob | Uint8Array, defaults?: SoundOptions): Promise<Sound>;
  /** From samples, or from a function of time. Throws `audio/bad-samples`. */
  createSound(samples: Samples, defaults?: SoundOptions): Sound;
  /** A name is loaded if need be. */
  play(sound: Sound | string, options?: PlayOptions): Voice;
  /** Cross-fades to a track. A name or a file is streamed; a `Sound` loops to the sample. */
  playMusic(track: string | Blob | Sound, options?: MusicOptions): void;
  /** @param fade Seconds. Default 1. */
  stopMusic(fade?: number): void;
  /** Stops everything, music too, or what plays on one bus and those under it. */
  stopAll(options?: { readonly bus?: string; readonly fade?: number }): void;
  /** Throws `audio/unknown-bus`. */
  bus(name: string): Bus;
  /** The reverb outside every zone. At first `none`. */
  setReverb(reverb: Reverb): void;
  addReverbZone(options: ReverbZoneOptions): ReverbZone;
  /** Call once a frame, after moving the listener and the voices. */
  update(): void;
  dispose(): void;
}
