import type { Image } from '@zfx/assets';
import type { LevelTexture } from '@zfx/level/textures';
import { archedWindow, banner, FRAME, GOLD, IRON, lamp, railing, shimmer } from './fittings.js';
import { paint, paintCutout } from './paint.js';
import * as surfaces from './surfaces.js';

/** Paints every texture that courtyard.map names. */
export function paintCourtyardTextures(): Map<string, LevelTexture> {
  const images: Record<string, Image> = {
    stone: paint(256, 256, surfaces.stone),
    paving: paint(256, 256, surfaces.paving),
    marble: paint(128, 128, surfaces.marble),
    riser: paint(64, 64, surfaces.riser),
    plaster: paint(128, 128, surfaces.plaster),
    wood: paint(128, 128, surfaces.wood),
    roof: paint(128, 128, surfaces.roof),
    mosaic: paint(128, 128, surfaces.mosaic),
    leaves: paint(128, 128, surfaces.leaves),
    gold: paint(1, 1, () => GOLD),
    lamp: paint(32, 32, lamp),
    sky_day: paint(256, 256, surfaces.sky),
    '*water': paint(128, 128, surfaces.water),
    '*teleport': paint(128, 128, shimmer),
    '{railing': paintCutout(128, 128, railing, IRON),
    '{banner': paintCutout(128, 256, banner, GOLD),
    '{window': paintCutout(128, 256, archedWindow, FRAME),
  };
  return new Map(
    Object.entries(images).map(([name, image]) => [
      name,
      { ...image, path: name, cutout: name.startsWith('{'), fullbright: name === 'lamp' },
    ]),
  );
}
