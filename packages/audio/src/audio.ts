import { createEmitter, ZfxError } from '@zfx/core';
import type { AudioBackend } from './backend.js';
import { createBuses, findBus } from './buses.js';
import { createListener, Ears } from './listener.js';
import { Mixer } from './mixer.js';
import { Music } from './music.js';
import { Reverbs } from './reverbs.js';
import { LoadedSound, Sounds } from './sounds.js';
import type { Audio, AudioEvents, AudioOptions, PlayOptions, Sound } from './types.js';
import { MAX_SECONDS, tame } from './values.js';
import { MixVoice } from './voice.js';
import { webAudio } from './web/web-audio.js';

/** Creates the sound of a game. It unlocks itself at the first gesture. */
export function createAudio(options: AudioOptions = {}): Audio {
  const backend = options.backend ?? webAudio();
  try {
    return assemble(backend, options);
  } catch (error) {
    backend.dispose();
    throw error;
  }
}

function assemble(backend: AudioBackend, options: AudioOptions): Audio {
  const { random = Math.random, log, onError = log ? undefined : console.error } = options;
  const events = createEmitter<AudioEvents>();
  const reported = new Set<string>();
  const listener = createListener();
  const ears = new Ears();
  const stats = { playing: 0, audible: 0, rays: 0 };
  const buses = createBuses(backend, options.buses ?? {}, changed);
  const mixer = new Mixer(backend, options, report);
  const reverbs = new Reverbs(backend);
  const sounds = new Sounds({ backend, options, report, changed, stopVoicesOf });
  const music = new Music({ backend, options, sounds, report, play });
  let state = backend.state;
  let paused = false;
  let disposed = false;
  let due = false;
  let updatedSinceWake = false;

  function report(error: ZfxError): void {
    const key = `${error.code} ${error.file}`;
    if (disposed || reported.has(key)) return;
    reported.add(key);
    log?.error(error.message, error.code);
    onError?.(error);
  }

  function logState(): void {
    log?.info(`The sound device is ${state}.`, `audio/${state}`);
  }

  /** Mixes when the caller's code has run, unless it updates first. So a menu needs no loop. */
  function changed(): void {
    if (!due) queueMicrotask(mixIfDue);
    due = true;
  }

  function mixIfDue(): void {
    if (due) mix();
  }

  function mix(): void {
    due = false;
    if (disposed) return;
    if (!ears.follow(listener) && !reported.has('audio/bad-value listener')) {
      const message = 'it holds a value that is not a number, so it stays where it was';
      report(new ZfxError('audio/bad-value', message, { file: 'listener' }));
    }
    for (let i = 0; i < buses.length; i++) buses[i].sounding = false;
    mixer.update(ears);
    music.markSounding();
    for (let i = 0; i < buses.length; i++) buses[i].apply();
    reverbs.update(ears.position);
    stats.playing = mixer.voices.length;
    stats.audible = mixer.audible;
    stats.rays = mixer.walls.rays;
  }

  function play(sound: LoadedSound, overrides?: PlayOptions): MixVoice {
    const given = Object.entries(overrides ?? {}).filter(([, value]) => value !== undefined);
    const merged: PlayOptions = { ...sound.defaults, ...Object.fromEntries(given) };
    const voice = new MixVoice(sound, findBus(buses, merged.bus ?? 'effects'), merged, random);
    if (disposed) voice.stop();
    else mixer.add(voice);
    changed();
    return voice;
  }

  function stopVoicesOf(sound: LoadedSound): void {
    for (const voice of mixer.voices) if (voice.sound === sound) voice.stop();
    if (sound.error) reported.delete(`${sound.error.code} ${sound.error.file}`);
  }

  logState();
  backend.connect(() => {
    const before = state;
    state = backend.state;
    // Keeps time for a page that draws no frames, such as a hidden one.
    if (!updatedSinceWake) mixer.walls.renew();
    if (!updatedSinceWake || state !== before) mix();
    updatedSinceWake = false;
    if (state === before) return;
    logState();
    events.emit('state', state);
  });

  const audio: Audio = {
    get state() {
      return backend.state;
    },
    get paused() {
      return paused;
    },
    set paused(value) {
      paused = value;
      if (!disposed) backend.setPaused(value);
    },
    listener,
    stats,
    on: events.on,
    load(source, defaults) {
      const sound = sounds.open(source);
      if (defaults) sound.defaults = { ...defaults };
      return sound.ready;
    },
    createSound: (samples, defaults) =>
      Object.assign(sounds.create(samples), { defaults: { ...defaults } }),
    play: (sound, overrides) =>
      play(typeof sound === 'string' ? sounds.open(sound) : own(sound), overrides),
    playMusic(track, settings = {}) {
      const source = typeof track === 'string' || track instanceof Blob ? track : own(track);
      if (!disposed) music.play(source, findBus(buses, settings.bus ?? 'music'), settings);
    },
    stopMusic: (fade) => music.stop(tame(fade, 1, 0, MAX_SECONDS)),
    stopAll({ bus = 'master', fade } = {}) {
      const within = findBus(buses, bus);
      music.stop(tame(fade, 0, 0, MAX_SECONDS), within);
      for (const voice of mixer.voices) if (voice.bus.isWithin(within)) voice.stop(fade);
    },
    bus: (name) => findBus(buses, name),
    setReverb: (reverb) => reverbs.setOutside(reverb),
    addReverbZone: (zone) => reverbs.addZone(zone),
    update() {
      updatedSinceWake = true;
      mixer.walls.renew();
      mix();
    },
    dispose() {
      if (disposed) return;
      audio.stopAll();
      mix();
      disposed = true;
      sounds.clear();
      events.clear();
      backend.dispose();
    },
  };
  return audio;
}

function own(sound: Sound): LoadedSound {
  if (sound instanceof LoadedSound) return sound;
  const message = 'expected a name, or a sound from createSound or `await audio.load(…)`';
  throw new ZfxError('audio/bad-option', message);
}
