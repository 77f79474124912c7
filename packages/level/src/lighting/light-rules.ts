// How bright a light entity is and where it ends, for the baked light and for `levelLights` alike.
import type { SurfaceFlags } from '../document.js';
import type { LightKeys } from './light-keys.js';

/** Of a light that states none. */
export const DEFAULT_BRIGHTNESS = 300;

/** Quake 2's flag for a face that glows. */
const SURFACE_LIGHT = 1;
const QUAKE_KEYS = ['wait', 'delay', 'mangle', 'falloff', 'wad', 'sunlight', 'sunlight2'];

/** Whose rules a map's lights were tuned for. */
export type LightDialect = 'quake' | 'quake2' | 'quake3';

export function isGlowing(flags: SurfaceFlags | undefined): flags is SurfaceFlags {
  return flags !== undefined && (flags.surface & SURFACE_LIGHT) !== 0 && flags.value > 0;
}

/**
 * A map does not say, so this goes by its keys and by how it names its textures.
 * @param entities The world comes first.
 */
export function lightDialect(
  entities: readonly LightKeys[],
  textures: readonly string[],
  hasGlowFlags: boolean,
): LightDialect {
  const stated = entities[0].text('lighting')?.toLowerCase();
  if (stated === 'quake' || stated === 'quake2' || stated === 'quake3') return stated;
  const filed = textures.filter((name) => name.includes('/'));
  if (filed.length * 2 <= textures.length) return 'quake';
  if (hasGlowFlags || filed.some((name) => /^e\du\d\//i.test(name))) return 'quake2';
  const tuned = entities.filter((keys, i) => i === 0 || keys.classname.startsWith('light'));
  return tuned.some((keys) => keys.text(...QUAKE_KEYS)) ? 'quake' : 'quake3';
}

/** Below zero, it darkens. */
export function lightBrightness(light: LightKeys): number {
  // One number, or as in Half-Life a colour with an optional brightness after it.
  const stated = light.numbers('light');
  const brightness = stated.length === 3 ? Math.max(...stated) : stated[stated.length > 3 ? 3 : 0];
  return brightness || DEFAULT_BRIGHTNESS;
}

/** How many times faster than usual it fades. */
export function lightFade(light: LightKeys, world: LightKeys): number {
  return (light.positive('wait') ?? light.positive('fade') ?? 1) * (world.positive('dist') ?? 1);
}

/**
 * Map units at which a linear light ends.
 * @param dialect Is asked only if it matters: in Quake 3, a spot's `radius` is that of its cone.
 */
export function lightEnd(light: LightKeys, world: LightKeys, dialect: () => LightDialect): number {
  const radius = light.positive('radius');
  const isCone = radius !== undefined && light.text('target') && dialect() === 'quake3';
  const stated = light.positive('falloff') ?? (isCone ? undefined : radius);
  return stated ?? Math.abs(lightBrightness(light)) / lightFade(light, world);
}
