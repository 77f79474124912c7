import { bubbles, chimes, GLASS, gusts, horn, note, PLATE, recipe, tinkle } from './recipe.js';

export const COMBAT = {
  shot: recipe('weapon', 0.45, (track) => {
    track.tone({ seconds: 0.24, from: 240, to: 45, gain: 1.2 }, 1.2);
    track.hiss({ seconds: 0.12, from: 2600, to: 600, gain: 0.8 });
    track.tone({ seconds: 0.3, from: 2600, to: 380, gain: 0.35 }, 0.8, 1.41);
    track.hiss({ at: 0.02, seconds: 0.4, attack: 0.03, from: 6000, to: 2500, gain: 0.14 }, 4);
    track.strike({ at: 0.2, seconds: 0.08, from: 950, gain: 0.1 }, PLATE);
  }),
  'beam-start': recipe('weapon', 0.3, (track) => {
    track.tone({ seconds: 0.3, attack: 0.01, from: 150, to: 1400 }, 2, 2);
    track.hiss({ seconds: 0.25, attack: 0.01, from: 1500, to: 7000, gain: 0.5 }, 2);
  }),
  beam: recipe('beam', 1, (track) => {
    [-12, 0, 7, 12, 24, 31].forEach((each, i) =>
      track.drone(note(each), 0.4 / (1 + i * 0.5), 6 + i * 3),
    );
    gusts(track, 1, 12, 2800, 6000, 7);
    tinkle(track, 20, 1, 0.05);
  }),
  'beam-stop': recipe('event', 0.35, (track) => {
    track.tone({ seconds: 0.35, attack: 0.005, from: 600, to: 70 }, 1.5, 2);
    track.hiss({ seconds: 0.3, from: 5000, to: 1200, gain: 0.3 }, 3);
  }),
  empty: recipe('body', 0.2, (track) => {
    for (const at of [0, 0.07]) track.strike({ at, seconds: 0.08, from: 780 - at * 2500 }, PLATE);
  }),
  switch: recipe('body', 0.35, (track) => {
    track.hiss({ seconds: 0.16, attack: 0.05, from: 900, to: 2600, gain: 0.3 }, 3);
    track.strike({ at: 0.14, seconds: 0.16, from: 520 }, PLATE);
  }),
  impact: recipe('event', 0.55, (track) => {
    track.hiss({ seconds: 0.1, from: 3500, to: 1200 });
    track.tone({ seconds: 0.14, from: 190, to: 70, gain: 0.8 });
    tinkle(track, 9, 0.25, 0.22);
  }),
  hurt: recipe('weapon', 0.5, (track) => {
    track.strike({ seconds: 0.45, from: 233 }, PLATE);
    track.hiss({ seconds: 0.06, from: 1800, gain: 0.7 });
    track.hiss({ at: 0.03, seconds: 0.45, attack: 0.04, from: 5500, to: 3500, gain: 0.25 }, 2);
  }),
  hit: recipe('signal', 0.16, (track) => track.strike({ seconds: 0.16, from: note(24) }, GLASS)),
  score: recipe('signal', 0.8, (track) => chimes(track, [19, 24, 31], 0.06, 0.65)),
  freeze: recipe('weapon', 1.3, (track) => {
    track.tone({ seconds: 0.7, attack: 0.01, from: 330, to: 50, gain: 0.7 }, 2);
    for (let i = 0; i < 22; i++) {
      const from = 900 * 1.09 ** i * (0.8 + 0.4 * track.random());
      track.hiss({ at: 0.42 * (i / 22) ** 0.7, seconds: 0.04, from, gain: 0.55 }, 5);
    }
    track.strike({ at: 0.42, seconds: 0.85, from: note(26), gain: 0.55 }, GLASS);
    track.tone({ at: 0.42, seconds: 0.25, from: 150, to: 60 });
  }),
  shatter: recipe('weapon', 1.2, (track) => {
    track.tone({ seconds: 0.25, from: 170, to: 45 });
    track.hiss({ seconds: 0.35, from: 4500, to: 1500, gain: 0.9 }, 0.7);
    tinkle(track, 40, 0.85, 0.25);
  }),
  thaw: recipe('event', 1.1, (track) => {
    track.hiss({ seconds: 1, attack: 0.2, from: 6000, to: 2200, gain: 0.3 }, 2);
    bubbles(track, 9, 0.6, 0.25);
    track.tone(
      { at: 0.2, seconds: 0.85, attack: 0.25, from: note(-12), to: note(0), gain: 0.5 },
      1.5,
    );
  }),
  spawn: recipe('event', 0.9, (track) => {
    track.hiss({ seconds: 0.6, attack: 0.08, from: 180, to: 1100, gain: 0.8 });
    horn(track, [-12, -5, 0], 0.05, 0.85);
  }),
};
