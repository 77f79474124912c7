import { readMap } from '@zfx/level/map';
import { buildLevel, type OpenedLevel } from '../level/load.js';
import source from './courtyard.map?raw';
import { paintCourtyardTextures } from './textures.js';

/** The level that opens when no file is given. */
export function buildCourtyard(): OpenedLevel {
  const { document, warnings } = readMap(source);
  return buildLevel(document, paintCourtyardTextures(), warnings);
}
