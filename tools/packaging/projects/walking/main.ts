import {
  ARENA_TUNING,
  createCharacterCommand,
  createCharacterState,
  stepCharacter,
} from '@zfx/movement';
import { createBvh, createTrace } from '@zfx/scene-management';

const floor = [-9, 0, -9, -9, 0, 9, 9, 0, 9, 9, 0, -9];
const wall = [-9, 0, -5, 9, 0, -5, 9, 4, -5, -9, 4, -5];
const world = createBvh({
  positions: [...floor, ...wall],
  indices: [0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7],
});

const state = createCharacterState({ position: [0, 1, 0] });
const command = { ...createCharacterCommand(), forward: 1 };
for (let tick = 0; tick < 120; tick++) {
  stepCharacter(state, state, command, world, ARENA_TUNING, 1 / 60);
}

const trace = createTrace();
world.raycast(trace, [0, 1, state.position[2]], [0, 0, -1]);
const position = Array.from(state.position);
console.log(JSON.stringify({ grounded: state.grounded, position, toWall: trace.distance }));
