import { createCharacterCommand, createCharacterState } from '@zfx/movement';
import { vec3 } from '@zfx/zfx3d';
import { seededRandom } from '../rays/random.js';
import { createArena, createRestlessPlayer, placeAtRandom, walk } from './arena.js';

export const PLAYERS = 64;
export const UPDATES = 150;
/** Steps to the metre and to the radian: each value fills the 16 bits that suit the peer best. */
export const PER_METRE = 512;
export const PER_RADIAN = 65536 / (2 * Math.PI);
/** Metres. About half of the players are this near. */
const SIGHT = 40;

/** Whole steps. */
export interface Pose {
  x: number;
  y: number;
  z: number;
  yaw: number;
  pitch: number;
  grounded: boolean;
}

export interface Update {
  readonly poses: readonly Pose[];
  /** By viewer times `PLAYERS`, plus player. */
  readonly sees: Uint8Array;
}

/** Five seconds of real movement, at 30 updates a second, for both sides to send. */
export function recordMotion(): Update[] {
  const world = createArena();
  const random = seededRandom(1);
  const players = Array.from({ length: PLAYERS }, (_, i) => {
    const state = createCharacterState();
    placeAtRandom(state, random);
    return { state, command: createCharacterCommand(), play: createRestlessPlayer(i + 1) };
  });
  const updates = Array.from({ length: 30 + UPDATES }, (): Update => {
    for (const { state, command, play } of [...players, ...players]) {
      play(command);
      walk(state, command, world);
    }
    const states = players.map(({ state }) => state);
    const poses = states.map(({ position, yaw, pitch, grounded }) => {
      const [x, y, z] = Array.from(position, (metres) => Math.round(metres * PER_METRE) | 0);
      const steps = (angle: number): number => (Math.round(angle * PER_RADIAN) << 16) >> 16;
      return { x, y, z, yaw: steps(yaw), pitch: steps(pitch), grounded };
    });
    const sees = states.flatMap((a) =>
      states.map((b) => (vec3.distance(a.position, b.position) < SIGHT ? 1 : 0)),
    );
    return { poses, sees: Uint8Array.from(sees) };
  });
  return updates.slice(-UPDATES);
}

/** Throws unless a client holds exactly the poses that it should. */
export function checkView(
  side: string,
  { poses, sees }: Update,
  viewer: number | undefined,
  decoded: (player: number) => Pose | undefined,
): void {
  for (const [i, pose] of poses.entries()) {
    const got = decoded(i);
    const isRight =
      viewer === undefined || sees[viewer * PLAYERS + i]
        ? Object.entries(pose).every(([key, value]) => got?.[key as keyof Pose] === value)
        : got === undefined;
    if (!isRight) throw new Error(`${side} decoded player ${i} wrongly: ${JSON.stringify(got)}`);
  }
}
