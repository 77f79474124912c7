import type { LevelSector } from '@zfx/level';
import { boxAround } from '@zfx/level/geometry';
import { reportTo } from '@zfx/level/internal';
import type { Border } from './borders.js';
import type { Scene } from './scene.js';

/** A document that lists no sectors may make them up as it goes. In one that does, that is a slip. */
export function reportUnknownSectors({ document, warnings }: Scene): void {
  const known = new Set(document.sectors?.map(({ name }) => name));
  if (known.size === 0) return;
  const parts = document.entities.flatMap((entity) => [
    entity,
    ...entity.brushes,
    ...entity.patches,
    ...(entity.polygons ?? []),
    ...(entity.meshes ?? []).flatMap((mesh) => [mesh, ...mesh.polygons]),
  ]);
  for (const part of [...parts, ...(document.portals ?? [])]) {
    if (part.sector === undefined || known.has(part.sector)) continue;
    known.add(part.sector);
    const message = `there is no sector "${part.sector}"; check its spelling, or add it`;
    reportTo(warnings, document, part)('compile/unknown-sector', message);
  }
}

/** Sight passes between sectors only by portals, so what is seen through any other gap is culled. */
export function reportBareOpenings(
  { document, warnings }: Scene,
  openings: readonly Border[],
  leafCells: Int32Array,
  sectors: readonly LevelSector[],
): void {
  const reported = new Set<string>();
  for (const { front, back, polygon } of openings) {
    const pair = [leafCells[front], leafCells[back]].sort((a, b) => a - b);
    const joinsTwo = pair[0] >= 0 && pair[1] > pair[0];
    if (!joinsTwo || reported.has(pair.join())) continue;
    reported.add(pair.join());
    const [first, second] = pair.map((sector) => sectors[sector].name);
    const box = boxAround(polygon);
    const place = [0, 1, 2].map((axis) => Math.round((box[axis] + box[axis + 3]) / 2)).join(' ');
    const message =
      `sectors "${first}" and "${second}" are open to each other at ${place}, where nothing will be ` +
      'seen of the other; cover the whole opening with a portal';
    const sector = document.sectors?.find(({ name }) => name === first);
    reportTo(warnings, document, sector ?? {})('compile/bare-opening', message);
  }
}
