// What is alike for all kinds of object: their lists, corners, boxes and faults.
import type { FreePolygon, LevelEntity, MapPoint, Patch, PatchPoint } from '@zfx/level';
import { entityClass, entityOrigin } from '@zfx/level';
import { areaVector, boxAround, emptyBox } from '@zfx/level/geometry';
import { growBox, MAX_COORDINATE, tessellatePatch } from '@zfx/level/geometry';
import type { Box } from '@zfx/level/geometry';
import { brushProblem, brushVertices, shapeOf, type Point } from '../geometry/index.js';
import { dot, subtract } from '../geometry/vectors.js';
import { hasShapes, isFolder, roleOf } from './keys.js';
import type { Bounds, Id, Item, ItemKind, ItemNode } from './types.js';

/** Each kind of shape, with the field of its owner that lists it. */
export const LISTS = [
  ['brush', 'brushes'],
  ['patch', 'patches'],
  ['polygon', 'polygons'],
  ['mesh', 'meshes'],
] as const;

export type ListName = (typeof LISTS)[number][1];

/** Square map units. Less is a line that rounding has widened. */
const MIN_AREA = 1e-6;
/** Map units by which a portal's corner may leave its plane, or dent its outline. */
const PORTAL_FLATNESS = 0.01;

const NONE: readonly ItemNode[] = [];

export function listOf(node: ItemNode | undefined, name: ListName): readonly ItemNode[] {
  return (node as Partial<LevelEntity> | undefined)?.[name] ?? NONE;
}

export function createItem(id: Id, kind: ItemKind, node: ItemNode, owner: Id): Item {
  if (kind !== 'entity') return { id, kind, node, owner } as Item;
  return { id, kind, node: node as LevelEntity, owner, role: roleOf(node as LevelEntity) };
}

/** Whether it stands by itself, and holds nothing. */
export function isLeaf(item: Item): boolean {
  if (item.kind === 'entity') return !isFolder(item.role) && !hasShapes(item.node);
  return item.kind !== 'mesh';
}

export function isLayer(item: Item | undefined): boolean {
  return item?.kind === 'entity' && (item.role === 'world' || item.role === 'layer');
}

export const placeOf = ([x, y, z]: Readonly<PatchPoint> | Point): MapPoint => [x, y, z];

export function cornersOf(item: Item): readonly MapPoint[] {
  switch (item.kind) {
    case 'brush':
      return brushVertices(item.node) as readonly MapPoint[];
    case 'patch':
      return item.node.rows.flat().map(placeOf);
    case 'polygon':
      return item.node.corners.map(placeOf);
    case 'portal':
      return item.node.corners;
    default:
      return item.kind === 'entity' && isLeaf(item) ? [entityOrigin(item.node)] : [];
  }
}

export function entityBox(classname: string): Bounds {
  const role = roleOf({ properties: [['classname', classname]], brushes: [], patches: [] });
  if (role === 'spawn' || /^monster_|^info_teleport_dest|^misc_teleporter_dest/.test(classname)) {
    return { min: [-16, -16, -24], max: [16, 16, 32] };
  }
  if (/^(?:item|weapon|ammo|holdable)_|^misc_(?:brazier|crystal)$/.test(classname)) {
    return { min: [-16, -16, 0], max: [16, 16, 32] };
  }
  return { min: [-8, -8, -8], max: [8, 8, 8] };
}

/** Of a leaf. A brush that is no solid has the box of its planes' points. Never change it. */
export function leafBox(item: Item): Box {
  if (item.kind === 'brush') {
    return shapeOf(item.node)?.box ?? boxAround(item.node.faces.flatMap((f) => f.points.flat()));
  }
  if (item.kind !== 'entity') return boxOfPoints(cornersOf(item));
  const { min, max } = entityBox(entityClass(item.node));
  const origin = entityOrigin(item.node);
  return [...min, ...max].map((value, i) => value + origin[i % 3]) as Box;
}

export function boxOfPoints(points: Iterable<Point>): Box {
  const box = emptyBox();
  for (const point of points) growBox(box, point);
  return box;
}

export function toBounds(box: Box): Bounds | undefined {
  if (!(box[0] <= box[3])) return undefined;
  return { min: [box[0], box[1], box[2]], max: [box[3], box[4], box[5]] };
}

export const toBox = ({ min, max }: Bounds): Box => [...min, ...max];

/** Of length 1, on the side from which the outline runs counter-clockwise. */
export function normalOf(corners: readonly Point[]): MapPoint {
  const area = areaVector(corners.flat());
  const length = Math.hypot(...area);
  return [area[0] / length, area[1] / length, area[2] / length];
}

/** How far a point is inside one edge of an outline. */
export function insideEdge(corners: readonly Point[], normal: Point, i: number, at: Point): number {
  const [x, y, z] = subtract(corners[(i + 1) % corners.length], corners[i]);
  const [a, b, c] = normal;
  const length = Math.hypot(x, y, z);
  if (length === 0) return Infinity;
  return dot([b * z - c * y, c * x - a * z, a * y - b * x], subtract(at, corners[i])) / length;
}

const inRange = (values: readonly number[]): boolean =>
  values.every((value) => Math.abs(value) <= MAX_COORDINATE);
const TOO_FAR = `reaches past ${MAX_COORDINATE} units`;

function outlineFault(corners: FreePolygon['corners'] | MapPoint[]): string | undefined {
  if (!corners.every(inRange)) return TOO_FAR;
  const area = Math.hypot(...areaVector(corners.flatMap(placeOf)));
  return area > MIN_AREA ? undefined : 'has no area';
}

function portalFault(corners: MapPoint[]): string | undefined {
  const fault = outlineFault(corners);
  if (fault) return fault;
  const normal = normalOf(corners);
  if (corners.some((at) => Math.abs(dot(normal, subtract(at, corners[0]))) > PORTAL_FLATNESS)) {
    return 'is not flat';
  }
  const isConvex = corners.every((_, i) =>
    corners.every((at) => insideEdge(corners, normal, i, at) > -PORTAL_FLATNESS),
  );
  return isConvex ? undefined : 'is not convex';
}

function patchFault(patch: Patch): string | undefined {
  let fault: string | undefined;
  tessellatePatch(patch, (_, message) => (fault = /^the patch (.*);/.exec(message)?.[1]));
  return fault;
}

/** Why an object is not valid, as a sentence. */
export function faultOf(item: Item): string | undefined {
  const say = (fault: string | undefined): string | undefined =>
    fault && `The ${item.kind} ${fault}.`;
  switch (item.kind) {
    case 'brush':
      return brushProblem(item.node);
    case 'patch':
      return say(patchFault(item.node));
    case 'polygon':
      return say(outlineFault(item.node.corners));
    case 'portal':
      return say(portalFault(item.node.corners));
    case 'entity':
      return inRange(entityOrigin(item.node)) ? undefined : say(TOO_FAR);
    case 'mesh':
      return undefined;
  }
}
