import type { Brush, Figure } from '../kit/figure.js';
import { mixPaints } from '../kit/paints.js';
import {
  ball,
  band,
  block,
  hoop,
  lathe,
  mirror,
  place,
  QUARTER,
  rod,
  times,
  warp,
  type Shape,
} from '../kit/shapes.js';
import { ANKLE_HEIGHT, FOREARM, LEG_BONE, SIDES, UPPER_ARM } from './rig.js';

/** A brush that moves each shape first. */
export const through =
  (brush: Brush, move: (shape: Shape) => Shape): Brush =>
  (paint, ...shapes) =>
    brush(paint, ...shapes.map(move));

const hinge = (radius: number, half: number): Shape =>
  place(rod(8, radius, -half, half), [0, 0, 0], [0, 0, QUARTER]);

/** It hangs from the elbow. */
export function paintGauntlet(brush: Brush, sides: number): void {
  const { enamel, brass } = mixPaints();
  brush(enamel, lathe(sides, [0.05, -0.03, 0.08, -0.07, 0.102, -0.17, 0.1, 0.04 - FOREARM]));
  brush(brass, band(sides, 0.114, 0.06, -FOREARM - 0.005, 0.055 - FOREARM));
}

/** A right fist that points along -Z from the wrist, closed about an upright grip. */
export function paintFist(brush: Brush): void {
  const { iron, steel } = mixPaints();
  brush(iron, place(block(0.125, 0.145, 0.15, 0.03), [0.008, 0, -0.055]));
  const finger = block(0.135, 0.046, 0.075, 0.014);
  brush(
    steel,
    ...times(3, (i) => place(finger, [0, (i - 1) * 0.049, -0.135 + 0.006 * Math.abs(i - 1)])),
  );
  brush(steel, place(block(0.045, 0.05, 0.11, 0.014), [-0.068, 0.045, -0.075], [-0.2, 0, 0]));
}

export function paintLimbs(figure: Figure): void {
  const { enamel, brass, iron, steel } = mixPaints();
  for (const [side, sign] of SIDES) {
    const on = (joint: string): Brush =>
      through(figure.brush(`${joint}.${side}`), (shape) => (sign < 0 ? mirror(shape) : shape));

    const pauldron = through(on('shoulder'), (shape) =>
      place(shape, [-0.015, 0.005, 0], [0, 0, -0.55]),
    );
    pauldron(enamel, lathe(12, [0.15, 0, 0.14, 0.06, 0.105, 0.11, 0.05, 0.138, 0, 0.143]));
    pauldron(
      brass,
      band(12, 0.166, 0.04, -0.03, 0.015),
      lathe(6, [0.036, 0.13, 0.028, 0.16, 0, 0.168]),
    );
    on('arm')(iron, ball(8, 0.085), rod(8, 0.048, -UPPER_ARM, 0));
    on('forearm')(steel, hinge(0.058, 0.06));
    paintGauntlet(on('forearm'), 10);
    paintFist(on('hand'));

    on('thigh')(iron, lathe(8, [0.055, -LEG_BONE, 0.095, -0.06, 0.07, 0.05]));
    const shin = on('shin');
    shin(steel, hinge(0.066, 0.078));
    shin(brass, place(ball(8, 0.072), [0, 0, -0.045], undefined, [0.95, 1.1, 0.8]));
    shin(enamel, lathe(10, [0.06, -0.04, 0.092, -0.085, 0.118, -0.22, 0.1, -0.25]));
    shin(brass, hoop(10, 0.116, 0.04, -0.235));

    const foot = through(on('foot'), (shape) => place(shape, [0, -ANKLE_HEIGHT, -0.055]));
    const slope = ([x, y, z]: readonly number[]) => [x, y * (1 + Math.min(z, 0) * 1.5), z] as const;
    foot(iron, place(block(0.25, 0.05, 0.38, 0.018), [0, 0.025, 0]));
    foot(iron, warp(place(block(0.21, 0.15, 0.31, 0.05), [0, 0.09, 0.02]), slope));
    foot(
      brass,
      place(
        lathe(10, [0.122, 0, 0.112, 0.05, 0.07, 0.092, 0, 0.105]),
        [0, 0.045, -0.085],
        undefined,
        [1, 1, 0.9],
      ),
    );
  }
}
