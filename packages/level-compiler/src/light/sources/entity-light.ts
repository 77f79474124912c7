import { clamp } from '@zfx/core';
import type { EnginePoint } from '@zfx/level';
import { DEFAULT_BRIGHTNESS, lightBrightness, lightEnd, lightFade } from '@zfx/level/internal';
import { directionOf, METRES_PER_UNIT, RADIANS_PER_DEGREE, type Keys } from './keys.js';
import { DOME, INVERSE_SQUARE, LINEAR, SOFT_SQUARE, SUN, type Light } from './light.js';
import type { World } from './world.js';

/** Map units at which a light that never ends has its stated brightness. */
export const STATED_DISTANCE = 128;
/** Map units. Even a light that states no size casts a slightly soft shadow. */
const LIGHT_RADIUS = 6;
/** A linear light's long reach already stands in for its bounce, unless the map asks for one. */
const LINEAR_BOUNCE = 0.6;
/** Degrees. */
const SUN_PENUMBRA = 1.5;
/** A hard spot fades over this angle on each side of its rim, which would otherwise show texels. */
const SPOT_FEATHER = 2 * RADIANS_PER_DEGREE;
/** What Quake 3's compiler multiplies by, before it divides by a distance squared in map units. */
const QUAKE3_POINT_SCALE = 7500;
const QUAKE3_LINEAR = 1;
const QUAKE3_NO_ANGLE = 2;

export const DOWN: EnginePoint = [0, -1, 0];
export const UP: EnginePoint = [0, 1, 0];

/** A white point light of the world's defaults, with some of them changed. */
export function createLight(world: World, changes: Partial<Light>): Light {
  return {
    kind: LINEAR,
    position: [0, 0, 0],
    direction: DOWN,
    color: [1, 1, 1],
    brightness: DEFAULT_BRIGHTNESS,
    distance: 1,
    nearest: METRES_PER_UNIT,
    innerCos: -1,
    outerCos: -1,
    angleScale: world.angleScale,
    radius: LIGHT_RADIUS * METRES_PER_UNIT,
    style: 0,
    bounceShare: 1,
    dirtScale: world.dirt ? world.dirtScale : 0,
    dirtGain: world.dirtGain,
    ...changes,
  };
}

export function sunRadius(penumbraDegrees: number = SUN_PENUMBRA): number {
  return Math.tan(Math.min(60, penumbraDegrees) * RADIANS_PER_DEGREE);
}

/** @param target The origin of the entity that it targets. */
export function entityLight(keys: Keys, world: World, style: number, target?: EnginePoint): Light {
  const angleScale = keys.number('anglescale', 'anglesense') ?? -1;
  const light = createLight(world, {
    position: keys.origin,
    color: keys.color(keys.text('color') ? 'color' : 'light'),
    brightness: lightBrightness(keys),
    angleScale: angleScale >= 0 && angleScale <= 1 ? angleScale : world.angleScale,
    style,
    bounceShare: keys.choice('bounce') === false ? 0 : clamp(keys.number('bouncescale') ?? 1, 0, 1),
    dirtScale:
      (keys.choice('dirt') ?? world.dirt) ? (keys.positive('dirtscale') ?? world.dirtScale) : 0,
    dirtGain: keys.positive('dirtgain') ?? world.dirtGain,
  });
  const toTarget = target?.map((value, i) => value - light.position[i]) ?? [];
  const length = Math.hypot(...toTarget);
  const aim =
    length > 0
      ? (toTarget.map((value) => value / length) as EnginePoint)
      : keys.direction('mangle');
  const deviance = keys.positive('deviance');

  if (keys.choice('sunlight2')) return { ...light, kind: DOME };
  if (keys.choice('sunlight3')) return { ...light, kind: DOME, direction: UP };
  if (keys.choice('sun') || keys.classname === 'light_environment') {
    const [pitch = -90, yaw = keys.number('angle') ?? 0] = keys.numbers('angles');
    const direction = aim ?? directionOf(yaw, keys.number('pitch') ?? pitch);
    return { ...light, kind: SUN, direction, radius: sunRadius(deviance) };
  }

  if (deviance !== undefined) light.radius = deviance * METRES_PER_UNIT;
  if (world.dialect === 'quake3') setQuake3Falloff(light, keys);
  else setFalloff(light, keys, world);
  if (light.kind === LINEAR && world.bounces === undefined) light.bounceShare *= LINEAR_BOUNCE;
  if (aim || keys.choice('surface_spotlight')) {
    light.direction = aim ?? DOWN;
    setCone(light, keys, world, length);
  }
  return light;
}

function setFalloff(light: Light, keys: Keys, world: World): void {
  const delay = keys.number('delay') ?? LINEAR;
  if (Number.isInteger(delay) && delay >= LINEAR && delay <= SOFT_SQUARE) light.kind = delay;
  const units =
    light.kind === LINEAR
      ? lightEnd(keys, world.keys, () => world.dialect)
      : STATED_DISTANCE / lightFade(keys, world.keys);
  light.distance = units * METRES_PER_UNIT;
}

function setQuake3Falloff(light: Light, keys: Keys): void {
  const flags = keys.number('spawnflags') ?? 0;
  light.brightness *= keys.positive('scale') ?? 1;
  light.nearest = 16 * METRES_PER_UNIT;
  if (flags & (QUAKE3_LINEAR | QUAKE3_NO_ANGLE)) light.angleScale = 0;
  if (flags & QUAKE3_LINEAR) {
    light.distance = (Math.abs(light.brightness) / (keys.positive('fade') ?? 1)) * METRES_PER_UNIT;
  } else {
    light.kind = INVERSE_SQUARE;
    light.distance = Math.sqrt(QUAKE3_POINT_SCALE) * METRES_PER_UNIT;
  }
}

/** @param length Metres to its target, or 0. */
function setCone(light: Light, keys: Keys, { dialect }: World, length: number): void {
  let outer = ((keys.positive('angle') ?? 40) / 2) * RADIANS_PER_DEGREE;
  let inner = ((keys.positive('softangle') ?? Infinity) / 2) * RADIANS_PER_DEGREE;
  if (dialect === 'quake3' && length > 0) {
    // Its radius is measured at the target, in the middle of a soft rim.
    const radius = keys.positive('radius') ?? 64;
    outer = Math.atan(((radius + 16) * METRES_PER_UNIT) / length);
    inner = Math.atan(((radius - 16) * METRES_PER_UNIT) / length);
  } else if (dialect === 'quake2' || keys.positive('cone')) {
    outer = (keys.positive('cone') ?? 10) * RADIANS_PER_DEGREE;
  }
  if (inner > outer - 2 * SPOT_FEATHER)
    [inner, outer] = [outer - SPOT_FEATHER, outer + SPOT_FEATHER];
  light.innerCos = Math.cos(clamp(inner, 0, Math.PI));
  light.outerCos = Math.cos(clamp(outer, 0, Math.PI));
}
