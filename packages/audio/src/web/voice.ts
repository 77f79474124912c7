import type { VoiceMix, VoiceOutput, VoiceStart } from '../backend.js';
import type { WebBus } from './bus.js';
import type { WebClip } from './clip.js';
import { glide } from './ramps.js';
import { differs, GLIDE, type Strip } from './strip.js';
import type { Strips } from './strips.js';

/** A smaller change of pitch goes unheard, and is not sent to the audio thread. */
const RATE_STEP = 1e-4;

/** A clip that plays through a borrowed strip. */
export class WebVoice implements VoiceOutput {
  readonly #context: BaseAudioContext;
  readonly #source: AudioBufferSourceNode;
  /** None once the source has ended, when it may be another voice's. */
  #strip: Strip | undefined;
  #rate: number;

  constructor(context: BaseAudioContext, strips: Strips, start: VoiceStart, mix: VoiceMix) {
    const { clip, bus, loop, spatial, when, offset, fadeIn } = start;
    const buffer = loop ? (clip as WebClip).looped : (clip as WebClip).once;
    const playbackRate = (this.#rate = mix.rate);
    const strip = (this.#strip = strips.take(bus as WebBus, spatial, mix, context.currentTime));
    this.#context = context;
    this.#source = new AudioBufferSourceNode(context, { buffer, loop, playbackRate });
    this.#source.onended = () => {
      this.#strip = undefined;
      this.#source.disconnect();
      strips.giveBack(strip, context.currentTime);
    };
    strip.open(mix, when, fadeIn);
    this.#source.connect(strip.input);
    this.#source.start(when, offset);
  }

  update(mix: VoiceMix): void {
    const now = this.#context.currentTime;
    this.#strip?.update(mix, now);
    if (differs(mix.rate, this.#rate, RATE_STEP))
      glide(this.#source.playbackRate, (this.#rate = mix.rate), now, GLIDE);
  }

  stop(seconds: number): void {
    if (this.#strip) this.#source.stop(this.#context.currentTime + this.#strip.close(seconds));
  }
}
