import type { Plane, Polygon } from '@zfx/level/geometry';
import { isHint, reportTo } from '@zfx/level/internal';
import type { Carver } from './carve.js';
import { findCells } from './cells.js';
import { doorwayOf, findDoors } from './doors.js';
import { createFragment, type Fragment } from './fragment.js';
import { createPortalSearch, doorGate, doorsOver, placedGate } from './gates.js';
import { reportLeak } from './leak.js';
import { facesInside, fillOutside, type Interior } from './outside-fill.js';
import type { PlacedPortal } from './placed-portals.js';
import { planeOf, type PlaneTable } from './planes.js';
import { subtractVolume } from './polygons.js';
import type { Occupant, Scene } from './scene.js';
import { findSectors } from './sectors.js';
import { holds, type Solid } from './solid.js';
import { worldBox, type Gate, type Space } from './space.js';
import { between, type Steps } from './steps.js';
import { IN_CELL } from './tolerances.js';
import { buildTree } from './tree.js';

const MAX_OPENING_PARTS = 256;

/** More find no better tree. */
const SPLITTER_TRIALS = 48;

/** Map units to each side of a hand-placed portal along which its edges divide space. */
const RIM_DEPTH = 1;

/** What walls enclose, and which walls it took. */
export interface Enclosure extends Interior {
  readonly solids: readonly Solid[];
}

/** Walls that can be seen through count only if the level leaks without them. */
export function* enclose(
  scene: Scene,
  placed: readonly PlacedPortal[],
  world: Carver,
  share: PlaneTable,
): Steps<Enclosure> {
  const box = worldBox(
    scene,
    placed.map(({ outline }) => outline),
  );
  // Editors leave entities that need no place at the origin.
  const isTrusted = (occupant: Occupant): boolean =>
    !isBuried(occupant, world) &&
    (occupant.point.some((value) => value !== 0) || occupant.classname.startsWith('info_player'));
  const all = scene.models[0].solids.filter(({ seals }) => seals !== 'no');
  const solids = all.filter(({ seals }) => seals === 'yes');
  const interior = yield* fillOutside(solids, scene.occupants, isTrusted, box, share);
  if (!interior.leak || all.length === solids.length) return { ...interior, solids };
  const retried = yield* fillOutside(all, scene.occupants, isTrusted, box, share);
  return retried.sealed ? { ...retried, solids: all } : { ...interior, solids };
}

function isBuried({ point: [x, y, z] }: Occupant, world: Carver): boolean {
  return world
    .near([x, y, z, x, y, z], 0)
    .some((solid) => solid.buries && holds(solid, x, y, z, -IN_CELL));
}

/** Divides the inside anew, by the walls that face it alone, into cells, gates and sectors. */
export function* brushSpace(
  scene: Scene,
  interior: Enclosure,
  placed: readonly PlacedPortal[],
  world: Carver,
  share: PlaneTable,
): Steps<Space> {
  reportFaults(scene, interior, world);
  const fragments = interior.hull.flatMap(({ side, parts }) => {
    const plane = share(side.plane);
    return parts.map((part) => createFragment(part, plane));
  });
  const addOpening = (polygon: Polygon, plane: Plane): boolean => {
    const parts = openingFragments(interior, polygon, plane, share);
    fragments.push(...parts);
    return parts.length > 0;
  };
  for (const { sides } of scene.models[0].solids) {
    for (const { face, material, polygon, plane } of sides) {
      if (!material.kind && isHint(face)) addOpening(polygon, plane);
    }
  }
  for (const portal of placed) {
    if (!addOpening(portal.outline, portal.plane)) continue;
    for (const strip of rimOf(portal)) addOpening(strip, planeOf(strip) ?? portal.plane);
  }
  const doors = findDoors(scene);
  const shutting = placed.map((portal) => doorsOver(portal, doors, world, scene.looks));
  const taken = new Set(shutting.flat());
  const doorways = doors.flatMap((door) => {
    const doorway = taken.has(door.models[0].entity) ? undefined : doorwayOf(door, interior, world);
    if (doorway) addOpening(doorway.outline, doorway.plane);
    return doorway ? { door, doorway } : [];
  });

  const rough = yield* between(
    0.1,
    0.7,
    buildTree(fragments, interior.tree.box, share, SPLITTER_TRIALS),
  );
  const cells = yield* between(0.7, 0.95, findCells(rough, interior));
  const { portals } = cells;

  const search = createPortalSearch(portals);
  const gates: Gate[] = placed.map((portal, i) => ({
    ...placedGate(scene, portal, cells, search(portal.outline, portal.plane)),
    doors: shutting[i],
  }));
  const gated = new Set(gates.flatMap((gate) => gate.portals));
  for (const { door, doorway } of doorways) {
    const near = search(doorway.outline, doorway.plane).filter((i) => !gated.has(i));
    const gate = doorGate(door, doorway, portals, near, world);
    if (!gate) continue;
    gates.push(gate);
    for (const i of gate.portals) gated.add(i);
  }
  const space = {
    ...cells,
    gates,
    walls: { solids: new Set(interior.solids), hull: interior.hull },
    sealed: interior.sealed,
    leak: interior.leak?.path,
  };
  return { ...space, ...findSectors(scene, space) };
}

/** The parts of a polygon that span open space. */
function openingFragments(
  interior: Interior,
  polygon: Polygon,
  plane: Plane,
  share: PlaneTable,
): Fragment[] {
  const whole = createFragment(polygon, share(plane), true);
  let parts = [polygon];
  for (const { planes } of interior.walls.near(whole.box, 0)) {
    if (parts.length > MAX_OPENING_PARTS) break;
    parts = subtractVolume(parts, planes);
  }
  return parts
    .filter((part) => facesInside(interior, part, undefined))
    .map((part) => createFragment(part, whole.plane, true));
}

/** Strips across a portal's edges. They end its pieces where it ends, if no wall does. */
function rimOf({ outline, plane }: PlacedPortal): Polygon[] {
  const moved = (at: number, by: number): number[] => [
    outline[at] + plane.x * by,
    outline[at + 1] + plane.y * by,
    outline[at + 2] + plane.z * by,
  ];
  const strips: Polygon[] = [];
  for (let a = outline.length - 3, b = 0; b < outline.length; a = b, b += 3) {
    const strip = [
      moved(a, -RIM_DEPTH),
      moved(b, -RIM_DEPTH),
      moved(b, RIM_DEPTH),
      moved(a, RIM_DEPTH),
    ];
    strips.push(strip.flat());
  }
  return strips;
}

function reportFaults(scene: Scene, interior: Interior, world: Carver): void {
  const { warnings, document } = scene;
  if (interior.leak) reportLeak(scene, interior.leak);
  else if (!interior.sealed) {
    const message =
      'no entity stands in open space, so the inside cannot be told from the void; add a player start';
    reportTo(warnings, document, {})('compile/no-inside', message);
  }
  const buried = new Set(interior.buried);
  for (const occupant of scene.occupants) {
    if (!buried.has(occupant) && !isBuried(occupant, world)) continue;
    const message = `the ${occupant.classname || 'entity'} at ${occupant.point.join(' ')} is inside a wall`;
    reportTo(warnings, document, occupant)('compile/entity-in-wall', message);
  }
}
