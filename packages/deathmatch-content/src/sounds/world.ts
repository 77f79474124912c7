import {
  bubbles,
  chimes,
  gusts,
  horn,
  note,
  PLATE,
  recipe,
  tinkle,
  type Recipe,
} from './recipe.js';

/** An iron boot on stone. */
const step = (pitch: number): Recipe =>
  recipe('body', 0.16, (track) => {
    track.tone({ seconds: 0.11, from: 170 * pitch, to: 70 });
    track.hiss({ seconds: 0.06, from: 1500 * pitch, to: 700, gain: 0.4 });
    track.strike({ at: 0.008, seconds: 0.14, from: 430 * pitch, gain: 0.25 }, PLATE);
  });

export const WORLD = {
  'step-left': step(1),
  'step-right': step(1.13),
  jump: recipe('body', 0.3, (track) => {
    track.hiss({ seconds: 0.28, attack: 0.015, from: 1400, to: 4200, gain: 0.6 }, 2);
    track.tone({ seconds: 0.2, attack: 0.005, from: 130, to: 380 }, 1);
  }),
  land: recipe('event', 0.35, (track) => {
    track.tone({ seconds: 0.25, from: 150, to: 45 }, 1);
    track.hiss({ seconds: 0.12, from: 900, to: 300, gain: 0.6 });
    for (const at of [0, 0.05])
      track.strike({ at, seconds: 0.28, from: 290 + at * 1500, gain: 0.22 }, PLATE);
  }),
  splash: recipe('event', 0.9, (track) => {
    track.tone({ seconds: 0.2, attack: 0.008, from: 110, to: 260, gain: 0.7 });
    track.hiss({ seconds: 0.8, attack: 0.025, from: 2400, to: 800, gain: 0.6 }, 0.8);
    bubbles(track, 16, 0.75, 0.16);
  }),
  ember: recipe('event', 0.5, (track) => {
    track.hiss({ seconds: 0.3, attack: 0.03, from: 300, to: 1200, gain: 0.3 });
    chimes(track, [7, 12], 0.07, 0.42);
  }),
  'ember-large': recipe('event', 0.9, (track) => {
    track.hiss({ seconds: 0.7, attack: 0.08, from: 200, to: 1400, gain: 0.5 });
    chimes(track, [0, 7, 12, 16], 0.07, 0.68);
  }),
  plate: recipe('event', 0.6, (track) => {
    track.strike({ seconds: 0.15, from: note(0) }, PLATE);
    track.strike({ at: 0.1, seconds: 0.5, from: note(7) }, PLATE);
  }),
  cell: recipe('event', 0.5, (track) => {
    track.tone({ seconds: 0.2, attack: 0.01, from: 500, to: 2200, gain: 0.4 });
    chimes(track, [26, 31], 0.08, 0.4);
  }),
  weapon: recipe('event', 0.8, (track) => {
    for (const at of [0, 0.09]) track.strike({ at, seconds: 0.12, from: 380 + at * 2000 }, PLATE);
    track.tone(
      { at: 0.1, seconds: 0.65, attack: 0.15, from: note(0), to: note(24), gain: 0.4 },
      1.2,
      2,
    );
  }),
  overdrive: recipe('weapon', 1.7, (track) => {
    track.tone({ seconds: 0.6, attack: 0.3, from: 55, to: 294, gain: 0.5 }, 3);
    horn(track, [-24, -12, -5, 0, 7], 0.3, 1.4);
    tinkle(track, 16, 1.2, 0.12);
  }),
  'item-return': recipe('body', 0.6, (track) => {
    for (const each of [12, 19])
      track.tone({ seconds: 0.6, attack: 0.15, from: note(each) }, 0.5, 2);
  }),
  'door-start': recipe('event', 0.7, (track) => {
    track.strike({ seconds: 0.25, from: 190 }, PLATE);
    track.hiss({ at: 0.04, seconds: 0.65, attack: 0.08, from: 3800, to: 1500, gain: 0.25 }, 1.5);
  }),
  'door-move': recipe('ambience', 1, (track) => {
    gusts(track, 1, 10, 130, 380, 3);
    track.drone(73, 0.2, 8);
  }),
  'door-stop': recipe('event', 0.6, (track) => {
    track.tone({ seconds: 0.45, from: 110, to: 40 }, 1.5);
    track.hiss({ seconds: 0.25, from: 500, to: 150, gain: 0.7 });
    track.strike({ seconds: 0.55, from: 140, gain: 0.4 }, PLATE);
  }),
  lift: recipe('ambience', 1, (track) => {
    [110, 165, 220].forEach((hertz, i) => track.drone(hertz, 0.3 / (1 + i), 4));
    for (let i = 0; i < 8; i++)
      track.strike({ at: i / 8, seconds: 0.09, from: i % 2 ? 620 : 540, gain: 0.35 }, PLATE);
  }),
  button: recipe('event', 0.35, (track) => {
    track.strike({ seconds: 0.08, from: 700 }, PLATE);
    track.strike({ at: 0.09, seconds: 0.25, from: 330 }, PLATE);
  }),
  teleport: recipe('event', 1, (track) => {
    for (const from of [150, 226, 303])
      track.tone({ seconds: 0.7, attack: 0.06, from, to: from * 12, gain: 0.4 }, 1, 1.5);
    tinkle(track, 14, 0.65, 0.12);
  }),
  pad: recipe('event', 0.7, (track) => {
    track.tone({ seconds: 0.5, attack: 0.006, from: 80, to: 620 }, 1.5);
    track.hiss({ seconds: 0.7, attack: 0.04, from: 500, to: 4000, gain: 0.5 }, 1.5);
  }),
  brazier: recipe('ambience', 4, (track) => {
    gusts(track, 4, 16, 110, 420, 1);
    for (let i = 0; i < 46; i++) {
      const [at, from] = [4 * track.random(), 1200 * 4 ** track.random()];
      track.hiss({ at, from, seconds: 0.025, gain: 0.1 + track.random() ** 3 }, 2);
    }
  }),
  wind: recipe('ambience', 8, (track) => {
    gusts(track, 8, 5, 140, 420, 1.5);
    gusts(track, 8, 4, 420, 1000, 18);
  }),
};
