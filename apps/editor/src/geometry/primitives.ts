import { clamp } from '@zfx/core';
import type { Brush, BrushFace, MapPoint } from '@zfx/level';
import type { Box } from '@zfx/level/geometry';
import { NO_VOLUME } from './hull.js';
import { standardProjection } from './projections.js';
import { Refusal } from './refusal.js';
import { brushAround } from './reshape.js';
import { requireShape, reversed } from './shape.js';
import {
  AXES,
  boxBetween,
  boxCentre,
  boxMin,
  boxSize,
  cosineAndSine,
  snap,
  withAxis,
  type Axis,
} from './vectors.js';

export const MAX_SIDES = 64;
const MAX_STEPS = 256;

export interface PrimitiveOptions {
  texture: string;
  /** Of a cylinder, a cone or an arch. */
  sides?: number;
  /** The most that a stair's step rises. */
  stepHeight?: number;
  /** Of an arch's ring. */
  thickness?: number;
  /** Which way a wedge or stairs rise, or an arch is walked through. Default: by the box. */
  direction?: '+x' | '-x' | '+y' | '-y';
}

export interface Primitive {
  readonly id: string;
  readonly title: string;
  /** The options that it heeds. */
  readonly uses: readonly (keyof PrimitiveOptions)[];
  /** Brushes that fill the box to all six sides. */
  readonly build: (box: Readonly<Box>, options: PrimitiveOptions) => Brush[];
}

export function boxBrush(box: Readonly<Box>, texture: string): Brush {
  if (!boxSize(box).every((size) => size > 0)) throw new Refusal(NO_VOLUME);
  const faces = AXES.flatMap((axis) =>
    [0, 3].map((end): BrushFace => {
      const [u, v] = [(axis + 1) % 3, (axis + 2) % 3] as Axis[];
      const corner = withAxis(boxMin(box), axis, box[axis + end]);
      const outward: BrushFace['points'] = [
        withAxis(corner, u, box[u + 3]),
        corner,
        withAxis(corner, v, box[v + 3]),
      ];
      return {
        points: end ? outward : reversed(outward),
        texture,
        projection: standardProjection(),
      };
    }),
  );
  const brush = { faces };
  requireShape(brush);
  return brush;
}

/** A box as seen by one who walks through it. Distances count from its near, low corner. */
interface Frame {
  readonly run: number;
  readonly width: number;
  readonly height: number;
  readonly at: (ahead: number, across: number, up: number) => MapPoint;
}

function frameOf(box: Readonly<Box>, direction: NonNullable<PrimitiveOptions['direction']>): Frame {
  const size = boxSize(box);
  const [forward, side]: Axis[] = direction[1] === 'x' ? [0, 1] : [1, 0];
  const at = (ahead: number, across: number, up: number): MapPoint => {
    const point: MapPoint = [0, 0, box[2] + up];
    point[forward] = direction[0] === '+' ? box[forward] + ahead : box[forward + 3] - ahead;
    point[side] = box[side] + across;
    return point;
  };
  return { run: size[forward], width: size[side], height: size[2], at };
}

function isLongerInX(box: Readonly<Box>): boolean {
  return box[3] - box[0] >= box[4] - box[1];
}

/** Whole units where a curve is large enough to stay round on them. */
function curveGrid(radius: number, sides: number): number {
  const bulge = radius * (1 - Math.cos((2 * Math.PI) / sides));
  return Math.min(1, 2 ** Math.floor(Math.log2(bulge / 2)));
}

function ring(box: Readonly<Box>, z: number, wanted = 12): MapPoint[] {
  const sides = clamp(Math.round(wanted), 3, MAX_SIDES);
  const size = boxSize(box);
  const grid = curveGrid(Math.min(size[0], size[1]) / 2, sides);
  // Half a side round puts flat sides, not corners, against the box.
  const circle = Array.from({ length: sides }, (_, i) => cosineAndSine(((i + 0.5) * 360) / sides));
  const [x, y] = [0, 1].map((axis) => {
    const values = circle.map((point) => point[axis]);
    const [least, most] = [Math.min(...values), Math.max(...values)];
    return values.map((v) => box[axis] + snap(((v - least) / (most - least)) * size[axis], grid));
  });
  return circle.map((_, i) => [x[i], y[i], z]);
}

