import { srgbToLinear } from '@zfx/core';
import type { LevelDocument } from './document.js';
import {
  entityClass,
  entityNumbers,
  entityOrigin,
  entityValue,
  entitiesOf,
  type HasProperties,
} from './entities.js';
import type { Level } from './level.js';
import { MAP_UNITS_PER_METRE, toEngineSpace, type EnginePoint } from './space.js';

/** The brightness of a light that states none. */
const DEFAULT_BRIGHTNESS = 300;
const LAST_STYLE = 254;

export interface LevelLight {
  /** Engine space. */
  readonly position: EnginePoint;
  /** Linear, from 0 to 1. Black for one that only casts shadows. */
  readonly color: [r: number, g: number, b: number];
  /** Above 0. The maps' default brightness of 300 is 1. */
  readonly strength: number;
  /** Metres at which Quake's linear falloff reaches zero. */
  readonly range: number;
  /** Its key in `level.light.patterns`; 0 is steady. */
  readonly style: number;
  /** Whether it is left out of the baked light, to be drawn for each pixel. */
  readonly dynamic: boolean;
  /** Whether moving things are to cast shadows from it. */
  readonly shadows: boolean;
}

export function isLight(entity: HasProperties): boolean {
  return entityClass(entity).startsWith('light');
}

/**
 * The light entities as point lights. Left out: those that darken, and those that only carry
 * the settings of a sun, a sky or glowing surfaces.
 */
export function levelLights(level: LevelDocument | Level): LevelLight[] {
  return entitiesOf(level).filter(isPointLight).flatMap(pointLight);
}

function isPointLight(entity: HasProperties): boolean {
  return (
    isLight(entity) &&
    !['light_environment', 'lightjunior'].includes(entityClass(entity)) &&
    entityValue(entity, '_surface') === undefined &&
    !['_sun', '_sunlight2', '_sunlight3'].some((key) => entityNumbers(entity, key)[0])
  );
}

function pointLight(entity: HasProperties): LevelLight[] {
  const firstOf = (...keys: string[]): number[] =>
    keys.map((key) => entityNumbers(entity, key)).find((values) => values.length > 0) ?? [];
  // One number, or as in Half-Life a colour with an optional brightness after it.
  const light = firstOf('light', '_light');
  const stated = light.length === 3 ? Math.max(...light) : light[light.length > 3 ? 3 : 0];
  const brightness = stated || DEFAULT_BRIGHTNESS;
  if (brightness < 0) return [];
  const color = firstOf('_color', 'color');
  const [fade] = firstOf('wait', 'fade');
  const [style] = firstOf('style', '_style');
  const isOn = (key: string): boolean => firstOf(key, `_${key}`)[0] > 0;
  const onlyCasts = isOn('shadowsource');
  // In Quake 3, the `radius` of a light with a target is its cone's.
  const [end] = entityValue(entity, 'target')
    ? firstOf('_falloff', 'falloff')
    : firstOf('_falloff', 'falloff', 'radius', '_radius');
  return [
    {
      position: toEngineSpace(entityOrigin(entity)),
      color: onlyCasts ? [0, 0, 0] : linearColor(color.length >= 3 ? color : light),
      strength: brightness / DEFAULT_BRIGHTNESS,
      range: (end > 0 ? end : brightness / (fade > 0 ? fade : 1)) / MAP_UNITS_PER_METRE,
      style: Number.isInteger(style) && style > 0 && style <= LAST_STYLE ? style : 0,
      dynamic: onlyCasts || isOn('dynamic'),
      shadows: onlyCasts || isOn('shadows'),
    },
  ];
}

/** From sRGB given as 0..1 or as 0..255. Black, as in the compilers, means unset. */
function linearColor(values: readonly number[]): LevelLight['color'] {
  const peak = Math.max(values[0], values[1], values[2]);
  if (!(peak > 0)) return [1, 1, 1];
  const channel = (value: number): number => {
    const srgb = Math.min(1, Math.max(0, peak > 1 ? value / 255 : value));
    return srgbToLinear(srgb);
  };
  return [channel(values[0]), channel(values[1]), channel(values[2])];
}
