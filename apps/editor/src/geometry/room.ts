import type { Brush } from '@zfx/level';
import { boxesTouch, type Box } from '@zfx/level/geometry';
import { boxBrush } from './primitives.js';
import { Refusal } from './refusal.js';
import { ON_SURFACE } from './shape.js';
import { boxSize, paddedBox } from './vectors.js';

/** A solid that shares less of a room's height than this is furniture, or another storey. */
const WALL_SHARE = 0.25;

export interface RoomOptions {
  thickness: number;
  textures: { floor: string; wall: string; ceiling: string };
}

/** Six brushes around the empty space `inside`, which do not overlap. */
export function roomBrushes(inside: Readonly<Box>, { thickness, textures }: RoomOptions): Brush[] {
  if (!boxSize(inside).every((size) => size > 0))
    throw new Refusal('The room would have no space.');
  const [x0, y0, z0, x1, y1, z1] = inside;
  const [left, near, low, right, far, high] = paddedBox(inside, thickness);
  return [
    boxBrush([left, near, low, right, far, z0], textures.floor),
    boxBrush([left, near, z1, right, far, high], textures.ceiling),
    boxBrush([left, near, z0, x0, far, z1], textures.wall),
    boxBrush([x1, near, z0, right, far, z1], textures.wall),
    boxBrush([x0, near, z0, x1, y0, z1], textures.wall),
    boxBrush([x0, y1, z0, x1, far, z1], textures.wall),
  ];
}

/**
 * Moves a room's sides so that its walls stand against the solids that they would run into, or
 * would miss by no more than `reach`. Solids that are wholly in the room are its contents.
 */
export function fitRoom(
  inside: Readonly<Box>,
  thickness: number,
  solids: readonly Readonly<Box>[],
  reach: number,
): Box {
  const wanted = paddedBox(inside, thickness);
  const near = paddedBox(wanted, reach);
  const walls = solids.filter((solid) => {
    const shared = Math.min(solid[5], inside[5]) - Math.max(solid[2], inside[2]);
    return shared > WALL_SHARE * (inside[5] - inside[2]) && boxesTouch([...solid], near, 0);
  });
  const overlapping = (box: Box): Readonly<Box>[] =>
    walls.filter((solid) => boxesTouch([...solid], box, -ON_SURFACE));
  /** Those that reach into the room's own walls, and the walls that join on to them. */
  const inWayOf = (box: Box): Readonly<Box>[] => {
    const within = overlapping(box);
    const crossing = within.filter((solid) =>
      [0, 1].some((i) => solid[i] < box[i] + thickness || solid[i + 3] > box[i + 3] - thickness),
    );
    return within.filter((solid) => crossing.some((it) => boxesTouch([...it], [...solid], 0)));
  };
  const area = (box: Box): number => Math.max(0, box[3] - box[0]) * Math.max(0, box[4] - box[1]);
  const moveSide = (box: Box, side: number, to: number): Box => box.with(side, to) as Box;
  const SIDES = [0, 1, 3, 4];
  const opposite = (side: number): number => (side + 3) % 6;

  // The wall that costs most goes first: clearing it often clears the rest.
  let outer = wanted;
  while (area(outer) > 0) {
    const from = outer;
    const inWay = inWayOf(from);
    if (inWay.length === 0) break;
    const ways = inWay.map((solid) =>
      SIDES.map((side) => moveSide(from, side, solid[opposite(side)])).reduce((a, b) =>
        area(b) > area(a) ? b : a,
      ),
    );
    outer = ways.reduce((a, b) => (area(b) < area(a) ? b : a));
  }
  for (const side of SIDES) {
    const outward = side < 3 ? -1 : 1;
    const reached = moveSide(outer, side, outer[side] + outward * (reach + 1));
    const gaps = overlapping(reached)
      .map((solid) => (solid[opposite(side)] - outer[side]) * outward)
      .filter((gap) => gap >= 0);
    const gap = Math.min(...gaps);
    if (gap > 0 && gap <= reach) outer = moveSide(outer, side, outer[side] + outward * gap);
  }
  return paddedBox(outer, -thickness);
}