function wedge(box: Readonly<Box>, { texture, direction }: PrimitiveOptions): Brush[] {
  const { run, width, height, at } = frameOf(box, direction ?? (isLongerInX(box) ? '+x' : '+y'));
  const points = [0, width].flatMap((s) => [at(0, s, 0), at(run, s, 0), at(run, s, height)]);
  return [brushAround(points, texture)];
}

function stairs(box: Readonly<Box>, options: PrimitiveOptions): Brush[] {
  const { texture, direction, stepHeight = 16 } = options;
  const { run, width, height, at } = frameOf(box, direction ?? (isLongerInX(box) ? '+x' : '+y'));
  const steps = Math.ceil(height / stepHeight);
  if (!(steps >= 1 && steps <= Math.min(run, MAX_STEPS))) {
    throw new Refusal('The stairs would need too many steps. Make them longer or lower.');
  }
  const ahead = (step: number): number => (step === steps ? run : Math.round((run * step) / steps));
  return Array.from({ length: steps }, (_, i) => {
    const top = Math.min(height, (i + 1) * stepHeight);
    const [a, b] = [at(ahead(i), 0, 0), at(ahead(i + 1), width, top)];
    return boxBrush(boxBetween(a, b), texture);
  });
}

function arch(box: Readonly<Box>, options: PrimitiveOptions): Brush[] {
  const { texture, direction, thickness = 16 } = options;
  const { run, width, height, at } = frameOf(box, direction ?? (isLongerInX(box) ? '+y' : '+x'));
  if (!(thickness > 0 && thickness < Math.min(width / 2, height))) {
    throw new Refusal(`The arch is too small for a thickness of ${thickness} units.`);
  }
  const sides = clamp(Math.round((options.sides ?? 8) / 2) * 2, 2, MAX_SIDES);
  // What a half circle leaves of the height becomes two legs.
  const rise = Math.min(height, width / 2);
  const legs = height - rise;
  const grid = curveGrid(rise - thickness, sides * 2);
  const joint = (step: number, up?: number): MapPoint[] => {
    const [cosine, sine] = cosineAndSine((step * 180) / sides);
    return [0, thickness].flatMap((inset) => {
      const round = (unit: number, radius: number): number =>
        Number.isInteger(unit) ? unit * radius : snap(unit * radius, grid);
      const across = width / 2 + round(cosine, width / 2 - inset);
      return [0, run].map((ahead) => at(ahead, across, up ?? legs + round(sine, rise - inset)));
    });
  };
  const stones = Array.from({ length: sides }, (_, i) => [...joint(i), ...joint(i + 1)]);
  if (legs > 0) stones.push(...[0, sides].map((end) => [...joint(end), ...joint(end, 0)]));
  return stones.map((points) => brushAround(points, texture));
}

/** The shape tool offers whatever is listed here. */
export const PRIMITIVES: readonly Primitive[] = [
  { id: 'box', title: 'Box', uses: [], build: (box, { texture }) => [boxBrush(box, texture)] },
  { id: 'wedge', title: 'Wedge', uses: ['direction'], build: wedge },
  {
    id: 'cylinder',
    title: 'Cylinder',
    uses: ['sides'],
    build: (box, { texture, sides }) => [
      brushAround([...ring(box, box[2], sides), ...ring(box, box[5], sides)], texture),
    ],
  },
  {
    id: 'cone',
    title: 'Cone',
    uses: ['sides'],
    build: (box, { texture, sides }) => [
      brushAround([...ring(box, box[2], sides), withAxis(boxCentre(box), 2, box[5])], texture),
    ],
  },
  { id: 'stairs', title: 'Stairs', uses: ['direction', 'stepHeight'], build: stairs },
  { id: 'arch', title: 'Arch', uses: ['direction', 'sides', 'thickness'], build: arch },
];
