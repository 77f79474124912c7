import { defineReplication, field, type CommandOf, type StateOf } from '@zfx/network';

/** Metres. */
export const RINK_RADIUS = 9;
export const PUCK_RADIUS = 0.55;
export const POST_RADIUS = 0.8;
export const POSTS = [-4, 4].flatMap((x) => [-3, 3].map((z) => ({ x, z })));

const axis = field.fixed(-1, 1, 1 / 127);
const metres = field.fixed(-32, 32, 1 / 1024);

export const game = defineReplication({
  command: { x: axis, z: axis },
  avatar: { fields: { x: metres, z: metres, vx: metres, vz: metres, player: field.uint(16) } },
});
export type Game = typeof game.spec;
export type Puck = StateOf<Game, 'avatar'>;

/** The one step that the server runs, and each page predicts with. */
export function glide(puck: Puck, command: CommandOf<Game>, { dt }: { dt: number }): void {
  const thrust = 26 / Math.max(1, Math.sqrt(command.x * command.x + command.z * command.z));
  puck.vx += (command.x * thrust - 2.6 * puck.vx) * dt;
  puck.vz += (command.z * thrust - 2.6 * puck.vz) * dt;
  puck.x += puck.vx * dt;
  puck.z += puck.vz * dt;
  bounce(puck, 0, 0, RINK_RADIUS - PUCK_RADIUS, -1);
  for (const { x, z } of POSTS) bounce(puck, x, z, POST_RADIUS + PUCK_RADIUS, 1);
}

/** Keeps a puck outside a circle (`side` 1), or inside it (-1). */
export function bounce(puck: Puck, x: number, z: number, radius: number, side: 1 | -1): void {
  const distance = Math.sqrt((puck.x - x) * (puck.x - x) + (puck.z - z) * (puck.z - z));
  if (distance === 0 || side * (distance - radius) >= 0) return;
  const nx = (puck.x - x) / distance;
  const nz = (puck.z - z) / distance;
  const kick = -1.7 * side * Math.min(0, side * (puck.vx * nx + puck.vz * nz));
  puck.x = x + nx * radius;
  puck.z = z + nz * radius;
  puck.vx += kick * nx;
  puck.vz += kick * nz;
}
