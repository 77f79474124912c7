import type { ModelData } from '@zfx/assets';
import { Figure } from './kit/figure.js';
import { mixPaints } from './kit/paints.js';
import {
  around,
  band,
  forward,
  gem,
  lathe,
  pipe,
  place,
  scatter,
  shard,
  TAU,
  times,
  type Shape,
} from './kit/shapes.js';

/** Crystals in a ring, which lean out from it. */
function thicket(
  count: number,
  radius: number,
  length: number,
  lean: number,
  seed: number,
): Shape[] {
  return times(count, (i, share) => {
    const size = length * (1 + 0.4 * scatter(seed + i));
    const yaw = share * TAU + 0.25 * scatter(seed + i + 20);
    const tilt = lean * (1 + 0.3 * scatter(seed + i + 40));
    return place(
      shard(size * 0.17, size),
      [Math.sin(yaw) * radius, 0, Math.cos(yaw) * radius],
      [tilt, yaw, 0],
    );
  });
}

/** It stands on the origin, and holds a stoker in the pose of `freeze`. */
export function buildIceBlock(): ModelData {
  const { ice, crystal } = mixPaints();
  const figure = new Figure('ice-block');
  const brush = figure.brush();
  brush(ice, gem(7, [0.6, 0, 0.68, 0.55, 0.74, 1.2, 0.6, 1.75, 0.24, 1.98], 0.1, 3));
  brush(crystal, ...thicket(9, 0.55, 0.46, 0.38, 5));
  return figure.finish();
}

/** What the thrower throws. It flies along -Z. */
export function buildBolt(): ModelData {
  const { frost } = mixPaints();
  const figure = new Figure('bolt');
  const fins = around(
    3,
    place(lathe(4, [0, -0.26, 0.025, -0.06, 0, 0.04]), [0, 0, 0.04], [-0.25, 0, 0]),
  );
  figure.brush()(
    frost,
    ...[lathe(6, [0, -0.36, 0.06, 0.06, 0, 0.26]), ...fins].map((each) => forward(each)),
  );
  return figure.finish();
}

/** A splinter, for when a block shatters. */
export function buildSplinter(): ModelData {
  const figure = new Figure('splinter');
  figure.brush()(mixPaints().crystal, gem(4, [0, -0.14, 0.08, -0.03, 0.06, 0.06, 0, 0.18], 0.3));
  return figure.finish();
}

/** A bowl of coals on a tripod. Its node `flame` is where the fire starts. */
export function buildBrazier(): ModelData {
  const { brass, iron, coal } = mixPaints();
  const figure = new Figure('brazier');
  const brush = figure.brush();
  figure.joint('flame', 'root', [0, 1.12, 0]);
  brush(iron, lathe(12, [0, 0.6, 0.08, 0.68, 0.27, 0.76, 0.4, 0.9, 0.43, 1, 0.36, 0.98]));
  brush(brass, band(12, 0.465, 0.08, 0.95, 1.04), band(12, 0.21, 0.04, 0.33, 0.39));
  brush(
    brass,
    ...around(
      3,
      pipe(
        4,
        [
          0, 0.42, 0.075, 0.07, 0.39, 0.055, 0.2, 0.25, 0.045, 0.38, 0.19, 0.045, 0.62, 0.25, 0.05,
          0.82, 0.37, 0.06, 0.98, 0.42, 0.045,
        ],
      ),
    ),
  );
  brush(
    iron,
    ...around(6, pipe(4, [1, 0.42, 0.04, 1.13, 0.47, 0.032, 1.28, 0.42, 0.004]), TAU / 12),
  );
  const lump = (seed: number): Shape =>
    gem(5, [0, -0.09, 0.12, -0.03, 0.1, 0.06, 0, 0.11], 0.25, seed);
  brush(coal, place(lump(9), [0, 1.08, 0], undefined, [1.4, 1.4, 1.4]));
  brush(
    coal,
    ...times(7, (i, share) =>
      place(
        lump(i * 13),
        [Math.sin(share * TAU) * 0.24, 1.02, Math.cos(share * TAU) * 0.24],
        [i, i * 2, 0],
      ),
    ),
  );
  return figure.finish();
}

/** A cluster of glowing ice that stands on the origin. */
export function buildCrystal(): ModelData {
  const { crystal, frost } = mixPaints();
  const figure = new Figure('crystal');
  const brush = figure.brush();
  brush(
    crystal,
    place(shard(0.23, 1.55), [0, -0.03, 0], [0.08, 0.3, 0.05]),
    ...thicket(5, 0.17, 0.9, 0.36, 1),
  );
  brush(frost, ...thicket(7, 0.34, 0.3, 0.7, 31));
  return figure.finish();
}
