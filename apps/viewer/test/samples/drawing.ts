import { expect } from 'vitest';
import { countColor, pixelsIn } from '../sample-support/regions.js';

export const scale = 2;

export default function check({ picture, stats }) {
  // The floor, the ring and five batches, for the camera and four cascades; then lines and points.
  expect(stats.draws, 'loose triangles share draws').toBeLessThanOrEqual(7 * 5 + 3);
  const ring = pixelsIn(picture, [0.3, 0.1, 0.7, 0.7]).filter(
    (pixel) => Math.max(...pixel) - Math.min(...pixel) > 80,
  );
  const hues = {
    red: ([r, g, b]) => r > g * 2 && r > b * 2,
    yellow: ([r, g, b]) => r > g && g > b * 2,
    green: ([r, g, b]) => g > r * 2 && g > b * 1.2,
    blue: ([r, g, b]) => b > g && g > r * 2,
    violet: ([r, g, b]) => b > r && r > g,
  };
  for (const [name, test] of Object.entries(hues))
    expect(ring.filter(test).length, `the ring has ${name} triangles`).toBeGreaterThan(300);

  const count = (box, color, tolerance) => countColor(picture, box, color, tolerance);
  expect(count([0.05, 0.2, 0.25, 0.35], 0xf040b0, 50), 'the line ends pink').toBeGreaterThan(100);
  expect(count([0.05, 0.55, 0.25, 0.7], 0x20d0ff, 50), 'and starts cyan').toBeGreaterThan(100);
  expect(count([0.05, 0.2, 0.25, 0.7], 0xffffff), 'points lie along it').toBeGreaterThan(400);
  expect(count([0.18, 0.7, 0.33, 0.92], 0x3ddc97), 'a sphere').toBeGreaterThan(200);
  expect(count([0.74, 0.62, 0.98, 0.86], 0xff8a50), 'a frustum').toBeGreaterThan(200);
}
