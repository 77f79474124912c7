import { blend, inlay, ramp, shade, type Rgb, type Texel } from './canvas.js';
import { swell, type Piece } from './patterns.js';

export const STONE: Rgb = [178, 182, 188];
export const SLATE: Rgb = [82, 97, 128];
export const NIGHT: Rgb = [34, 44, 72];
export const BRASS: Rgb = [222, 156, 72];
export const CYAN: Rgb = [70, 214, 255];

/** A flat surface. */
export const flat = (color: Rgb, gloss: number = 0.2): Texel => ({ color, height: 0, gloss });

/** A dressed stone with a bevelled edge, a dark joint, and its own tone and slight tilt. */
export function dressed(color: Rgb, piece: Piece, x: number, y: number, gloss: number): Texel {
  const { depth, luck } = piece;
  const cloud = swell(x / 32, y / 32, 8, Math.floor(luck * 99));
  const worn = 0.07 * ramp(6, 2, depth);
  const tone = (0.86 + 0.17 * luck + 0.06 * cloud + worn) * (0.5 + 0.5 * ramp(0.2, 2, depth));
  const tilt = (luck - 0.5) * 0.06 * piece.y;
  return {
    color: shade(color, tone),
    height: (3 + tilt) * ramp(0, 5, depth),
    gloss: gloss * ramp(0, 3, depth) * (0.7 + 0.3 * luck),
  };
}

/** Sets polished brass in a surface, where `depth` is above 0. It is ridged up to `bevel` from its edge. */
export function brassIn(under: Texel, depth: number, bevel: number = 3): Texel {
  const rise = Math.min(bevel, Math.max(0, depth));
  return inlay(under, { color: BRASS, height: under.height + rise * 0.7, gloss: 1 }, depth);
}

/** Sets a light in a surface, where `depth` is above 0. It whitens up to `core` from its edge. */
export function lightIn(under: Texel, depth: number, color: Rgb, core: number = 4): Texel {
  const glow = blend(shade(color, 0.8), blend(color, [255, 255, 235], 0.45), ramp(0, core, depth));
  return inlay(
    under,
    { color: shade(color, 0.2), height: under.height - 1, gloss: 0.5, glow },
    depth,
  );
}
