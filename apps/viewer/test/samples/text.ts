import { expect } from 'vitest';
import { countColor } from '../sample-support/regions.js';

export const scale = 2;

export default function check({ picture }) {
  const count = (box, color) => countColor(picture, box, color);
  const rows = [
    ['the title', 0.06, 0xffffff],
    ['Arabic', 0.19, 0xffd27a],
    ['Hebrew', 0.3, 0x9be7a8],
    // With no font for them they are boxes, which some fonts draw too thin to reach their colour.
    ['Chinese and Korean', 0.39, 0x8fd0ff, 4],
    ['Vietnamese and Russian', 0.48, 0xffa8c8],
    ['the clock', 0.85, 0x7dffd0],
  ];
  for (const [name, top, color, least = 40] of rows) {
    expect(count([0.03, top, 0.45, top + 0.1], color), `${name} has its row`).toBeGreaterThan(
      least,
    );
    expect(count([0, 0, 0.03, 1], color), `${name} keeps the margin`).toBe(0);
  }
  const sign = [0.55, 0.21, 0.93, 0.49];
  expect(count(sign, 0xffffff), 'letters lie on the sign').toBeGreaterThan(600);
  expect(count(sign, 0x137562), 'which shows between them').toBeGreaterThan(15_000);
  const aboveRedBall = [0.84, 0.67, 0.93, 0.73];
  expect(count(aboveRedBall, 0xffffff), 'a name follows its ball').toBeGreaterThan(30);
  expect(count(aboveRedBall, 0x000000), 'with a dark rim').toBeGreaterThan(60);
}
