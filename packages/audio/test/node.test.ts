import { createLog, ZfxError } from '@zfx/core';
import { expect, test, vi } from 'vitest';
import { createAudio, silentAudio } from '../src/index.js';
import { formatOf } from '../src/web/formats.js';
import { fixture } from './listening.js';

const beep = { seconds: 1, sampleRate: 8000, sample: (t) => Math.sin(t * 900) };

/** A game on a back end of its own, which records what it is told. */
function recorded(options) {
  const [started, errors] = [[], []];
  const backend = { ...silentAudio(), state: 'running', time: 0 };
  backend.startVoice = (start, mix) => {
    const output = { start, mixes: [{ ...mix }], stop() {} };
    started.push(output);
    return { ...output, update: (next) => output.mixes.push({ ...next }) };
  };
  const audio = createAudio({ backend, onError: (error) => errors.push(error.code), ...options });
  const frame = () => {
    backend.time += 1 / 60;
    audio.update();
  };
  return { audio, started, errors, frame, sound: audio.createSound(beep, { loop: true }) };
}

test('in Node it is silent and harmless', async () => {
  const errors = [];
  const audio = createAudio({ onError: (error) => errors.push(error) });
  const shot = audio.play(await audio.load('shot.wav'), { position: [1, 2, 3] });
  const loop = audio.play(audio.createSound(beep), { loop: true });
  audio.playMusic('theme.ogg');
  audio.setReverb('cave');
  audio.bus('music').setEffects([{ type: 'lowpass', frequency: 500 }]);
  audio.paused = true;
  audio.update();
  expect([audio.state, shot.playing, loop.playing]).toEqual(['unavailable', false, true]);
  audio.dispose();
  expect([loop.playing, errors]).toEqual([false, []]);
});

test('C6 S4 another back end gets changes in batches', () => {
  const { audio, started, frame, sound } = recorded();
  const voice = audio.play(sound, { position: [0, 0, -4] });
  frame();
  voice.position.splice(0, 3, 8, 0, 0);
  voice.pitch = 2;
  expect(started[0].mixes).toEqual([expect.objectContaining({ gain: 0.5, rate: 1, z: -1 })]);
  frame();
  expect(started[0].mixes.slice(1)).toEqual([
    expect.objectContaining({ gain: 0.25, rate: 2, x: 1 }),
  ]);
});

test('rays are bounded, shared fairly, and spent on no source out of range', () => {
  const traced = [];
  const lineOfSight = (_, to) => (traced.push(Math.round(to[0])), false);
  const { audio, frame, sound } = recorded({ lineOfSight, raysPerUpdate: 4 });
  const voices = Array.from({ length: 80 }, (_, i) =>
    audio.play(sound, { position: [80 - i, 0, 0], maxDistance: 40.5 }),
  );
  frame();
  expect(traced.toSorted(), 'the loudest first').toEqual([1, 2, 3, 4]);
  for (let i = 1; i < 10; i++) frame();
  expect([traced.length, new Set(traced).size]).toEqual([40, 40]);
  expect(voices.filter((voice) => voice.muffled === 1)).toHaveLength(40);
});

test('a line of sight that throws is one error', () => {
  const { audio, frame, sound, errors } = recorded({ lineOfSight: (from) => from.no.such });
  const voice = audio.play(sound, { position: [3, 0, 0] });
  for (let i = 0; i < 20; i++) frame();
  expect([errors, voice.audible]).toEqual([['audio/line-of-sight'], true]);
});

test('two loops alike do not trade the last voice back and forth', () => {
  const { audio, started, frame, sound } = recorded({ maxVoices: 1 });
  for (const x of [-5, 5]) audio.play(sound, { position: [x, 0, 0] });
  for (let i = 0; i < 20; i++) {
    audio.listener.position[0] = i % 2 ? 0.2 : -0.2;
    frame();
  }
  expect(started).toHaveLength(1);
});

