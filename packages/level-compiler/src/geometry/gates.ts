import {
  boxAround,
  boxesTouch,
  emptyBox,
  growBox,
  type Plane,
  type Polygon,
} from '@zfx/level/geometry';
import { ON, reportTo, sidesOf } from '@zfx/level/internal';
import type { Border } from './borders.js';
import { BoxIndex } from './box-index.js';
import type { Carver } from './carve.js';
import type { Cells } from './cells.js';
import { frameAround, opaqueSolids, uncovered, type Door, type Doorway } from './doors.js';
import type { PlacedPortal } from './placed-portals.js';
import {
  alignment,
  edgePlanes,
  flipPlane,
  NEARLY_PARALLEL,
  planeOf,
  planeOverBox,
} from './planes.js';
import { areaOf, clipBehind, subtractVolume, trianglesOf, widthOf } from './polygons.js';
import type { Model, Scene } from './scene.js';
import { isOpaque, type Looks } from './solid.js';
import type { Gate } from './space.js';
import { IN_CELL, TOUCHING } from './tolerances.js';
import { descend } from './tree.js';

const MAX_PARTS = 256;

/** Finds the portals that lie in a plane and overlap an outline. */
export function createPortalSearch(
  portals: readonly Pick<Border, 'plane' | 'polygon'>[],
): (outline: Polygon, plane: Plane) => number[] {
  const index = BoxIndex.of(portals.map(({ polygon }) => boxAround(polygon)));
  return (outline, plane) =>
    index
      .find(boxAround(outline), TOUCHING)
      .filter((i) => Math.abs(alignment(portals[i].plane, plane)) > NEARLY_PARALLEL)
      .filter((i) => sidesOf(portals[i].polygon, plane, IN_CELL) === ON)
      .sort((a, b) => a - b);
}

/** The gate of a portal that was placed among brushes. One on a wall gets portals to no cell. */
export function placedGate(
  scene: Scene,
  { source, outline, plane, edges }: PlacedPortal,
  { tree, leafCells, portals }: Cells,
  near: readonly number[],
): Gate {
  const pieces = near.filter((i) => {
    const common = clipBehind(portals[i].polygon, edges);
    return common && areaOf(common) > areaOf(portals[i].polygon) / 2;
  });
  if (pieces.length === 0) {
    descend(tree, 0, outline, plane, IN_CELL, (leaf, polygon) => {
      const front = leafCells[leaf];
      if (front >= 0) pieces.push(portals.push({ front, back: -1, plane, polygon }) - 1);
    });
    const isTarget = scene.document.portals?.some(({ targets }) => targets?.includes(source.id));
    if (pieces.length === 0 || !(source.mirror || source.targets?.length || isTarget)) {
      const message = `portal ${source.id} is in or on a wall, and divides nothing`;
      reportTo(scene.warnings, scene.document, source)('compile/idle-portal', message);
    }
  }
  return { outline, portals: pieces, doors: [], placed: source };
}

/** The entities that, shut, hide all that is behind a hand-placed portal. */
export function doorsOver(
  { outline, plane }: PlacedPortal,
  doors: readonly Door[],
  world: Carver,
  looks: Looks,
): number[] {
  const box = boxAround(outline);
  const near = doors.filter((door) => boxesTouch(box, door.box, IN_CELL));
  const models = near.flatMap((door) => door.models);
  let open = near.length > 0 ? uncovered(outline, frameAround(outline, world)) : [];
  if (open.length === 0) return [];
  // A door may be a mesh, so what counts is the shadow of its faces on the portal.
  for (const face of models.flatMap((model) => opaqueFaces(model, looks))) {
    const facing = planeOf(face);
    const cosine = facing ? alignment(facing, plane) : 0;
    if (Math.abs(cosine) < 0.1) continue;
    open = subtractVolume(open, edgePlanes(face, cosine > 0 ? plane : flipPlane(plane)));
    if (open.length > MAX_PARTS) return [];
  }
  return open.some((part) => widthOf(part) > TOUCHING) ? [] : models.map(({ entity }) => entity);
}

function opaqueFaces({ solids, sheets }: Model, looks: Looks): Polygon[] {
  const sides = solids.flatMap((solid) => solid.sides).filter(({ opaque }) => opaque);
  const meshes = sheets.filter(({ material }) => isOpaque(material, looks));
  return [
    ...sides.map(({ polygon }) => polygon),
    ...meshes.flatMap(({ positions, indices }) => trianglesOf(positions, indices)),
  ];
}

/** The gate of a doorway: those portals in it that the shut door and its frame wholly cover. */
export function doorGate(
  { models }: Door,
  { plane }: Doorway,
  portals: readonly Border[],
  near: readonly number[],
  world: Carver,
): Gate | undefined {
  const leaves = models.flatMap((model) => opaqueSolids(model, plane));
  const pieces = near.filter((i) => {
    const { polygon } = portals[i];
    return uncovered(polygon, [...leaves, ...frameAround(polygon, world)]).length === 0;
  });
  if (pieces.length === 0) return undefined;
  const box = pieces.reduce((around, i) => growBox(around, portals[i].polygon), emptyBox());
  const outline = planeOverBox(plane, box, 0);
  return { outline, portals: pieces, doors: models.map(({ entity }) => entity) };
}
