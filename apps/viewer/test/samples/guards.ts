import { expect } from 'vitest';

export const scale = 2;

export default function check({ picture, text }) {
  let green = 0;
  for (let i = 0; i < picture.data.length; i += 4) {
    const [r, g, b] = picture.data.subarray(i, i + 3);
    green += g > 130 && g > r + 35 && g > b + 15;
  }
  expect(green, 'the guards on patrol have green cones').toBeGreaterThan(4000);
  expect(text).toContain('Guards: patrol, patrol, patrol. Camera: overview. Music: lullaby.');
}
