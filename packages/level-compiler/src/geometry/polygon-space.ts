import type { LevelSector } from '@zfx/level';
import {
  boxAround,
  boxesTouch,
  emptyBox,
  growBox,
  type Box,
  type Plane,
  type Polygon,
} from '@zfx/level/geometry';
import { reportTo } from '@zfx/level/internal';
import { bordersOfEach, findBorders, type Border } from './borders.js';
import type { Carver } from './carve.js';
import { findDoors } from './doors.js';
import { createFragment } from './fragment.js';
import { createPortalSearch, doorsOver } from './gates.js';
import { findLeak, reportLeak } from './leak.js';
import { pairPortals } from './pair-portals.js';
import type { PlacedPortal } from './placed-portals.js';
import { edgePlanes, planeOf, type PlaneTable } from './planes.js';
import { areaOf, subtractVolume, trianglesOf, widthOf } from './polygons.js';
import type { Scene } from './scene.js';
import { reportBareOpenings } from './sector-checks.js';
import { boxesOfCells, worldBox, type Space } from './space.js';
import { between, type Steps } from './steps.js';
import { IN_CELL, TOUCHING } from './tolerances.js';
import { BEYOND, buildTree, descend, type Tree } from './tree.js';

const SPLITTER_TRIALS = 12;

/** The sector of the polygons that name none. */
const DEFAULT_SECTOR = 'world';

interface Wall {
  readonly polygon: Polygon;
  readonly plane: Plane;
  /** -1 for a portal. */
  readonly sector: number;
}

/** Each sector is one cell, of any shape, and the hand-placed portals are the only ones. */
export function* polygonSpace(
  scene: Scene,
  placed: readonly PlacedPortal[],
  world: Carver,
  share: PlaneTable,
): Steps<Space> {
  const { sectors, walls } = sectorWalls(scene);
  for (const { outline, plane } of placed) walls.push({ polygon: outline, plane, sector: -1 });
  const fragments = walls.map(({ polygon, plane }) => createFragment(polygon, share(plane)));
  const box = worldBox(
    scene,
    placed.map(({ outline }) => outline),
  );
  const tree = yield* between(0, 0.4, buildTree(fragments, box, share, SPLITTER_TRIALS));
  const { borders } = yield* between(0.4, 0.7, findBorders(tree));
  const openings = yield* between(0.7, 0.95, openBorders(borders, walls));

  const leafCells = leavesByWalls(tree, walls);
  const sectorBoxes = sectors.map(emptyBox);
  for (const { sector, polygon } of walls) if (sector >= 0) growBox(sectorBoxes[sector], polygon);
  spread(leafCells, openings, sectorBoxes);

  reportBareOpenings(scene, openings, leafCells, sectors);
  const leak = findLeak(tree, openings, scene.occupants);
  if (leak) reportLeak(scene, leak);
  const { portals, gates } = pairPortals(scene, placed, sectors, tree, leafCells);
  const doors = findDoors(scene);
  const cellBoxes = boxesOfCells(borders, leafCells, sectors.length);
  sectorBoxes.forEach((around, i) => around[0] <= around[3] && growBox(cellBoxes[i], around));
  return {
    tree,
    leafCells,
    cellBoxes,
    portals,
    gates: gates.map((gate, i) => ({
      ...gate,
      doors: doorsOver(placed[i], doors, world, scene.looks),
    })),
    sectors,
    cellSectors: sectors.map((_, i) => i),
    sealed:
      !leak && openings.every(({ front, back }) => leafCells[front] < 0 === leafCells[back] < 0),
    leak: leak?.path,
  };
}

function sectorWalls({ document, models, warnings }: Scene): {
  sectors: LevelSector[];
  walls: Wall[];
} {
  const sectors: LevelSector[] = [];
  const numbers = new Map<string, number>();
  for (const sector of document.sectors ?? []) {
    const { name, ambient = [0, 0, 0] } = sector;
    if (numbers.has(name)) {
      const message = `there is already a sector "${name}"; this one is skipped`;
      reportTo(warnings, document, sector)('compile/duplicate-sector', message);
    } else {
      numbers.set(name, sectors.push({ name, ambient: [...ambient] }) - 1);
    }
  }
  const walls: Wall[] = [];
  for (const { isWall, material, positions, indices, sector: name = DEFAULT_SECTOR } of models[0]
    .sheets) {
    if (!isWall || material.fill !== 'solid') continue;
    const sector = numbers.get(name) ?? sectors.push({ name, ambient: [0, 0, 0] }) - 1;
    numbers.set(name, sector);
    for (const polygon of trianglesOf(positions, indices)) {
      const plane = planeOf(polygon);
      if (plane) walls.push({ polygon, plane, sector });
    }
  }
  return { sectors, walls };
}

/** The borders that walls and portals leave open, each cut down to its widest gap. */
function* openBorders(borders: readonly Border[], walls: readonly Wall[]): Steps<Border[]> {
  const search = createPortalSearch(walls);
  const openings: Border[] = [];
  for (const [i, border] of borders.entries()) {
    if (i % 64 === 0) yield i / borders.length;
    let gaps = [border.polygon];
    for (const near of search(border.polygon, border.plane)) {
      const { polygon, plane } = walls[near];
      gaps = subtractVolume(gaps, edgePlanes(polygon, plane));
    }
    const [widest] = gaps.sort((a, b) => widthOf(b) - widthOf(a));
    if (widest && widthOf(widest) > TOUCHING) openings.push({ ...border, polygon: widest });
  }
  return openings;
}

/** A leaf belongs to the sector that turns the most wall toward it. */
function leavesByWalls(tree: Tree, walls: readonly Wall[]): Int32Array {
  const areas = Array.from({ length: tree.leafCount }, () => new Map<number, number>());
  for (const { polygon, plane, sector } of walls) {
    if (sector < 0) continue;
    descend(tree, 0, polygon, plane, IN_CELL, (leaf, piece) => {
      areas[leaf].set(sector, (areas[leaf].get(sector) ?? 0) + areaOf(piece));
    });
  }
  return Int32Array.from(
    areas,
    (bySector) => [...bySector].sort((a, b) => b[1] - a[1])[0]?.[0] ?? -1,
  );
}

/** A leaf that no wall faces joins the sector that it is open to, within that sector's box. */
function spread(leafCells: Int32Array, openings: readonly Border[], boxes: readonly Box[]): void {
  const lists = bordersOfEach(openings, leafCells.length);
  const settled = [...leafCells.keys()].filter((leaf) => leafCells[leaf] >= 0);
  for (const leaf of settled) {
    for (const { front, back, polygon } of lists[leaf]) {
      const other = front === leaf ? back : front;
      if (other === BEYOND || leafCells[other] >= 0) continue;
      if (!boxesTouch(boxAround(polygon), boxes[leafCells[leaf]], -TOUCHING)) continue;
      leafCells[other] = leafCells[leaf];
      settled.push(other);
    }
  }
}
