import { getHeapSpaceStatistics } from 'node:v8';
import { Contents } from '@zfx/scene-management';
import { expect, test } from 'vitest';
import { createBodyWorld, createCharacterCommand, createCharacterState } from '../src/index.js';
import { quantizeCharacterState, REALISTIC_TUNING, stepCharacter } from '../src/index.js';
import { teleportCharacter } from '../src/index.js';
import { block, EAST, filled, floor, stairs, TICK, worldOf } from './course.js';

const youngBytes = () =>
  getHeapSpaceStatistics().find((space) => space.space_name === 'new_space').space_used_size;

test('a run over stairs, through water and up a ladder, among others, allocates nothing', () => {
  const solids = worldOf(floor, stairs(1, 0.25, 0.4, 3), block(6, 50, 0, 6));
  const volumes = [
    [Contents.water, 3, 5, 0, 3],
    [Contents.ladder, 5.9, 6, 0, 6],
  ];
  const world = createBodyWorld(filled(solids, ...volumes));
  const start = [0.25, 0.25, 0.25];
  const [state, other] = [start, [8.5, 6, 0.5]].map((position) =>
    createCharacterState({ position }),
  );
  const command = { ...createCharacterCommand({ yaw: EAST }), forward: 1 };
  const tuning = REALISTIC_TUNING;
  const ticks = 600;
  function lap() {
    teleportCharacter(state, start);
    for (let tick = 0; tick < ticks; tick++) {
      command.jump = tick % 100 > 80 && !state.climbing;
      command.crouch = tick % 70 > 60;
      world.placeCharacter(2, other, tuning);
      quantizeCharacterState(stepCharacter(state, state, command, world, tuning, TICK));
    }
  }

  // Until the optimiser, which has its own thread, has caught up. One boxed number is 16 bytes.
  let fewest = Infinity;
  for (let attempt = 0; attempt < 600 && fewest >= 8; attempt++) {
    const before = youngBytes();
    lap();
    const bytes = youngBytes() - before;
    if (bytes >= 0) fewest = Math.min(fewest, bytes / ticks);
  }
  expect(state.position[1]).toBeGreaterThan(6);
  expect(fewest).toBeLessThan(8);
});
