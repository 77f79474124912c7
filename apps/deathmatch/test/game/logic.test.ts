import { createVirtualTimeline } from '@zfx/network';
import { describe, expect, test } from 'vitest';
import { Governor } from '../../src/game/governor.js';
import { lookOf, verticalField } from '../../src/game/quality.js';
import { homeOf, linkTo, readLink } from '../../src/game/servers.js';
import { createPausableTimeline } from '../../src/offline/timeline.js';

describe('the governor', () => {
  const REFRESH = 1000 / 60;
  /** Runs frames that wait for the display. @returns The share of the last half that were late. */
  function run(governor, cost, seconds = 120, refresh = REFRESH) {
    let [late, frames] = [0, 0];
    for (let time = 0; time < seconds * 1000;) {
      const { scale, drop } = governor.effort;
      const taken = Math.ceil(cost(scale ** 2 * 0.7 ** drop) / refresh) * refresh;
      governor.record(taken);
      time += taken;
      if (time < seconds * 500) continue;
      frames++;
      if (taken > refresh) late++;
    }
    return late / frames;
  }

  test.each([25, 60, 200])(
    'makes a GPU that needs %i ms playable in seconds, and keeps it so',
    (ms) => {
      const governor = new Governor();
      expect(run(governor, (work) => ms * work, 8)).toBeLessThan(0.15);
      expect(run(governor, (work) => ms * work)).toBeLessThan(0.01);
      const { scale, drop } = governor.effort;
      expect(ms * scale ** 2 * 0.7 ** drop).toBeGreaterThan(REFRESH / 4);
    },
  );

  test('leaves a quick GPU alone, whatever stalls there are', () => {
    const governor = new Governor();
    for (let i = 0; i < 2000; i++) {
      governor.record(i % 100 === 0 ? 400 : REFRESH);
      expect(governor.effort.scale).toBe(1);
    }
  });

  test('returns to every pixel when the load has passed', () => {
    const governor = new Governor(true);
    run(governor, () => 5);
    expect(governor.effort).toEqual({ scale: 1, drop: 0 });
  });

  test('gives the pixels back on a display of 30 frames a second', () => {
    const governor = new Governor();
    run(governor, () => 5, 20, 2 * REFRESH);
    expect(governor.effort).toEqual({ scale: 1, drop: 0 });
  });
});

test('quality falls no lower than low', () => {
  expect([0, 1, 2].map((drop) => lookOf('medium', drop).quality)).toEqual(['medium', 'low', 'low']);
});

test('the field of view is as stated at 16:9, and a tall window sees what a 4:3 one does', () => {
  const across = (aspect) => 2 * Math.atan(Math.tan(verticalField(90, aspect) / 2) * aspect);
  expect(across(16 / 9)).toBeCloseTo(Math.PI / 2);
  expect(across(21 / 9)).toBeGreaterThan(Math.PI / 2);
  expect(across(0.75)).toBeCloseTo(across(4 / 3));
});

describe('addresses', () => {
  test.each([
    ['localhost:7400', 'https://a.test/', 'http://localhost:7400/'],
    [' b.test ', 'https://a.test/', 'https://b.test/'],
    ['b.test:81/game', 'http://a.test/', 'http://b.test:81/game/'],
    ['wss://b.test/game/connect', 'http://a.test/', 'https://b.test/game/'],
    ['HTTP://b.test/game/index.html?match=x#y', 'http://a.test/', 'http://b.test/game/'],
    ['[::1]:7400', 'https://a.test/', 'http://[::1]:7400/'],
  ])('"%s" from %s is %s', (address, page, home) => expect(homeOf(address, page)).toBe(home));

  test.each(['two words', 'ftp://b.test', 'javascript:alert(1)', 'http://b.test'])(
    '"%s" is refused',
    (address) =>
      expect(() => homeOf(address, 'https://a.test/')).toThrow(
        expect.objectContaining({ code: 'deathmatch/bad-address' }),
      ),
  );

  test('a link names its server only if that is not where the page is', () => {
    const page = 'https://a.test/game/?backend=webgl2#top';
    expect(linkTo('abc', 'https://a.test/game/', page)).toBe('https://a.test/game/?match=abc');
    for (const address of ['https://a.test/game/', 'https://b.test/'])
      expect(readLink(linkTo('abc', address, page))).toEqual({ match: 'abc', address });
    expect(readLink(' abc ')).toEqual({ match: 'abc' });
  });
});

test('a paused timeline keeps its time and its timers', () => {
  const source = createVirtualTimeline();
  const timeline = createPausableTimeline(source);
  const fired = [];
  timeline.after(2, () => fired.push(timeline.now()));
  source.advance(1);
  timeline.paused = true;
  timeline.after(3, () => fired.push(timeline.now()));
  timeline.after(1, () => fired.push('cancelled'))();
  source.advance(100);
  expect([timeline.now(), fired]).toEqual([1, []]);
  timeline.paused = false;
  source.advance(5);
  expect([timeline.now(), fired]).toEqual([6, [2, 4]]);
});
