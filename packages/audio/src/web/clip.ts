import { ZfxError } from '@zfx/core';
import type { Clip } from '../backend.js';
import { formatOf, type Format } from './formats.js';
import { mendSeam, soundingRange } from './seam.js';

/** Seconds over which a one-shot's end is brought to 0, in case it was cut off. */
const TAPER = 0.002;
/** Seconds. A decoder adds less than this, so a header that says more is wrong. */
const MOST_EXCESS = 0.35;
/** Seconds. Chromium drops the last 128 samples of some Ogg files; a cut-off file lacks more. */
const MOST_MISSING = 0.02;
/** Seconds at each side of a seam that resampling spoils, and that a guessed trim leaves rough. */
const RESAMPLED_SEAM = 0.001;
const TRIMMED_SEAM = 0.003;

/** What decoding did to a sound's ends, in seconds. */
interface Flaws {
  /** Spoiled at each side of a loop's join. */
  readonly seam?: number;
  /** The most silence that may have been added at each end. */
  readonly padding?: number;
  /** Lost from the end. */
  readonly missing?: number;
}

/** A sound as a one-shot and, made when first needed, as a loop. */
export class WebClip implements Clip {
  readonly once: AudioBuffer;
  readonly duration: number;
  readonly loopDuration: number;
  readonly #tails: Float32Array[];
  readonly #range: readonly [number, number];
  readonly #seam: number;
  readonly #missing: number;
  #looped: AudioBuffer | undefined;

  constructor(channels: readonly Float32Array[], rate: number, flaws: Flaws = {}) {
    const { seam = 0, padding = 0, missing = 0 } = flaws;
    const { length } = channels[0];
    const taper = Math.min(Math.round(TAPER * rate), length >> 2);
    this.#tails = channels.map((channel) => channel.slice(length - taper));
    this.#range = soundingRange(channels, Math.round(padding * rate));
    this.#seam = Math.round(seam * rate);
    this.#missing = Math.round(missing * rate);
    this.once = bufferOf(channels, rate);
    this.#tails.forEach((tail, channel) => {
      const tapered = tail.map((value, i) => value * (1 - (i + 1) / taper));
      this.once.copyToChannel(tapered, channel, length - taper);
    });
    this.duration = length / rate;
    this.loopDuration = (this.#range[1] - this.#range[0] + this.#missing) / rate;
  }

  get looped(): AudioBuffer {
    if (this.#looped) return this.#looped;
    const channels = this.#tails.map((tail, channel) => {
      const whole = new Float32Array(this.once.length + this.#missing);
      this.once.copyFromChannel(whole, channel);
      whole.set(tail, this.once.length - tail.length);
      const [from, to] = this.#range;
      return mendSeam(
        whole.subarray(from, to + this.#missing),
        this.#seam + this.#missing,
        this.#seam,
      );
    });
    return (this.#looped = bufferOf(channels, this.once.sampleRate));
  }
}

export function clipOf(channels: readonly Float32Array[], sampleRate: number): WebClip {
  return new WebClip(channels, sampleRate);
}

export async function decodeClip(
  context: BaseAudioContext,
  bytes: Uint8Array,
  file: string,
): Promise<WebClip> {
  const format = formatOf(bytes);
  let buffer: AudioBuffer;
  try {
    // Decoding takes the buffer away, and it is the caller's.
    buffer = await context.decodeAudioData(new Uint8Array(bytes).buffer);
  } catch (cause) {
    if (format) {
      const message = `this ${format.name} file is damaged, or its codec is one the browser lacks`;
      throw new ZfxError('audio/undecodable', message, { file, cause });
    }
    const what = bytes.length === 0 ? 'the file is empty' : 'it is in no known sound format';
    throw new ZfxError('audio/unsupported', `${what}; use WAV, MP3 or Ogg`, { file, cause });
  }
  const [from, to] = trueRange(buffer, format);
  const channels = Array.from({ length: buffer.numberOfChannels }, (_, channel) =>
    // A WAV of floats can hold a NaN, which would silence the whole mix.
    buffer
      .getChannelData(channel)
      .subarray(from, to)
      .map((value) => (Number.isFinite(value) ? value : 0)),
  );
  const seam = format?.padding ? TRIMMED_SEAM : RESAMPLED_SEAM;
  const short = (format?.seconds ?? 0) - buffer.duration;
  const missing = short > 0 && short < MOST_MISSING ? short : 0;
  return new WebClip(channels, buffer.sampleRate, { seam, missing, padding: format?.padding });
}

/** Browsers differ in whether they take off what the encoder added. */
function trueRange({ length, sampleRate }: AudioBuffer, format?: Format): [number, number] {
  const wanted = Math.round((format?.seconds ?? 0) * sampleRate);
  const excess = length - wanted;
  if (wanted === 0 || excess <= 0 || excess > MOST_EXCESS * sampleRate) return [0, length];
  const delay = Math.round((format?.delay ?? 0) * sampleRate);
  const from = excess >= delay ? delay : 0;
  return [from, from + wanted];
}

function bufferOf(channels: readonly Float32Array[], sampleRate: number): AudioBuffer {
  const { length } = channels[0];
  const buffer = new AudioBuffer({ length, sampleRate, numberOfChannels: channels.length });
  channels.forEach((samples, channel) => buffer.getChannelData(channel).set(samples));
  return buffer;
}
