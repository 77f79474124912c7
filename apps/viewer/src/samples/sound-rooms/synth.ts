import type { Samples } from '@zfx/audio';

// Every sound here is a function of time. Loops hold whole numbers of cycles.

const sampleRate = 24_000;
const sine = (hertz: number, t: number): number => Math.sin(2 * Math.PI * hertz * t);
const noise = (): number => Math.random() * 2 - 1;
const note = (semitones: number): number => 220 * 2 ** (semitones / 12);
/** A struck note's loudness: up in 3 ms, then down by `rate`. */
const struck = (t: number, rate: number): number => Math.min(1, t / 0.003) * Math.exp(-t * rate);

function buzz(hertz: number, t: number): number {
  let sum = 0;
  for (let n = 1; n <= 12; n++) sum += sine(hertz * n, t) / n;
  return sum / 2;
}

/** Plucks `notes` in turn. Each rings on under the next three, round the loop's end too. */
function tune(notes: number[], beat: number, brightness: number): Samples {
  const hertz = notes.map(note);
  return {
    sampleRate,
    seconds: notes.length * beat,
    sample(t) {
      let sum = 0;
      for (let back = 0; back < 4; back++) {
        const step = Math.floor(t / beat) - back;
        const [pitch, age] = [hertz.at(step)!, t - step * beat];
        const bend = brightness * sine(pitch * 3, age) * Math.exp(-age * 5);
        sum += Math.sin(2 * Math.PI * pitch * age + bend) * struck(age, 1.6 / beat);
      }
      return sum / 4;
    },
  };
}

export const BOILER: Samples = {
  sampleRate,
  seconds: 2,
  sample: (t) => 0.3 * buzz(55, t) + 0.14 * noise() * sine(1, t) ** 4,
};

export const DRIP: Samples = {
  sampleRate,
  seconds: 0.2,
  sample: (t) => 0.6 * sine(700 + 5000 * t, t) * struck(t, 35),
};

export const DRONE: Samples = {
  sampleRate,
  seconds: 1,
  sample: (t) => 0.2 * buzz(240, t) * (1 + 0.3 * sine(30, t)),
};

export const STEP: Samples = {
  sampleRate,
  seconds: 0.12,
  sample: (t) => 0.3 * sine(90, t) * struck(t, 40) + 0.08 * noise() * struck(t, 70),
};

export const SHOT: Samples = {
  sampleRate,
  seconds: 0.4,
  sample: (t) => (0.4 * noise() + 0.5 * sine(220 - 250 * t, t)) * struck(t, 16),
};

export const CHIMES = tune([24, 19, 22, 27, 24, 31, 29, 22], 0.25, 1.6);

export const TRACKS: Record<string, Samples> = {
  Calm: tune([-12, -5, 0, 3, -16, -9, -4, 0, -14, -7, -2, 2], 0.5, 0.3),
  Chase: tune([-12, -12, 0, -12, -9, -12, -2, -5, -16, -16, -4, -16, -14, -2, -7, -5], 0.15, 2.5),
};
