import type { LevelTexture } from '@zfx/level/textures';
import { paintImage, paintSurface, type Painter } from './canvas.js';
import * as fittings from './fittings.js';
import * as masonry from './masonry.js';
import { paintSky } from './sky.js';

const SKY = 'sky_aurora';
const TELEPORTER = '*teleport_frost';

/**
 * Paints the arenas' textures, by the names that their maps use. They are drawn for a scale of one
 * half: two texels to a map unit. A compiled arena holds its own, so only a map needs these.
 */
export function paintArenaTextures(): Map<string, LevelTexture> {
  const surfaces: Record<string, [width: number, height: number, painter: Painter]> = {
    stone: [256, 256, masonry.stone],
    slate: [256, 256, masonry.slate],
    coping: [256, 64, masonry.coping],
    tiles: [256, 256, masonry.tiles],
    paving: [256, 256, masonry.paving],
    snow: [256, 256, masonry.snow],
    ice: [192, 192, masonry.ice(0.9)],
    glacier: [192, 192, masonry.ice(0.42)],
    frieze: [64, 64, masonry.frieze],
    runes: [128, 32, masonry.runes],
    fluted: [16, 16, masonry.fluted],
    coffer: [128, 128, masonry.coffer],
    brass: [64, 32, fittings.brass],
    lantern: [64, 64, fittings.lantern],
    furnace: [128, 128, fittings.furnace()],
    door: [256, 256, fittings.door],
    chart: [384, 384, fittings.chart],
    pad: [128, 128, fittings.pad],
    '{lancet': [128, 256, fittings.lancet],
    '{railing': [64, 64, fittings.railing],
    '{banner_ember': [64, 192, fittings.banner([196, 66, 24])],
    '{banner_aurora': [64, 192, fittings.banner([16, 140, 116])],
  };
  const textures = new Map(
    Object.entries(surfaces).map(([name, surface]) => [name, paintSurface(name, ...surface)]),
  );
  const shimmer = paintImage(64, 64, fittings.teleporter());
  textures.set(TELEPORTER, { ...shimmer, path: TELEPORTER, cutout: false, fullbright: false });
  return textures.set(SKY, paintSky(SKY));
}
