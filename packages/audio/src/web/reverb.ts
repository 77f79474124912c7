import type { ReverbOutput } from '../backend.js';
import type { ReverbSettings } from '../types.js';
import { glide, later } from './ramps.js';

/** Hz: above this, `damping` shortens the decay. */
const CROSSOVER = 1500;
/** Seconds in which lone reflections thicken into a wash. */
const BUILD_UP = 0.06;
/** Seconds for a change of room. */
const GLIDE = 0.15;

/** A reverb fed from `from`. While its gain is 0 it is cut off, and costs nothing. */
export function createRoom(
  context: BaseAudioContext,
  settings: Required<ReverbSettings>,
  from: AudioNode,
  to: AudioNode,
): ReverbOutput {
  const input = new GainNode(context, { gain: 0, channelCount: 1, channelCountMode: 'explicit' });
  const convolver = createConvolver(context, settings);
  input.connect(convolver).connect(to);
  let connected = false;
  let changes = 0;

  function setGain(gain: number): void {
    const change = ++changes;
    glide(input.gain, gain, context.currentTime, GLIDE);
    if (gain > 0) {
      if (!connected) from.connect(input);
      connected = true;
    } else if (connected) {
      later(context, 3 * GLIDE, () => {
        if (change !== changes) return;
        from.disconnect(input);
        connected = false;
      });
    }
  }
  return {
    setGain,
    dispose() {
      setGain(0);
      later(context, 3 * GLIDE + settings.decay, () => convolver.disconnect());
    },
  };
}

/** Convolves with a made-up room: dying noise of unit energy, different in each ear. */
export function createConvolver(
  context: BaseAudioContext,
  { decay, damping, preDelay }: Required<ReverbSettings>,
): ConvolverNode {
  const { sampleRate } = context;
  const first = Math.round(preDelay * sampleRate);
  const buffer = context.createBuffer(2, first + Math.ceil(decay * sampleRate), sampleRate);
  const lowFall = 0.001 ** (1 / (decay * sampleRate));
  const highFall = lowFall ** (1 + 4 * damping);
  const smoothing = 1 - Math.exp((-2 * Math.PI * CROSSOVER) / sampleRate);
  // Seeded, so that a room sounds the same each time.
  let seed = 1;
  const random = (): number =>
    ((seed = (Math.imul(seed, 1664525) + 1013904223) | 0) >>> 0) / 2 ** 32;

  for (let channel = 0; channel < 2; channel++) {
    const samples = buffer.getChannelData(channel);
    let [low, lowLevel, highLevel, energy] = [0, 1, 1, 0];
    for (let i = first; i < samples.length; i++) {
      const density = Math.min(1, 0.02 + ((i - first) / (BUILD_UP * sampleRate)) ** 2);
      const noise = random() < density ? (random() * 2 - 1) / Math.sqrt(density) : 0;
      low += (noise - low) * smoothing;
      samples[i] = low * (lowLevel *= lowFall) + (noise - low) * (highLevel *= highFall) * 0.5;
      energy += samples[i] ** 2;
    }
    const scale = 1 / Math.sqrt(energy);
    for (let i = first; i < samples.length; i++) samples[i] *= scale;
  }
  return new ConvolverNode(context, { buffer, disableNormalization: true });
}
