import { expect, test } from 'vitest';
import { frequency, largestStep, level, partial, peak, quietest, span } from '../listening.js';

export default function voices(render) {
  test('S2 X13 sounds mix, play once, loop and stop; looping does not stick', async () => {
    const { left, notes } = await render(0.9, ({ audio, tone, notes }) => {
      const sound = tone(500, {}, 0.1);
      const first = audio.play(sound, { loop: true });
      audio.play(tone(1000, {}, 0.1), { loop: true });
      let again;
      return (_, at) => {
        if (at(0.3)) first.stop();
        if (at(0.4)) again = audio.play(sound);
        if (at(0.7)) audio.stopAll();
        if (at(0.6)) Object.assign(notes, { again: again.playing, ...audio.stats });
      };
    });
    expect(level(left, 500, 0.2, 0.3)).toBeCloseTo(0.25, 2);
    expect(level(left, 500, 0.34, 0.4)).toBeLessThan(0.001);
    expect(level(left, 500, 0.42, 0.5)).toBeCloseTo(0.25, 2);
    expect(level(left, 500, 0.55, 0.7)).toBeLessThan(0.001);
    expect(level(left, 1000, 0.55, 0.7)).toBeCloseTo(0.25, 2);
    expect(peak(span(left, 0.76, 0.9))).toBeLessThan(1e-5);
    expect(notes).toMatchObject({ again: false, playing: 1, audible: 1 });
  });

  test('nothing clicks at a start, a stop, a steal, a cut-off end or a change of volume', async () => {
    const { left } = await render(
      0.9,
      ({ audio, tone }) => {
        // A steady value shows every edge in full.
        let voice;
        return (_, at) => {
          if (at(0.1)) voice = audio.play(tone(0));
          if (at(0.2)) voice.stop();
          if (at(0.3)) audio.play(tone(0));
          if (at(0.4)) voice = audio.play(tone(0, {}, 0.35), { priority: 1 });
          if (at(0.5)) voice.volume = 0.1;
          if (at(0.6)) voice.volume = 1;
        };
      },
      { maxVoices: 1 },
    );
    expect(peak(span(left, 0.15, 0.2))).toBeCloseTo(0.25, 2);
    expect(peak(span(left, 0.7, 0.74))).toBeCloseTo(0.25, 2);
    expect(peak(span(left, 0.8, 0.9))).toBeLessThan(1e-5);
    expect(largestStep(left)).toBeLessThan(0.25 / 20);
  });

  test('the limit keeps voices by priority, then by loudness', async () => {
    const { left } = await render(
      0.25,
      ({ audio, tone }) => {
        audio.play(tone(500), { volume: 0.5 });
        audio.play(tone(1000), { volume: 0.2, priority: 1 });
        audio.play(tone(1500), { volume: 0.8 });
        audio.play(tone(2000), { priority: -1 });
        audio.play(tone(2500), { priority: 9, position: [0, 0, 900] });
      },
      { maxVoices: 2 },
    );
    const heard = [500, 1000, 1500, 2000, 2500].filter((f) => level(left, f, 0, 0.25) > 0.001);
    expect(heard).toEqual([1000, 1500]);
  });

  test("a sound's newest plays take the places of its oldest", async () => {
    const { left } = await render(0.4, ({ audio, tone }) => {
      const sound = tone(500, { maxInstances: 2 });
      return (_, at) => {
        for (const n of [1, 2, 3, 4]) if (at(n * 0.05)) audio.play(sound, { pitch: 1 + n / 5 });
      };
    });
    const heard = [600, 700, 800, 900].filter((hertz) => level(left, hertz, 0.28, 0.4) > 0.01);
    expect(heard).toEqual([800, 900]);
  });

  test.each(['stolen', 'far'])('a loop that was %s comes back in phase', async (why) => {
    const scene = ({ audio, tone, argument }) => {
      const voice = audio.play(tone(110, {}, 0.1), {
        loop: true,
        pitch: 1.1,
        position: [0, 0, -1],
      });
      return (_, at) => {
        if (argument === 'stolen' && at(0.2)) audio.play(tone(3000, {}, 0.2), { priority: 1 });
        if (argument === 'far' && at(0.2)) voice.position[2] = -99;
        if (at(0.41)) voice.position[2] = -1;
      };
    };
    const { left } = await render(0.7, scene, { maxVoices: 1, panning: 'stereo' }, why);
    const [before, after] = [partial(left, 121, 0.1, 0.2), partial(left, 121, 0.6, 0.7)];
    expect(level(left, 121, 0.28, 0.38)).toBeLessThan(0.001);
    expect(after.level).toBeCloseTo(before.level, 2);
    expect(after.phase).toBeCloseTo(before.phase, 1);
  });

  test('S5 one sound follows another with no gap', async () => {
    const { left } = await render(0.8, ({ audio, tone }) => {
      const intro = audio.play(tone(1000, {}, 0.4), { delay: 0.1 });
      audio.play(tone(2000, {}, 0.1), { after: intro, loop: true });
    });
    expect(peak(span(left, 0, 0.1))).toBe(0);
    expect(level(left, 2000, 0.4, 0.5)).toBeLessThan(0.001);
    expect(frequency(span(left, 0.52, 0.8))).toBeCloseTo(2000, -0.5);
    expect(quietest(span(left, 0.15, 0.8), 0.005)).toBeGreaterThan(0.1);
  });

  test.for(['hrtf', 'stereo'])(
    'with %s panning, a sound is the same after others whose nodes it may inherit',
    async (panning) => {
      const scene = ({ audio, tone, world, notes, argument: hasOthers }) => {
        world.wallAtZ = hasOthers ? -1 : undefined;
        const { PannerNode } = window;
        notes.panners = 0;
        window.PannerNode = new Proxy(PannerNode, {
          construct: (_, args) => (notes.panners++, new PannerNode(...args)),
        });
        return (_, at) => {
          if (at(0.05) && hasOthers) {
            const short = tone(300, {}, 0.1);
            audio.play(short, { position: [-4, 0, -4] });
            notes.other = audio.play(short, { position: [4, 0, -4], volume: 0.2, fadeIn: 2 });
          }
          // Both of its fades outlast it.
          if (at(0.1)) notes.other = notes.other?.stop(2);
          if (at(0.5)) world.wallAtZ = undefined;
          if (at(0.6)) audio.play(tone(5000, {}, 0.1), { position: [3, 0, -3] });
          if (at(0.7)) window.PannerNode = PannerNode;
        };
      };
      const alone = await render(0.8, scene, { panning }, false);
      const third = await render(0.8, scene, { panning }, true);
      expect(third.notes.panners).toBe(2);
      for (const ear of ['left', 'right']) {
        const [expected, heard] = [alone, third].map((one) => span(one[ear], 0.55, 0.8));
        expect(peak(expected)).toBeGreaterThan(0.005);
        expect(peak(heard.map((value, i) => value - expected[i]))).toBeLessThan(1e-4);
      }
    },
  );

  test('each play varies in pitch and volume', async () => {
    const { left } = await render(1.7, ({ audio, tone }) => {
      const sound = tone(1000, { pitchVariation: 0.2, volumeVariation: 0.5 }, 0.07);
      return (_, at) => {
        for (let n = 1; n <= 16; n++) if (at(n / 10)) audio.play(sound);
      };
    });
    const plays = Array.from({ length: 16 }, (_, n) => span(left, n / 10 + 0.13, n / 10 + 0.16));
    for (const [values, least, most] of [
      [plays.map(frequency), 795, 1205],
      [plays.map(peak), 0.12, 0.255],
    ]) {
      expect(Math.min(...values)).toBeGreaterThan(least);
      expect(Math.max(...values)).toBeLessThan(most);
      expect(Math.max(...values) - Math.min(...values)).toBeGreaterThan((most - least) / 5);
    }
  });
}
