import { expect } from 'vitest';
import { patch } from '../sample-support/measures.js';

export default function check({ at, text }) {
  const birdsIn = (pixels) => pixels.filter(([red, , blue]) => red < 110 && blue < 110).length;
  expect(birdsIn(patch(at, 0.5, 0.4, 0.15, 0.15)), 'birds fill the middle').toBeGreaterThan(3);
  expect(birdsIn(patch(at, 0.06, 0.1, 0.05, 0.08)), 'and keep together').toBe(0);
  expect(text).toMatch(/ms a step/);
}
