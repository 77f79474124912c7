import type { Warning } from '@zfx/core';
import { cellAt, type EnginePoint, type Level, type PlacedEntity } from '@zfx/level';
import { isGlowing } from '@zfx/level/internal';
import type { Color } from '../brightness.js';
import { SKY, type FaceSource, type Surfaces } from '../surfaces.js';
import { emittersOf, type Emitter } from './emitters.js';
import { createLight, DOWN, entityLight, STATED_DISTANCE, sunRadius, UP } from './entity-light.js';
import { METRES_PER_UNIT, type Keys } from './keys.js';
import { DOME, INVERSE_SQUARE, SUN, type Light } from './light.js';
import { Styles } from './styles.js';
import type { World } from './world.js';

export interface Sources {
  readonly lights: Light[];
  readonly patterns: Map<number, string>;
  /** The level's, with a `style` key on each light that was given one. */
  readonly entities: PlacedEntity[];
}

/** Metres between the copies of a `_surface` light, and between those of a face that is flagged. */
const COPY_SPACING = 4;
const GLOW_SPACING = 2;
/** Metres. The compiler may cut a lamp's face in pieces, which must not each get a copy. */
const COPY_CLEARANCE = 1.5;
/** Of an open Quake 3 sky, whose own light is in a shader script. */
const QUAKE3_SKY_BRIGHTNESS = 16;

export function glowOf({ flags }: FaceSource): number {
  return isGlowing(flags) ? Math.min(flags.value, 1e6) : 0;
}

export function readLights(
  level: Level,
  entities: readonly Keys[],
  world: World,
  surfaces: Surfaces,
  faceSources: readonly FaceSource[],
  warn: (warning: Warning) => void,
): Sources {
  const origins = new Map<string | undefined, EnginePoint>();
  for (const keys of entities.toReversed()) origins.set(keys.text('targetname'), keys.origin);
  origins.delete(undefined);
  const styles = new Styles(entities);
  const groups = [
    worldLights(entities[0], world),
    flaggedGlow(level, world, surfaces, faceSources),
  ];

  const styled = level.entities.map((entity, index): PlacedEntity => {
    const keys = entities[index];
    if (!givesLight(keys)) return entity;
    const sector = level.cells.sectors[cellAt(level, keys.origin)] as number | undefined;
    const rhythms = [`sector ${sector}`, `light ${index}`] as const;
    const style =
      world.dialect === 'quake3' && !keys.text('flicker', 'pattern')
        ? 0
        : styles.styleOf(keys, rhythms);
    const light = entityLight(keys, world, style, origins.get(keys.text('target')));
    // A dynamic light still gets its style, so that it flickers and is switched with the baked ones.
    if (!keys.choice('dynamic'))
      groups.push(keys.text('surface') ? surfaceCopies(level, surfaces, keys, light) : [light]);
    if (style === (keys.number('style') ?? 0)) return entity;
    const others = entity.properties.filter(([key]) => key !== 'style');
    return { ...entity, properties: [...others, ['style', String(style)]] };
  });
  if (styles.overflow > 0) {
    const message = `all light styles are taken, so ${styles.overflow} lights cannot be switched`;
    warn({ code: 'light/too-many-styles', message });
  }

  const lights = groups.flat();
  const hasSky = surfaces.faceFlags.some((flags) => flags & SKY);
  if (
    world.dialect === 'quake3' &&
    hasSky &&
    lights.length > 0 &&
    lights.every(({ kind }) => kind < SUN)
  ) {
    lights.push(createLight(world, { kind: DOME, brightness: QUAKE3_SKY_BRIGHTNESS }));
  }
  return { lights, patterns: styles.patterns, entities: styled };
}

function givesLight(keys: Keys): boolean {
  if (!keys.classname.startsWith('light') || keys.classname === 'lightjunior') return false;
  return !keys.choice('shadowsource') && !keys.choice('nostaticlight');
}

