import { expect, test } from 'vitest';
import { frequency, largestStep, level, peak, rms, span } from '../listening.js';

export default function space(render) {
  test.each(['hrtf', 'stereo'])('S3 the near ear is louder, by %s', async (panning) => {
    const { left, right } = await render(
      0.6,
      ({ audio, tone }) => {
        audio.play(tone(2000), { position: { x: 12, y: 0, z: 0 } });
        audio.listener.position[0] = 10;
        return (_, at) => {
          if (at(0.2)) audio.listener.forward[2] = 1;
          // Upside down, and facing back.
          if (at(0.4))
            audio.listener.setMatrix([1, 0, 0, 0, 0, -1, 0, 0, 0, 0, -1, 0, 10, 0, 0, 1]);
        };
      },
      { panning },
    );
    const ratio = (from) =>
      rms(span(right, from, from + 0.08)) / rms(span(left, from, from + 0.08));
    expect(ratio(0.1)).toBeGreaterThan(1.8);
    expect(ratio(0.32)).toBeLessThan(1 / 1.8);
    expect(ratio(0.52)).toBeGreaterThan(1.8);
  });

  test.each(['hrtf', 'stereo'])(
    'a bolt through the head changes ears with no jump, by %s',
    async (panning) => {
      const scene = ({ audio, tone }) => {
        const voice = audio.play(tone(100), { position: [-2, 0, 0] });
        return (time) => (voice.position[0] = Math.min(2, Math.max(-2, (time - 0.3) * 40)));
      };
      const { left, right } = await render(0.6, scene, { panning });
      expect(rms(span(right, 0.5, 0.6))).toBeCloseTo(rms(span(left, 0.1, 0.2)), 1);
      const steady = span(left, 0.1, 0.2);
      // Chromium's HRTF panner leaves small steps of its own whenever a direction changes.
      const allowed = panning === 'hrtf' ? 0.12 * peak(steady) : 2 * largestStep(steady);
      for (const ear of [left, right]) {
        expect(largestStep(span(ear, 0.1, 0.6))).toBeLessThan(allowed);
      }
    },
  );

  test('S4 X13 distance, range and cones reach each source while it plays', async () => {
    const { left } = await render(
      0.5,
      ({ audio, tone }) => {
        const position = [0, 0, -2];
        const cone = { innerAngle: 0.3, outerAngle: 1, outerVolume: 0.1 };
        const [, farther, gone, turned] = [500, 1000, 1500, 2000].map((hertz) =>
          audio.play(tone(hertz), { position, cone, direction: [0, 0, 5], maxDistance: 20 }),
        );
        return (_, at) => {
          if (!at(0.2)) return;
          farther.position[2] = -8;
          gone.position[2] = -20;
          turned.direction[2] = -1;
        };
      },
      { panning: 'stereo' },
    );
    const change = (hertz) => level(left, hertz, 0.4, 0.5) / level(left, hertz, 0.1, 0.2);
    expect(change(500)).toBeCloseTo(1, 1);
    expect(change(1000)).toBeCloseTo(0.25, 1);
    expect(change(1500)).toBeLessThan(0.001);
    expect(change(2000)).toBeCloseTo(0.1, 1);
  });

  test('S3 S4 Doppler shifts the pitch for the speed of either', async () => {
    const { left } = await render(0.9, ({ audio, tone }) => {
      const voice = audio.play(tone(1000), { position: [0, 0, -5], velocity: [0, 0, 34.3] });
      return (_, at) => {
        if (at(0.3)) voice.velocity[2] = -34.3;
        if (at(0.6)) audio.listener.velocity[2] = -34.3;
      };
    });
    expect(frequency(span(left, 0.1, 0.3))).toBeCloseTo(1000 / 0.9, -0.5);
    expect(frequency(span(left, 0.4, 0.6))).toBeCloseTo(1000 / 1.1, -0.5);
    expect(frequency(span(left, 0.7, 0.9))).toBeCloseTo(1000, -0.5);
  });

  test('F8 a wall cuts the highs, but not of an impact on its near side', async () => {
    const scene = ({ audio, tone, world, argument }) => {
      world.wallAtZ = argument;
      for (const hertz of [200, 4000]) audio.play(tone(hertz), { position: [1, 0, -4] });
    };
    const hear = async (wall) => {
      const { left } = await render(0.2, scene, {}, wall);
      return [level(left, 200, 0.1, 0.2), level(left, 4000, 0.1, 0.2), level(left, 4000, 0, 0.03)];
    };
    const [open, behind, onWall] = [await hear(9), await hear(-3.8), await hear(-3.99)];
    expect(behind[0] / open[0]).toBeCloseTo(0.4, 1);
    expect(behind[1] / open[1]).toBeLessThan(0.02);
    expect(behind[2] / open[2], 'from its first moment').toBeLessThan(0.02);
    expect(onWall[1] / open[1]).toBeCloseTo(1, 2);
  });

  test('a door shuts and opens on a sound with no click', async () => {
    const { left } = await render(
      1,
      ({ audio, tone, world }) => {
        audio.play(tone(100, {}, 2), { position: [0, 0, -2] });
        return (time) => (world.wallAtZ = time > 0.2 && time < 0.6 ? -1 : 9);
      },
      { panning: 'stereo' },
    );
    const open = span(left, 0.1, 0.2);
    expect(peak(span(left, 0.5, 0.6)) / peak(open)).toBeCloseTo(0.4, 1);
    expect(peak(span(left, 0.9, 1)) / peak(open)).toBeCloseTo(1, 1);
    expect(largestStep(span(left, 0.1, 1))).toBeLessThan(1.5 * largestStep(open));
  });

  test('S5 a shot rings on by the zone that the listener is in, and by its bus', async () => {
    const scene = ({ audio, notes, argument: { x, bus, volume = 1 } }) => {
      const hall = audio.addReverbZone({ min: [10, -5, -5], max: [40, 5, 5], reverb: 'hall' });
      audio.addReverbZone({ min: [30, -2, -2], max: [34, 2, 2], reverb: 'room' });
      audio.listener.position[0] = x;
      audio.bus('effects').volume = volume;
      const shot = audio.createSound({ seconds: 0.05, sample: (t) => Math.sin(t * t * 2e5) / 2 });
      return (_, at) => {
        if (at(0.2)) audio.play(shot, { bus });
        notes.weight = hall.weight;
      };
    };
    const tail = async (argument) => {
      const { left, notes } = await render(0.8, scene, {}, argument);
      return { early: rms(span(left, 0.3, 0.4)), late: rms(span(left, 0.7, 0.8)), ...notes };
    };
    const hall = await tail({ x: 20 });
    expect(hall.late).toBeGreaterThan(0.002);
    const room = await tail({ x: 32 });
    expect(room.early).toBeGreaterThan(0.002);
    expect(room.late).toBeLessThan(hall.late / 20);
    const doorway = await tail({ x: 9.5 });
    expect(doorway.weight).toBe(0.5);
    expect(doorway.late / hall.late).toBeCloseTo(0.5, 1);
    expect((await tail({ x: 20, volume: 0.5 })).late / hall.late).toBeCloseTo(0.5, 1);
    expect((await tail({ x: 0 })).early).toBeLessThan(1e-6);
    expect((await tail({ x: 20, bus: 'ui' })).early).toBeLessThan(1e-6);
  });

  test('a NaN silences one voice until it is mended, and is reported once', async () => {
    const { left, errors } = await render(0.5, ({ audio, tone }) => {
      audio.play(tone(500));
      const voice = audio.play(tone(1000), { position: [NaN, 0, -1], pitch: NaN });
      audio.listener.up[1] = NaN;
      return (_, at) => at(0.25) && (voice.position[0] = 0);
    });
    expect(errors.map(({ code }) => code)).toEqual(['audio/bad-value', 'audio/bad-value']);
    expect(level(left, 500, 0.15, 0.25)).toBeCloseTo(0.25, 2);
    expect(level(left, 1000, 0.15, 0.25)).toBeLessThan(0.001);
    expect(level(left, 1000, 0.4, 0.5)).toBeGreaterThan(0.05);
  });
}
