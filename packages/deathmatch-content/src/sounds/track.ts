export const SAMPLE_RATE = 32000;

const TAU = Math.PI * 2;
/** E-folds by which a layer dies away over its length. */
const DECAY = 6;

/** One part of a sound: it swells for `attack`, and dies away by the end of `seconds`. */
export interface Layer {
  readonly at?: number;
  readonly seconds: number;
  readonly attack?: number;
  readonly gain?: number;
  /** Hertz at the start, and at the end if it glides. */
  readonly from: number;
  readonly to?: number;
}

/** Samples that layers are added to. In a loop, what runs past the end comes in at the start. */
export class Track {
  readonly samples: Float32Array;
  readonly #loops: boolean;
  #state = 0x2545f491;

  constructor(seconds: number, loops: boolean) {
    this.samples = new Float32Array(Math.round(seconds * SAMPLE_RATE));
    this.#loops = loops;
  }

  /** From 0 to 1, and the same run of numbers for every track. */
  random(): number {
    this.#state = (Math.imul(this.#state, 1664525) + 1013904223) | 0;
    return (this.#state >>> 8) / 2 ** 24;
  }

  /** A sine, which `bite` bends by a second sine at `ratio` of its pitch. */
  tone(layer: Layer, bite = 0, ratio = 1): void {
    const wave = this.#envelope(layer);
    const glide = glideOf(layer);
    let step = (TAU * layer.from) / SAMPLE_RATE;
    let phase = 0;
    for (let i = 0; i < wave.length; i++, step *= glide) {
      phase += step;
      wave[i] *= Math.sin(bite ? phase + bite * wave[i] * Math.sin(phase * ratio) : phase);
    }
    this.#mix(layer, wave);
  }

  /** Noise in a band, which is as loud however `narrow` or high it is. */
  hiss(layer: Layer, narrow = 1): void {
    const wave = this.#envelope(layer);
    const glide = glideOf(layer);
    let step = (Math.PI * layer.from) / SAMPLE_RATE;
    let band = 0;
    let low = 0;
    for (let i = 0; i < wave.length; i++, step *= glide) {
      // A state-variable filter, integrated by trapezia, so that it is stable while it glides.
      const g = Math.tan(step);
      const out = (band + g * (this.random() * 2 - 1 - low)) / (1 + g * (g + 1 / narrow));
      band = 2 * out - band;
      low += 2 * g * out;
      wave[i] *= (out * 0.7) / Math.sqrt(g * narrow);
    }
    this.#mix(layer, wave);
  }

  /** Something struck. Its higher modes are quieter and shorter. */
  strike(layer: Layer, modes: readonly number[]): void {
    const { from, seconds, gain = 1 } = layer;
    modes.forEach((mode, i) => {
      if (from * mode > SAMPLE_RATE * 0.45) return;
      this.tone({
        ...layer,
        from: from * mode,
        seconds: seconds / (1 + i * 0.6),
        gain: gain / (1 + i),
      });
    });
  }

  /** A steady sine, moved to the nearest pitch that fits a loop, and swelling `beats` times in it. */
  drone(hertz: number, gain: number, beats = 0): void {
    const { samples } = this;
    const cycles = Math.round((hertz * samples.length) / SAMPLE_RATE);
    for (let i = 0; i < samples.length; i++) {
      const angle = (TAU * i) / samples.length;
      samples[i] += gain * Math.sin(angle * cycles) * (0.7 + 0.3 * Math.cos(angle * beats));
    }
  }

  #envelope({ at = 0, seconds, attack = 0.002 }: Layer): Float32Array {
    const room = this.#loops ? Infinity : this.samples.length - Math.round(at * SAMPLE_RATE);
    const count = Math.min(Math.round(seconds * SAMPLE_RATE), room);
    const levels = new Float32Array(count);
    const rise = attack * SAMPLE_RATE;
    // What swells slowly also lingers.
    const fall = Math.exp((-DECAY * Math.max(0, 1 - (3 * rise) / count)) / count);
    let tail = 1;
    for (let i = 0; i < count; i++) {
      const share = i < rise ? i / rise : 1 - (i - rise) / (count - rise);
      if (i >= rise) tail *= fall;
      levels[i] = share * share * (3 - 2 * share) * tail;
    }
    return levels;
  }

  #mix({ at = 0, gain = 1 }: Layer, wave: Float32Array): void {
    const { samples } = this;
    let place = Math.round(at * SAMPLE_RATE) % samples.length;
    for (let i = 0; i < wave.length; i++) {
      samples[place] += gain * wave[i];
      if (++place === samples.length) place = 0;
    }
  }
}

/** What a layer's pitch is multiplied by at each sample. */
function glideOf({ from, to = from, seconds }: Layer): number {
  return (to / from) ** (1 / (seconds * SAMPLE_RATE));
}
