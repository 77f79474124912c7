const THRESHOLD_DB = -3;
const RATIO = 20;
/** A compressor node adds 0.6 of what it would take off a full-scale signal. This takes it back. */
const UNDO_MAKEUP = 10 ** ((0.6 * THRESHOLD_DB * (1 - 1 / RATIO)) / 20);
/** Peaks that outrun the compressor are rounded off between here and 1. */
const KNEE = 0.85;
/** How far above full scale the rounding curve reaches. */
const HEADROOM = 4;
const CURVE_POINTS = 2049;

/** Leaves a quiet mix as it is, and keeps any mix within full scale. It delays by 6 ms. */
export function createLimiter(context: BaseAudioContext): { input: AudioNode; output: AudioNode } {
  const timing = { attack: 0.001, release: 0.12 };
  const shape = { threshold: THRESHOLD_DB, ratio: RATIO, knee: 0 };
  const input = new DynamicsCompressorNode(context, { ...shape, ...timing });
  const curve = Float32Array.from({ length: CURVE_POINTS }, (_, i) => {
    const value = ((2 * i) / (CURVE_POINTS - 1) - 1) * HEADROOM;
    const over = Math.abs(value) - KNEE;
    if (over <= 0) return value;
    return Math.sign(value) * (KNEE + (1 - KNEE) * Math.tanh(over / (1 - KNEE)));
  });
  const output = input
    .connect(new GainNode(context, { gain: UNDO_MAKEUP / HEADROOM }))
    .connect(new WaveShaperNode(context, { curve }));
  return { input, output };
}
