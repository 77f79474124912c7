import { expect } from 'vitest';
import { hueOf } from '../sample-support/measures.js';

export default function check({ at, text }) {
  expect(text, 'the listener is in the zone of the room that it starts in').toContain('Study.');
  expect(hueOf(at(0.5, 0.44)), 'the horn is heard through the doorway').toBe('green');
  expect(hueOf(at(0.58, 0.647)), 'and the boiler through a wall').toBe('red');
}
