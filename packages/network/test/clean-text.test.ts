import { expect, test } from 'vitest';
import { cleanText } from '../src/index.js';

test('cleanText drops controls and turns of direction, and cuts between characters', () => {
  expect(cleanText(' a\n\u202eb\u0000 ', 10)).toBe('ab');
  expect(cleanText('😀😀😀', 2)).toBe('😀😀');
});
