// The game without a screen. Nothing here touches the page, so a server can run it too.
import { ARENA_TUNING, stepCharacter } from '@zfx/movement';
import type { CharacterCommand, CharacterTuning } from '@zfx/movement';
import type { Actor, World } from '@zfx/world';

export { default as loadLevel } from '../levels/yard.map';

export const TUNING: CharacterTuning = { ...ARENA_TUNING, speed: 6 };

/** One tick of one player. */
export function stepPlayer(world: World, player: Actor, command: CharacterCommand): void {
  const { state, tuning } = player;
  stepCharacter(state, state, command, world.tracer, tuning, 1 / world.tickRate);
  world.touch(player); // Doors, lifts, pads and teleporters answer.
}
