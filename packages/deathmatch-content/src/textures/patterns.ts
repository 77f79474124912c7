import { ramp } from './canvas.js';

export const TURN: number = 2 * Math.PI;

export const wrap = (value: number, period: number): number =>
  value - Math.floor(value / period) * period;

/** How far a value is from the nearest multiple of `period`. */
export const fold = (value: number, period: number): number =>
  Math.abs(wrap(value + period / 2, period) - period / 2);

/** From 0 to 1, always the same for the same whole numbers. */
export function chance(x: number, y: number, seed: number = 0): number {
  let bits = Math.imul(x, 0x27d4eb2d) ^ Math.imul(y + 71, 0x165667b1) ^ Math.imul(seed, 0x9e3779b1);
  bits = Math.imul(bits ^ (bits >>> 15), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

/** Soft swells from 0 to 1, one to each unit, that repeat after `period`. */
export function swell(x: number, y: number, period: number, seed: number = 0): number {
  const left = wrap(Math.floor(x), period);
  const top = wrap(Math.floor(y), period);
  const right = (left + 1) % period;
  const bottom = (top + 1) % period;
  const across = ramp(0, 1, x - Math.floor(x));
  const upper = chance(left, top, seed) * (1 - across) + chance(right, top, seed) * across;
  const lower = chance(left, bottom, seed) * (1 - across) + chance(right, bottom, seed) * across;
  return upper + (lower - upper) * ramp(0, 1, y - Math.floor(y));
}

/** A piece of a pattern, as seen from a point in it. */
export interface Piece {
  /** From the point to the piece's edge. */
  readonly depth: number;
  /** The point, from the piece's middle. */
  readonly x: number;
  readonly y: number;
  /** From 0 to 1, the same all over the piece. */
  readonly luck: number;
}

/** Blocks with cut corners, each row shifted by `shift`, that repeat after 256. */
export function block(x: number, y: number, width: number, height: number, shift: number): Piece {
  const row = Math.floor(y / height);
  const along = wrap(x + row * shift, 256);
  const [fromX, fromY] = [fold(along, width), fold(y, height)];
  return {
    depth: Math.min(fromX, fromY, (fromX + fromY - 3) * Math.SQRT1_2),
    x: wrap(along, width) - width / 2,
    y: wrap(y, height) - height / 2,
    luck: chance(Math.floor(along / width), row, width),
  };
}

/** Makes a pattern of uneven facets about `size` across, that repeats after `count` of them. */
export function facets(size: number, count: number): (x: number, y: number) => Piece {
  const seeds: { x: number; y: number; luck: number }[] = [];
  const side = count + 2;
  for (let j = -1; j <= count; j++) {
    for (let i = -1; i <= count; i++) {
      const luck = (seed: number): number => chance(wrap(i, count), wrap(j, count), seed);
      seeds.push({
        x: (i + 0.1 + 0.8 * luck(1)) * size,
        y: (j + 0.1 + 0.8 * luck(2)) * size,
        luck: luck(3),
      });
    }
  }
  const around = [0, 1, 2].flatMap((row) => [row * side, row * side + 1, row * side + 2]);
  return (x, y) => {
    const first = Math.floor(y / size) * side + Math.floor(x / size);
    let [own, least, depth] = [seeds[first], Infinity, Infinity];
    for (const step of around) {
      const seed = seeds[first + step];
      const squared = (x - seed.x) ** 2 + (y - seed.y) ** 2;
      if (squared >= least) continue;
      own = seed;
      least = squared;
    }
    for (const step of around) {
      const seed = seeds[first + step];
      if (seed === own) continue;
      const apart = Math.sqrt((seed.x - own.x) ** 2 + (seed.y - own.y) ** 2);
      depth = Math.min(depth, ((x - seed.x) ** 2 + (y - seed.y) ** 2 - least) / (2 * apart));
    }
    return { depth, x: x - own.x, y: y - own.y, luck: own.luck };
  };
}

/** How far a point is inside a star of four long points. */
export function star(x: number, y: number, reach: number): number {
  const [far, near] = [Math.max(Math.abs(x), Math.abs(y)), Math.min(Math.abs(x), Math.abs(y))];
  return (reach - far) * 0.26 - near * 0.96;
}

/** How far a point is inside a star of four long points and four short ones. */
export function compass(x: number, y: number, reach: number): number {
  return Math.max(
    star(x, y, reach),
    star((x + y) * Math.SQRT1_2, (x - y) * Math.SQRT1_2, reach * 0.62),
  );
}

/** How far a value is inside a line along `middle`. */
export const line = (value: number, middle: number, width: number): number =>
  width / 2 - Math.abs(value - middle);
