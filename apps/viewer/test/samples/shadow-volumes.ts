import { expect } from 'vitest';

export const scale = 2;

export default function check({ at }) {
  const red = (x, y) => at(x, y)[0];
  expect(red(0.3, 0.27), 'the knot shades the wall').toBeLessThan(red(0.25, 0.27) - 50);
  expect(red(0.36, 0.25), 'light comes through its loop').toBeGreaterThan(red(0.3, 0.27) + 50);

  // A line beside the fence crosses its bars' shadows.
  const line = Array.from({ length: 180 }, (_, i) => red(0.2, 0.55 + i / 400));
  const drops = line.map((value, i) => value < line[i - 3] - 45);
  const edges = drops.filter((drop, i) => drop && !drops[i - 1]);
  expect(edges.length, 'each begins within three pixels').toBeGreaterThanOrEqual(4);
}
