import { expect, test } from 'vitest';
import { SpikeFilter } from '../src/devices/spike-filter.js';

test.for([
  ['a spike against the motion', [3, 4, -380, 3], 16, 10],
  ['a spike along the motion', [3, 4, 380, 3], 16, 10],
  ['a spike in slow frames', [3, 4, -380, 3], 200, 10],
  ['two spikes', [3, -380, 3, -380, 3], 16, 9],
  ['a flick', [40, 120, 300, 180], 16, 640],
  ['a flick from rest', [1, 300, 180, 2], 16, 483],
  ['a flick within one slow frame', [3, 400, 2], 200, 405],
  ['a shake', [2, 200, -200, 200, -150], 16, 52],
])('F1 %s: %j, %i ms apart, sums to %i', ([, moves, gap, total]) => {
  const filter = new SpikeFilter();
  moves.forEach((move, i) => {
    filter.add(move, -move, i * gap);
    filter.settle(i * gap + 1);
  });
  expect([filter.x, filter.y]).toEqual([total, -total]);
});
