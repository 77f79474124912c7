import type { Audio, PlayOptions, Sound, Voice } from '@zfx/audio';
import type { BuiltSound, SoundName } from '@zfx/deathmatch-content/sounds';

export interface PostedSound extends BuiltSound {
  readonly name: SoundName;
}

/** Hands over each sound as it is made. @returns What stops it. */
export type SoundSource = (receive: (sound: PostedSound) => void) => () => void;

export const synthesiseInWorker: SoundSource = (receive) => {
  const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  worker.onmessage = ({ data }: MessageEvent<PostedSound>) => receive(data);
  worker.onerror = () => console.warn('The game is silent: its sounds could not be made.');
  return () => worker.terminate();
};

/** The sounds that have been made so far. One that has not is silent. */
export class Bank {
  readonly #audio: Audio;
  readonly #sounds = new Map<SoundName, Sound>();

  constructor(audio: Audio) {
    this.#audio = audio;
  }

  add({ name, samples, options }: PostedSound): void {
    this.#sounds.set(name, this.#audio.createSound(samples, options));
  }

  get(name: SoundName): Sound | undefined {
    return this.#sounds.get(name);
  }

  play(name: SoundName, options?: PlayOptions): Voice | undefined {
    const sound = this.#sounds.get(name);
    return sound && this.#audio.play(sound, options);
  }
}
