import type { LevelSector } from '@zfx/level';
import { areaVector } from '@zfx/level/geometry';
import { groupsOf } from './borders.js';
import { alignment, planeOf } from './planes.js';
import { centreOf, trianglesOf } from './polygons.js';
import type { Scene } from './scene.js';
import type { Solid } from './solid.js';
import type { Space } from './space.js';
import { IN_CELL } from './tolerances.js';
import { descend, leafAt, type Tree } from './tree.js';

/** What a `Uint16Array` can tell apart. Any further sectors join the last. */
const MAX_SECTORS = 0x10000;

/**
 * Groups cells that no gate sets apart. A group is the sector that most of its walls belong to, or
 * else the first that something in it names.
 */
export function findSectors(
  { document, occupants, models }: Scene,
  { tree, leafCells, cellBoxes, portals, gates }: Omit<Space, 'sectors' | 'cellSectors'>,
): Pick<Space, 'sectors' | 'cellSectors'> {
  const gated = new Set(gates.flatMap((gate) => gate.portals));
  const open = portals.filter((_, i) => !gated.has(i));
  const cellSectors = groupsOf(open, cellBoxes.length).map((i) => Math.min(i, MAX_SECTORS - 1));
  const count = cellSectors.reduce((most, sector) => Math.max(most, sector + 1), 1);

  const names = namesByWalls(models[0].solids, tree, (leaf) =>
    leafCells[leaf] < 0 ? undefined : cellSectors[leafCells[leaf]],
  );
  const claim = (cell: number, name: string | undefined): void => {
    if (cell < 0 || name === undefined || names.has(cellSectors[cell])) return;
    names.set(cellSectors[cell], name);
  };
  for (const { placed, outline, portals: pieces } of gates) {
    const facing = planeOf(outline);
    if (!facing || pieces.length === 0) continue;
    const { front, back, plane } = portals[pieces[0]];
    claim(alignment(plane, facing) > 0 ? front : back, placed?.sector);
  }
  for (const { point, sector } of occupants) claim(leafCells[leafAt(tree, point)], sector);
  for (const { positions, normals, indices, sector } of models[0].sheets) {
    if (sector === undefined) continue;
    const [x, y, z] = centreOf(trianglesOf(positions, indices.slice(0, 3))[0]);
    claim(leafCells[leafAt(tree, [x + normals[0], y + normals[1], z + normals[2]])], sector);
  }

  const declared = new Map(document.sectors?.map((sector) => [sector.name, sector]));
  const sectors = Array.from({ length: count }, (_, i): LevelSector => {
    const name = names.get(i) ?? `sector ${i + 1}`;
    return { name, ambient: [...(declared.get(name)?.ambient ?? [0, 0, 0])] };
  });
  return { sectors, cellSectors };
}

/** By the area that faces each. Walls of no sector count too, so that one pillar does not name a room. */
function namesByWalls(
  solids: readonly Solid[],
  tree: Tree,
  groupOf: (leaf: number) => number | undefined,
): Map<number, string> {
  const names = new Map<number, string>();
  if (solids.every(({ sector }) => sector === undefined)) return names;
  const areas = new Map<number, Map<string | undefined, number>>();
  for (const { sides, sector, seals } of solids) {
    if (seals === 'no') continue;
    for (const { plane, polygon } of sides) {
      descend(tree, 0, polygon, plane, IN_CELL, (leaf, piece) => {
        const group = groupOf(leaf);
        if (group === undefined) return;
        const shares = areas.get(group) ?? new Map<string | undefined, number>();
        shares.set(sector, (shares.get(sector) ?? 0) + Math.hypot(...areaVector(piece)));
        areas.set(group, shares);
      });
    }
  }
  for (const [group, shares] of areas) {
    const [name] = [...shares].reduce((most, share) => (share[1] > most[1] ? share : most));
    if (name !== undefined) names.set(group, name);
  }
  return names;
}
