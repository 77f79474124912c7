import { toEngineSpace } from '@zfx/level';
import { compileGeometry } from '../../src/geometry/compile-geometry.js';
import { lightLevel } from '../../src/light/light-level.js';
import { entity, read, start } from '../geometry/build.js';
import { createEye, shown } from './look.js';

export const UP = [0, 0, 1];
export const DOWN = [0, 0, -1];

/** A world that gets only the light that comes straight from its lights, unless `keys` say so. */
export const plainWorld = (keys, ...parts) =>
  entity('worldspawn', { _bounce: 0, _dirt: -1, ...keys }, ...parts);

export const lamp = (origin, keys = {}) => entity('light', { origin, ...keys });

/** Lights a document, or entities with a player start, and measures in the units of light keys. */
export async function light(source, { textures, ...options } = {}) {
  const document = Array.isArray(source) ? read(...source, start()) : source;
  const {
    level: unlit,
    faceSources,
    unseenCasters,
  } = await compileGeometry(document, { textures });
  const level = await lightLevel(unlit, { workers: 0, faceSources, unseenCasters, ...options });
  const eye = createEye(level);
  const brightnessOf = (linear) => 510 * shown(linear / level.light.range);
  const colorAt = (from, direction = DOWN, factorOf?) =>
    eye.see(toEngineSpace(from), toEngineSpace(direction), factorOf).light.map(brightnessOf);
  const at = (from, direction?, factorOf?) => colorAt(from, direction, factorOf)[1];
  return { level, unlit, eye, brightnessOf, colorAt, at, floor: (x, y) => at([x, y, 1]) };
}

/** From `first` to `last`, both included. */
export const steps = (first, last, step) =>
  Array.from({ length: Math.floor((last - first) / step) + 1 }, (_, i) => first + i * step);

export const greatestStep = (values) =>
  Math.max(...values.slice(1).map((value, i) => Math.abs(value - values[i])));
