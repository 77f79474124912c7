import type { LevelSector, MapPoint } from '@zfx/level';
import { boxAround } from '@zfx/level/geometry';
import { ON, reportTo, sidesOf } from '@zfx/level/internal';
import type { Border } from './borders.js';
import { BoxIndex } from './box-index.js';
import { PORTAL_SLACK, type PlacedPortal } from './placed-portals.js';
import { alignment, flipPlane } from './planes.js';
import { centreOf, clipBehind, reversed, widthOf } from './polygons.js';
import type { Scene } from './scene.js';
import type { Gate, Space } from './space.js';
import { IN_CELL } from './tolerances.js';
import { leafAt, type Tree } from './tree.js';

/** Normals with a larger dot product are of portals that may touch face to face. */
const FACE_TO_FACE = 0.99;

/**
 * Joins sectors where their portals touch. Both gates of a pair get the one portal between them.
 * A portal that touches none leads to whichever sector is behind it.
 */
export function pairPortals(
  { warnings, document }: Scene,
  placed: readonly PlacedPortal[],
  sectors: readonly LevelSector[],
  tree: Tree,
  leafCells: Int32Array,
): Pick<Space, 'portals' | 'gates'> {
  const numbers = new Map(sectors.map(({ name }, i): [string | undefined, number] => [name, i]));
  const ends = placed.map(({ source, outline, plane }) => {
    const [x, y, z] = centreOf(outline);
    const cellAt = (by: number): number => {
      const point: MapPoint = [x + plane.x * by, y + plane.y * by, z + plane.z * by];
      return leafCells[leafAt(tree, point)];
    };
    const ahead = cellAt(PORTAL_SLACK + IN_CELL);
    const behind = cellAt(-PORTAL_SLACK - IN_CELL);
    const cell = numbers.get(source.sector) ?? (ahead >= 0 ? ahead : behind);
    // Its corners may have been given the wrong way round.
    return behind === cell && ahead !== cell
      ? { cell, beyond: ahead, polygon: reversed(outline), plane: flipPlane(plane) }
      : { cell, beyond: behind, polygon: outline, plane };
  });
  const gates = placed.map(({ source }, i): Gate => {
    return { outline: ends[i].polygon, portals: [], doors: [], placed: source };
  });

  const portals: Border[] = [];
  const boxes = placed.map(({ outline }) => boxAround(outline));
  const index = BoxIndex.of(boxes);
  ends.forEach(({ cell, polygon, plane }, i) => {
    for (const j of index.find(boxes[i], PORTAL_SLACK).sort((a, b) => a - b)) {
      const other = ends[j];
      if (j <= i || cell < 0 || other.cell < 0 || other.cell === cell) continue;
      if (alignment(plane, other.plane) > -FACE_TO_FACE) continue;
      const common = clipBehind(polygon, placed[j].edges);
      if (!common || widthOf(common) < IN_CELL) continue;
      if (sidesOf(common, other.plane, PORTAL_SLACK) !== ON) continue;
      gates[i].portals.push(portals.length);
      gates[j].portals.push(portals.length);
      portals.push({ front: cell, back: other.cell, plane, polygon: common });
    }
  });
  const targets = new Set(placed.flatMap(({ source }) => source.targets ?? []));
  ends.forEach(({ cell, beyond, polygon, plane }, i) => {
    if (gates[i].portals.length > 0) return;
    const { source } = placed[i];
    const back = beyond === cell ? -1 : beyond;
    const looksElsewhere = source.mirror || !!source.targets?.length;
    const isTarget = targets.has(source.id);
    if (cell >= 0) {
      gates[i].portals.push(portals.length);
      portals.push({ front: cell, back: looksElsewhere || isTarget ? -1 : back, plane, polygon });
    }
    if (cell < 0 || (back < 0 && !looksElsewhere && !isTarget)) {
      const message = `portal ${source.id} touches no portal of another sector, and leads nowhere`;
      reportTo(warnings, document, source)('compile/idle-portal', message);
    }
  });
  return { portals, gates };
}
