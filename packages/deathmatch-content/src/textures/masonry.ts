import { blend, inlay, ramp, shade, type Painter, type Texel } from './canvas.js';
import { brassIn, CYAN, dressed, flat, lightIn, NIGHT, SLATE, STONE } from './palette.js';
import { block, compass, facets, fold, line, star, swell, TURN } from './patterns.js';

export const stone = (x: number, y: number): Texel =>
  dressed(STONE, block(x, y, 128, 64, 64), x, y, 0.2);

export const slate = (x: number, y: number): Texel =>
  dressed(SLATE, block(x, y, 64, 32, 32), x, y, 0.45);

/** Long stones, for steps and copings. */
export const coping = (x: number, y: number): Texel =>
  dressed(shade(STONE, 1.05), block(x, y, 128, 32, 0), x, y, 0.25);

/** Polished octagons, with a brass star in a pale square where they meet. */
export function tiles(x: number, y: number): Texel {
  const piece = block(x, y, 128, 128, 0);
  const [fromX, fromY] = [fold(x, 128), fold(y, 128)];
  const past = (fromX + fromY - 30) * Math.SQRT1_2;
  if (past > 0)
    return dressed(
      blend(SLATE, STONE, 0.1),
      { ...piece, depth: Math.min(piece.depth, past) },
      x,
      y,
      0.9,
    );
  const square = dressed(STONE, { depth: -past, x: 0, y: 0, luck: 0.2 }, x, y, 0.7);
  return brassIn(square, star(fromX, fromY, 19));
}

/** Flagstones with snow in their joints. */
export function paving(x: number, y: number): Texel {
  const piece = block(x, y, 128, 128, 64);
  const flag = dressed(blend(SLATE, STONE, 0.36), piece, x, y, 0.6);
  const drift = swell(x / 64, y / 64, 4, 5) * 0.7 + swell(x / 16, y / 16, 16, 6) * 0.3;
  const depth = 26 * (drift - 0.48) - piece.depth;
  return inlay(flag, { ...snow(x, y), height: 2.5 + 2 * ramp(0, 8, depth) }, depth / 3);
}

export function snow(x: number, y: number): Texel {
  const ripple = Math.sin(((x + 2 * y) / 128 + 1.2 * swell(x / 64, y / 64, 4)) * TURN);
  return { color: shade([222, 232, 244], 0.98 + 0.02 * ripple), height: ripple, gloss: 0.15 };
}

/** Facets that are lit from within by `light`, from 0 to 1, and most along their cracks. */
export function ice(light: number): Painter {
  const facetAt = facets(48, 4);
  return (x, y) => {
    const piece = facetAt(x, y);
    const turn = piece.luck * 9 * TURN;
    const slope = piece.x * Math.cos(turn) + piece.y * Math.sin(turn);
    const inner =
      Math.round((0.25 + 0.35 * piece.luck + slope / 170 + 0.25 * ramp(1.6, 0, piece.depth)) * 32) /
      32;
    return {
      color: blend([48, 92, 150], [128, 186, 222], piece.luck),
      height: slope * 0.25 * ramp(0, 1, piece.depth),
      gloss: 1,
      glow: shade(blend([0, 30, 90], CYAN, Math.max(0, inner)), light),
    };
  };
}

/** A band of chevrons between brass rails. */
export function frieze(x: number, y: number): Texel {
  const zigzag = line(y, 22 + fold(x, 64) * 0.625, 11);
  const carved = { color: STONE, height: 2.5 * ramp(0, 3, zigzag), gloss: 0.25 };
  const band = inlay(flat(NIGHT, 0.5), carved, zigzag);
  return brassIn(band, line(fold(y, 64), 4, 8));
}

/** A dark band with a line of cold light. */
export function runes(x: number, y: number): Texel {
  const dash = Math.min(line(y, 16, 4), line(fold(x, 128), 42, 52));
  const diamond = (8 - fold(x, 128) - Math.abs(y - 16)) * Math.SQRT1_2;
  return brassIn(lightIn(flat(NIGHT, 0.6), Math.max(dash, diamond), CYAN), line(fold(y, 32), 2, 4));
}

export function fluted(x: number): Texel {
  const hollow = Math.sqrt(Math.max(0, 1 - (fold(x + 8, 16) / 6.5) ** 2));
  return { color: shade(STONE, 1.03 - 0.17 * hollow), height: -3 * hollow, gloss: 0.25 };
}

/** A sunken panel of night, with a star in it. */
export function coffer(x: number, y: number): Texel {
  const [fromX, fromY] = [fold(x, 128), fold(y, 128)];
  const depth = Math.min(fromX, fromY, (fromX + fromY - 14) * Math.SQRT1_2);
  const rib = { color: shade(STONE, 0.8), height: 6 * ramp(15, 7, depth), gloss: 0.2 };
  const panel = inlay(flat(blend(NIGHT, SLATE, 0.5), 0.3), rib, 15 - depth);
  return brassIn(panel, Math.max(line(depth, 20, 2), compass(64 - fromX, 64 - fromY, 26)));
}
