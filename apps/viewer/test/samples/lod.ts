import { expect } from 'vitest';

export default function check({ at, stats, text }) {
  expect(stats.draws, 'the floor, the white knot, and a draw for each level').toBeLessThanOrEqual(
    8,
  );
  expect(stats.meshes).toBeGreaterThan(1000);
  expect(stats.triangles / stats.meshes, 'of 8,192 for each knot').toBeLessThan(100);
  expect(text, 'the white knot is part of the way down').toContain('902 of 8192');
  const [near, far] = [at(0.05, 0.75), at(0.3, 0.165)];
  expect(near[0], 'a near knot has a fine level, in orange').toBeGreaterThan(near[2] + 80);
  expect(far[2], 'far ones are billboards, in blue').toBeGreaterThan(far[0] + 20);
}
