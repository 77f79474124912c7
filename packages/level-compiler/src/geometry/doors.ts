import {
  boxAround,
  emptyBox,
  growBox,
  type Box,
  type Plane,
  type Polygon,
} from '@zfx/level/geometry';
import { BoxIndex } from './box-index.js';
import { groupsOf } from './borders.js';
import type { Carver } from './carve.js';
import { facesInside, type Interior } from './outside-fill.js';
import { alignment, planeOverBox } from './planes.js';
import { areaOf, subtractVolume, widthOf } from './polygons.js';
import { boxOfModel, type Model, type Scene } from './scene.js';
import type { Solid } from './solid.js';
import { IN_CELL, TOUCHING } from './tolerances.js';

const DOOR = /^func_door/;

/** Map units of frame around a door that are tried, widest first, to reach the walls. */
const FRAME_WIDTHS = [48, 16, 1];

/** Map units. A smaller opening is a hatch over a lamp or a button, and not worth a cell. */
const MIN_DOORWAY_WIDTH = 12;

const MAX_PARTS = 256;

/** A door, or the leaves of one. */
export interface Door {
  readonly models: Model[];
  readonly box: Box;
}

/** A flat piece of space that a shut door and its frame cover from wall to wall. */
export interface Doorway {
  readonly plane: Plane;
  readonly outline: Polygon;
}

/** Door entities that touch count as one, as they open as one. */
export function findDoors({ models }: Scene): Door[] {
  const leaves = models.filter(({ classname }) => DOOR.test(classname));
  const boxes = leaves.map(boxOfModel);
  const index = BoxIndex.of(boxes);
  const links = boxes.flatMap((box, front) =>
    index.find(box, TOUCHING, 16).map((back) => ({ front, back })),
  );
  const doors: Door[] = [];
  groupsOf(links, leaves.length).forEach((group, i) => {
    doors[group] ??= { models: [], box: emptyBox() };
    doors[group].models.push(leaves[i]);
    growBox(doors[group].box, boxes[i]);
  });
  return doors;
}

/** Those of a door's brushes that cannot be seen through, across a plane. */
export function opaqueSolids({ solids }: Model, plane: Plane): Solid[] {
  return solids.filter(({ sides }) =>
    sides.every(
      (side) =>
        side.opaque || (!side.material.kind && Math.abs(alignment(side.plane, plane)) < 0.5),
    ),
  );
}

/** What brushes leave open of a polygon. */
export function uncovered(polygon: Polygon, solids: readonly Solid[]): Polygon[] {
  let parts = [polygon];
  for (const { planes } of solids) {
    if (parts.length === 0 || parts.length > MAX_PARTS) break;
    parts = subtractVolume(parts, planes);
  }
  return parts.filter((part) => widthOf(part) > TOUCHING);
}

/** The brushes of the world that hide what is behind some of a polygon. */
export function frameAround(polygon: Polygon, world: Carver): Solid[] {
  return world.near(boxAround(polygon), TOUCHING).filter(({ buries }) => buries);
}

/** Undefined if light gets past the door while it is shut. */
export function doorwayOf(door: Door, interior: Interior, world: Carver): Doorway | undefined {
  const plane = middlePlane(door);
  if (!plane) return undefined;
  const leaves = door.models.flatMap((model) => opaqueSolids(model, plane));
  const isShut = (outline: Polygon): boolean =>
    !uncovered(outline, [...leaves, ...frameAround(outline, world)]).some((part) =>
      facesInside(interior, part, undefined),
    );
  const tight = planeOverBox(plane, door.box, FRAME_WIDTHS.at(-1) ?? 0);
  if (widthOf(tight) < MIN_DOORWAY_WIDTH || !isShut(tight)) return undefined;
  const outline = FRAME_WIDTHS.map((width) => planeOverBox(plane, door.box, width)).find(isShut);
  return outline && { plane, outline };
}

/** Halfway through the brush that has the door's broadest face. */
function middlePlane({ models }: Door): Plane | undefined {
  let best: { solid: Solid; plane: Plane; area: number } | undefined;
  for (const solid of models.flatMap(({ solids }) => solids)) {
    for (const { plane, polygon, opaque } of solid.sides) {
      const area = opaque ? areaOf(polygon) : 0;
      if (area > (best?.area ?? 0)) best = { solid, plane, area };
    }
  }
  if (!best) return undefined;
  const { x, y, z, distance } = best.plane;
  let least = distance;
  for (const { polygon } of best.solid.sides) {
    for (let i = 0; i < polygon.length; i += 3) {
      least = Math.min(least, polygon[i] * x + polygon[i + 1] * y + polygon[i + 2] * z);
    }
  }
  return distance - least > 2 * IN_CELL ? { x, y, z, distance: (distance + least) / 2 } : undefined;
}
