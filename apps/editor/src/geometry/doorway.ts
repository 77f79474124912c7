import { clamp } from '@zfx/core';
import type { Brush, MapPoint } from '@zfx/level';
import { subtractBrushes } from './csg.js';
import { Refusal } from './refusal.js';
import { brushAround } from './reshape.js';
import { ON_SURFACE, shapeOf } from './shape.js';
import { openSpan, solidSpans, storeyAt, type Span } from './spans.js';
import {
  along,
  cross,
  dot,
  heightAbove,
  nearestAxis,
  normalize,
  normalOf,
  scale,
  snap,
  tidy,
  tidyPoint,
  UP,
  withAxis,
  type Point,
} from './vectors.js';

/** Map units. Rooms farther apart are not meant to be joined by one click. */
const MAX_PASSAGE = 1024;

/** Map units. A player is 32 wide and 56 tall, and needs some room. */
const MIN_WIDTH = 40;
const MIN_HEIGHT = 64;

/** Map units from a wall, at which the room beside it is measured. */
const CLEARANCE = 1;

export const NO_WALL = 'Point at a wall between two rooms.';

const DOOR_THICKNESS = 8;
const LINING_THICKNESS = 16;

/** A way through a wall. Spans are measured along `ahead`, `right` and up, from the origin. */
export interface Doorway {
  readonly ahead: Point;
  readonly right: Point;
  /** From the near room to the far one. */
  readonly depth: Span;
  readonly width: Span;
  readonly height: Span;
  /** Where it crosses the void, and needs walls of its own. */
  readonly gaps: readonly Span[];
}

export interface DoorwayRequest {
  /** On a wall, and the wall's normal there. */
  point: Point;
  normal: Point;
  width: number;
  height: number;
  /** Another point, for a doorway that spans from the one to the other in place of `width`. */
  until?: Point;
  grid: number;
}

/** Finds the room behind a wall, and fits an opening to both. */
export function planDoorway(solids: readonly Brush[], request: DoorwayRequest): Doorway {
  const ahead = tidyPoint(normalize(scale(withAxis(request.normal, 2, 0), -1)));
  const right = tidyPoint(cross(ahead, UP));
  const near = storeyAt(solids, along(request.point, ahead, -CLEARANCE));
  if (!near) throw new Refusal(NO_WALL);
  // At head height over the floor, if the room behind allows; else where the pointer is.
  const heights = [
    Math.min(near[0] + MIN_HEIGHT - CLEARANCE, near[1] - CLEARANCE),
    request.point[2],
  ];
  for (const z of heights) {
    const start = withAxis(request.point, 2, z);
    const walls = solidSpans(solids, start, ahead).filter(
      ([from, to]) => to > ON_SURFACE && from < MAX_PASSAGE,
    );
    if (walls.length === 0 || walls[0][0] > CLEARANCE) continue;
    for (const [i, [, end]] of walls.entries()) {
      const ends = [along(start, ahead, -CLEARANCE), along(start, ahead, end + CLEARANCE)];
      const far = storeyAt(solids, ends[1]);
      const [here, there] = ends.map((point) => openSpan(solids, point, right));
      if (!far || !here || !there) continue;
      const at = (distance: number): number => tidy(dot(start, ahead) + distance);
      return {
        ahead,
        right,
        depth: [at(0), at(end)],
        width: fitWidth(common(here, there), right, request),
        height: fitHeight(common(near, far), request.height),
        gaps: walls.slice(0, i).map((wall, k) => [at(wall[1]), at(walls[k + 1][0])]),
      };
    }
  }
  throw new Refusal('There is no room behind this wall. Draw one there first.');
}

function common(a: Span, b: Span): Span {
  return [Math.max(a[0], b[0]), Math.min(a[1], b[1])];
}

