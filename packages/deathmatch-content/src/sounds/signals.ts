import { CHIME, chimes, GLASS, horn, note, recipe } from './recipe.js';
import type { Track } from './track.js';

/** Seconds for a quaver. There are eight to a bar. */
const QUAVER = 0.25;
/** D minor, B flat, F and C, for two bars each: the root, and a music box's figure over it. */
const CHORDS = [
  [0, [12, 19, 24, 27, 26, 19, 24, 15]],
  [-4, [8, 15, 20, 24, 27, 24, 20, 15]],
  [3, [10, 15, 19, 22, 27, 22, 19, 15]],
  [-2, [10, 17, 22, 26, 24, 22, 17, 14]],
] as const;

function theme(track: Track): void {
  CHORDS.forEach(([root, figure], chord) => {
    const start = chord * 16 * QUAVER;
    for (const each of [root - 12, root - 5]) {
      track.tone(
        { at: start - QUAVER + 64 * QUAVER, seconds: 5, attack: 1.6, from: note(each), gain: 0.13 },
        1.1,
      );
    }
    for (let i = 0; i < 16; i++) {
      const at = start + i * QUAVER;
      if (i % 8 !== 5 && i !== 15) {
        track.strike(
          { at, seconds: 1.1, from: note(figure[i % 8]), gain: i % 4 ? 0.15 : 0.24 },
          CHIME.slice(0, 3),
        );
      }
      if ([0, 3, 6].includes(i % 8))
        track.tone({ at, seconds: 0.7, attack: 0.008, from: note(root - 24), gain: 0.5 }, 1.8);
      if (i % 4 === 0) track.tone({ at, seconds: 0.2, from: 130, to: 42, gain: 0.4 });
      if (i % 4 === 2)
        track.hiss({ at, seconds: 0.16, attack: 0.008, from: 5500, gain: 0.07 }, 1.5);
    }
  });
}

export const SIGNALS = {
  countdown: recipe('signal', 0.5, (track) => chimes(track, [7], 0, 0.5)),
  'match-start': recipe('signal', 1.4, (track) => {
    chimes(track, [12, 19], 0, 1.3);
    horn(track, [-12, -5, 0], 0, 1.4);
  }),
  victory: recipe('signal', 2.6, (track) => {
    [-5, 0, 4].forEach((each, i) => horn(track, [each, each - 12], i * 0.17, 0.35));
    horn(track, [-12, 0, 4, 7], 0.51, 2.05);
    chimes(track, [7, 12, 16, 19, 24, 28], 0.17, 1.5);
  }),
  defeat: recipe('signal', 2.6, (track) => {
    [3, 2].forEach((each, i) => horn(track, [each, each - 12], i * 0.36, 0.65));
    horn(track, [-24, -12, -9, 0], 0.72, 1.85);
  }),
  chat: recipe('menu', 0.3, (track) => chimes(track, [19, 22], 0.07, 0.22)),
  hover: recipe('menu', 0.07, (track) => track.strike({ seconds: 0.07, from: note(31) }, GLASS)),
  accept: recipe('menu', 0.3, (track) => chimes(track, [12, 19], 0.05, 0.24)),
  back: recipe('menu', 0.3, (track) => chimes(track, [12, 7], 0.05, 0.24)),
  refuse: recipe('menu', 0.3, (track) => {
    for (const at of [0, 0.12])
      track.tone({ at, seconds: 0.17, attack: 0.005, from: note(-11) }, 2.5);
  }),
  theme: recipe('music', 64 * QUAVER, theme),
};
