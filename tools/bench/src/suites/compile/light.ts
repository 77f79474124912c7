import { createFolderSource } from '@zfx/assets/node';
import { spawnPoints, sampleLight, type Level } from '@zfx/level';
import { compileLevel } from '@zfx/level-compiler';
import { readMap } from '@zfx/level/map';
import { loadLevelTextures } from '@zfx/level/textures';
import { dataPath } from '@zfx/test-browser/data';
import { median } from '../../measure.js';
import { costResult, type Result } from '../../result.js';

const MAP = 'lqdm7.map';
const BUDGETS = [
  { name: 'draft lighting', light: 'draft', seconds: 5, runs: 3 },
  { name: 'default lighting', light: 'normal', seconds: 30, runs: 2 },
] as const;

/** The light stage of a compile, on two threads: the calling one and a new worker. */
export async function lightRows(): Promise<Result[]> {
  const files = createFolderSource(dataPath('maps', 'librequake'));
  const { document } = readMap(await files.read(MAP));
  const { textures } = await loadLevelTextures(document, files, { mapPath: MAP });
  const rows: Result[] = [];
  for (const { name, light, seconds, runs } of BUDGETS) {
    const times: number[] = [];
    const levels: Level[] = [];
    while (times.length < runs) {
      const { level, figures } = await compileLevel(document, { textures, light, workers: 1 });
      times.push(figures.stageSeconds.light ?? NaN);
      levels.push(level);
    }
    check(levels);
    const ours = median(times);
    rows.push(
      costResult({
        name: `lqdm7, ${name}`,
        unit: 's',
        ours,
        peer: seconds,
        peerName: 'budget',
        target: 1,
      }),
    );
  }
  return rows;
}

function check(levels: readonly Level[]): void {
  const [first, ...others] = levels.map(({ light }) => Buffer.from(light?.lightmap.data ?? []));
  if (first.length === 0) throw new Error(`${MAP} was not lit.`);
  if (others.some((other) => !other.equals(first)))
    throw new Error(`Two runs lit ${MAP} differently.`);
  const atSpawns = spawnPoints(levels[0]).map(
    ({ position: [x, y, z] }) => sampleLight([0, 0, 0], levels[0].light, [x, y + 1, z])[1],
  );
  if (Math.min(...atSpawns) <= 0 || new Set(atSpawns).size < atSpawns.length / 2) {
    throw new Error(`The light at the spawn points of ${MAP} is ${atSpawns.join(', ')}.`);
  }
}
