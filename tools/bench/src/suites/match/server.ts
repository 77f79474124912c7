import { readFile } from 'node:fs/promises';
import { RULES } from '@zfx/deathmatch-rules';
import { readBsp } from '@zfx/level/bsp';
import { dataPath, hasData } from '@zfx/test-browser/data';
import { median } from '../../measure.js';
import { costResult, type Result } from '../../result.js';
import { playCrowd } from './crowd.js';
import { replayCrowd } from './replay.js';

const SECONDS = 20;
/** The twelve slowest ticks decide a replay's figure, so one hiccup of the machine can. */
const REPLAYS = 5;

export async function serverRows(): Promise<Result[]> {
  if (!hasData('the match server on lqdm7')) return [];
  const { level } = await readBsp(await readFile(dataPath('maps', 'librequake', 'lqdm7.bsp')));
  const { bytesPerSecond } = playCrowd(level, 16, SECONDS);
  const game = playCrowd(level, 64, SECONDS);
  const slowTicks = Array.from({ length: REPLAYS }, () => {
    const times = replayCrowd(level, game).sort((a, b) => a - b);
    return times[Math.floor(times.length * 0.99)];
  });
  console.error(`99th percentiles: ${slowTicks.map((ms) => ms.toFixed(2)).join(', ')} ms`);
  const budget = { peerName: 'budget', target: 1 };
  return [
    costResult({
      name: 'Server tick for 64 players on lqdm7, without sockets, 99th percentile',
      unit: 'ms',
      ours: median(slowTicks),
      peer: 1000 / RULES.tickRate / 4,
      ...budget,
    }),
    costResult({
      name: 'Payload to the worst placed of 16 players moving and firing on lqdm7',
      unit: 'kB/s',
      ours: bytesPerSecond / 1000,
      peer: 8,
      ...budget,
    }),
  ];
}
