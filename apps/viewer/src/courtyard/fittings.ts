// The courtyard's ironwork, cloth and glass. Each painter draws one whole thing.
import { blend, clouds, fract, hash, shade, type Rgb } from './paint.js';

export const IRON: Rgb = [40, 40, 46];
export const GOLD: Rgb = [226, 176, 84];
export const FRAME: Rgb = [214, 202, 180];

export function railing(u: number, v: number): Rgb | undefined {
  const x = Math.abs(fract(u * 3) - 0.5) / 3;
  const isRail = v < 0.08 || Math.abs(v - 0.38) < 0.02 || Math.abs(v - 0.9) < 0.025;
  const isRing = Math.abs(Math.hypot(x, v - 0.22) - 0.125) < 0.02;
  const isBar = v > 0.38 && Math.abs(x - 1 / 12) < 0.02;
  return isRail || isRing || isBar ? IRON : undefined;
}

export function banner(u: number, v: number): Rgb | undefined {
  const x = Math.abs(u - 0.5);
  if (v < 0.03) return IRON;
  const toEdge = Math.min(0.44 - x, (0.99 - 0.35 * x - v) * 2);
  if (toEdge < 0) return undefined;
  const diamond = x + 1.6 * Math.abs(v - 0.42);
  const isGold = toEdge < 0.05 || diamond < 0.1 || Math.abs(diamond - 0.24) < 0.03;
  return shade(isGold ? GOLD : [34, 84, 128], 1 + 0.08 * Math.sin(u * 19 + v * 2));
}

export function archedWindow(u: number, v: number): Rgb | undefined {
  const y = v * 1.67;
  const toEdge = Math.min(0.5 - Math.hypot(u - 0.5, Math.max(0, 0.5 - y)), 1.67 - y);
  if (toEdge < 0) return undefined;
  if (toEdge < 0.09) return FRAME;
  if (toEdge < 0.13 || Math.abs(u - 0.5) < 0.02 || Math.abs(fract(y * 2.8) - 0.4) < 0.05) {
    return IRON;
  }
  const pane = hash(Math.floor(u * 2), Math.floor(y * 2.8 + 0.6));
  return blend([44, 62, 84], [104, 138, 166], 0.6 - 0.6 * v + 0.4 * pane);
}

export function lamp(u: number, v: number): Rgb {
  if (Math.abs(u - 0.5) > 0.38 || Math.abs(v - 0.5) > 0.42) return IRON;
  return blend([255, 226, 160], [214, 130, 50], 2 * Math.hypot(u - 0.5, v - 0.55));
}

export function shimmer(u: number, v: number): Rgb {
  const vein = Math.abs(Math.sin(9 * clouds(u, v, 2)));
  return blend([190, 236, 255], [28, 58, 150], 1.4 * Math.sqrt(vein));
}
