import { expect } from 'vitest';
import { hueOf, patch } from '../sample-support/measures.js';

export default function check({ at, text }) {
  const shareOf = (hue, x, y) => {
    const pixels = patch(at, x, y, 0.03, 0.04);
    return (
      pixels.filter((rgb) => hueOf(rgb) === hue && Math.max(...rgb) > 60).length / pixels.length
    );
  };
  expect(shareOf('red', 0.53, 0.59), 'an Ember stoker stands in front').toBeGreaterThan(0.7);
  expect(shareOf('green', 0.22, 0.51), 'an Aurora stoker shares its model').toBeGreaterThan(0.2);
  expect(shareOf('blue', 0.79, 0.32), 'a third is under ice').toBeGreaterThan(0.7);
  expect(text).toContain('Energy');
}
