import type { VoiceMix } from '../backend.js';
import type { WebBus } from './bus.js';
import { fade, fadeOut, glide } from './ramps.js';

/** Seconds: takes the click off a sound that starts abruptly, and leaves its attack. */
const LEAST_FADE_IN = 0.002;
/** Seconds for each kind of change: about two frames, and longer for a wall's edge going by. */
export const GLIDE = 0.04;
const WALL_GLIDE = 0.12;
/** Changes below these go unheard, and are not sent to the audio thread. */
const GAIN_STEP = 0.005;
const DIRECTION_STEP = 0.03;
/** In dB: a low-pass with no resonance. */
export const FLAT_Q = -3;

export const differs = (a: number, b: number, share: number): boolean =>
  Math.abs(a - b) > share * b;

/**
 * The nodes that one voice after another plays through:
 * fade in → fade out → low-pass → gain → panner → bus, and low-pass → send → reverb.
 */
export class Strip {
  readonly input: GainNode;
  readonly bus: WebBus;
  readonly spatial: boolean;
  /** On the context's clock: when its last voice ended. */
  restsSince = 0.5;
  readonly #fader: GainNode;
  readonly #gain: GainNode;
  readonly #send: GainNode;
  readonly #filter: BiquadFilterNode | undefined;
  readonly #panner: PannerNode | undefined;
  readonly #directionGlide: number;
  readonly #nyquist: number;
  readonly #sent = { gain: 0.5, send: 0.5, cutoff: 0.5, x: 0.5, y: 0.5, z: 0.5 };
  #isUsed = false;

  constructor(bus: WebBus, panningModel: PanningModelType | undefined, mix: VoiceMix) {
    const { context } = bus.dry;
    this.bus = bus;
    this.spatial = panningModel !== undefined;
    this.#nyquist = context.sampleRate / 2;
    // The HRTF panner cross-fades between directions by itself.
    this.#directionGlide = panningModel === 'HRTF' ? 0 : GLIDE;
    const mono = panningModel && ({ channelCount: 1, channelCountMode: 'explicit' } as const);
    this.input = new GainNode(context, { gain: 0, ...mono });
    this.#fader = new GainNode(context);
    this.#gain = new GainNode(context, { gain: mix.gain });
    this.#send = new GainNode(context, { gain: mix.send });
    let tap: AudioNode = this.input.connect(this.#fader);
    let last: AudioNode = this.#gain;
    if (panningModel) {
      const frequency = Math.min(mix.cutoff, this.#nyquist);
      this.#filter = new BiquadFilterNode(context, { frequency, Q: FLAT_Q });
      const place = { positionX: mix.x, positionY: mix.y, positionZ: mix.z };
      this.#panner = new PannerNode(context, { panningModel, rolloffFactor: 0, ...place });
      tap = tap.connect(this.#filter);
      last = last.connect(this.#panner);
    }
    tap.connect(this.#gain);
    tap.connect(this.#send).connect(bus.wet);
    last.connect(bus.dry);
  }

  /** The cosine of the angle between where it last sounded from and a voice. */
  alignment({ x, y, z }: VoiceMix): number {
    const sent = this.#sent;
    return sent.x * x + sent.y * y + sent.z * z;
  }

  /** Takes on a voice's mix at once, and fades in from `when`. */
  open(mix: VoiceMix, when: number, fadeIn: number): void {
    if (this.#isUsed) this.#reset(mix, Math.min(when, this.input.context.currentTime));
    this.#isUsed = true;
    const sent = this.#sent;
    ({ gain: sent.gain, send: sent.send, cutoff: sent.cutoff } = mix);
    ({ x: sent.x, y: sent.y, z: sent.z } = mix);
    fade(this.input.gain, 1, when, Math.max(fadeIn, LEAST_FADE_IN));
  }

  update(mix: VoiceMix, now: number): void {
    const sent = this.#sent;
    const walled = mix.cutoff !== sent.cutoff;
    if (differs(mix.gain, sent.gain, GAIN_STEP) || differs(mix.send, sent.send, GAIN_STEP)) {
      const seconds = walled ? WALL_GLIDE : GLIDE;
      glide(this.#gain.gain, (sent.gain = mix.gain), now, seconds);
      glide(this.#send.gain, (sent.send = mix.send), now, seconds);
    }
    if (!this.#filter || !this.#panner) return;
    if (walled) {
      const frequency = Math.min((sent.cutoff = mix.cutoff), this.#nyquist);
      glide(this.#filter.frequency, frequency, now, WALL_GLIDE);
    }
    const turn = Math.abs(mix.x - sent.x) + Math.abs(mix.y - sent.y) + Math.abs(mix.z - sent.z);
    if (turn < DIRECTION_STEP) return;
    glide(this.#panner.positionX, (sent.x = mix.x), now, this.#directionGlide);
    glide(this.#panner.positionY, (sent.y = mix.y), now, this.#directionGlide);
    glide(this.#panner.positionZ, (sent.z = mix.z), now, this.#directionGlide);
  }

  /** @returns The seconds until nothing is left. */
  close(seconds: number): number {
    return fadeOut(this.#fader, seconds);
  }

  dispose(): void {
    // The panner, which may still ring, goes by itself once it has no input.
    this.#gain.disconnect();
    this.#send.disconnect();
  }

  #reset(mix: VoiceMix, now: number): void {
    // A long fade may have outlasted its voice.
    this.input.gain.cancelScheduledValues(0).setValueAtTime(0, now);
    this.#fader.gain.cancelScheduledValues(0).setValueAtTime(1, now);
    this.#gain.gain.setValueAtTime(mix.gain, now);
    this.#send.gain.setValueAtTime(mix.send, now);
    this.#filter?.frequency.setValueAtTime(Math.min(mix.cutoff, this.#nyquist), now);
    this.#panner?.positionX.setValueAtTime(mix.x, now);
    this.#panner?.positionY.setValueAtTime(mix.y, now);
    this.#panner?.positionZ.setValueAtTime(mix.z, now);
  }
}
