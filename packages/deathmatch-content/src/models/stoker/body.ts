import type { Figure } from '../kit/figure.js';
import { mixPaints } from '../kit/paints.js';
import {
  around,
  ball,
  band,
  block,
  forward,
  hoop,
  lathe,
  loft,
  pipe,
  place,
  QUARTER,
  rod,
  TAU,
  times,
  warp,
  type Point,
  type Shape,
} from '../kit/shapes.js';
import { through } from './limbs.js';

const ROUND = 16;

const rivet = (radius: number, y: number): Shape =>
  forward(lathe(4, [0.02, -0.004, 0, 0.017]), [0, y, -radius]);

/** A pot-bellied stove, with its fire door in front and its flues behind. */
export function paintBoiler(figure: Figure): void {
  const { enamel, brass, iron, steel, ivory, soot, fire } = mixPaints();
  figure.brush('hips')(iron, lathe(10, [0.08, -0.11, 0.19, -0.05, 0.21, 0.08]));

  const chest = figure.brush('chest');
  chest(
    enamel,
    lathe(
      ROUND,
      [0.2, -0.25, 0.3, -0.17, 0.352, -0.05, 0.365, 0.07, 0.345, 0.19, 0.29, 0.3, 0.2, 0.37],
    ),
  );
  chest(brass, lathe(ROUND, [0.24, -0.245, 0.3, -0.215, 0.335, -0.15, 0.31, -0.135]));
  chest(steel, ...around(8, rivet(0.312, -0.18), TAU / 16));
  chest(brass, band(ROUND, 0.245, 0.06, 0.325, 0.385));
  chest(iron, rod(10, 0.16, 0.36, 0.45));

  const door = through(chest, (shape) => forward(shape, [0, 0.055, -0.3]));
  door(
    brass,
    lathe(ROUND, [0.205, -0.03, 0.2, 0.075, 0.178, 0.098, 0.152, 0.09, 0.145, 0.02], true),
  );
  door(fire, lathe(12, [0.156, 0.05, 0.09, 0.074, 0, 0.082]));
  door(
    iron,
    ...[-1, 0, 1].map((i) =>
      place(
        rod(4, 0.017, -0.155 + 0.02 * i * i, 0.155 - 0.02 * i * i),
        [i * 0.072, 0.09, 0],
        [QUARTER, 0, 0],
      ),
    ),
  );
  door(iron, place(block(0.05, 0.07, 0.12, 0.012), [0.208, 0.035, 0]));

  const gauge = through(chest, (shape) => place(shape, [-0.195, 0.245, -0.235], [-1.1, 0.65, 0]));
  gauge(brass, lathe(8, [0.056, -0.02, 0.052, 0.035]));
  gauge(ivory, rod(8, 0.04, 0, 0.04));
  gauge(soot, place(rod(4, 0.006, 0, 0.036), [0, 0.042, 0], [QUARTER, 0.7, 0]));

  // The vent shows a stoker's heat from behind, too.
  chest(iron, place(block(0.42, 0.36, 0.2, 0.05), [0, 0.06, 0.32]));
  chest(
    fire,
    ...times(3, (i) =>
      place(rod(4, 0.021, -0.11, 0.11), [0, i * 0.07 - 0.015, 0.412], [0, 0, QUARTER]),
    ),
  );
  chest(iron, place(pipe(8, [0.2, 0.31, 0.06, 0.4, 0.33, 0.06, 0.68, 0.33, 0.06]), [-0.15, 0, 0]));
  chest(brass, place(band(8, 0.074, 0.03, 0.4, 0.45), [-0.15, 0, 0.33]));
  const chimney = figure.brush('chimney');
  chimney(brass, lathe(8, [0.062, -0.13, 0.095, -0.04, 0.09, 0]));
  chimney(fire, rod(8, 0.066, -0.02, 0.005));
  figure.brush('lid')(iron, place(lathe(8, [0.096, 0.008, 0.07, 0.03, 0, 0.045]), [0, 0, -0.08]));
  chest(
    brass,
    place(
      pipe(8, [0.2, 0.31, 0.04, 0.43, 0.32, 0.04, 0.5, 0.35, 0.042, 0.55, 0.42, 0.058]),
      [0.15, 0, 0],
    ),
  );
}

