import { expect } from 'vitest';
import { countColor, pixelsIn } from '../sample-support/regions.js';

export const scale = 2;

export default function check({ at, picture, stats }) {
  expect(stats.triangles, 'the fountain has 20,000 drops').toBeGreaterThan(40_000);
  expect(stats.draws, 'sprites and particles share draws').toBeLessThanOrEqual(12);
  const [core, tip] = [at(0.31, 0.69), at(0.31, 0.56)];
  expect(core[1], 'flames add up to yellow').toBeGreaterThan(200);
  expect(tip[0], 'and redden as they rise').toBeGreaterThan(tip[1] + 50);
  expect(at(0.31, 0.3)[0], 'smoke greys the sky').toBeGreaterThan(at(0.52, 0.1)[0] + 20);
  const drops = pixelsIn(picture, [0.58, 0.2, 0.84, 0.6]).filter(([, green]) => green > 140);
  expect(drops.length, 'water hangs above the basin').toBeGreaterThan(3000);
  expect(at(0.935, 0.42)[2], 'a tree hides the sky').toBeLessThan(at(0.88, 0.25)[2] - 15);
  const [facing, edgeOn] = [0.173, 0.5].map((x) =>
    countColor(picture, [x - 0.04, 0.83, x + 0.04, 0.96], 0xffd24a),
  );
  expect(edgeOn).toBeGreaterThan(10);
  expect(facing, 'each star shows its own frame').toBeGreaterThan(edgeOn * 3);
}
