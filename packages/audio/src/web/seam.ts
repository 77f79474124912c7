/** Of the peak near an end: what is quieter is taken for padding and the codec's pre-echo. */
const PADDING_LEVEL = 0.25;
/** Samples that each side's predictor learns from, and how many it looks back. */
const HISTORY = 1024;
const ORDER = 32;
/** A loop whose end is this much quieter than its start begins with a beat, and has no seam. */
const BEAT_RATIO = 0.1;

/** The samples that are left without up to `most` of silence at each end. */
export function soundingRange(channels: readonly Float32Array[], most: number): [number, number] {
  const { length } = channels[0];
  const reach = Math.min(most, length >> 2);
  const silence = (at: (i: number) => number): number => {
    const levels = Float32Array.from({ length: 2 * reach }, (_, i) =>
      Math.max(...channels.map((channel) => Math.abs(channel[at(i)]))),
    );
    const floor = peakOf(levels) * PADDING_LEVEL;
    const first = levels.findIndex((level) => level > floor);
    return Math.min(reach, Math.max(0, first));
  };
  return [silence((i) => i), length - silence((i) => length - 1 - i)];
}

/**
 * Rebuilds a loop's last `tail` and first `head` samples, where codecs and resamplers leave a tick.
 * Each side's sound is predicted across the join and the two are blended, so the length stays.
 */
export function mendSeam(samples: Float32Array, tail: number, head: number): Float32Array {
  const { length } = samples;
  const count = tail + head;
  if (count === 0 || length < 2 * HISTORY + count) return samples;
  const before = samples.slice(length - tail - HISTORY, length - tail);
  const after = samples.slice(head, head + HISTORY).reverse();
  if (peakOf(before) < BEAT_RATIO * peakOf(after)) return samples;
  const forward = predict(before, count);
  const backward = predict(after, count).reverse();
  for (let i = 0; i < count; i++) {
    const share = Math.sin((((i + 0.5) / count) * Math.PI) / 2) ** 2;
    samples[(length - tail + i) % length] = forward[i] * (1 - share) + backward[i] * share;
  }
  return samples;
}

function peakOf(samples: Float32Array): number {
  return samples.reduce((peak, value) => Math.max(peak, Math.abs(value)), 0);
}

/** Carries a signal on by linear prediction. Burg's method gives a predictor that cannot blow up. */
function predict(known: Float32Array, count: number): Float64Array {
  const ahead = Float64Array.from(known);
  const behind = Float64Array.from(known);
  let filter = [1];
  for (let order = 1; order <= ORDER; order++) {
    let [cross, power] = [0, 0];
    for (let i = order; i < known.length; i++) {
      cross += ahead[i] * behind[i - 1];
      power += ahead[i] ** 2 + behind[i - 1] ** 2;
    }
    const reflection = power > 0 ? (-2 * cross) / power : 0;
    for (let i = known.length - 1; i >= order; i--) {
      behind[i] = behind[i - 1] + reflection * ahead[i];
      ahead[i] += reflection * behind[i - 1];
    }
    filter = [...filter, 0].map((value, i, all) => value + reflection * all[order - i]);
  }
  const signal = new Float64Array(known.length + count);
  signal.set(known);
  for (let i = known.length; i < signal.length; i++) {
    for (let k = 1; k <= ORDER; k++) signal[i] -= filter[k] * signal[i - k];
  }
  return signal.subarray(known.length);
}
