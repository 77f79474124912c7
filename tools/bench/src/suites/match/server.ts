import { readFile } from 'node:fs/promises';
import { RULES } from '@zfx/deathmatch-rules';
import { readBsp } from '@zfx/level/bsp';
import { dataPath, hasData } from '@zfx/test-browser/data';
import { costResult, type Result } from '../../result.js';
import { playCrowd } from './crowd.js';
import { replayCrowd } from './replay.js';

const SECONDS = 20;

export async function serverRows(): Promise<Result[]> {
  if (!hasData('the match server on lqdm7')) return [];
  const { level } = await readBsp(await readFile(dataPath('maps', 'librequake', 'lqdm7.bsp')));
  const { bytesPerSecond } = playCrowd(level, 16, SECONDS);
  const times = replayCrowd(level, playCrowd(level, 64, SECONDS)).sort((a, b) => a - b);
  const budget = { peerName: 'budget', target: 1 };
  return [
    costResult({
      name: 'Server tick for 64 players on lqdm7, without sockets, 99th percentile',
      unit: 'ms',
      ours: times[Math.floor(times.length * 0.99)],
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
