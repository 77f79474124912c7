import { crc32 } from '@zfx/assets/internal';
import type { Level, LevelBrushes } from '@zfx/level';
import type { Settings } from './options.js';

/** A checksum of all that a mesh is made from. Faces, textures and light have no part in it. */
export function fingerprintOf({ entities, models }: Level, settings: Settings): number {
  const { tuning, cellSize, seeds, mode, skill = 'normal', dialect = '' } = settings;
  const body = Object.entries(tuning).sort(([a], [b]) => (a < b ? -1 : 1));
  const things = entities.map(({ properties, model }) => [properties, model ?? -1]);
  const text = JSON.stringify([body, cellSize, seeds, mode, skill, dialect, things]);
  const ofBrushes = (each: LevelBrushes): ArrayBufferView[] => [
    each.contents,
    each.bounds,
    each.firstPlane,
    each.planes,
  ];
  const arrays = models.flatMap(({ collision: { brushes, positions, indices, hulls = [] } }) => [
    ...ofBrushes(brushes),
    positions,
    indices,
    ...hulls.flatMap((hull) => ofBrushes(hull.brushes)),
  ]);
  return arrays.reduce(
    (sum, { buffer, byteOffset, byteLength }) =>
      crc32(new Uint8Array(buffer, byteOffset, byteLength), sum),
    crc32(new TextEncoder().encode(text)),
  );
}
