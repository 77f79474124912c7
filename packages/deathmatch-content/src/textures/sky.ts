import type { Image } from '@zfx/assets';
import type { LevelTexture } from '@zfx/level/textures';
import { blend, paintImage, ramp, shade, type Rgb } from './canvas.js';
import { chance, swell, TURN } from './patterns.js';

const STARS_SIZE = 1024;
const AURORA_SIZE = 320;
const STAR_COUNT = 2600;
/** Where the arenas' moonlight comes from: 215 degrees round from east, and 42 up. */
const MOON = { x: -0.365, y: 0.255, radius: 0.02 };

/** Each curtain runs across the sky, `north` of the zenith in units of its own height. */
const CURTAINS = [
  { north: 1.5, turn: 0.5, strength: 1 },
  { north: -1.9, turn: 0.2, strength: 0.8 },
  { north: 2.4, turn: 1.75, strength: 0.8 },
  { north: -2.3, turn: 1.5, strength: 0.7 },
];
const CURTAIN_SLICES = 40;

/** The stars and the moon, with the aurora as their glow. Both are domes, seen from above. */
export function paintSky(name: string): LevelTexture {
  const glowMap = paintImage(
    AURORA_SIZE,
    AURORA_SIZE,
    (x, y) => aurora(((x + 0.5) / AURORA_SIZE) * 2 - 1, ((y + 0.5) / AURORA_SIZE) * 2 - 1),
    2,
  );
  return { ...stars(), glowMap, path: name, cutout: false, fullbright: false };
}

function stars(): Image {
  const half = STARS_SIZE / 2;
  const data = new Uint8Array(STARS_SIZE * STARS_SIZE * 4);
  for (let at = 3; at < data.length; at += 4) data[at] = 255;
  const put = (x: number, y: number, grey: number): void =>
    data.set(shade([228, 240, 255], Math.round(grey * 32) / 32), (y * STARS_SIZE + x) * 4);
  for (let i = 0; i < STAR_COUNT; i++) {
    const [x, y] = [1, 2].map((seed) => Math.floor(chance(i, seed) * STARS_SIZE));
    const clear = ramp(0.95, 0.7, Math.hypot(x - half, y - half) / half);
    put(x, y, (0.2 + 0.8 * chance(i, 3) ** 5) * clear);
  }
  const [moonX, moonY, radius] = [1 + MOON.x, 1 + MOON.y, MOON.radius].map((at) =>
    Math.round(at * half),
  );
  for (let y = -radius; y <= radius; y++) {
    for (let x = -radius; x <= radius; x++) {
      const face = 0.84 + 0.16 * swell(x / 4, y / 4, 99);
      put(moonX + x, moonY + y, face * ramp(radius, radius - 1.5, Math.hypot(x, y)));
    }
  }
  return { width: STARS_SIZE, height: STARS_SIZE, data };
}

/** Sums the curtains along the line of sight through a point of the dome. */
function aurora(x: number, y: number): Rgb {
  const squared = Math.min(0.98, x * x + y * y);
  const up = (1 - squared) / (1 + squared);
  let [green, violet] = [0, 0];
  for (const [seed, { north, turn, strength }] of CURTAINS.entries()) {
    const reach = 2 / (1 - squared);
    const alongStep = (x * Math.cos(turn) + y * Math.sin(turn)) * reach;
    const acrossStep = (y * Math.cos(turn) - x * Math.sin(turn)) * reach;
    if (acrossStep / north < 0.15 || acrossStep / north > 1.7) continue;
    for (let slice = 0; slice < CURTAIN_SLICES; slice++) {
      const height = (slice / CURTAIN_SLICES) * Math.sqrt(slice / CURTAIN_SLICES);
      const along = alongStep * (1 + 1.3 * height);
      const across = acrossStep * (1 + 1.3 * height);
      if (Math.abs(across - north) > 1) continue;
      const bend =
        0.55 * Math.sin(along * 0.9 + seed * TURN * 0.3) + 0.2 * Math.sin(along * 2.7 + seed);
      const off = (across - north - bend) / 0.075;
      if (Math.abs(off) > 3) continue;
      const rays =
        0.3 + swell(along * 9, 0, 999, seed) * swell(along * 1.3, 0, 999, seed + 9) * 1.6;
      const light = Math.exp(-off * off) * rays * strength * ramp(6, 1.5, Math.abs(along));
      green += light * (1 - height) ** 3;
      violet += light * height * (1 - height);
    }
  }
  const halo = Math.exp(-Math.hypot(x - MOON.x, y - MOON.y) * 16);
  const night = blend(
    blend([24, 54, 92], [6, 12, 34], ramp(0, 0.75, up)),
    [110, 140, 190],
    halo * 0.8,
  );
  const purple = blend(night, [130, 60, 200], 1 - Math.exp(-violet * 0.4));
  return blend(purple, [60, 240, 160], 1 - Math.exp(-green * 0.26));
}
