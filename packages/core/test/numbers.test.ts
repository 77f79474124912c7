import { expect, test } from 'vitest';
import { clamp, createRandom, fnv1a, srgbToLinear, wrapAngle } from '../src/index.js';

test('wrapAngle takes whole turns off, and leaves a small angle exactly as it is', () => {
  expect([0, 3, -3].map(wrapAngle)).toEqual([0, 3, -3]);
  expect(wrapAngle(1.5 * Math.PI)).toBeCloseTo(-0.5 * Math.PI, 12);
  expect(wrapAngle(1 - 20 * Math.PI)).toBeCloseTo(1, 12);
});

test('clamp holds a value in its range, which is 0 to 1 unless given', () => {
  expect([-1, 0.25, 2, NaN].map((value) => clamp(value))).toEqual([0, 0.25, 1, NaN]);
  expect([-9, 9].map((value) => clamp(value, -2, 3))).toEqual([-2, 3]);
});

test('fnv1a gives the published values, for text, for bytes and in parts', () => {
  expect(['', 'a', 'foobar'].map((text) => fnv1a(text))).toEqual([
    0x811c9dc5, 0xe40c292c, 0xbf9cf968,
  ]);
  expect(fnv1a(new TextEncoder().encode('bar'), fnv1a('foo'))).toBe(0xbf9cf968);
});

test('createRandom follows its seed, and fills the range evenly', () => {
  const run = (seed) => Array.from({ length: 10_000 }, createRandom(seed));
  expect(run(7)).toEqual(run(7));
  expect(run(8)[0]).not.toBeCloseTo(run(7)[0]);
  const tenths = new Array(10).fill(0);
  for (const value of run(7)) tenths[Math.floor(value * 10)]++;
  expect(tenths).toHaveLength(10);
  for (const count of tenths) expect(Math.abs(count - 1000)).toBeLessThan(120);
});

test('srgbToLinear keeps black and white, and takes a mid grey to a fifth', () => {
  expect([0, 1].map(srgbToLinear)).toEqual([0, 1]);
  expect(srgbToLinear(0.5)).toBeCloseTo(0.214041, 6);
  expect(srgbToLinear(10 / 255)).toBeCloseTo(0.003035, 6);
});
