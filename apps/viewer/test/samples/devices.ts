import { expect } from 'vitest';
import { contrast, patch } from '../sample-support/measures.js';

export default function check({ at, text }) {
  const [red, , blue] = at(0.5, 0.27);
  expect(blue, 'the pawn is at its start').toBeGreaterThan(2 * red);
  const keys = patch(at, 0.3, 0.7, 0.2, 0.08);
  expect(contrast(keys), 'the keys stand out from their case').toBeGreaterThan(100);
  expect(
    keys.filter(([r, , b]) => r > b + 40),
    'and none is lit',
  ).toEqual([]);
  expect(text).toMatch(/Last used: none.*spin\s+Left Shift \+ Space/s);
}
