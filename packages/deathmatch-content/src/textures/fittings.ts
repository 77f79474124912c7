import { blend, inlay, ramp, shade, type Painter, type Rgb, type Texel } from './canvas.js';
import { BRASS, brassIn, CYAN, dressed, flat, lightIn, NIGHT, SLATE, STONE } from './palette.js';
import { block, chance, compass, facets, fold, line, star, TURN } from './patterns.js';

/** Riveted plates. */
export function brass(x: number, y: number): Texel {
  const plate = dressed(BRASS, { ...block(x, y, 64, 32, 0), luck: 0.5 }, 0, 0, 1);
  const rivet = 3.5 - Math.hypot(fold(x, 64) - 11, fold(y, 32) - 16);
  // A faint warmth of its own, or moonlight would turn it olive.
  return { ...brassIn(plate, rivet), glow: shade([72, 36, 8], plate.color[0] / BRASS[0]) };
}

export function lantern(x: number, y: number): Texel {
  const [fromX, fromY] = [fold(x, 64), fold(y, 64)];
  const pane = Math.min(fromX - 6, fromY - 5, Math.abs(fromX + fromY - 32) * Math.SQRT1_2 - 1.2);
  return lightIn(flat(shade(BRASS, 0.3), 1), pane, [255, 206, 120], 4);
}

/** Coals behind bars. */
export function furnace(): Painter {
  const coalAt = facets(16, 8);
  return (x, y) => {
    const coal = coalAt(x, y);
    const heat = ramp(-50, 100, y) * (0.7 + 0.3 * coal.luck + 0.25 * ramp(3, 0, coal.depth));
    const glow =
      heat < 0.6
        ? blend([70, 6, 0], [220, 80, 0], heat / 0.6)
        : blend([220, 80, 0], [255, 176, 40], (heat - 0.6) / 0.6);
    const bar = Math.max(3.5 - fold(x, 32), 5 - fold(y, 128), line(y, 40, 5));
    const iron = { color: shade(NIGHT, 0.8), height: Math.min(bar, 3), gloss: 0.7 };
    return inlay({ ...flat([30, 10, 4], 0), glow }, iron, bar);
  };
}

/** A pointed window of ice in stone tracery. */
export function lancet(x: number, y: number): Texel {
  const across = Math.abs(x - 64);
  const arch = (middle: number, half: number, spring: number): number =>
    2 * half - Math.hypot(Math.abs(across - middle) + half, Math.min(0, y - spring));
  const opening = Math.min(arch(0, 62, 110), 256 - y);
  const rose = 21 - Math.hypot(across, y - 66);
  const pane = Math.min(opening - 12, Math.max(arch(26, 23, 128), rose));
  const lead = Math.min(fold(x + y * 0.6, 24), fold(x - y * 0.6, 24));
  const luck = chance(Math.floor((x + y * 0.6) / 24), Math.floor((x - y * 0.6) / 24));
  const glow = shade(
    blend([20, 100, 220], CYAN, 0.35 * luck + y / 380),
    0.55 + 0.45 * ramp(0.3, 1.5, lead),
  );
  const frame = { color: STONE, height: 3 * ramp(0, 4, Math.min(opening, -pane)), gloss: 0.2 };
  const glazed = inlay(frame, { ...flat(NIGHT, 1), glow }, pane);
  return { ...brassIn(glazed, Math.min(rose, compass(across, y - 66, 21))), hole: opening < 0 };
}

/** Both leaves of a door. */
export function door(x: number, y: number): Texel {
  const [dx, dy] = [x - 128, y - 136];
  const radius = Math.hypot(dx, dy);
  const edge = Math.min(fold(x, 128), fold(y, 256));
  const rib = fold(y + Math.abs(dx) * 0.75, 32);
  let texel: Texel = {
    color: shade(SLATE, 0.6 + 0.3 * ramp(0, 3, rib)),
    height: ramp(0, 4, rib) * 2,
    gloss: 0.7,
  };
  texel = brassIn(texel, line(edge, 5, 9));
  texel = inlay(texel, flat(NIGHT, 0.8), 66 - radius);
  texel = lightIn(texel, line(radius, 55, 5), CYAN);
  return brassIn(texel, Math.max(line(radius, 67, 9), compass(dx, dy, 50)), 9);
}

/** A map of the heavens, set in a floor. */
export function chart(x: number, y: number): Texel {
  const [dx, dy] = [(x - 192) * 1.33, (y - 192) * 1.33];
  const radius = Math.hypot(dx, dy);
  const spoke = (count: number): number => fold(Math.atan2(dy, dx), TURN / count) * radius;
  let texel = inlay(flat(SLATE, 0.8), flat(NIGHT, 0.9), 236 - radius);
  texel = inlay(texel, flat(STONE, 0.5), Math.min(line(radius, 216, 36), spoke(24) - 1.5));
  texel = lightIn(texel, Math.min(line(radius, 178, 5), spoke(8) - 22), CYAN);
  const rings = Math.max(
    line(radius, 236, 6),
    line(radius, 196, 5),
    line(radius, 120, 3),
    line(radius, 70, 3),
  );
  texel = brassIn(texel, Math.max(rings, star(spoke(8), radius - 178, 15)));
  return brassIn(texel, compass(dx, dy, 160), 30);
}

export function pad(x: number, y: number): Texel {
  const radius = Math.hypot(x - 64, y - 64);
  const rings = Math.max(12 - radius, line(radius, 25, 7), line(radius, 41, 5));
  return brassIn(lightIn(flat(NIGHT, 0.7), rings, CYAN), radius - 51);
}

/** A swallow-tailed cloth. */
export function banner(cloth: Rgb): Painter {
  return (x, y) => {
    const across = Math.abs(x - 32);
    const edge = Math.min(31 - across, (168 + across * 0.75 - y) * 0.8);
    const folds = Math.sin((x / 26) * TURN) * (0.3 + y / 190);
    const plain = { color: shade(cloth, 0.9 + 0.08 * folds), height: 1.5 * folds, gloss: 0 };
    const sewn = Math.max(
      line(edge, 4, 2.5),
      7 - y,
      compass(across, y - 70, 23),
      line(y + across * 0.75, 136, 5),
    );
    // The top rows are clear, or they would wrap round and show as a line under the tails.
    return { ...brassIn(plain, sewn), hole: edge < 0 || y < 2 };
  };
}

/** Brass rings between bars. */
export function railing(x: number, y: number): Texel {
  const ring = line(Math.hypot(fold(x + 32, 64), y - 34), 24, 4);
  const metal = Math.max(ring, 3 - fold(x, 64), 10 - y, y - 58, star(fold(x + 32, 64), y - 34, 25));
  return { ...brassIn(flat(shade(BRASS, 0.7), 1), metal), hole: metal < 0 };
}

export function teleporter(): (x: number, y: number) => Rgb {
  const cellAt = facets(16, 4);
  return (x, y) => {
    const { depth, luck } = cellAt(x, y);
    return blend(
      blend([40, 30, 170], [130, 70, 240], luck),
      [170, 240, 255],
      ramp(9, -1, depth) ** 3,
    );
  };
}
