import { getHeapSpaceStatistics } from 'node:v8';
import { expect, it } from 'vitest';
import { createFlock, createSenses } from '../src/index.js';
import { character, fixture } from './plans/support.js';

const youngBytes = () =>
  getHeapSpaceStatistics().find((space) => space.space_name === 'new_space').space_used_size;

/** Bytes a call, once the optimiser, which has its own thread, has brought them below `enough`. */
function bytesOf(work, calls, enough) {
  let fewest = Infinity;
  for (let attempt = 0; attempt < 600 && fewest >= enough; attempt++) {
    const before = youngBytes();
    for (let i = 0; i < calls; i++) work(i);
    const bytes = youngBytes() - before;
    if (bytes >= 0) fewest = Math.min(fewest, bytes / calls);
  }
  return fewest;
}

/** A number that passes through a call may be boxed, in 16 bytes. A list or closure takes more. */
const FEW_BOXES = 64;

it('steps a mind and its senses with no more than a few boxed numbers', () => {
  const self = character(fixture('version-1.plan'));
  const senses = createSenses({ memorySeconds: 0.1 });
  const [ahead, hit] = [[0.5, 0, -3], { damage: 2 }];
  const step = (i) => {
    senses.step(1 / 60);
    if (i % 200 > 100) senses.look(1, ahead);
    self.sees = senses.foremost() !== undefined;
    if (i % 50 === 0) self.mind.send('Hit', hit);
    self.mind.step(1 / 60);
  };
  expect(bytesOf(step, 1000, FEW_BOXES)).toBeLessThan(FEW_BOXES);
});

it('steps a flock with nothing for each agent or pair', () => {
  const flock = createFlock({ capacity: 200, radius: 2.2 });
  for (let i = 0; i < 200; i++) flock.add([i % 7, i % 5, i % 11], [1, 0, 0]);
  expect(bytesOf(() => flock.step(1e-4), 40, flock.count)).toBeLessThan(flock.count);
});
