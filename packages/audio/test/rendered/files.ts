import { readdirSync, readFileSync } from 'node:fs';
import { dataPath, hasData } from '@zfx/test-browser/data';
import { expect, test } from 'vitest';
import { largestStep, level, partial, peak, quietest, rms, span } from '../listening.js';

export default function files(render, requests) {
  test('S1 a name loads once; each bad file is one distinct error, and the game goes on', async () => {
    const { left, errors, notes } = await render(0.3, async ({ audio, notes }) => {
      const bad = ['gone.wav', 'page.wav', 'busy.wav', 'notes #1.txt', 'cut.ogg'];
      for (const name of [...bad, ...bad, new Uint8Array()]) audio.play(await audio.load(name));
      const [a, b] = await Promise.all([audio.load('tone.wav'), audio.load('tone.wav')]);
      notes.same = a === b;
      notes.code = (await audio.load('gone.wav')).error.code;
      audio.play('tone.wav');
      audio.play('gone.wav', { loop: true });
      return () => (notes.playing = audio.stats.playing);
    });
    expect(errors.map(({ code, message }) => `${code} ${message}`)).toEqual([
      expect.stringMatching(/^audio\/not-found gone.wav: there is no sound at .*sounds\/gone.wav$/),
      expect.stringMatching(/^audio\/not-found page.wav/),
      expect.stringMatching(/^audio\/unreadable busy.wav: .* 503/),
      expect.stringMatching(/^audio\/unsupported notes #1.txt: .*use WAV, MP3 or Ogg/),
      expect.stringMatching(/^audio\/undecodable cut.ogg: this Ogg file is damaged/),
      expect.stringMatching(/^audio\/unsupported .* empty/),
    ]);
    expect(notes).toEqual({ same: true, code: 'audio/not-found', playing: 1 });
    expect(requests.filter((name) => name === 'tone.wav')).toHaveLength(1);
    expect(level(left, 440, 0.1, 0.3)).toBeCloseTo(0.5, 1);
  });

  test.each([
    ['tone.wav', true],
    ['tone.ogg', true],
    ['tone.mp3', true],
    ['tone-untagged.mp3', false],
  ])('a loop of %s has no gap and no tick', async (name, lengthIsKnown) => {
    const scene = async ({ audio, argument }) => {
      audio.play(await audio.load(argument), { loop: true });
    };
    const { left } = await render(0.9, scene, {}, name);
    const [steady, all] = [span(left, 0.15, 0.3), span(left, 0.15, 0.9)];
    if (lengthIsKnown) {
      // The limiter's delay is the only shift, before the join and after it.
      for (const from of [0.2, 0.6]) {
        const shift = partial(left, 440, from, from + 0.1).phase - 2 * Math.PI * 440 * 0.006;
        expect(Math.cos(shift)).toBeGreaterThan(0.99);
      }
    }
    expect(quietest(all, 2 / 440) / rms(steady)).toBeGreaterThan(lengthIsKnown ? 0.95 : 0.6);
    expect(largestStep(all) / largestStep(steady)).toBeLessThan(1.2);
  });

  test.runIf(hasData('playing real sounds'))('every real sound plays, at its length', async () => {
    const expected = JSON.parse(readFileSync(dataPath('expected.json'), 'utf8'));
    const scene = async ({ audio, notes, argument }) => {
      const sound = await audio.load(argument);
      notes.duration = sound.duration;
      audio.play(sound, { position: [1, 0, -1], delay: 0.05 });
    };
    for (const name of readdirSync(dataPath('audio'))) {
      const { right, errors, notes } = await render(0.6, scene, {}, name);
      expect(errors, name).toEqual([]);
      expect(peak(right), name).toBeGreaterThan(0.01);
      // The recorded length of an MP3 counts its padding, and Chromium cuts some Ogg files short.
      const short = (expected.files ?? expected)[`audio/${name}`].seconds - notes.duration;
      expect(short, name).toBeGreaterThan(-0.001);
      expect(short, name).toBeLessThan(name.endsWith('.mp3') ? 0.07 : 0.003);
    }
  });
}