function worldLights(keys: Keys, world: World): Light[] {
  const sky = (key: string, color: Color, dirtKey: string, changes: Partial<Light>): Light[] => {
    const brightness = keys.number(key);
    const dirtScale = (keys.choice(dirtKey) ?? world.dirt) ? world.dirtScale : 0;
    return brightness ? [createLight(world, { brightness, color, dirtScale, ...changes })] : [];
  };
  const radius = sunRadius(keys.positive('sunlight_penumbra'));
  const sun = (...names: string[]): Partial<Light> => ({
    kind: SUN,
    direction: keys.direction(...names) ?? DOWN,
    radius,
  });
  const upper = keys.color('sunlight2_color', 'sunlight_color2');
  const lower = keys.color('sunlight3_color', 'sunlight_color3');
  return [
    ...sky(
      'sunlight',
      keys.color('sunlight_color', 'sun_color'),
      'sunlight_dirt',
      sun('sunlight_mangle', 'sun_mangle', 'sun_angle'),
    ),
    ...sky('sun2', keys.color('sun2_color'), 'sunlight_dirt', sun('sun2_mangle')),
    ...sky('sunlight2', upper, 'sunlight2_dirt', { kind: DOME }),
    ...sky('sunlight3', lower, 'sunlight2_dirt', { kind: DOME, direction: UP }),
  ];
}

function above({ position, normal }: Emitter, units: number): EnginePoint {
  return position.map((value, i) => value + normal[i] * units * METRES_PER_UNIT) as EnginePoint;
}

/** Spreads copies of a `_surface` light over the faces that wear its texture. */
function surfaceCopies(level: Level, surfaces: Surfaces, keys: Keys, light: Light): Light[] {
  const name = keys.text('surface')?.toLowerCase().replaceAll('\\', '/') ?? '';
  const wears = level.materials.map(({ frames }) => frames.includes(name));
  const emitters = Array.from(level.faces.materials).flatMap((material, face) =>
    wears[material] ? emittersOf(surfaces, face, COPY_SPACING) : [],
  );
  const kept: Emitter[] = [];
  for (const emitter of emitters.sort((a, b) => b.area - a.area)) {
    if (!kept.some((other) => crowds(other, emitter))) kept.push(emitter);
  }
  const offset = keys.positive('surface_offset') ?? 2;
  return kept.map((emitter) => ({
    ...light,
    position: above(emitter, offset),
    direction: keys.choice('surface_spotlight') ? emitter.normal : light.direction,
    radius: Math.max(light.radius, Math.sqrt(emitter.area) / 4),
  }));
}

function crowds({ position: a, normal: n }: Emitter, { position: b, normal: m }: Emitter): boolean {
  const apart = (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 + (a[2] - b[2]) ** 2;
  return apart < COPY_CLEARANCE ** 2 && n[0] * m[0] + n[1] * m[1] + n[2] * m[2] > 0.7;
}

/** Quake 2's faces that glow in the colour of their texture, by so much for each square unit. */
function flaggedGlow(
  level: Level,
  world: World,
  surfaces: Surfaces,
  sources: readonly FaceSource[],
): Light[] {
  if (world.dialect !== 'quake2') return [];
  let dome: Light | undefined;
  const lights = sources.flatMap((source, face): Light[] => {
    const value = glowOf(source);
    if (value === 0) return [];
    const color = surfaces.hues[level.faces.materials[face]];
    if (surfaces.faceFlags[face] & SKY) {
      dome ??= createLight(world, { kind: DOME, color, brightness: Math.min(value, 256) });
      return [];
    }
    return emittersOf(surfaces, face, GLOW_SPACING).map((emitter) => {
      const distance = STATED_DISTANCE * METRES_PER_UNIT;
      const radius = Math.sqrt(emitter.area / Math.PI);
      return createLight(world, {
        kind: INVERSE_SQUARE,
        position: above(emitter, 1),
        direction: emitter.normal,
        color,
        brightness: (value * emitter.area) / Math.PI / distance ** 2,
        distance,
        nearest: radius,
        radius,
        innerCos: 1,
        outerCos: 0,
      });
    });
  });
  return dome ? [...lights, dome] : lights;
}
