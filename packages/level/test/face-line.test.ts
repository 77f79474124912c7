import fc from 'fast-check';
import { expect, it } from 'vitest';
import { readMap } from '../src/map/index.js';

const outcome = (text) => {
  try {
    return readMap(text);
  } catch ({ code, line }) {
    return { code, line };
  }
};

const FACES = [
  '( 0 0 0 ) ( 1 0 0 ) ( 0 -1.5 0 ) wall 3 4 5 6 7',
  '( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) {bars [ 1 0 0 8 ] [ 0 -1 0 9 ] 0 1 2 3 4 5',
];
const WORDS = '-0 .5 5. - . 1e-16 +3 1.2.3 0x10 nan 1e999 0.10000000000000000555 ( ] } 1) "a" é';
const ODD = [...WORDS.split(' '), '', '1 2 3', '\n', '\n7', '//TX1', '// note\n', '/*a*/', ';x'];

it('reads a face with a line to itself as it does any other', () => {
  const changes = fc.array(fc.tuple(fc.nat(35), fc.constantFrom(...ODD)), { maxLength: 2 });
  const face = fc.tuple(fc.constantFrom(...FACES), changes).map(([line, edits]) => {
    const words = line.split(' ');
    for (const [at, word] of edits) words[Math.min(at, words.length)] = word;
    return words.join(' ');
  });
  fc.assert(
    fc.property(fc.array(face, { minLength: 1, maxLength: 2 }), (faces) => {
      const map = (space) =>
        `{\n"classname" "worldspawn"\n{\n${faces.map((each) => each.replace(' ', space)).join('\n')}\n}\n}`;
      // Only the scanner takes a no-break space.
      fc.pre(faces.every((each) => each.startsWith('( ')));
      expect(outcome(map(' '))).toEqual(outcome(map('\u00a0')));
    }),
    { numRuns: 600, seed: 1 },
  );
});
