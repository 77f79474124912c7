import type { Track } from './track.js';

/** A part of @zfx/audio's `SoundOptions`, whose types would bring in the DOM. */
export interface SoundDefaults {
  readonly bus?: string;
  readonly loop?: boolean;
  readonly priority?: number;
  readonly pitchVariation?: number;
  readonly volumeVariation?: number;
  readonly minDistance?: number;
  readonly maxDistance?: number;
  readonly maxInstances?: number;
  readonly reverb?: number;
}

export interface Recipe {
  readonly seconds: number;
  readonly kind: keyof typeof KINDS;
  readonly play: (track: Track) => void;
}

/** Sounds of one kind are equally loud, in decibels from full scale, and play alike. */
export const KINDS = {
  weapon: { decibels: -17, options: { priority: 2, pitchVariation: 0.04, minDistance: 4 } },
  beam: { decibels: -20, options: { priority: 2, loop: true, minDistance: 4 } },
  event: { decibels: -20, options: { priority: 1, minDistance: 3, maxDistance: 45 } },
  body: {
    decibels: -26,
    options: { pitchVariation: 0.08, volumeVariation: 0.25, maxDistance: 30 },
  },
  ambience: { decibels: -28, options: { priority: -1, loop: true, maxDistance: 20 } },
  signal: { decibels: -20, options: { bus: 'ui', priority: 3, reverb: 0, maxInstances: 2 } },
  menu: { decibels: -29, options: { bus: 'ui', priority: 3, reverb: 0, maxInstances: 2 } },
  music: { decibels: -21, options: { bus: 'music', priority: 3, reverb: 0, loop: true } },
} as const satisfies Record<string, { decibels: number; options: SoundDefaults }>;

export const recipe = (kind: Recipe['kind'], seconds: number, play: Recipe['play']): Recipe => ({
  kind,
  seconds,
  play,
});

/** The pitches at which things ring, as multiples of the lowest. */
export const GLASS = [1, 2.32, 4.25];
export const PLATE = [1, 1.59, 2.14, 2.92, 4.15];
export const CHIME = [1, 2, 3.01, 5.4];

/** Hertz, from semitones above the D over middle C. All the game's tunes are in D. */
export const note = (semitones: number): number => 293.66 * 2 ** (semitones / 12);

export function chimes(track: Track, notes: readonly number[], gap: number, seconds: number): void {
  notes.forEach((each, i) =>
    track.strike({ at: i * gap, seconds, from: note(each), gain: 0.6 }, CHIME),
  );
}

export function horn(track: Track, notes: readonly number[], at: number, seconds: number): void {
  for (const each of notes) {
    for (const detune of [0.998, 1.003]) {
      track.tone({ at, seconds, attack: seconds / 9, from: note(each) * detune, gain: 0.25 }, 2.4);
    }
  }
}

/** Splinters of ice, thinning out over `spread` seconds. */
export function tinkle(track: Track, count: number, spread: number, gain: number): void {
  for (let i = 0; i < count; i++) {
    const share = i / count;
    const [at, from] = [spread * share ** 1.5 + 0.02 * track.random(), 1700 * 3 ** track.random()];
    track.strike(
      { at, from, seconds: 0.08 + 0.2 * track.random(), gain: gain * (1 - 0.75 * share) },
      GLASS,
    );
  }
}

export function bubbles(track: Track, count: number, spread: number, gain: number): void {
  for (let i = 0; i < count; i++) {
    const from = 350 * 3.5 ** track.random();
    track.tone({
      at: spread * track.random(),
      seconds: 0.09,
      attack: 0.005,
      from,
      to: from * 2,
      gain,
    });
  }
}

/** Overlapping swells of noise that fill a loop, each gliding within a range of hertz. */
export function gusts(
  track: Track,
  seconds: number,
  count: number,
  low: number,
  high: number,
  narrow: number,
): void {
  const pitch = (): number => low * (high / low) ** track.random();
  const gap = seconds / count;
  for (let i = 0; i < count; i++) {
    track.hiss(
      { at: i * gap, seconds: gap * 3, attack: gap * 1.5, from: pitch(), to: pitch(), gain: 0.4 },
      narrow,
    );
  }
}
