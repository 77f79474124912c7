import { expect } from 'vitest';
import { hueOf } from '../sample-support/measures.js';

export const scale = 2;

export default function check({ at }) {
  expect(hueOf(at(0.235, 0.76)), 'the left view follows the red car').toBe('red');
  expect(hueOf(at(0.735, 0.76)), 'the right view follows the blue one').toBe('blue');
  expect(hueOf(at(0.347, 0.567)), 'which the left one sees ahead').toBe('blue');
  expect(hueOf(at(0.885, 0.18)), 'the map covers the sky').toBe('green');
  expect([at(0.934, 0.126), at(0.921, 0.085)].map(hueOf), 'and alone has markers').toEqual([
    'red',
    'blue',
  ]);
  // A badge starts 16 pixels into its own viewport.
  expect(at(17 / 640, 30 / 400)).toEqual([0xf0, 0x48, 0x38]);
  expect(at(337 / 640, 30 / 400)).toEqual([0x28, 0x80, 0xf8]);
  expect(at(335 / 640, 30 / 400)).toEqual(at(0.4, 0.1));
}
