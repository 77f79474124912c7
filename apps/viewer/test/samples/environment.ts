import { expect } from 'vitest';

export const scale = 2;

export default function check({ at }) {
  const warmth = (x, y) => at(x, y)[0] - at(x, y)[2];
  expect(warmth(0.5, 0.02), 'the sky is blue').toBeLessThan(-60);
  expect(warmth(0.5, 0.97), 'the ground is sand').toBeGreaterThan(20);
  expect(warmth(0.155, 0.45), 'a mirror shows the sky above').toBeLessThan(0);
  expect(warmth(0.155, 0.55), 'and the ground below').toBeGreaterThan(20);

  const sharpest = (x) => {
    const blues = Array.from({ length: 32 }, (_, i) => at(x, 0.44 + i / 400)[2]);
    return Math.max(...blues.slice(2).map((blue, i) => Math.abs(blue - blues[i])));
  };
  expect(sharpest(0.85), 'roughness blurs the horizon').toBeLessThan(sharpest(0.155) / 3);
  expect(at(0.84, 0.72)[0], 'the sun lights matte paint').toBeGreaterThan(at(0.9, 0.86)[0] + 40);
}
