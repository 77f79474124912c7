import type { ModelData } from '@zfx/assets';
import { Figure, type Brush, type Posture } from './kit/figure.js';
import { mixPaints } from './kit/paints.js';
import {
  around,
  band,
  block,
  forward,
  hoop,
  lathe,
  pipe,
  place,
  QUARTER,
  rod,
  shard,
  TAU,
  times,
  turnOf,
  type Point,
} from './kit/shapes.js';
import { jolt } from './stoker/actions.js';
import { paintFist, paintGauntlet, through } from './stoker/limbs.js';
import { FOREARM, GRIP } from './stoker/rig.js';

export type Weapon = 'thrower' | 'beam';

/** The barrel's height over the middle of the grip. */
const BORE = 0.16;
/** Where the grip is held, in the camera's space. */
const HELD: Point = [0.4, -0.44, -0.88];

/** Brushes whose Y runs down the barrel, and whose Z is up. */
type Barrel = (fixed: Brush, spinning: Brush, sides: number) => void;

/** A blunderbuss, fed from a revolving drum of icicles. */
const thrower: Barrel = (fixed, spinning, sides) => {
  const { brass, iron, navy, steel, frost } = mixPaints();
  fixed(navy, lathe(sides, [0.04, -0.155, 0.075, -0.125, 0.092, -0.07, 0.092, 0.06]));
  fixed(
    brass,
    lathe(sides, [0.02, -0.185, 0.042, -0.175, 0.048, -0.145]),
    band(sides, 0.1, 0.03, -0.075, -0.045),
  );
  fixed(iron, rod(sides, 0.05, 0.05, 0.42));
  fixed(
    brass,
    lathe(
      sides,
      [0.058, 0.33, 0.062, 0.41, 0.08, 0.47, 0.118, 0.52, 0.112, 0.535, 0.06, 0.49, 0.04, 0.42],
      true,
    ),
  );
  fixed(frost, place(shard(0.04, 0.17), [0, 0.41, 0]));
  fixed(steel, place(block(0.022, 0.11, 0.04, 0.007), [0, -0.01, 0.1]));
  spinning(brass, lathe(sides, [0.1, 0.055, 0.122, 0.07, 0.122, 0.095, 0.1, 0.105]));
  spinning(brass, lathe(sides, [0.116, 0.255, 0.116, 0.28, 0.06, 0.325]));
  spinning(frost, ...around(6, place(rod(6, 0.03, 0.1, 0.26), [0, 0, 0.078])));
  spinning(iron, ...around(6, place(rod(4, 0.011, 0.1, 0.26), [0, 0, 0.103]), TAU / 12));
};

/** A long coil about a tube of frost, which three claws bring to a point. */
const beam: Barrel = (fixed, spinning, sides) => {
  const { brass, iron, ivory, steel, frost } = mixPaints();
  fixed(ivory, lathe(sides, [0.03, -0.19, 0.07, -0.14, 0.088, -0.04, 0.08, 0.08, 0.055, 0.13]));
  fixed(brass, band(sides, 0.094, 0.03, -0.05, -0.015), lathe(sides, [0, -0.23, 0.036, -0.18]));
  fixed(frost, rod(8, 0.034, 0.12, 0.5));
  fixed(brass, ...times(5, (i) => hoop(sides, 0.068 - i * 0.004, 0.028, 0.17 + i * 0.065)));
  fixed(iron, place(block(0.04, 0.46, 0.035, 0.01), [0, 0.27, -0.075]));
  for (const x of [-0.088, 0.088]) {
    fixed(frost, place(rod(6, 0.024, -0.08, 0.06), [x, 0, 0.05]));
    fixed(steel, ...[-0.11, 0.055].map((y) => place(rod(8, 0.032, y, y + 0.035), [x, 0, 0.05])));
  }
  spinning(iron, lathe(sides, [0.04, 0.47, 0.064, 0.49, 0.04, 0.53]));
  spinning(
    steel,
    ...around(
      3,
      pipe(4, [0.49, 0.045, 0.018, 0.56, 0.1, 0.024, 0.65, 0.09, 0.017, 0.73, 0.035, 0.004]),
    ),
  );
  spinning(frost, lathe(6, [0, 0.53, 0.036, 0.59, 0, 0.69]));
};

