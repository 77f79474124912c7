import type { AudioBackend, StreamOutput } from './backend.js';
import type { MixBus } from './buses.js';
import { urlOf } from './files.js';
import type { LoadedSound, Sounds } from './sounds.js';
import type { AudioOptions, MusicOptions, PlayOptions } from './types.js';
import { MAX_SECONDS, MAX_VOLUME, tame, type Report } from './values.js';
import type { MixVoice } from './voice.js';

type Source = string | Blob | LoadedSound;

interface Track {
  readonly source: Source;
  readonly bus: MixBus;
  voice?: MixVoice;
  stream?: StreamOutput;
}

interface MusicHost {
  readonly backend: AudioBackend;
  readonly options: AudioOptions;
  readonly sounds: Sounds;
  readonly report: Report;
  readonly play: (sound: LoadedSound, options: PlayOptions) => MixVoice;
}

/** One track at a time. The old plays on until the new one sounds, and stays if that fails. */
export class Music {
  readonly #host: MusicHost;
  #current: Track | undefined;
  #next: Track | undefined;

  constructor(host: MusicHost) {
    this.#host = host;
  }

  play(source: Source, bus: MixBus, options: MusicOptions): void {
    if (isPlaying(this.#next, source)) return;
    stop(this.#next, 0);
    this.#next = undefined;
    if (isPlaying(this.#current, source)) return;

    const { backend, sounds, report, play, options: setup } = this.#host;
    const fadeIn = tame(options.fade, 1, 0, MAX_SECONDS);
    const volume = tame(options.volume, 1, 0, MAX_VOLUME);
    const loop = options.loop ?? true;
    const track: Track = (this.#next = { source, bus });
    const onStart = (): void => {
      if (this.#next !== track) return;
      stop(this.#current, fadeIn);
      this.#current = track;
      this.#next = undefined;
    };

    const isFile = typeof source === 'string' || source instanceof Blob;
    if (isFile && backend.startStream && !(typeof source === 'string' && setup.files)) {
      track.stream = backend.startStream({
        ...{ bus: bus.output, loop, volume, fadeIn, onStart },
        source: typeof source === 'string' ? urlOf(source, setup.baseUrl) : source,
        onEnd(error) {
          track.stream = undefined;
          if (error) report(error);
        },
      });
    } else {
      const sound = isFile ? sounds.open(source) : source;
      track.voice = play(sound, { bus: bus.name, loop, volume, fadeIn, priority: Infinity });
      track.voice.patient = true;
      track.voice.onBegin = onStart;
    }
  }

  stop(fade: number, within?: MixBus): void {
    for (const track of [this.#current, this.#next]) {
      if (!within || track?.bus.isWithin(within)) stop(track, fade);
    }
  }

  /** A stream is no voice, yet it ducks other buses as one does. */
  markSounding(): void {
    if (this.#current?.stream) this.#current.bus.markSounding();
  }
}

function isPlaying(track: Track | undefined, source: Source): boolean {
  return track?.source === source && Boolean(track.stream ?? track.voice?.playing);
}

function stop(track: Track | undefined, fade: number): void {
  if (!track) return;
  (track.stream ?? track.voice)?.stop(fade);
  track.stream = undefined;
}
