import { expect } from 'vitest';
import { countColor, pixelsIn } from '../sample-support/regions.js';

const LEFTS = [0.04, 0.35, 0.67];
const cell = (i) => [LEFTS[i % 3], i < 3 ? 0.03 : 0.51, LEFTS[i % 3] + 0.3, i < 3 ? 0.42 : 0.89];

export const scale = 2;

export default function check({ picture }) {
  expect(countColor(picture, cell(0), 0xffd76a), 'points').toBeGreaterThan(800);
  const [wire, outline] = [1, 2].map(
    (i) => pixelsIn(picture, cell(i)).filter(([, green]) => green > 130).length,
  );
  expect(outline).toBeGreaterThan(1000);
  expect(wire, 'the wire has the diagonals too').toBeGreaterThan(outline * 1.3);

  // The share of a solid's pixels that are just like the one before.
  const [unlit, flat, smooth] = [3, 4, 5].map((i) => {
    const solid = pixelsIn(picture, cell(i)).filter(([red, , blue]) => red > blue + 40);
    return solid.filter((pixel, at) => `${pixel}` === `${solid[at - 1]}`).length / solid.length;
  });
  expect(countColor(picture, cell(3), 0xff8552, 1), 'unlit is its colour').toBeGreaterThan(12_000);
  expect(unlit).toBeGreaterThan(0.95);
  expect(flat, 'facets are even').toBeGreaterThan(0.6);
  expect(flat, 'and differ').toBeLessThan(0.92);
  expect(smooth, 'smooth light changes all the way').toBeLessThan(flat - 0.2);
}
