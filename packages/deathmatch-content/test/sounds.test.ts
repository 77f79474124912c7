import { createAudio, silentAudio } from '@zfx/audio';
import { expect, it } from 'vitest';
import { buildSound, SOUND_NAMES } from '../src/sounds/index.js';

const built = Object.fromEntries(SOUND_NAMES.map((name) => [name, buildSound(name)]));
const samplesOf = (name) => built[name].samples.channels[0];
const peakOf = (samples) => samples.reduce((most, each) => Math.max(most, Math.abs(each)), 0);

/** Unweighted decibels in its loudest fifth of a second. */
function loudness(name) {
  const [samples, span] = [samplesOf(name), built[name].samples.sampleRate / 5];
  let [sum, most] = [0, 0];
  samples.forEach((each, i) => {
    sum += each ** 2 - (samples[i - span] ?? 0) ** 2;
    most = Math.max(most, sum);
  });
  return 10 * Math.log10(most / span);
}

it.each(SOUND_NAMES)('%s has no clipping, offset or click at its ends', (name) => {
  const samples = samplesOf(name);
  expect(peakOf(samples)).toBeLessThan(0.9);
  expect(peakOf(samples)).toBeGreaterThan(0.04);
  expect(Math.abs(samples.reduce((sum, each) => sum + each) / samples.length)).toBeLessThan(0.002);
  if (built[name].options.loop) {
    const join = [...samples.slice(-200), ...samples.slice(0, 200)];
    const bends = join.slice(2).map((each, i) => each - 2 * join[i + 1] + join[i]);
    const across = bends.splice(198, 2);
    expect(peakOf(across), 'the join bends as its neighbours do').toBeLessThan(peakOf(bends) * 1.5);
  } else {
    expect(peakOf([samples[0], samples.at(-1)])).toBe(0);
    expect(peakOf(samples.slice(-200)), 'it is not cut short').toBeLessThan(0.01);
  }
});

it('matches the loudness of like sounds, and keeps steps under shots', () => {
  const spread = (names) => Math.max(...names.map(loudness)) - Math.min(...names.map(loudness));
  expect(spread(['ember', 'ember-large', 'plate', 'cell', 'weapon'])).toBeLessThan(2);
  expect(spread(['shot', 'hurt', 'freeze', 'shatter'])).toBeLessThan(3);
  expect(spread(['step-left', 'step-right', 'jump'])).toBeLessThan(3);
  expect(loudness('shot') - loudness('step-left')).toBeGreaterThan(6);
});

it('is the same each time, and @zfx/audio takes every sound with its options', () => {
  expect(buildSound('shatter').samples.channels[0]).toEqual(samplesOf('shatter'));
  const audio = createAudio({ backend: silentAudio() });
  for (const { samples, options } of Object.values(built)) {
    const sound = audio.createSound(samples, options);
    expect(sound.duration).toBeCloseTo(samples.channels[0].length / samples.sampleRate);
    audio.play(sound);
  }
  audio.dispose();
});

it('answers an unknown name with those that there are', () => {
  expect(() => buildSound('boom')).toThrow(/no sound "boom".*shot/);
});