const DESIGNS = {
  thrower: { barrel: thrower, length: 0.56, kick: 1, seconds: 0.3, spin: TAU / 6 },
  beam: { barrel: beam, length: 0.72, kick: 0.15, seconds: 0.12, spin: TAU / 3 },
};

function addWeapon(figure: Figure, weapon: Weapon, sides: number): void {
  const { brass, iron } = mixPaints();
  const { barrel, length } = DESIGNS[weapon];
  const grip = figure.joint('grip', 'root', [0, 0, 0]);
  const spinner = figure.joint('spinner', 'grip', [0, BORE, 0]);
  figure.joint('muzzle', 'grip', [0, BORE, -length]);
  grip(iron, place(block(0.05, 0.22, 0.065, 0.014), [0, 0.01, 0]));
  grip(brass, place(block(0.07, 0.03, 0.09, 0.01), [0, -0.1, 0]));
  const fixed = through(grip, (shape) => forward(shape, [0, BORE, 0]));
  barrel(
    fixed,
    through(spinner, (shape) => forward(shape)),
    sides,
  );
}

/** Its origin is the middle of the grip, for a stoker's `socket`. */
export function buildWeapon(weapon: Weapon): ModelData {
  const figure = new Figure(weapon);
  addWeapon(figure, weapon, 10);
  const { seconds, spin } = DESIGNS[weapon];
  figure.clip('fire', seconds, 2, (share) => ({ spinner: { turn: turnOf([0, 0, share * spin]) } }));
  return figure.finish();
}

/** A forearm and its fist, with the wrist at the origin and the elbow behind it. */
function addArm(brush: Brush, bend: Point): void {
  const { iron, steel } = mixPaints();
  paintFist(brush);
  const arm = through(brush, (shape) =>
    place(place(shape, [0, FOREARM, 0]), [0, 0, 0], [QUARTER + bend[0], bend[1], 0]),
  );
  paintGauntlet(arm, 16);
  arm(steel, rod(10, 0.062, -0.05, 0.04));
  arm(iron, rod(10, 0.058, 0, 0.7));
  arm(steel, ...times(4, (i) => band(12, 0.074, 0.03, 0.07 + i * 0.07, 0.11 + i * 0.07)));
}

/** The weapon in both hands, as its owner sees it. Its origin is the camera. */
export function buildHeldWeapon(weapon: Weapon): ModelData {
  const figure = new Figure(`${weapon}-held`);
  addWeapon(figure, weapon, 18);
  const grip = figure.brush('grip');
  addArm(
    through(grip, (shape) => place(shape, [0, 0, -GRIP[2]])),
    [0.2, 0.25, 0],
  );
  addArm(
    through(grip, (shape) =>
      place(shape, [-0.085, 0.02, -0.3], [0.35, -0.75, 1.2], [-0.85, 0.85, 0.85]),
    ),
    [0, 0, 0],
  );

  const { kick, seconds, spin } = DESIGNS[weapon];
  const held = ([x, y, z]: Point, [pitch, yaw, roll]: Point): Posture => ({
    grip: {
      at: [HELD[0] + x, HELD[1] + y, HELD[2] + z],
      turn: turnOf([pitch + 0.03, yaw + 0.1, roll]),
    },
  });
  figure.rest(held([0, 0, 0], [0, 0, 0]));
  const sway =
    (size: number) =>
    (share: number): Posture => {
      const [side, dip] = [Math.sin(share * TAU) * size, Math.sin(share * 2 * TAU) * size];
      return held([0.014 * side, -0.009 * dip, 0], [0.008 * dip, 0.01 * side, -0.02 * side]);
    };
  figure.clip('idle', 4, 16, sway(0.3));
  figure.clip('run', 0.48, 16, sway(1));
  figure.clip('raise', 0.3, 8, (share) => {
    const low = (1 - share) ** 3;
    return held([0.05 * low, -0.3 * low, 0.1 * low], [-0.7 * low, 0, -0.3 * low]);
  });
  figure.clip('fire', seconds, 8, (share) => ({
    ...held([0, 0, 0.1 * kick * jolt(share, 0.125)], [0.1 * kick * jolt(share, 0.25), 0, 0]),
    spinner: { turn: turnOf([0, 0, share * spin]) },
  }));
  return figure.finish();
}
