import { createAudio, type Audio, type Sound } from '@zfx/audio';
import type { Tune } from './vocabularies.js';

/** Seconds a note, then semitones above the A at 110 Hz. */
const TUNES: Record<Tune, readonly number[]> = {
  lullaby: [0.6, 15, 19, 22, 27, 12, 19, 24, 22],
  tiptoe: [0.35, 12, 0, 15, 0, 18, 0, 19, 7],
  gallop: [0.14, 0, 12, 12, 0, 15, 12, 1, 13, 0, 12, 12, 0, 19, 18, 15, 13],
};

/** Plays the director's choice, once the listener has asked for sound. */
export class Music {
  tune: Tune | undefined;
  #audio: Audio | undefined;
  readonly #sounds = new Map<Tune, Sound>();

  play(tune: Tune): void {
    this.tune = tune;
    if (!this.#audio) return;
    const sound = this.#sounds.get(tune) ?? compose(this.#audio, tune);
    this.#sounds.set(tune, sound);
    this.#audio.playMusic(sound, { fade: 0.6 });
  }

  setAudible(isAudible: boolean): void {
    this.#audio?.dispose();
    this.#sounds.clear();
    this.#audio = isAudible ? createAudio() : undefined;
    if (this.tune) this.play(this.tune);
  }

  update(): void {
    this.#audio?.update();
  }
}

function compose(audio: Audio, tune: Tune): Sound {
  const [beat, ...notes] = TUNES[tune];
  const sample = (time: number): number => {
    const since = time % beat;
    const phase =
      2 * Math.PI * 110 * 2 ** (notes[Math.floor(time / beat) % notes.length] / 12) * since;
    const pluck = Math.min(1, since * 200) * (1 - since / beat) ** 2;
    return 0.2 * pluck * (Math.sin(phase) + 0.4 * pluck * Math.sin(2 * phase));
  };
  return audio.createSound({ seconds: beat * notes.length, sample });
}
