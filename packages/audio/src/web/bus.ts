import type { BusOutput } from '../backend.js';
import { resolveReverb } from '../reverbs.js';
import type { Effect } from '../types.js';
import { glide, later } from './ramps.js';
import { createConvolver } from './reverb.js';
import { FLAT_Q } from './strip.js';

/** Seconds of cross-fade between two chains of effects. */
const SWAP = 0.08;
/** Samples: a little over one frame. */
const METER_WINDOW = 1024;

/** dry → effects → volume → parent. What is bound for the reverb climbs a second tree, `wet`. */
export class WebBus implements BusOutput {
  readonly dry: GainNode;
  readonly wet: GainNode;
  readonly #volume: GainNode;
  readonly #isMaster: boolean;
  #chain: { input: GainNode; output: GainNode };
  #meter: { node: AnalyserNode; samples: Float32Array<ArrayBuffer> } | undefined;

  constructor(context: BaseAudioContext, dry: AudioNode, wet: AudioNode, isMaster = false) {
    // Always stereo: filters start afresh, with a click, when their channel count changes.
    this.dry = new GainNode(context, { channelCount: 2, channelCountMode: 'explicit' });
    this.wet = new GainNode(context);
    this.#volume = new GainNode(context);
    this.#isMaster = isMaster;
    this.#volume.connect(dry);
    this.wet.connect(wet);
    this.#chain = this.#link([], 1);
  }

  get level(): number {
    if (!this.#meter) {
      const node = new AnalyserNode(this.dry.context, { fftSize: METER_WINDOW });
      this.#volume.connect(node);
      this.#meter = { node, samples: new Float32Array(METER_WINDOW) };
    }
    const { node, samples } = this.#meter;
    node.getFloatTimeDomainData(samples);
    let peak = 0;
    for (let i = 0; i < samples.length; i++) peak = Math.max(peak, Math.abs(samples[i]));
    return peak;
  }

  setGain(gain: number, seconds: number): void {
    const now = this.dry.context.currentTime;
    glide(this.#volume.gain, gain, now, seconds);
    // The reverb returns through the master, whose volume must not count twice.
    if (!this.#isMaster) glide(this.wet.gain, gain, now, seconds);
  }

  setEffects(effects: readonly Effect[]): void {
    const { context } = this.dry;
    const old = this.#chain;
    const seconds = context.currentTime === 0 ? 0 : SWAP;
    this.#chain = this.#link(effects, 0);
    glide(this.#chain.output.gain, 1, context.currentTime, seconds);
    glide(old.output.gain, 0, context.currentTime, seconds);
    later(context, 3 * SWAP, () => {
      this.dry.disconnect(old.input);
      old.output.disconnect();
    });
  }

  #link(effects: readonly Effect[], gain: number): { input: GainNode; output: GainNode } {
    const { context } = this.dry;
    const [input, output] = [new GainNode(context), new GainNode(context, { gain })];
    effects.reduce<AudioNode>(append, input).connect(output).connect(this.#volume);
    this.dry.connect(input);
    return { input, output };
  }
}

/** @returns The new end of the chain. */
function append(from: AudioNode, effect: Effect): AudioNode {
  const { context } = from;
  if (typeof effect === 'function') {
    const { input, output } = effect(context);
    from.connect(input);
    return output;
  }
  if (effect.type !== 'echo' && effect.type !== 'reverb') {
    const frequency = Math.min(effect.frequency, context.sampleRate / 2);
    return from.connect(new BiquadFilterNode(context, { type: effect.type, frequency, Q: FLAT_Q }));
  }
  const sum = from.connect(new GainNode(context));
  if (effect.type === 'echo') {
    const delay = new DelayNode(context, { delayTime: effect.delay, maxDelayTime: effect.delay });
    const feedback = new GainNode(context, { gain: effect.feedback });
    from.connect(delay).connect(feedback).connect(delay);
    feedback.connect(sum);
  } else {
    const settings = resolveReverb(effect);
    const volume = new GainNode(context, { gain: settings.volume });
    from.connect(volume).connect(createConvolver(context, settings)).connect(sum);
  }
  return sum;
}
