import { quat, vec3 } from '@zfx/zfx3d';

export type Point = readonly [x: number, y: number, z: number];

/** A closed surface. Its faces may all be wound either way. */
export interface Shape {
  readonly points: readonly Point[];
  /** Triangles and quadrilaterals. */
  readonly faces: readonly (readonly number[])[];
}

export const TAU = Math.PI * 2;
export const QUARTER = Math.PI / 2;

export function times<T>(count: number, make: (index: number, share: number) => T): T[] {
  return Array.from({ length: count }, (_, index) => make(index, index / count));
}

/** Radians about Z, then X, then Y. */
export function turnOf([x, y, z]: Point): number[] {
  const turn = [0, 0, 0, 1];
  quat.fromEuler(turn, x, y, z, 'yxz');
  return turn;
}

export function warp(shape: Shape, move: (point: Point) => Point): Shape {
  return { points: shape.points.map(move), faces: shape.faces };
}

/** Scales a shape, then turns it, then moves it. */
export function place(shape: Shape, at: Point, turn?: Point, scale: Point = [1, 1, 1]): Shape {
  const rotation = turn && turnOf(turn);
  return warp(shape, (point) => {
    const moved: [number, number, number] = [0, 0, 0];
    vec3.multiply(moved, point, scale);
    if (rotation) vec3.transformQuat(moved, moved, rotation);
    vec3.add(moved, moved, at);
    return moved;
  });
}

/** Tips a shape's top toward -Z, and moves it. */
export const forward = (shape: Shape, at: Point = [0, 0, 0]): Shape =>
  place(shape, at, [-QUARTER, 0, 0]);

/** Copies of a shape, evenly about the Y axis. */
export const around = (count: number, shape: Shape, start = 0): Shape[] =>
  times(count, (_, share) => place(shape, [0, 0, 0], [0, start + share * TAU, 0]));

export const mirror = (shape: Shape): Shape => warp(shape, ([x, y, z]) => [-x, y, z]);

/** Skins rings of equal length. An end of one point is a tip; any other is capped, or joined to the first. */
export function loft(rings: readonly (readonly Point[])[], joined = false): Shape {
  const points: Point[] = [];
  const rows = rings.map((ring) => ring.map((point) => points.push(point) - 1));
  const centre = (ring: readonly Point[]): number[] => {
    const mean = (axis: number): number => ring.reduce((sum, p) => sum + p[axis], 0) / ring.length;
    return [points.push([mean(0), mean(1), mean(2)]) - 1];
  };
  const last = rings[rings.length - 1];
  if (joined) rows.push(rows[0]);
  if (!joined && rings[0].length > 1) rows.unshift(centre(rings[0]));
  if (!joined && last.length > 1) rows.push(centre(last));
  const faces: number[][] = [];
  for (let row = 1; row < rows.length; row++) {
    const [low, high] = [rows[row - 1], rows[row]];
    const sides = Math.max(low.length, high.length);
    for (let i = 0; i < sides; i++) {
      const next = (i + 1) % sides;
      if (low.length === 1) faces.push([low[0], high[next], high[i]]);
      else if (high.length === 1) faces.push([low[i], low[next], high[0]]);
      else faces.push([low[i], low[next], high[next], high[i]]);
    }
  }
  return { points, faces };
}

function circle(sides: number, radius: number, y: number, start = 0.5): Point[] {
  if (radius === 0) return [[0, y, 0]];
  return times(sides, (i) => {
    const angle = ((i + start) / sides) * TAU;
    return [Math.sin(angle) * radius, y, Math.cos(angle) * radius];
  });
}

/** Turns a profile about the Y axis. It is a flat list: radius, height, radius, height. */
export function lathe(sides: number, profile: readonly number[], joined = false): Shape {
  const rings = times(profile.length / 2, (i) => circle(sides, profile[2 * i], profile[2 * i + 1]));
  return loft(rings, joined);
}

export const rod = (sides: number, radius: number, from: number, to: number): Shape =>
  lathe(sides, [radius, from, radius, to]);