/** Bends a shape that faces -Z around the head. */
const wrap = (shape: Shape, radius: number): Shape =>
  warp(shape, ([x, y, z]) => [
    Math.sin(x / radius) * (radius - z),
    y,
    -Math.cos(x / radius) * (radius - z),
  ]);

/** A strip with round ends, in enough slices to be wrapped. */
function strip(half: number, height: number, depth: number): Shape {
  const slices = [
    [-1, 0.35],
    [-0.92, 0.75],
    [-0.75, 1],
    [-0.4, 1],
    [-0.13, 1],
    [0.13, 1],
    [0.4, 1],
    [0.75, 1],
    [0.92, 0.75],
    [1, 0.35],
  ];
  return loft(
    slices.map(([along, size]): Point[] => {
      const [x, y] = [along * half, (size * height) / 2];
      return [
        [x, -y, 0.04],
        [x, -y, -depth],
        [x, y, -depth],
        [x, y, 0.04],
      ];
    }),
  );
}

/** A domed helmet with a peak, and two eyes in a dark visor. */
export function paintHead(figure: Figure): void {
  const { enamel, brass, iron, soot, eye } = mixPaints();
  const head = through(figure.brush('head'), (shape) =>
    place(shape, [0, 0, 0], undefined, [1.1, 1, 1]),
  );
  head(
    enamel,
    lathe(
      ROUND,
      [0.15, -0.02, 0.2, 0.02, 0.21, 0.11, 0.205, 0.2, 0.172, 0.275, 0.1, 0.33, 0, 0.345],
    ),
  );
  head(brass, place(wrap(strip(0.25, 0.175, 0.012), 0.208), [0, 0.112, 0]));
  head(soot, place(wrap(strip(0.228, 0.135, 0.02), 0.208), [0, 0.112, 0]));
  for (const sign of [-1, 1]) {
    const lens = place(
      forward(lathe(10, [0.041, -0.01, 0.03, 0.008, 0, 0.012])),
      [0, 0, 0],
      undefined,
      [1, 1.2, 1],
    );
    // The inner corners are cut down, for a look of resolve.
    const keen = warp(lens, ([x, y, z]) => [
      x + sign * 0.078,
      Math.min(y, 0.034 + sign * x * 0.35 + y * 0.05),
      z,
    ]);
    head(eye, place(wrap(keen, 0.231), [0, 0.112, 0]));
    const ear = through(head, (shape) =>
      place(shape, [sign * 0.195, 0.115, 0.015], [0, 0, -sign * QUARTER]),
    );
    ear(brass, lathe(10, [0.078, 0, 0.072, 0.035, 0.05, 0.045]));
    ear(iron, rod(6, 0.032, 0.03, 0.062));
  }
  const peak = warp(hoop(ROUND, 0.212, 0.04), ([x, y, z]) => [
    x,
    y,
    z < 0 && Math.hypot(x, z) > 0.21 ? z * 1.22 : z,
  ]);
  head(brass, place(peak, [0, 0.215, 0], [0.06, 0, 0]));
  head(
    brass,
    place(
      pipe(
        4,
        [
          0.22, -0.19, 0.022, 0.295, -0.155, 0.03, 0.345, -0.075, 0.036, 0.355, 0.02, 0.036, 0.32,
          0.12, 0.03, 0.22, 0.2, 0.02,
        ],
      ),
      [0, 0, 0],
    ),
  );
  head(brass, place(ball(6, 0.028), [0, 0.392, -0.02]));
}
