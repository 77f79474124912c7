import { readFile } from 'node:fs/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { ARENAS } from '@zfx/deathmatch-content/arenas';
import { createSimulation, loadBots } from '@zfx/deathmatch-rules/bots';
import type { Level, LevelDocument } from '@zfx/level';
import { readLevel } from '@zfx/level/read';
import { dataPath } from '@zfx/test-browser/data';
import { costResult, type Result } from '../../result.js';

const MAPS = [
  'librequake/lqdm1.map',
  'librequake/lqdm7.map',
  'librequake/lqdm9.map',
  'quake/dm4.map',
];
const BOTS = 8;
const SEED = 1;
const SECONDS = 600;
/** Seconds by which code is compiled and pools are full. Memory is measured from there on. */
const WARM_UP = 120;
const MIN_FREEZES = 30;
const STUCK_SECONDS = 10;
/** Megabytes that count as flat. A leak of one small object in each tick would be more. */
const GROWTH = 0.5;

/** Ten minutes of eight bots on each level, as `zfx simulate` plays them. */
export async function botRows(): Promise<Result[]> {
  const files = [
    ...ARENAS.map(
      ({ name }) => new URL(import.meta.resolve(`@zfx/deathmatch-content/arenas/${name}.zfxlevel`)),
    ),
    ...MAPS.map((file) => dataPath('maps', file)),
  ];
  const rows: Result[] = [];
  for (const file of files) {
    const read = await readLevel(await readFile(file), { file: String(file) });
    const name = String(file).replace(/^.*[\\/]|\.\w+$/g, '');
    rows.push(...(await play(name, read.document ?? read.level)));
  }
  return rows;
}

async function play(name: string, level: Level | LevelDocument): Promise<Result[]> {
  const bots = await loadBots({ levels: [level] });
  const simulation = createSimulation({ level, name, bots, count: BOTS, seed: SEED });
  simulation.run(WARM_UP);
  const before = liveMegabytes();
  simulation.run(SECONDS - WARM_UP);
  const growth = liveMegabytes() - before;
  const report = simulation.report();
  simulation.dispose();
  const { freezesByShot, freezesByCause, longestStall, stuckBots, leftWorld, tickMsP99 } = report;
  console.error(
    `${name}: ${JSON.stringify(freezesByCause)}; 99% of ticks within ${tickMsP99.toFixed(2)} ms`,
  );
  const row = (what: string, unit: string, ours: number, peer: number): Omit<Result, 'ratio'> => {
    return { name: `8 bots on ${name}, ${what}`, unit, ours, peer, peerName: 'budget', target: 1 };
  };
  return [
    {
      ...row('freezes by shot', 'count', freezesByShot, MIN_FREEZES),
      ratio: freezesByShot / MIN_FREEZES,
    },
    costResult(row('longest stall', 's', longestStall, STUCK_SECONDS)),
    // There is no ratio to a budget of nothing, so these are 1 if it is kept and 0 if not.
    {
      ...row('stuck or out of the world', 'count', stuckBots + leftWorld, 0),
      ratio: Number(stuckBots + leftWorld === 0),
    },
    { ...row('memory growth', 'MB', growth, GROWTH), ratio: Number(growth <= GROWTH) },
  ];
}

/** What the heap and the typed arrays hold after a full collection. */
function liveMegabytes(): number {
  setFlagsFromString('--expose-gc');
  const collect = runInNewContext('gc') as () => void;
  collect();
  collect();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return (heapUsed + arrayBuffers) / 1e6;
}
