import { getHeapSpaceStatistics } from 'node:v8';
import { expect, test } from 'vitest';
import { COURSE } from './course.js';
import { box, entity, play } from './play.js';

test('a steady tick with a rider, and a rewind, allocate nothing', () => {
  const game = play([
    ...COURSE,
    entity('func_bobbing', { height: 8 }, box([-300, -64, 32], [-200, 64, 40])),
  ]);
  const rider = game.join([-8, 2, 0]);
  const { world, actors } = game.run(1);
  expect(rider.state.groundBody).toBe(9);
  const saved = world.save();
  const young = () =>
    getHeapSpaceStatistics().find((it) => it.space_name === 'new_space').space_used_size;
  const CALLS = 1000;
  let fewest = Infinity;
  // Repeats until the optimiser, which has its own thread, has caught up.
  for (let attempt = 0; attempt < 300 && fewest >= 8; attempt++) {
    const before = young();
    for (let i = 0; i < CALLS; i++) {
      world.step(actors);
      world.touch(rider);
      world.restore(world.save(saved));
    }
    const bytes = young() - before;
    if (bytes >= 0) fewest = Math.min(fewest, bytes / CALLS);
  }
  expect(fewest).toBeLessThan(8);
});
