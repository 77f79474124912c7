import type { ModelData } from '@zfx/assets';
import { Figure, type Posture } from './kit/figure.js';
import { mixPaints } from './kit/paints.js';
import {
  around,
  band,
  gem,
  hoop,
  lathe,
  pipe,
  place,
  QUARTER,
  rod,
  slab,
  TAU,
  turnOf,
} from './kit/shapes.js';

/** A live coal in a brass claw. */
export function buildEmber(): ModelData {
  const { brass, coal } = mixPaints();
  const figure = new Figure('ember');
  const brush = figure.brush();
  brush(coal, gem(6, [0, -0.16, 0.13, -0.07, 0.145, 0.03, 0.07, 0.15, 0, 0.28], 0.12));
  brush(brass, lathe(8, [0, -0.27, 0.04, -0.22, 0.025, -0.19, 0.07, -0.16]));
  brush(
    brass,
    ...around(
      3,
      pipe(4, [-0.18, 0.03, 0.022, -0.12, 0.14, 0.026, 0, 0.185, 0.022, 0.11, 0.15, 0.005]),
    ),
  );
  return figure.finish();
}

/** A lantern full of fire. */
export function buildLargeEmber(): ModelData {
  const { brass, iron, coal } = mixPaints();
  const figure = new Figure('ember-large');
  const brush = figure.brush();
  brush(coal, gem(8, [0.1, -0.22, 0.2, -0.11, 0.225, 0.02, 0.18, 0.14, 0.08, 0.22], 0.08));
  brush(brass, lathe(12, [0.2, -0.35, 0.2, -0.32, 0.12, -0.28, 0.19, -0.21, 0.17, -0.19]));
  brush(brass, lathe(12, [0.2, 0.18, 0.21, 0.21, 0.1, 0.29, 0.04, 0.32]));
  brush(
    iron,
    ...around(
      6,
      pipe(4, [-0.22, 0.17, 0.018, -0.11, 0.245, 0.018, 0.06, 0.255, 0.018, 0.2, 0.18, 0.018]),
    ),
  );
  brush(iron, place(hoop(12, 0.075, 0.03), [0, 0.37, 0], [QUARTER, 0, 0]));
  return figure.finish();
}

/** A shield of insulation, alike on both sides. */
export function buildPlate(): ModelData {
  const { brass, ivory, navy, fire } = mixPaints();
  const figure = new Figure('plate');
  const brush = figure.brush();
  const outline = [
    0, -0.36, 0.21, -0.19, 0.28, 0.02, 0.28, 0.24, 0.14, 0.26, 0, 0.33, -0.14, 0.26, -0.28, 0.24,
    -0.28, 0.02, -0.21, -0.19,
  ];
  brush(brass, slab(outline, 0.08, 0.92));
  brush(
    ivory,
    slab(
      outline.map((value) => value * 0.84),
      0.14,
      0.86,
    ),
  );
  const chevron = [0, -0.06, 0.16, 0.05, 0.16, 0.13, 0, 0.035, -0.16, 0.13, -0.16, 0.05];
  brush(navy, ...[-0.13, -0.01].map((y) => place(slab(chevron, 0.17, 0.94), [0, y, 0])));
  brush(fire, place(slab([0, -0.06, 0.05, 0, 0, 0.06, -0.05, 0], 0.19, 0.6), [0, 0.14, 0]));
  return figure.finish();
}

/** A caged flask of frost. */
export function buildCell(): ModelData {
  const { brass, iron, steel, frost } = mixPaints();
  const figure = new Figure('cell');
  const brush = figure.brush();
  const cap = lathe(10, [0.13, 0.13, 0.145, 0.15, 0.145, 0.19, 0.09, 0.235]);
  brush(frost, gem(7, [0.1, -0.15, 0.11, -0.05, 0.11, 0.05, 0.1, 0.15], 0.03));
  brush(steel, cap, place(cap, [0, 0, 0], [Math.PI, 0, 0]));
  brush(brass, rod(8, 0.045, 0.23, 0.29), band(10, 0.135, 0.02, -0.02, 0.02));
  brush(iron, ...around(4, place(rod(4, 0.016, -0.15, 0.15), [0, 0, 0.125])));
  return figure.finish();
}

/** A violet star in an armillary sphere, whose rings turn in the clip `idle`. */
export function buildOverdrive(): ModelData {
  const { brass, steel, surge } = mixPaints();
  const figure = new Figure('overdrive');
  const brush = figure.brush();
  const spike = lathe(4, [0.085, 0.05, 0, 0.26]);
  brush(surge, gem(6, [0, -0.14, 0.12, -0.06, 0.12, 0.06, 0, 0.14], 0.05));
  brush(
    surge,
    spike,
    place(spike, [0, 0, 0], [Math.PI, 0, 0]),
    ...around(4, place(spike, [0, 0, 0], [QUARTER, 0, 0])),
  );
  const tooth = place(lathe(4, [0.045, 0.39, 0.028, 0.46]), [0, 0, 0], [QUARTER, 0, 0]);
  figure.joint('outer', 'root', [0, 0, 0])(
    brass,
    band(24, 0.4, 0.05, -0.035, 0.035),
    ...around(12, tooth),
  );
  figure.joint('inner', 'root', [0, 0, 0])(steel, band(20, 0.32, 0.035, -0.025, 0.025));
  const turning = (share: number): Posture => ({
    outer: { turn: turnOf([1.2, share * TAU, 0]) },
    inner: { turn: turnOf([0.5, -2 * share * TAU, 0.7]) },
  });
  figure.rest(turning(0));
  figure.clip('idle', 4, 16, turning);
  return figure.finish();
}
