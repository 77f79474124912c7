import { createAudio, type Audio, type AudioBackend, type Effect } from '@zfx/audio';
import type { MatchEvent, MatchView } from '@zfx/deathmatch-rules';
import { vec3 } from '@zfx/zfx3d';
import { Announcer } from './announcer.js';
import { Bank, synthesiseInWorker, type SoundSource } from './bank.js';
import { playEvent } from './cues.js';
import { Surroundings } from './surroundings.js';
import type { Cue, GameSound, Volumes } from './types.js';

/** Stone halls, but dry enough to tell where a step came from. */
const ROOM = { decay: 1.3, volume: 0.16 };
/** Under water, or in a block of ice. */
const SMOTHERED: readonly Effect[] = [{ type: 'lowpass', frequency: 900 }];
/** The `liquidDepth` at which the head is under. */
const SUBMERGED = 3;

export interface GameSoundOptions {
  /** Default: Web Audio. */
  readonly backend?: AudioBackend;
  /** Default: a worker. */
  readonly source?: SoundSource;
}

class PageSound implements GameSound {
  readonly #audio: Audio;
  readonly #bank: Bank;
  readonly #stopSource: () => void;
  #level: { surroundings: Surroundings; announcer: Announcer } | undefined;
  #wantsTheme = false;
  #isSmothered = false;

  constructor({ backend, source = synthesiseInWorker }: GameSoundOptions) {
    this.#audio = createAudio({
      ...(backend && { backend }),
      speedOfSound: Infinity,
      lineOfSight: (from, to) =>
        this.#level?.surroundings.arena.world.tracer.lineOfSight(from, to) ?? true,
    });
    this.#bank = new Bank(this.#audio);
    this.#stopSource = source((sound) => {
      this.#bank.add(sound);
      if (sound.name === 'theme' && this.#wantsTheme) this.setTheme(true);
    });
  }

  setVolumes({ master, effects, music }: Volumes): void {
    const audio = this.#audio;
    audio.bus('master').volume = master;
    audio.bus('effects').volume = audio.bus('ui').volume = effects;
    audio.bus('music').volume = music;
  }

  play(cue: Cue): void {
    // A hover is no gesture, and should not wait to be heard with the first click.
    if (cue !== 'hover' || this.#audio.state === 'running') this.#bank.play(cue);
  }

  setTheme(isOn: boolean): void {
    const theme = this.#bank.get('theme');
    this.#wantsTheme = isOn;
    if (!isOn) this.#audio.stopMusic(1);
    else if (theme) this.#audio.playMusic(theme, { fade: 1.5, loop: true });
  }

  update(view: MatchView | undefined): void {
    const audio = this.#audio;
    if (view) {
      const { surroundings, announcer } = this.#enter(view);
      const { position, yaw, pitch } = view.eye;
      const { forward, up } = audio.listener;
      const sin = Math.sin(yaw);
      const cos = Math.cos(yaw);
      vec3.copy(audio.listener.position, position);
      vec3.set(forward, -sin * Math.cos(pitch), Math.sin(pitch), -cos * Math.cos(pitch));
      vec3.set(up, sin * Math.sin(pitch), Math.cos(pitch), cos * Math.sin(pitch));
      surroundings.update();
      announcer.update(view);
    } else this.#leave();
    const isSmothered = view?.self.status === 'frozen' || view?.self.liquidDepth === SUBMERGED;
    if (isSmothered !== this.#isSmothered)
      audio.bus('effects').setEffects(isSmothered ? SMOTHERED : []);
    this.#isSmothered = isSmothered;
    audio.update();
  }

  onEvent(event: Readonly<MatchEvent>, view: MatchView): void {
    const { surroundings, announcer } = this.#enter(view);
    playEvent(this.#bank, event, view);
    surroundings.onEvent(event);
    announcer.onEvent(event, view);
  }

  dispose(): void {
    this.#stopSource();
    this.#level = undefined;
    this.#audio.dispose();
  }

  #enter({ arena }: MatchView): { surroundings: Surroundings; announcer: Announcer } {
    if (this.#level?.surroundings.arena === arena) return this.#level;
    this.#leave();
    this.#audio.setReverb(ROOM);
    const surroundings = new Surroundings(this.#bank, arena, this.#audio.listener.position);
    return (this.#level = { surroundings, announcer: new Announcer(this.#bank) });
  }

  #leave(): void {
    this.#level?.surroundings.dispose();
    this.#level = undefined;
  }
}

export function createGameSound(options: GameSoundOptions = {}): GameSound {
  return new PageSound(options);
}
