import { expect } from 'vitest';

export const scale = 2;

export default function check({ at, stats }) {
  expect(stats.meshes).toBe(3);
  // Down the flat wall, below the light, each course has a lit upper edge and a dark lower one.
  const column = Array.from({ length: 180 }, (_, i) => at(0.33, 0.52 + i / 400)[0]);
  const darkEdges = column.flatMap((red, i) =>
    red < column[i - 8] - 25 && red === Math.min(...column.slice(i - 8, i + 8)) ? [i] : [],
  );
  expect(darkEdges.length).toBeGreaterThanOrEqual(3);
  for (const i of darkEdges.slice(0, 3))
    expect(Math.max(...column.slice(i, i + 10)), 'a lit edge follows').toBeGreaterThan(
      column[i - 8],
    );
  expect(at(0.64, 0.48)[1], 'the ball is lit on one side').toBeGreaterThan(at(0.85, 0.6)[1] + 80);
}
