import { clamp } from '@zfx/core';
import type { Level } from '@zfx/level';
import { lightDialect, type LightDialect } from '@zfx/level/internal';
import { WHITE, type Color, type Tone } from '../brightness.js';
import { METRES_PER_UNIT, type Keys } from './keys.js';

/** What the world's own keys say about all of its light. */
export interface World {
  readonly keys: Keys;
  readonly dialect: LightDialect;
  readonly tone: Tone;
  /** Brightnesses that steady light is raised to. */
  readonly minlight: Color;
  readonly minlightDirt: boolean;
  /** Brightnesses that are added everywhere. */
  readonly ambient: Color;
  /** Set if the level has no light at all, and gets shading that shows its shapes. */
  readonly isUnlit: boolean;
  readonly angleScale: number;
  readonly dirt: boolean;
  /** Metres. */
  readonly dirtDepth: number;
  readonly dirtScale: number;
  readonly dirtGain: number;
  /** As the map states it. Unstated, there is one. */
  readonly bounces: number | undefined;
  /** Of the brightness that reaches a surface, how much leaves it. */
  readonly bounceScale: number;
  /** How much of a texture's hue its bounce takes, from 0 to 1. */
  readonly bounceColor: number;
  readonly bounceStyled: boolean;
  readonly litWater: boolean;
  /** Multiplies the size of texels. A power of two, so that walls on the grid lie on the lattice. */
  readonly texelScale: number;
}

const MAX_BOUNCES = 4;

/** The later games show a lightmap so many times brighter than Quake does. */
const EXPOSURES: Record<LightDialect, number> = { quake: 1, quake2: 2, quake3: 4 };

/** What each game's maps are tuned for. Their textures are painted too dark to tell. */
const REFLECTED: Record<LightDialect, number> = { quake: 1.3, quake2: 0.5, quake3: 0.2 };

export function readWorld(level: Level, entities: readonly Keys[], hasGlowFlags: boolean): World {
  const [keys] = entities;
  const textures = level.materials.map(({ frames }) => frames[0] ?? '');
  const dialect = lightDialect(entities, textures, hasGlowFlags);
  const dirt = keys.choice('dirt') ?? true;
  const bounces = keys.number('bounce');
  const scale = EXPOSURES[dialect] * 2 * (keys.positive('range') ?? 0.5);
  const ceiling = Math.min(WHITE, (keys.positive('maxlight') ?? Infinity) * scale);
  const ambient = keys.positive('ambient') ?? 0;
  return {
    keys,
    dialect,
    tone: { scale, ceiling, gamma: clamp(keys.positive('gamma') ?? 1, 0.1, 10) },
    minlight: minlightOf(keys, dialect, 'minlight', 'light'),
    minlightDirt: keys.choice('minlight_dirt') ?? dirt,
    ambient: scaled(keys.color('color'), ambient),
    isUnlit: false,
    angleScale: clamp(
      keys.number('anglescale', 'anglesense') ?? (dialect === 'quake' ? 0.5 : 1),
      0,
      1,
    ),
    dirt,
    dirtDepth: (keys.positive('dirtdepth') ?? 128) * METRES_PER_UNIT,
    dirtScale: keys.positive('dirtscale') ?? 1,
    dirtGain: keys.positive('dirtgain') ?? 1,
    bounces: bounces === undefined ? undefined : clamp(Math.round(bounces), 0, MAX_BOUNCES),
    bounceScale: REFLECTED[dialect] * clamp(keys.number('bouncescale') ?? 1, 0, 16),
    bounceColor: clamp(keys.number('bouncecolorscale') ?? 0.2, 0, 1),
    bounceStyled: keys.choice('bouncestyled') ?? false,
    litWater: keys.choice('litwater') ?? false,
    texelScale:
      2 ** clamp(Math.round(Math.log2((keys.positive('lightmap_scale') ?? 16) / 16)), -3, 4),
  };
}

export function minlightOf(keys: Keys, dialect: LightDialect, ...names: string[]): Color {
  const stated = keys.positive(...names) ?? 0;
  // Quake 2 maps give it as a share of normal light.
  const brightness = dialect === 'quake2' && stated <= 2 ? stated * 128 : stated;
  return scaled(keys.color('minlight_color', 'mincolor'), brightness);
}

function scaled([red, green, blue]: Color, factor: number): Color {
  return [red * factor, green * factor, blue * factor];
}
