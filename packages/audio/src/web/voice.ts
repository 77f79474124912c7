import type { VoiceMix, VoiceOutput, VoiceStart } from '../backend.js';
import type { WebBus } from './bus.js';
import type { WebClip } from './clip.js';
import { fade, fadeOut, glide } from './ramps.js';

/** Seconds: takes the click off a sound that starts abruptly, and leaves its attack. */
const LEAST_FADE_IN = 0.002;
/** Seconds for each kind of change: about two frames, and longer for a wall's edge going by. */
const GLIDE = 0.04;
const WALL_GLIDE = 0.12;
/** Changes below these go unheard, and are not sent to the audio thread. */
const GAIN_STEP = 0.005;
const RATE_STEP = 1e-4;
const DIRECTION_STEP = 0.01;
/** In dB: a low-pass with no resonance. */
export const FLAT_Q = -3;

/** source → fade in → fade out → low-pass → gain → panner → bus, and low-pass → send → reverb. */
export class WebVoice implements VoiceOutput {
  readonly #source: AudioBufferSourceNode;
  readonly #fader: GainNode;
  readonly #gain: GainNode;
  readonly #send: GainNode;
  readonly #filter: BiquadFilterNode | undefined;
  readonly #panner: PannerNode | undefined;
  readonly #sent: VoiceMix;

  constructor(
    context: BaseAudioContext,
    panningModel: PanningModelType,
    { clip, bus, loop, spatial, when, offset, fadeIn }: VoiceStart,
    mix: VoiceMix,
  ) {
    const buffer = loop ? (clip as WebClip).looped : (clip as WebClip).once;
    this.#sent = { ...mix };
    this.#source = new AudioBufferSourceNode(context, { buffer, loop, playbackRate: mix.rate });
    const mono = spatial ? ({ channelCount: 1, channelCountMode: 'explicit' } as const) : {};
    const opener = new GainNode(context, { gain: 0, ...mono });
    this.#fader = new GainNode(context);
    this.#gain = new GainNode(context, { gain: mix.gain });
    this.#send = new GainNode(context, { gain: mix.send });
    let tap: AudioNode = this.#source.connect(opener).connect(this.#fader);
    let last: AudioNode = this.#gain;
    if (spatial) {
      const frequency = Math.min(mix.cutoff, context.sampleRate / 2);
      this.#filter = new BiquadFilterNode(context, { frequency, Q: FLAT_Q });
      const place = { positionX: mix.x, positionY: mix.y, positionZ: mix.z };
      this.#panner = new PannerNode(context, { panningModel, rolloffFactor: 0, ...place });
      tap = tap.connect(this.#filter);
      last = last.connect(this.#panner);
    }
    tap.connect(this.#gain);
    tap.connect(this.#send).connect((bus as WebBus).wet);
    last.connect((bus as WebBus).dry);
    this.#source.onended = () => {
      // The panner, which still rings, goes by itself once it has no input.
      this.#gain.disconnect();
      this.#send.disconnect();
    };
    this.#source.start(when, offset);
    fade(opener.gain, 1, when, Math.max(fadeIn, LEAST_FADE_IN));
  }

  update(mix: VoiceMix): void {
    const sent = this.#sent;
    const { context } = this.#source;
    const walled = mix.cutoff !== sent.cutoff;
    if (differs(mix.gain, sent.gain, GAIN_STEP) || differs(mix.send, sent.send, GAIN_STEP)) {
      const seconds = walled ? WALL_GLIDE : GLIDE;
      glide(this.#gain.gain, (sent.gain = mix.gain), context.currentTime, seconds);
      glide(this.#send.gain, (sent.send = mix.send), context.currentTime, seconds);
    }
    if (differs(mix.rate, sent.rate, RATE_STEP)) {
      glide(this.#source.playbackRate, (sent.rate = mix.rate), context.currentTime, GLIDE);
    }
    if (!this.#filter || !this.#panner) return;
    if (walled) {
      const frequency = Math.min((sent.cutoff = mix.cutoff), context.sampleRate / 2);
      glide(this.#filter.frequency, frequency, context.currentTime, WALL_GLIDE);
    }
    const turn = Math.abs(mix.x - sent.x) + Math.abs(mix.y - sent.y) + Math.abs(mix.z - sent.z);
    if (turn < DIRECTION_STEP) return;
    // The HRTF panner cross-fades between directions by itself.
    const seconds = this.#panner.panningModel === 'HRTF' ? 0 : GLIDE;
    glide(this.#panner.positionX, (sent.x = mix.x), context.currentTime, seconds);
    glide(this.#panner.positionY, (sent.y = mix.y), context.currentTime, seconds);
    glide(this.#panner.positionZ, (sent.z = mix.z), context.currentTime, seconds);
  }

  stop(seconds: number): void {
    this.#source.stop(this.#source.context.currentTime + fadeOut(this.#fader, seconds));
  }
}

function differs(a: number, b: number, share: number): boolean {
  return Math.abs(a - b) > share * b;
}
