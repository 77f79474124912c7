import { SAMPLE_RATE } from './track.js';

/** Seconds over which the ear sums a sound. */
const EAR_WINDOW = 0.2;
/** Hertz below which the ear, and small speakers, count for less. */
const EAR_CUTOFF = 120;
/** Hertz below which there is only offset and wasted headroom. */
const RUMBLE_CUTOFF = 25;
/** Peaks are rounded off between these, which leaves room for resampling. */
const [KNEE, CEILING] = [0.55, 0.89];
/** Seconds. It takes a one-shot's last filter tail to silence. */
const FADE_OUT = 0.01;

/** A loop is run through twice, so that the filter meets the join as it left it. */
function highPass(samples: Float32Array, hertz: number, loops: boolean): Float32Array {
  const out = new Float32Array(samples.length);
  const follow = 1 - Math.exp((-2 * Math.PI * hertz) / SAMPLE_RATE);
  let low = 0;
  for (let lap = loops ? 2 : 1; lap > 0; lap--) {
    for (let i = 0; i < samples.length; i++) {
      low += (samples[i] - low) * follow;
      out[i] = samples[i] - low;
    }
  }
  return out;
}

/** The root mean square of its loudest stretch. */
function loudnessOf(samples: Float32Array): number {
  const heard = highPass(samples, EAR_CUTOFF, false);
  const span = Math.round(EAR_WINDOW * SAMPLE_RATE);
  let [sum, most] = [0, 0];
  for (let i = 0; i < heard.length; i++) {
    sum += heard[i] ** 2 - (i < span ? 0 : heard[i - span] ** 2);
    most = Math.max(most, sum);
  }
  return Math.sqrt(most / span);
}

/** Brings samples to a loudness, in decibels from full scale, with no offset and no clipping. */
export function master(raw: Float32Array, decibels: number, loops: boolean): Float32Array {
  const samples = highPass(raw, RUMBLE_CUTOFF, loops);
  const gain = 10 ** (decibels / 20) / loudnessOf(samples);
  const room = CEILING - KNEE;
  for (let i = 0; i < samples.length; i++) {
    const size = Math.abs(samples[i]) * gain;
    const rounded = size < KNEE ? size : KNEE + room * Math.tanh((size - KNEE) / room);
    const fade = loops ? 1 : Math.min(1, (samples.length - 1 - i) / (FADE_OUT * SAMPLE_RATE));
    samples[i] = Math.sign(samples[i]) * rounded * fade;
  }
  return samples;
}