/** A hoop about the Y axis, with a ridge on its outside. */
export function hoop(sides: number, radius: number, thickness: number, y = 0): Shape {
  const half = thickness / 2;
  return lathe(sides, [radius - half, y - half, radius + half, y, radius - half, y + half], true);
}

/** A wide hoop with bevelled edges. */
export function band(
  sides: number,
  radius: number,
  depth: number,
  from: number,
  to: number,
): Shape {
  const [inner, bevel] = [radius - depth, (to - from) / 4];
  return lathe(sides, [inner, from, radius, from + bevel, radius, to - bevel, inner, to], true);
}

export function ball(sides: number, radius: number): Shape {
  const rows = Math.round(sides / 2);
  const profile = times(rows + 1, (i) => [
    i % rows === 0 ? 0 : Math.sin((i / rows) * Math.PI) * radius,
    -Math.cos((i / rows) * Math.PI) * radius,
  ]);
  return lathe(sides, profile.flat());
}

/** A box about the origin, with every edge bevelled. */
export function block(width: number, height: number, depth: number, bevel: number): Shape {
  const ring = (y: number, inset: number): Point[] => {
    const [x, z, cut] = [width / 2 - inset, depth / 2 - inset, bevel - inset * 0.6];
    return [1, -1].flatMap((s): Point[] => [
      [s * (x - cut), y, s * z],
      [s * x, y, s * (z - cut)],
      [s * x, y, s * (cut - z)],
      [s * (x - cut), y, -s * z],
    ]);
  };
  const top = height / 2;
  return loft([ring(-top, bevel), ring(bevel - top, 0), ring(top - bevel, 0), ring(top, bevel)]);
}

/** A slab that faces Z, from a flat list of x and y that surrounds the origin. Its faces are `inset` of that size. */
export function slab(outline: readonly number[], depth: number, inset = 0.85): Shape {
  const ring = (z: number, size: number): Point[] =>
    times(outline.length / 2, (i) => [outline[2 * i] * size, outline[2 * i + 1] * size, z]);
  const [face, edge] = [depth / 2, depth / 6];
  return loft([ring(-face, inset), ring(-edge, 1), ring(edge, 1), ring(face, inset)]);
}

/** A pipe along a path in the plane of Y and Z: a flat list of y, z and radius. */
export function pipe(sides: number, path: readonly number[]): Shape {
  const count = path.length / 3;
  return loft(
    times(count, (i) => {
      const [before, after] = [Math.max(i - 1, 0) * 3, Math.min(i + 1, count - 1) * 3];
      const slope = Math.atan2(path[after + 1] - path[before + 1], path[after] - path[before]);
      return circle(sides, path[3 * i + 2], 0).map(([x, , z]): Point => {
        return [x, path[3 * i] - z * Math.sin(slope), path[3 * i + 1] + z * Math.cos(slope)];
      });
    }),
  );
}

/** A number from -1 to 1 that looks random, and is always the same for one `n`. */
export const scatter = (n: number): number => (((n + 7) ** 3 * 7919 + n * 613) % 1009) / 504 - 1;

/** Like `lathe`, but cut into uneven triangular facets, which stray by the share `rough`. */
export function gem(sides: number, profile: readonly number[], rough: number, seed = 0): Shape {
  const rings = times(profile.length / 2, (i) =>
    circle(sides, profile[2 * i], profile[2 * i + 1], i / 2),
  );
  const { points, faces } = loft(rings);
  return {
    points: points.map(([x, y, z], i) => {
      const size = 1 + rough * scatter(seed + i);
      const lift = y === 0 ? 0 : Math.hypot(x, z) * rough * scatter(seed + i + 99);
      return [x * size, y + lift, z * size];
    }),
    faces: faces.flatMap(([a, b, c, d]) =>
      d === undefined
        ? [[a, b, c]]
        : [
            [a, b, d],
            [b, c, d],
          ],
    ),
  };
}

/** A six-sided crystal that stands on the origin. */
export const shard = (radius: number, length: number): Shape =>
  lathe(6, [radius * 0.65, 0, radius, length - radius * 1.9, 0, length]);
