import { expect, test } from 'vitest';
import { largestStep, level, peak, rms, span } from '../listening.js';

export default function mixing(render) {
  test('volumes multiply along a chain of buses, which mute, meter and stop', async () => {
    const buses = { guns: { parent: 'effects', volume: 0.5 }, master: { volume: 0.8 } };
    const { left, notes } = await render(
      0.8,
      ({ audio, tone, notes }) => {
        audio.play(tone(500), { bus: 'guns' });
        audio.play(tone(1000), { bus: 'ui' });
        audio.bus('effects').volume = 0.5;
        return (time, at) => {
          if (time < 0.2) notes.meter = audio.bus('effects').level;
          if (at(0.2) || at(0.4)) audio.bus('effects').muted = time < 0.3;
          if (at(0.6)) audio.stopAll({ bus: 'effects' });
        };
      },
      { buses },
    );
    expect(notes.meter).toBeCloseTo(0.0625, 3);
    const guns = [0.1, 0.3, 0.5, 0.7].map((from) => level(left, 500, from, from + 0.1));
    expect(guns).toEqual([0.05, 0, 0.05, 0].map((value) => expect.closeTo(value, 2)));
    expect(level(left, 1000, 0.7, 0.8)).toBeCloseTo(0.2, 2);
  });

  test('music ducks under speech, and comes back slowly', async () => {
    const buses = { speech: {}, music: { duck: { by: 'speech', volume: 0.2, release: 0.3 } } };
    const { left } = await render(
      1.1,
      ({ audio, tone }) => {
        audio.playMusic(tone(500), { fade: 0 });
        return (_, at) => at(0.2) && audio.play(tone(2000, {}, 0.3), { bus: 'speech' });
      },
      { buses },
    );
    expect(level(left, 500, 0.1, 0.2)).toBeCloseTo(0.25, 2);
    expect(level(left, 500, 0.35, 0.5)).toBeCloseTo(0.05, 2);
    expect(level(left, 500, 0.53, 0.6)).toBeLessThan(0.2);
    expect(level(left, 500, 1, 1.1)).toBeCloseTo(0.25, 2);
  });

  test('music cross-fades at equal power, and plays on if the next track is missing', async () => {
    const { left, errors } = await render(1, async ({ audio, tone }) => {
      const [first, second] = [tone(500), tone(1300)];
      await audio.load('gone.ogg');
      audio.playMusic(first, { fade: 0 });
      return (_, at) => {
        if (at(0.2) || at(0.3)) audio.playMusic(second, { fade: 0.4 });
        if (at(0.7)) audio.playMusic('gone.ogg', { fade: 0 });
      };
    });
    for (let from = 0.1; from < 0.9; from += 0.05) {
      expect(rms(span(left, from, from + 0.05))).toBeCloseTo(0.25 * Math.SQRT1_2, 2);
    }
    expect(level(left, 500, 0.39, 0.44) / level(left, 1300, 0.39, 0.44)).toBeCloseTo(1, 1);
    expect(level(left, 500, 0.65, 1)).toBeLessThan(0.001);
    expect(errors).toHaveLength(1);
  });

  test('the limiter holds thirty loud voices within full scale, without squaring them off', async () => {
    const { left } = await render(0.5, ({ audio, tone }) => {
      const sound = tone(200, { maxInstances: 30 });
      return (_, at) => at(0.1) && Array.from({ length: 30 }, () => audio.play(sound));
    });
    expect(peak(left)).toBeLessThanOrEqual(1);
    expect(level(left, 200, 0.3, 0.5)).toBeGreaterThan(0.6);
    expect(level(left, 600, 0.3, 0.5)).toBeLessThan(0.02);
  });

  test('S5 effects chain on a bus, and are swapped with no click', async () => {
    const { left } = await render(0.8, ({ audio, tone }) => {
      for (const hertz of [100, 500]) audio.play(tone(hertz));
      const halve = (context) => {
        const node = new GainNode(context, { gain: 0.5 });
        return { input: node, output: node };
      };
      return (_, at) => {
        if (at(0.2)) audio.bus('effects').setEffects([{ type: 'lowpass', frequency: 200 }, halve]);
        if (at(0.5)) audio.bus('effects').setEffects([]);
      };
    });
    expect(level(left, 100, 0.4, 0.5)).toBeCloseTo(0.122, 2);
    expect(level(left, 500, 0.4, 0.5)).toBeLessThan(0.025);
    expect(level(left, 500, 0.7, 0.8)).toBeCloseTo(0.25, 2);
    expect(largestStep(span(left, 0.1, 0.8))).toBeLessThan(1.1 * largestStep(span(left, 0.1, 0.2)));
  });

  test('S5 an echo repeats, and a reverb rings', async () => {
    const scene = ({ audio, tone }) => void audio.play(tone(1000, {}, 0.05), { delay: 0.1 });
    const through = async (effect) =>
      (await render(0.6, scene, { buses: { effects: { effects: [effect] } } })).left;
    const echo = await through({ type: 'echo', delay: 0.2, feedback: 0.5 });
    const peaks = [0.2, 0.3, 0.5].map((from) => peak(span(echo, from, from + 0.08)));
    expect(peaks).toEqual([0, 0.125, 0.0625].map((value) => expect.closeTo(value, 2)));
    expect(rms(span(await through({ type: 'reverb', decay: 2 }), 0.3, 0.5))).toBeGreaterThan(0.002);
  });
}