function fitWidth(room: Span, right: Point, { point, until, width, grid }: DoorwayRequest): Span {
  const step = Math.abs(right[nearestAxis(right)]) === 1 ? grid : 0;
  const at = dot(point, right);
  let span: Span;
  if (until) {
    const ends = [at, dot(until, right)].map((end) => snap(end, step));
    span = common(room, [Math.min(...ends), Math.max(...ends)]);
  } else {
    const size = Math.min(width, room[1] - room[0]);
    const from = clamp(snap(at - size / 2, step), room[0], room[1] - size);
    span = [from, from + size];
  }
  if (span[1] - span[0] < MIN_WIDTH) throw new Refusal('The doorway would be too narrow to pass.');
  return span;
}

function fitHeight([floor, ceiling]: Span, height: number): Span {
  const top = Math.min(floor + height, ceiling);
  if (top - floor < MIN_HEIGHT) throw new Refusal('The doorway would be too low to pass.');
  return [floor, top];
}

function blockCorners(
  { ahead, right }: Doorway,
  depth: Span,
  width: Span,
  height: Span,
): MapPoint[] {
  return height.flatMap((z) =>
    width.flatMap((w) => depth.map((d) => tidyPoint(along(along([0, 0, z], right, w), ahead, d)))),
  );
}

/** The opening's eight corners, in the order of a box's. */
export function doorwayCorners(way: Doorway): MapPoint[] {
  return blockCorners(way, way.depth, way.width, way.height);
}

export interface DoorwayBrushes {
  /** The solids that were cut, and what is left of each. */
  readonly cut: Map<Brush, Brush[]>;
  /** Around the passage, where it crosses the void. */
  readonly lining: Brush[];
  /** Fills the opening, in the middle of the first wall. */
  readonly door: Brush;
}

/** @param finish Sees each new block before it is used, to map its textures. */
export function cutDoorway(
  solids: readonly Brush[],
  way: Doorway,
  textures: { wall: string; floor: string; door: string },
  finish: (brush: Brush) => Brush = (brush) => brush,
): DoorwayBrushes {
  const block = (depth: Span, width: Span, height: Span, texture: string): Brush =>
    finish(brushAround(blockCorners(way, depth, width, height), texture));
  const { depth, width, height, gaps } = way;
  const hole = block(depth, width, height, textures.wall);
  const cut = new Map<Brush, Brush[]>();
  for (const solid of solids) {
    const pieces = subtractBrushes(solid, [hole]);
    if (pieces[0] !== solid) cut.set(solid, pieces);
  }
  const outer: Span = [width[0] - LINING_THICKNESS, width[1] + LINING_THICKNESS];
  const lining = gaps.flatMap((gap) => [
    block(gap, outer, [height[0] - LINING_THICKNESS, height[0]], textures.floor),
    block(gap, outer, [height[1], height[1] + LINING_THICKNESS], textures.wall),
    block(gap, [outer[0], width[0]], height, textures.wall),
    block(gap, [width[1], outer[1]], height, textures.wall),
  ]);
  const wall = (gaps[0]?.[0] ?? depth[1]) - depth[0];
  // Thinner than its wall, or the two would flicker while it is open.
  const half = Math.min(DOOR_THICKNESS, wall / 2) / 2;
  const middle = depth[0] + wall / 2;
  return { cut, lining, door: block([middle - half, middle + half], width, height, textures.door) };
}

/** The texture under a doorway's near end. */
export function floorTexture(solids: readonly Brush[], way: Doorway): string | undefined {
  const [corner] = blockCorners(way, way.depth, way.width, way.height);
  const spot = along(along(corner, way.ahead, -CLEARANCE), way.right, CLEARANCE);
  for (const solid of solids) {
    const sides = shapeOf(solid)?.sides ?? [];
    if (!sides.every(({ plane }) => heightAbove(plane, spot) <= ON_SURFACE)) continue;
    const top = sides.find(({ plane }) => dot(normalOf(plane), UP) > Math.SQRT1_2);
    if (top) return top.face.texture;
  }
  return undefined;
}
