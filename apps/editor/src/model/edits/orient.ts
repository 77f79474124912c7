// How each kind of object follows a transform.
import {
  entityNumbers,
  entityOrigin,
  entityValue,
  type LevelEntity,
  type MapPoint,
} from '@zfx/level';
import { transformBrush, transformDirection, transformOutline } from '../../geometry/index.js';
import { transformPatch, transformPoint, transformPolygon } from '../../geometry/index.js';
import type { Point, Transform } from '../../geometry/index.js';
import type { Definitions } from '../definitions.js';
import { isFolder, numberText, withKeys, type Keys } from '../keys.js';
import { dot } from '../../geometry/vectors.js';
import { isLeaf } from '../nodes.js';
import type { EntityItem, Item, ItemNode } from '../types.js';

const RADIANS = Math.PI / 180;
/** A component of a unit direction below this is rounding. */
const NOISE = 1e-9;
/** The cosine of a turn too small to show in a key. */
const SAME_WAY = 1 - 1e-14;

export const AXIS_NAMES = ['x', 'y', 'z'];

/** Pitch counts downward. */
function fromAngles(pitch: number, yaw: number): MapPoint {
  const level = Math.cos(pitch * RADIANS);
  const [x, y] = [Math.cos(yaw * RADIANS), Math.sin(yaw * RADIANS)];
  return [level * x, level * y, -Math.sin(pitch * RADIANS)];
}

function toAngles([x, y, z]: Point): [pitch: number, yaw: number] {
  const level = Math.hypot(x, y);
  const yaw = level > NOISE ? Number(numberText(Math.atan2(y, x) / RADIANS)) : 0;
  return [Math.atan2(-z, level) / RADIANS, (yaw + 360) % 360];
}

/** The way that `angles` or `angle` point. */
export function facingOf(entity: LevelEntity): MapPoint {
  const angles = entityNumbers(entity, 'angles');
  if (angles.length === 3) return fromAngles(angles[0], angles[1]);
  const [angle = 0] = entityNumbers(entity, 'angle');
  return angle === -1 ? [0, 0, 1] : angle === -2 ? [0, 0, -1] : fromAngles(0, angle);
}

/** Undefined if it points as before. */
function turned(way: Point, by: Transform): MapPoint | undefined {
  const next = transformDirection(by, way);
  const length = Math.hypot(...next);
  const unit = next.map((value) => value / length) as MapPoint;
  return dot(unit, way) > SAME_WAY ? undefined : unit;
}

/** @param upright Whether it can only turn about Z, as a player does. */
function facingKeys(entity: LevelEntity, way: Point, upright: boolean): Keys {
  const [pitch, yaw] = toAngles(way);
  const angles = entityNumbers(entity, 'angles');
  if (angles.length === 3) return { angles: numberText(pitch, yaw, angles[2]) };
  const isVertical = Math.hypot(way[0], way[1]) < NOISE;
  if (isVertical) return upright ? {} : { angle: way[2] > 0 ? '-1' : '-2' };
  if (upright || Math.abs(way[2]) < NOISE) return { angle: numberText(yaw) };
  return { angle: undefined, angles: numberText(pitch, yaw, 0) };
}

/** A door that slides along an axis keeps to one where it can. */
function slideKeys(door: LevelEntity, axis: number, by: Transform): Keys {
  const [distance = 0] = entityNumbers(door, 'distance');
  const way: MapPoint = [0, 0, 0];
  way[axis] = distance < 0 ? -1 : 1;
  const next = transformDirection(by, way);
  const length = Math.hypot(...next);
  const along = next.findIndex((value) => Math.abs(value) / length > 1 - NOISE);
  if (along === axis && next[axis] === way[axis]) return {};
  if (along >= 0 && (distance || next[along] > 0)) {
    const far = distance ? numberText(Math.abs(distance) * next[along]) : undefined;
    return { axis: AXIS_NAMES[along], distance: far };
  }
  return {
    ...facingKeys(door, next.map((value) => value / length) as MapPoint, false),
    axis: undefined,
    distance: distance ? numberText(Math.abs(distance) * length) : undefined,
  };
}

function turnKeys({ node, role }: EntityItem, by: Transform, definitions: Definitions): Keys {
  const axis = AXIS_NAMES.indexOf(entityValue(node, 'axis')?.toLowerCase() ?? '');
  if (role === 'door' && axis >= 0) return slideKeys(node, axis, by);
  const mangle = entityNumbers(node, 'mangle');
  if (mangle.length === 3) {
    // A light's is yaw, then pitch upward. A camera's is pitch, then yaw.
    const [a, b, roll] = mangle;
    const way = turned(role === 'light' ? fromAngles(-b, a) : fromAngles(a, b), by);
    if (!way) return {};
    const [pitch, yaw] = toAngles(way);
    return { mangle: numberText(...(role === 'light' ? [yaw, -pitch] : [pitch, yaw]), roll) };
  }
  // A light's angle is its cone.
  if (role === 'light') return {};
  const hasFacing = ['angle', 'angles'].some((key) => entityValue(node, key) !== undefined);
  // A trigger without a facing works from all sides, and one with it does not.
  const facesEast = role !== 'solid' || entityValue(node, 'classname') === 'func_button';
  if (!hasFacing && !(facesEast && definitions.keyOf(node, 'angle'))) return {};
  const way = turned(facingOf(node), by);
  const isUpright = role === 'spawn' || (role === 'point' && facingOf(node)[2] === 0);
  return way ? facingKeys(node, way, isUpright) : {};
}

/** TrenchBroom keeps where each linked copy of a group stands, as a matrix by rows. */
function linkKeys(group: LevelEntity, by: Transform): Keys {
  const old = entityNumbers(group, '_tb_transformation');
  if (entityValue(group, '_tb_linked_group_id') === undefined) return {};
  const at = (row: number, column: number): number =>
    old.length === 16 ? old[row * 4 + column] : Number(row === column);
  const rows = by.slice(0, 12).map((_, i) => {
    const start = i - (i % 4);
    return [0, 1, 2, 3].reduce((sum, k) => sum + by[start + k] * at(k, i % 4), 0);
  });
  return { _tb_transformation: numberText(...rows, 0, 0, 0, 1) };
}

/** The object itself, without the shapes that it holds. */
export function transformed(
  item: Item,
  by: Transform,
  textureLock: boolean,
  definitions: Definitions,
): ItemNode {
  switch (item.kind) {
    case 'brush':
      return transformBrush(item.node, by, textureLock);
    case 'patch':
      return transformPatch(item.node, by);
    case 'polygon':
      return transformPolygon(item.node, by);
    case 'portal':
      return { ...item.node, corners: transformOutline(item.node.corners, by) };
    case 'mesh':
      return item.node;
    case 'entity': {
      const { node } = item;
      if (isFolder(item.role)) return withKeys(node, linkKeys(node, by));
      const origin = entityOrigin(node);
      // A brush entity's origin of zero means that it has none.
      const hasPlace = isLeaf(item) || origin.some(Boolean);
      const place = hasPlace ? { origin: numberText(...transformPoint(by, origin)) } : {};
      return withKeys(node, { ...place, ...turnKeys(item, by, definitions) });
    }
  }
}