test('loops that are never stopped are refused past a limit', () => {
  const { audio, frame, sound, errors } = recorded();
  for (let i = 0; i < 4200; i++) audio.play(sound);
  frame();
  expect([audio.stats.playing, errors]).toEqual([4096, ['audio/too-many-voices']]);
  sound.dispose();
  frame();
  expect(audio.stats.playing).toBe(0);
});

test('going back to a reverb does not make it again, and few are hoarded', () => {
  let [made, freed] = [0, 0];
  const createReverb = () => (made++, { setGain() {}, dispose: () => freed++ });
  const audio = createAudio({ backend: { ...silentAudio(), createReverb } });
  for (const name of ['hall', 'room', 'none', 'hall', 'room']) audio.setReverb(name);
  expect([made, freed]).toEqual([2, 0]);
  for (let i = 1; i <= 20; i++) audio.setReverb({ decay: i / 4 });
  expect(made - freed).toBe(7);
});

test('names come from a file source, and a disposed one is read again', async () => {
  const reads = [];
  const read = async (file) => {
    if (reads.push(file) === 1) throw new ZfxError('files/not-found', 'no such file', { file });
    return new Uint8Array(file === 'huge.wav' ? 2 ** 26 + 1 : 1);
  };
  const { audio, errors } = recorded({ files: { read } });
  (await audio.load('a.wav')).dispose();
  expect((await audio.load('a.wav')).error).toBeUndefined();
  await audio.load('huge.wav');
  expect(errors).toEqual(['audio/not-found', 'audio/too-large']);
});

test.each([
  [(audio) => audio.play('a.wav', { bus: 'sfx' }), /no bus "sfx"; the buses are master, effects/],
  [(audio) => audio.play(audio.load('a.wav')), /await audio.load/],
  [(audio) => audio.setReverb('toString'), /no reverb "toString"/],
  [(audio) => audio.setReverb({ decay: 900 }), /decay must be from 0.05 to 10/],
  [(audio) => audio.addReverbZone({ min: [1, 1, 1], max: [0, 2, 2], reverb: 'room' }), /not a box/],
  [(audio) => audio.bus('ui').setEffects([{ type: 'echo', delay: 1, feedback: 2 }]), /feedback/],
  [(audio) => audio.createSound({ channels: [[0, NaN]] }), /sample 1 is NaN/],
  [(audio) => audio.createSound({ channels: [[0], [0, 0]] }), /equal length/],
  [() => createAudio({ buses: { a: { parent: 'b' }, b: { parent: 'a' } } }), /feeds itself/],
  [() => createAudio({ maxVoices: NaN }), /maxVoices/],
])('a slip in the program throws at once (%#)', (slip, message) => {
  expect(() => slip(createAudio())).toThrow(message);
});

test('headers give the true length, and no cut-off file trips their reader', () => {
  expect(formatOf(fixture('tone.mp3'))).toEqual({ name: 'MP3', seconds: 0.4, delay: 1105 / 44100 });
  expect(formatOf(fixture('tone.ogg')).seconds).toBe(0.4);
  expect(formatOf(fixture('tone-untagged.mp3')).seconds).toBeUndefined();
  for (const bytes of ['tone.mp3', 'tone.ogg'].map(fixture)) {
    for (let length = 0; length < 600; length++) {
      expect(() => formatOf(bytes.subarray(0, length))).not.toThrow();
    }
  }
});

test('C5 a log hears of the device, and of faults in place of the console', () => {
  const [codes, onConsole] = [[], vi.spyOn(console, 'error')];
  const log = createLog({ sinks: [([{ level, code }]) => codes.push(`${level} ${code}`)] });
  let wake;
  const backend = { ...silentAudio(), state: 'locked', connect: (given) => (wake = given) };
  const audio = createAudio({ backend, log });
  backend.state = 'running';
  wake();
  wake();
  audio.listener.position[0] = NaN;
  audio.update();
  expect(codes).toEqual(['info audio/locked', 'info audio/running', 'error audio/bad-value']);
  expect(onConsole).not.toHaveBeenCalled();
});
