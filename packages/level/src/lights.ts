import { srgbToLinear } from '@zfx/core';
import type { LevelDocument } from './document.js';
import { entityClass, entityOrigin, entitiesOf, isLevel, type HasProperties } from './entities.js';
import type { Level } from './level.js';
import { LightKeys } from './lighting/light-keys.js';
import { DEFAULT_BRIGHTNESS, isGlowing, lightBrightness } from './lighting/light-rules.js';
import { lightDialect, lightEnd, type LightDialect } from './lighting/light-rules.js';
import { MAP_UNITS_PER_METRE, toEngineSpace, type EnginePoint } from './space.js';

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
  const entities = entitiesOf(level);
  const world = new LightKeys(entities.find((it) => entityClass(it) === 'worldspawn')?.properties);
  const lights = entities.filter(isLight);
  const keys = lights.map(({ properties }) => new LightKeys(properties));
  let known: LightDialect | undefined;
  const dialect = (): LightDialect => (known ??= dialectOf(level, [world, ...keys]));
  return keys.flatMap((light, i) =>
    isPointLight(light) ? pointLight(lights[i], light, lightEnd(light, world, dialect)) : [],
  );
}

function dialectOf(level: LevelDocument | Level, entities: readonly LightKeys[]): LightDialect {
  if (isLevel(level)) {
    return lightDialect(
      entities,
      level.materials.map(({ frames }) => frames[0] ?? ''),
      false,
    );
  }
  const faces = level.entities.flatMap(({ brushes }) => brushes.flatMap((brush) => brush.faces));
  const textures = new Set(faces.map(({ texture }) => texture));
  return lightDialect(
    entities,
    [...textures],
    faces.some(({ flags }) => isGlowing(flags)),
  );
}

function isPointLight(keys: LightKeys): boolean {
  return (
    !['light_environment', 'lightjunior'].includes(keys.classname) &&
    keys.text('surface') === undefined &&
    !['sun', 'sunlight2', 'sunlight3'].some((key) => keys.choice(key)) &&
    lightBrightness(keys) > 0
  );
}

/** @param end Map units. */
function pointLight(entity: HasProperties, keys: LightKeys, end: number): LevelLight {
  const color = keys.numbers(keys.text('color') ? 'color' : 'light');
  const style = keys.number('style') ?? 0;
  const onlyCasts = keys.choice('shadowsource') === true;
  return {
    position: toEngineSpace(entityOrigin(entity)),
    color: onlyCasts ? [0, 0, 0] : linearColor(color),
    strength: lightBrightness(keys) / DEFAULT_BRIGHTNESS,
    range: end / MAP_UNITS_PER_METRE,
    style: Number.isInteger(style) && style > 0 && style <= LAST_STYLE ? style : 0,
    dynamic: onlyCasts || keys.choice('dynamic') === true,
    shadows: onlyCasts || keys.choice('shadows') === true,
  };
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
