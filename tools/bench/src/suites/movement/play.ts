import { cellAt, type Level } from '@zfx/level';
import { createCharacterCommand, type CharacterCommand, type CharacterTuning } from '@zfx/movement';
import { createTrace, type BoxTracer } from '@zfx/scene-management';
import type { Vec3 } from '@zfx/zfx3d';
import type { Random } from '../rays/random.js';

export const TICK = 1 / 60;
/** Steps from one standing point. */
export const ROUND = 600;

/** Where a box that is dropped from a random open place comes to stand. */
export function standingPoint(
  level: Level,
  world: BoxTracer,
  { width, height, minGroundNormal }: CharacterTuning,
  random: Random,
): Vec3 {
  const { min, max } = level.models[0].bounds;
  const trace = createTrace();
  for (;;) {
    const from: Vec3 = [random(min[0], max[0]), random(min[1], max[1]), random(min[2], max[2])];
    if (cellAt(level, from) < 0) continue;
    world.traceBox(trace, from, [from[0], min[1], from[2]], [width / 2, height / 2, width / 2]);
    if (trace.startSolid || trace.normal[1] < minGroundNormal) continue;
    if (cellAt(level, trace.position) < 0) continue;
    return [from[0], trace.position[1] - height / 2, from[2]];
  }
}

/** A round of a restless player: it runs, strafes, turns, looks about, jumps and crouches. */
export function randomCommands(random: Random, crouchShare = 0.15): CharacterCommand[] {
  const command = createCharacterCommand({ yaw: random(-Math.PI, Math.PI) });
  let turn = 0;
  let hold = 0;
  return Array.from({ length: ROUND }, () => {
    if (--hold <= 0) {
      hold = random(5, 50);
      turn = random(0, 1) < 0.5 ? 0 : random(-0.08, 0.08);
      // A box meets the most edges when it moves along the map's own axes.
      if (random(0, 1) < 0.2) command.yaw = (Math.floor(random(0, 8)) * Math.PI) / 4;
      else command.yaw += random(-1.5, 1.5);
      command.pitch = random(-1.2, 1.2);
      command.forward = [1, 1, 1, 1, 1, 1, 0.3, 0, -1][Math.floor(random(0, 9))];
      command.right = [0, 0, -1, 1][Math.floor(random(0, 4))];
      command.crouch = random(0, 1) < crouchShare;
    }
    if (random(0, 1) < (command.jump ? 0.1 : 0.012)) command.jump = !command.jump;
    command.yaw += turn;
    return { ...command };
  });
}
