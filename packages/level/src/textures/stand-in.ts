import type { Image } from '@zfx/assets';
import { fnv1a } from '@zfx/core';
import type { SurfaceKind } from '../materials.js';
import type { LevelTexture } from './texture.js';

const SIZE = 64;
const CELL = 16;
/** Texels of a cut-out's bars. */
const BAR = 4;

type Color = readonly [r: number, g: number, b: number];

const COLORS: Partial<Record<SurfaceKind, Color>> = {
  sky: [122, 160, 205],
  water: [58, 104, 140],
  slime: [84, 128, 52],
  lava: [214, 88, 28],
  teleport: [96, 72, 148],
};

/** A quiet grid that shows a wall's shape and scale; flat for sky, rippled for liquids. */
function standInImage(name: string, kind: SurfaceKind): Image {
  const fixed = COLORS[kind];
  const color = fixed ?? tintOf(name);
  const shade = kind === 'sky' ? () => 1 : fixed ? ripple : grid;
  const data = new Uint8Array(SIZE * SIZE * 4);
  for (let y = 0; y < SIZE; y++) {
    for (let x = 0; x < SIZE; x++) {
      const at = (y * SIZE + x) * 4;
      for (let i = 0; i < 3; i++) data[at + i] = Math.round(color[i] * shade(x, y));
      const isHole = kind === 'cutout' && x % CELL >= BAR && y % CELL >= BAR;
      data[at + 3] = isHole ? 0 : 255;
    }
  }
  return { width: SIZE, height: SIZE, data };
}

/**
 * An image for a texture that is missing: a quiet grid, or a fitting colour for sky and liquids.
 */
export function standInTexture(name: string, kind: SurfaceKind): LevelTexture {
  const cutout = kind === 'cutout';
  return { ...standInImage(name, kind), path: undefined, cutout, fullbright: false };
}

function grid(x: number, y: number): number {
  if (x === 0 || y === 0) return 0.74;
  if (x % CELL === 0 || y % CELL === 0) return 0.88;
  return x < SIZE / 2 === y < SIZE / 2 ? 1 : 0.96;
}

function ripple(x: number, y: number): number {
  const turn = (2 * Math.PI) / SIZE;
  return 1 + 0.07 * Math.sin(2 * y * turn + 1.5 * Math.sin(x * turn));
}

/** A greyish colour that is always the same for one name. */
function tintOf(name: string): Color {
  const hash = fnv1a(name);
  const hue = (hash % 360) * (Math.PI / 180);
  const grey = 128 + ((hash >>> 16) % 32);
  const channel = (third: number): number => grey + 16 * Math.cos(hue - (third * 2 * Math.PI) / 3);
  return [channel(0), channel(1), channel(2)];
}
