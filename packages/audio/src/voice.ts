import type { VoiceMix, VoiceOutput } from './backend.js';
import type { MixBus } from './buses.js';
import type { LoadedSound } from './sounds.js';
import type { PlayOptions, Voice } from './types.js';
import { MAX_SECONDS, MAX_VOLUME, tame, toVector } from './values.js';

/** Metres: keeps the inverse-distance law finite. */
const LEAST_DISTANCE = 1e-3;

/** A play of a sound. It keeps time whether or not it has an output, and so returns in phase. */
export class MixVoice implements Voice {
  volume: number;
  pitch: number;
  readonly position: number[];
  readonly velocity: number[];
  readonly direction: number[];
  playing = true;
  muffled = 0;
  time: number;

  readonly sound: LoadedSound;
  readonly bus: MixBus;
  readonly loop: boolean;
  readonly spatial: boolean;
  readonly muffles: boolean;
  readonly priority: number;
  readonly maxInstances: number;
  readonly minDistance: number;
  readonly maxDistance: number;
  readonly innerAngle: number;
  readonly outerAngle: number;
  readonly outerVolume: number;
  readonly reverb: number;
  readonly fadeIn: number;
  /** This play's variation. */
  readonly volumeScale: number;
  readonly pitchScale: number;
  readonly mix: VoiceMix = { gain: 0, send: 0, rate: 1, cutoff: Infinity, x: 0, y: 0, z: -1 };
  readonly requestedAt = performance.now();

  /** Seconds from its first update to its start. */
  delay: number;
  after: MixVoice | undefined;
  /** The back end's time at which `time` holds. NaN until the voice has begun. */
  clock = NaN;
  /** Whether it begins in this update. */
  fresh = false;
  /** Whether it waits for its sound and the device, however long they take. */
  patient: boolean;
  /** Called once, when it begins. */
  onBegin: (() => void) | undefined;
  output: VoiceOutput | undefined;
  distance = 0;
  tracedAt = -Infinity;
  /** Its claim to an output among voices of its priority. 0 if it cannot be heard. */
  score = 0;

  constructor(sound: LoadedSound, bus: MixBus, options: PlayOptions, random: () => number) {
    this.sound = sound;
    this.bus = bus;
    this.volume = options.volume ?? 1;
    this.pitch = options.pitch ?? 1;
    this.position = toVector(options.position);
    this.velocity = toVector(options.velocity);
    this.direction = toVector(options.direction, -1);
    this.time = tame(options.offset, 0, 0, MAX_SECONDS);
    this.patient = this.loop = options.loop ?? false;
    this.spatial = Boolean(options.position);
    this.muffles = this.spatial && (options.muffle ?? true);
    this.priority = tame(options.priority, 0, -Infinity, Infinity);
    this.maxInstances = tame(options.maxInstances, 8, 1, Infinity);
    this.minDistance = tame(options.minDistance, 2, LEAST_DISTANCE, Number.MAX_VALUE);
    this.maxDistance = tame(options.maxDistance, 60, LEAST_DISTANCE, Infinity);
    this.innerAngle = tame(options.cone?.innerAngle, Math.PI, 0, Math.PI);
    this.outerAngle = tame(options.cone?.outerAngle, Math.PI, this.innerAngle, Math.PI);
    this.outerVolume = tame(options.cone?.outerVolume, 0.2, 0, 1);
    this.reverb = tame(options.reverb, 1, 0, MAX_VOLUME) * bus.reverb;
    this.fadeIn = tame(options.fadeIn, 0, 0, MAX_SECONDS);
    this.delay = tame(options.delay, 0, 0, MAX_SECONDS);
    this.after = options.after instanceof MixVoice ? options.after : undefined;
    this.volumeScale = 1 - tame(options.volumeVariation, 0, 0, 1) * random();
    this.pitchScale = 1 + tame(options.pitchVariation, 0, 0, 1) * (random() * 2 - 1);
  }

  get audible(): boolean {
    return this.output !== undefined;
  }

  get begun(): boolean {
    return !Number.isNaN(this.clock);
  }

  /** Seconds of one pass, at pitch 1. */
  get length(): number {
    const { clip } = this.sound;
    return !clip ? 0 : this.loop ? clip.loopDuration : clip.duration;
  }

  /** Gives up its output, and plays on unheard. */
  release(fade: number): void {
    this.output?.stop(fade);
    this.output = undefined;
  }

  stop(fade?: number): void {
    this.playing = false;
    this.release(tame(fade, 0, 0, MAX_SECONDS));
  }
}
