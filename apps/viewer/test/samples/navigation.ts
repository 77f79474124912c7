import { expect } from 'vitest';

export const scale = 2;

export default function check({ picture, text }) {
  let [mesh, path] = [0, 0];
  for (let i = 0; i < picture.data.length; i += 4) {
    const [r, g, b] = picture.data.subarray(i, i + 3);
    mesh += g > r + 20 && Math.abs(b - g) < 25 && g > 110;
    path += r > 230 && g < 100 && b > 80 && b < 140;
  }
  expect(mesh, 'the mesh lies over the floors').toBeGreaterThan(5000);
  expect(path, 'the red runner has a path').toBeGreaterThan(40);
  expect(text).toMatch(/\d+ polygons, [1-9]\d* links\. Runners: .*moving/);
}
