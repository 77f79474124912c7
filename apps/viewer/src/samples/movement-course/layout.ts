import { Contents, createBrushTree, type BrushTree } from '@zfx/scene-management';

/** Least x, y and z, then greatest. */
export type Bounds = [number, number, number, number, number, number];

export interface Block {
  readonly bounds: Bounds;
  readonly color: string;
  readonly contents?: number;
  /** Whether its top slopes down to the ground toward -Z. */
  readonly isRamp?: boolean;
}

const GROUND = '#8fa39a';
const [ORANGE, YELLOW, VIOLET, TEAL, RED] = ['#f08a3c', '#f2c230', '#9a7be0', '#38b6a5', '#e8566a'];
const block = (color: string, ...bounds: Bounds): Block => ({ color, bounds });

export const START = { position: [-10, 0, 13], yaw: 0 };
export const WATER: Bounds = [0, -3.5, -15, 8, -0.4, -9];
export const LADDER: Bounds = [11.4, 0, -8.15, 12.6, 4, -8];
export const PAD = { position: [5, 0, 13], radius: 1, landing: [-3, 0, 13], height: 4.5 };
export const BYSTANDERS = [
  [-4.5, 0, 7.5],
  [-2.7, 0, 6.6],
];

export const BLOCKS: readonly Block[] = [
  // The ground, around the pool.
  block(GROUND, -16, -5, -9, 17, 0, 18),
  block(GROUND, -16, -5, -18, 17, 0, -15),
  block(GROUND, -16, -5, -15, 0, 0, -9),
  block(GROUND, 8, -5, -15, 17, 0, -9),
  block('#8fd4e8', 0, -5, -15, 8, -3.5, -9),
  ...[0, 1, 2, 3, 4].map((i) =>
    block(ORANGE, -12, 0, 9.5 - i * 0.6, -8, 0.25 + i / 4, 10.1 - i * 0.6),
  ),
  block(ORANGE, -12, 0, 4, -8, 1.5, 7.1),
  block(YELLOW, -12, 0, -4, -8, 1.5, 2.2),
  { ...block(YELLOW, -12, 0, -8, -8, 1.5, -4), isRamp: true },
  block(VIOLET, -7, 1.35, -14, -3, 2.6, -10),
  block(VIOLET, -7, 0, -14, -3, 1.35, -13.3),
  block(VIOLET, -7, 0, -10.7, -3, 1.35, -10),
  block(TEAL, 10, 0, -8, 14, 4, -4),
  block(TEAL, 10, 0, 7, 14, 4, 11),
  block(RED, 0.6, 0, 10.5, 1.4, 2.5, 15.5),
];

/** Each shuttles from where it is built by `travel`, and waits at both ends. */
export const PLATFORMS = [
  { block: block(RED, 10.5, 3.7, -3.95, 13.5, 4, -0.95), travel: [0, 0, 7.9] },
  { block: block(RED, 10.5, 3.7, 11.05, 13.5, 4, 14.5), travel: [0, -3.7, 0] },
];

export const SIGNS: readonly [title: string, hint: string, x: number, y: number, z: number][] = [
  ['Stairs', 'the eye glides', -14, 2, 9],
  ['Jump', 'a little late still counts', -14.2, 3, 3],
  ['Slope', 'at full speed', -14, 2.4, -5],
  ['Crouch', 'hold C', -5, 4.4, -13.5],
  ['Swim', 'push at the bank to get out', 4, 2, -16],
  ['Ladder', 'walk into it', 15.5, 6, -9],
  ['Ferry', 'jump, and it keeps you', 16, 6, 0],
  ['Lift', 'no bounce', 15.5, 5, 13],
  ['Jump pad', 'steer in the air', 5, 1.6, 10],
  ['Other players', 'solid, even from above', -3.5, 3.2, 7],
];

export function solidsOf(blocks: readonly Block[]): BrushTree {
  const planes: number[] = [];
  const firstPlane = [0];
  for (const { bounds, isRamp } of blocks) {
    const [rise, run] = [bounds[4] - bounds[1], bounds[5] - bounds[2]];
    const [y, z] = [run / Math.hypot(rise, run), -rise / Math.hypot(rise, run)];
    if (isRamp) planes.push(0, y, z, -(y * bounds[1] + z * bounds[2]));
    firstPlane.push(planes.length / 4);
  }
  const contents = blocks.map((each) => each.contents ?? Contents.solid);
  const bounds = blocks.flatMap((each) => each.bounds);
  return createBrushTree({ contents, bounds, firstPlane, planes }, { contents: Contents.solid });
}
