import { ZfxError } from '@zfx/core';
import type { AudioBackend } from './backend.js';
import type { Ears } from './listener.js';
import { place } from './spatial.js';
import type { AudioOptions } from './types.js';
import { checked, type Report } from './values.js';
import type { MixVoice } from './voice.js';
import { Walls } from './walls.js';

/** Heard or not. More means that loops are started and never stopped. */
const MAX_PLAYING = 4096;
/** Milliseconds that a one-shot waits for its file or the device. Any later, it would mislead. */
const PATIENCE = 500;
/** -66 dB. */
const INAUDIBLE = 5e-4;
/** A loop's edge over a rival once it sounds, so that two alike do not trade places each frame. */
const HOLDER_BONUS = 1.3;
/** How much of its claim a one-shot loses by its end: a tail gives way to an attack. */
const AGE_PENALTY = 0.75;
/** Seconds over which a voice loses its output, or comes back in mid-sound. */
const HANDOVER = 0.02;
/** Seconds ahead of its start that a delayed voice takes an output: more than a slow frame. */
const LOOKAHEAD = 0.25;

/** Keeps every voice's time, and decides which are heard. */
export class Mixer {
  /** Strongest claim first. */
  readonly voices: MixVoice[] = [];
  readonly walls: Walls;
  audible = 0;
  readonly #backend: AudioBackend;
  readonly #maxVoices: number;
  readonly #speedOfSound: number;
  readonly #report: Report;
  #toldOfNaN = false;

  constructor(backend: AudioBackend, options: AudioOptions, report: Report) {
    this.#backend = backend;
    this.#maxVoices = checked('maxVoices', options.maxVoices ?? 32, 1, 1024);
    this.#speedOfSound = checked('speedOfSound', options.speedOfSound ?? 343, 1, Infinity);
    this.#report = report;
    this.walls = new Walls(options, report);
  }

  add(voice: MixVoice): void {
    if (this.voices.length >= MAX_PLAYING) this.#sweep();
    if (this.voices.length < MAX_PLAYING) return void this.voices.push(voice);
    voice.stop();
    const message = `${MAX_PLAYING} sounds are playing, so more are dropped; stop unused loops`;
    this.#report(new ZfxError('audio/too-many-voices', message));
  }

  update(ears: Ears): void {
    const { voices } = this;
    const { time: now, state } = this.#backend;
    const live = state === 'running';
    for (let i = 0; i < voices.length; i++) {
      const voice = voices[i];
      if (voice.playing && !voice.begun) this.#begin(voice, now, live || state === 'unavailable');
      if (!voice.playing || !voice.begun) continue;
      advance(voice, now);
      if (!place(voice, ears, this.#speedOfSound)) this.#tellOfNaN(voice);
    }
    this.#sweep();
    if (!live) return;

    this.walls.trace(voices, ears.position, now);
    for (let i = 0; i < voices.length; i++) {
      const voice = voices[i];
      this.walls.muffle(voice);
      voice.score = scoreOf(voice, now);
      voice.sound.heard = 0;
      // An insertion sort: the order barely changes between frames, and it allocates nothing.
      let j = i;
      for (; j > 0 && outranks(voice, voices[j - 1]); j--) voices[j] = voices[j - 1];
      voices[j] = voice;
    }
    this.audible = 0;
    for (let i = 0; i < voices.length; i++) this.#assign(voices[i], now);
  }

  #begin(voice: MixVoice, now: number, ready: boolean): void {
    const { sound, after } = voice;
    if (sound.settled && voice.length === 0) return voice.stop();
    if (after?.playing && !after.begun) return void (voice.patient = true);
    if (!ready || !sound.settled) {
      const waited = performance.now() - voice.requestedAt;
      if (!voice.patient && waited > PATIENCE + voice.delay * 1000) voice.stop();
      return;
    }
    const free = after?.playing ? after.clock + (after.length - after.time) / after.mix.rate : now;
    voice.clock = Math.max(now, free) + voice.delay;
    voice.after = undefined;
    voice.fresh = true;
    voice.onBegin?.();
  }

  #assign(voice: MixVoice, now: number): void {
    const { sound, bus, loop, spatial, mix } = voice;
    const atStart = voice.fresh || voice.clock > now;
    voice.fresh = false;
    if (voice.score === 0 || !sound.clip) return voice.release(HANDOVER);
    if (this.audible >= this.#maxVoices || sound.heard >= voice.maxInstances) {
      // The second half of a bang is worse than none.
      return loop ? voice.release(HANDOVER) : voice.stop(HANDOVER);
    }
    this.audible++;
    sound.heard++;
    if (voice.clock <= now) bus.markSounding();
    if (voice.output) return voice.output.update(mix);
    const fadeIn = Math.max(atStart ? voice.fadeIn : 0, voice.time > 0 ? HANDOVER : 0);
    const start = { bus: bus.output, loop, spatial, when: voice.clock, offset: voice.time };
    voice.output = this.#backend.startVoice({ ...start, clip: sound.clip, fadeIn }, mix);
  }

  #sweep(): void {
    const { voices } = this;
    let kept = 0;
    for (let i = 0; i < voices.length; i++) if (voices[i].playing) voices[kept++] = voices[i];
    voices.length = kept;
  }

  #tellOfNaN({ sound }: MixVoice): void {
    if (this.#toldOfNaN) return;
    this.#toldOfNaN = true;
    const message = "a voice's volume, pitch, position, velocity or direction is not a number";
    this.#report(new ZfxError('audio/bad-value', message, { file: sound.name }));
  }
}

function advance(voice: MixVoice, now: number): void {
  if (now > voice.clock) {
    voice.time += (now - voice.clock) * voice.mix.rate;
    voice.clock = now;
  }
  if (voice.loop) voice.time %= voice.length;
  else if (voice.time >= voice.length) {
    // A back end ends a one-shot itself, at its very last sample.
    voice.output = undefined;
    voice.playing = false;
  }
}

function scoreOf(voice: MixVoice, now: number): number {
  const gain = voice.mix.gain * voice.bus.totalVolume;
  if (!voice.begun || gain < INAUDIBLE || voice.clock > now + LOOKAHEAD) return 0;
  if (voice.loop) return voice.output ? gain * HOLDER_BONUS : gain;
  return gain * (1 - (AGE_PENALTY * voice.time) / voice.length);
}

function outranks(a: MixVoice, b: MixVoice): boolean {
  return a.priority === b.priority ? a.score > b.score : a.priority > b.priority;
}
